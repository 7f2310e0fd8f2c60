from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.boards import checking
from cards.boards.starter_town import ENGLISH_STREETS
from cards.boards.town import SquareKind, Town

SQUARE_NAMES = {
    SquareKind.START: gettext_lazy("La Page Blanche"),
    SquareKind.PLAIN: gettext_lazy("Case simple"),
    SquareKind.ROUNDABOUT: gettext_lazy("Rond-point"),
    SquareKind.IMAGE: gettext_lazy("IMAGE"),
    SquareKind.DEFI: gettext_lazy("DÉFI"),
    SquareKind.SURPRISE: gettext_lazy("SURPRISE"),
    SquareKind.BAR: gettext_lazy("Bar des Écrivains"),
}


def place_name(town: Town, square: str) -> str:
    return town.street_name(square) or str(SQUARE_NAMES[town.square[square].kind])


def street_in(language: str, name: str) -> str:
    return ENGLISH_STREETS.get(name, name) if language == "en" else name


def street_language(name: str) -> str:
    return "en" if name in ENGLISH_STREETS.values() else "fr"


def town_in(language: str, town: Town) -> Town:
    return replace(town, streets=tuple(replace(each, name=street_in(language, each.name)) for each in town.streets))


def validate_layout(layout: Any) -> None:
    if flaws := checking.flaws_of(layout):
        raise ValidationError([flaw_sentence(flaw) for flaw in flaws])


def flaw_sentence(flaw: checking.Flaw) -> str:
    limits = {"squares": checking.MOST_SQUARES, "letters": checking.LONGEST_NAME, "exits": checking.MOST_EXITS}
    return {
        "too_big": _("Un plateau compte au plus %(squares)d cases et autant de rues."),
        "unreadable": _("Ce plan est illisible : il lui faut une taille, des rues et des cases avec leur position."),
        "twice": _("L’identifiant « %(place)s » sert deux fois."),
        "ends": _("Il faut exactement une Page Blanche et un Bar des Écrivains."),
        "street_name": _("La rue « %(place)s » doit avoir un nom de %(letters)d caractères au plus."),
        "unknown_street": _("La case « %(place)s » est dans une rue qui n’existe pas."),
        "image_without_street": _("La case IMAGE « %(place)s » doit être dans une rue : on écrit sur son nom."),
        "unknown_square": _("La case « %(place)s » mène à une case qui n’existe pas."),
        "exits": _("La case « %(place)s » doit avoir au plus %(exits)d sorties, toutes différentes."),
        "outside": _("La case « %(place)s » est hors du plateau."),
        "loop": _("Les rues tournent en rond à la case « %(place)s » : seule une impasse fait revenir en arrière."),
        "unreachable": _("Aucun chemin ne mène de La Page Blanche à la case « %(place)s »."),
        "impasse": _("À la case « %(place)s », l’impasse doit être une simple file de cases, sans autre issue."),
        "no_way_to_bar": _("Le chemin doit finir au Bar des Écrivains : revoyez la sortie de la case « %(place)s »."),
    }[flaw.rule] % (limits | {"place": flaw.place})
