from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from cards.models import Deck
from cards.toolkit.refusals import Conflict
from config.demo import book, children, events, results
from config.demo.people import labelled
from games.accounts.models import User
from games.clubs.models import Badge, Club, Role
from games.clubs.services import clubs, proofreading
from games.livre_dor.models import Entry, Recueil
from games.models import Game
from scoring.models import Sheet

DESCRIPTION = (
    "Données d’exemple : ce club, ses joueurs, ses résultats et ses textes sont inventés. "
    "On s’y retrouve le jeudi, au-dessus de la boulangerie. Le dernier arrivé taille les crayons."
)
CLASS_DESCRIPTION = "Données d’exemple : cette classe, ses élèves et leurs textes sont inventés."


@dataclass(frozen=True)
class Samples:
    club: Club
    sheets: list[Sheet]
    recueil: Recueil
    badge: Badge

    def tour(self) -> str:
        pages = {
            _("Le club et ses classements"): self.club.get_absolute_url(),
            _("Une feuille de score, comptée avec « Ma boîte »"): self.sheets[-1].get_absolute_url(),
            _("Le livre d’or"): reverse("livre_dor:home"),
            _("Un recueil à imprimer, pour les organisateurs du club"): self.recueil.get_absolute_url(),
        }
        opening = _("Le site est garni de données d’exemple. Lancez « tablee serve », puis ouvrez :")
        badge = _("« J’ai un badge », sur l’accueil, pour les veillées et la page d’auteur de %(name)s")
        places = {badge % {"name": self.badge.player}: self.badge.spaced_code}
        places |= {label: settings.SITE_URL + path for label, path in pages.items()}
        return "\n".join([opening, *(f"  {label} : {place}" for label, place in places.items())])


@transaction.atomic
def fill_empty_site(*, with_class: bool = False) -> Samples:
    """No account is made. The site's administrators, if it has some already, organise the clubs.

    The children belong to the club or, `with_class`, to a private one of their own.
    """
    _require_empty_site()
    club = _found("Les Plumes du jeudi", slug="exemple", description=DESCRIPTION, is_public=True)
    recueil = book.write_the_book(club)
    sheets = results.play_a_year(club)
    events.fill_the_calendar(club)
    return Samples(club, sheets, recueil, children.welcome_children(_found_a_class() if with_class else club))


def _found_a_class() -> Club:
    club = _found("La classe de CM2", slug="classe-exemple", description=CLASS_DESCRIPTION, is_public=False)
    proofreading.set_rules(club=club, for_children=True, proofreads=True)
    return club


def _found(name: str, *, slug: str, description: str, is_public: bool) -> Club:
    club = clubs.found_club(name=labelled(name), slug=slug, description=description, is_public=is_public)
    for admin in User.objects.all():
        clubs.set_role(member=clubs.join_club(club=club, user=admin), role=Role.ORGANISER)
    return club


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
