"""What an act on a sheet will do, said before it is done."""

from django.utils.translation import gettext as _

from cards.buildings.wording import signed
from cards.toolkit.confirming import Question
from cards.toolkit.dates import long_date
from scoring.models import Sheet


def deleting(sheet: Sheet, *, has_club: bool) -> Question:
    totals = [f"{entry} · {signed(entry.total) if entry.lines else '–'}" for entry in sheet.entries.all()]
    said = [_("Ses points et ses grilles seront effacés pour de bon.")]
    if has_club:
        said.append(_("La partie ne comptera plus pour le club."))
    about = [f"{sheet}, {long_date(sheet.played_on)}", *totals]
    return Question(_("Supprimer cette feuille pour tout le monde ?"), said, _("Supprimer la feuille"), about)


def revoking() -> Question:
    said = [
        _(
            "Le lien de correction et les liens des joueurs déjà donnés cesseront de fonctionner, "
            "même sur les appareils qui les ont ouverts. Vous en aurez de nouveaux à donner."
        ),
        _("Les points restent, ainsi que le lien qui permet de lire la feuille."),
    ]
    return Question(_("Révoquer les liens de cette feuille ?"), said, _("Révoquer les liens"))
