from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.models import Deck
from cards.toolkit.refusals import Conflict
from config.demo import book, results
from config.demo.people import labelled
from games.accounts.models import User
from games.clubs.models import Club, Role
from games.clubs.services import clubs
from games.livre_dor.models import Entry, Recueil
from games.models import Game
from scoring.models import Sheet

DESCRIPTION = (
    "Données d’exemple : ce club, ses joueurs, ses résultats et ses textes sont inventés. "
    "On s’y retrouve le jeudi, au-dessus de la boulangerie. Le dernier arrivé taille les crayons."
)


@dataclass(frozen=True)
class Samples:
    club: Club
    sheets: list[Sheet]
    recueil: Recueil

    def tour(self) -> str:
        pages = {
            _("Le club et ses classements"): self.club.get_absolute_url(),
            _("Une feuille de score"): self.sheets[-1].get_absolute_url(),
            _("Le livre d’or"): reverse("livre_dor:home"),
            _("Un recueil à imprimer, pour les organisateurs du club"): self.recueil.get_absolute_url(),
        }
        opening = _("Le site est garni de données d’exemple. Lancez « tablee serve », puis ouvrez :")
        return "\n".join([opening, *(f"  {label} : {settings.SITE_URL}{path}" for label, path in pages.items())])


@transaction.atomic
def fill_empty_site() -> Samples:
    """No account is made. The site's administrators, if it has some already, organise the club."""
    _require_empty_site()
    club = clubs.found_club(
        name=labelled("Les Plumes du jeudi"), slug="exemple", description=DESCRIPTION, is_public=True
    )
    for admin in User.objects.all():
        clubs.set_role(member=clubs.join_club(club=club, user=admin), role=Role.ORGANISER)
    recueil = book.write_the_book(club.shelf)
    return Samples(club, results.play_a_year(club), recueil)


def _require_empty_site() -> None:
    held = (
        User.objects.filter(is_superuser=False),
        Deck.objects.filter(is_starter=False),
        *(model._default_manager.all() for model in (Club, Game, Sheet, Entry)),
    )
    if found := [f"{rows.model._meta.verbose_name_plural} : {rows.count()}" for rows in held if rows.exists()]:
        reason = _(
            "Ce site a déjà des données (%(found)s) : rien n’a été ajouté. "
            "Pour voir les exemples, donnez un dossier vide à TABLEE_DATA."
        )
        raise Conflict(reason % {"found": ", ".join(found)})
