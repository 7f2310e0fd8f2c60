"""Why a grid is refused, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.toolkit import refusals
from cards.toolkit.text import clean_line
from scoring.rules.faults import Code, Fault

# More than a grid of 64 cells can have in good faith.
MAX_SHOWN = 200
QUOTE_LENGTH = 40


def _causes() -> dict[Code, str]:
    return {
        Code.TOO_LARGE: _("Cette grille dépasse 64 Ko : huit lignes de huit cases suffisent."),
        Code.NOT_TEXT: _("Ce fichier n’est pas lisible : enregistrez la grille en texte, en CSV ou en XLSX."),
        Code.EMPTY: _("La grille est vide : il faut huit lignes de huit cases."),
        Code.UNREADABLE_LINE: _(
            "« %(text)s » n’est ni une rangée de cases, ni un bâtiment (« 1 = 4 »). Un commentaire commence par #."
        ),
        Code.EMPTY_CELL: _("cette case est vide. Donnez son terrain, ou un point s’il n’y a pas encore de tuile."),
        Code.UNKNOWN_TERRAIN: _("terrain inconnu dans « %(text)s ». Les lettres sont F, D, A, H, E, S et le point."),
        Code.UNKNOWN_MARK: _("marque inconnue « %(text)s ». Les marques sont + * o @ x et le numéro d’un bâtiment."),
        Code.REPEATED_MARK: _("« %(text)s » porte deux marques de la même sorte."),
        Code.BUILDING_NUMBER: _("« %(text)s » ne peut pas numéroter un bâtiment : prenez un nombre de 1 à 99."),
        Code.MARK_ON_GAP: _("rien ne peut se poser sur une case sans terrain."),
        Code.PARTIAL_SOURCE: _("une source d’énergie occupe une tuile entière, soit 2×2 cases."),
        Code.STRADDLING_SOURCE: _("cette source chevauche %(n)s tuiles, au lieu d’en occuper une seule, entière."),
        Code.PARTIAL_GAP: _("cette tuile est incomplète : ses quatre cases ont un terrain, ou aucune."),
        Code.JUNK_ON_BUILDING: _("le bric-à-brac ne va pas sur un bâtiment."),
        Code.JUNK_ON_INHABITANT: _("le bric-à-brac ne va pas sur un habitant."),
        Code.INHABITANT_ON_TOKEN: _("un habitant et un jeton relique ne partagent pas une case."),
        Code.TOKEN_ON_BUILDING: _("un jeton relique ne va pas sur un bâtiment."),
        Code.CROWD: _("plusieurs habitants ne partagent une case que sur un bâtiment."),
        Code.BUILDING_ON_SOURCE: _("le bâtiment %(building)s est sur une source d’énergie."),
        Code.BUILDING_TERRAINS: _("le bâtiment %(building)s couvre %(n)s terrains au lieu d’un seul."),
        Code.BUILDING_SCATTERED: _("les cases du bâtiment %(building)s ne se touchent pas toutes par un côté."),
        Code.BUILDING_WITHOUT_LINE: _(
            "il manque les points du bâtiment %(building)s (en texte, une ligne comme « %(building)s = 4 »)."
        ),
        Code.LINE_WITHOUT_BUILDING: _("le bâtiment %(building)s a sa ligne, mais aucune case ne porte ce numéro."),
        Code.REPEATED_LINE: _("le bâtiment %(building)s a plusieurs lignes sous la grille."),
        Code.BAD_POINTS: _(
            "les points du bâtiment %(building)s doivent être un nombre entier de −999 à 999, et non « %(text)s »."
        ),
        Code.UNKNOWN_CARD: _(
            "ce site ne connaît pas la carte « %(text)s ». Donnez ses points : « %(building)s = 4 », par exemple."
        ),
        Code.MISSING_SIDE: _("précisez la face de la carte : « %(text)s violet » ou « %(text)s orange »."),
    }


def _counted_cause(code: Code, count: int) -> str:
    if code is Code.ROW_COUNT:
        return ngettext("la grille a %(n)s ligne au lieu de 8.", "la grille a %(n)s lignes au lieu de 8.", count)
    if code is Code.ROW_LENGTH:
        return ngettext("cette ligne a %(n)s case au lieu de 8.", "cette ligne a %(n)s cases au lieu de 8.", count)
    return ngettext(
        "le bâtiment %(building)s a %(n)s case ; il en faut de 2 à 4.",
        "le bâtiment %(building)s a %(n)s cases ; il en faut de 2 à 4.",
        count,
    )


def worded(faults: Sequence[Fault]) -> list[refusals.Fault]:
    causes = _causes() if faults else {}
    shown = []
    for fault in faults[:MAX_SHOWN]:
        cause = causes.get(fault.code) or _counted_cause(fault.code, fault.number or 0)
        cause %= {"text": quoted(fault.text), "building": fault.building, "n": fault.number}
        if fault.row:
            cause = _("Ligne %(row)s, colonne %(column)s : %(cause)s") % (fault._asdict() | {"cause": cause})
        elif fault.line:
            cause = _("Ligne %(line)s du texte : %(cause)s") % {"line": fault.line, "cause": cause}
        shown.append(refusals.Fault(fault.code.value, cause, fault.row, fault.column))
    if (more := len(faults) - MAX_SHOWN) > 0:
        message = ngettext("Et %(n)s autre erreur.", "Et %(n)s autres erreurs.", more) % {"n": more}
        shown.append(refusals.Fault("more", message))
    return shown


def refusal(faults: Sequence[Fault]) -> refusals.Refusal:
    return refusals.Refusal(worded(faults))


def quoted(text: str) -> str:
    """What cannot be shown appears as �, so that the reader sees that something is there."""
    shown = "".join(letter if letter.isprintable() or letter.isspace() else "�" for letter in text[:QUOTE_LENGTH])
    return clean_line(shown) + "…" * (len(text) > QUOTE_LENGTH)
