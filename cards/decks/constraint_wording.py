"""The words for constraints: in a form, beside a text, and when one is refused."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from cards.decks import constraints
from cards.decks.constraint_checking import targets
from cards.decks.constraints import SHAPES, InvalidConstraint, Shape

KEPT_WORDS = 3
LABELS = {
    "starts_with": gettext_lazy("Première phrase"),
    "words": gettext_lazy("Mots à placer"),
    "banned_words": gettext_lazy("Mots interdits"),
    "banned_letters": gettext_lazy("Lettres interdites"),
    "acrostic": gettext_lazy("Acrostiche"),
    "initial": gettext_lazy("Initiale des mots"),
    "line_start": gettext_lazy("Début de chaque ligne"),
    "line_end": gettext_lazy("Fin de chaque ligne"),
    "lines": gettext_lazy("Nombre de lignes"),
    "min_words": gettext_lazy("Mots au moins"),
    "max_words": gettext_lazy("Mots au plus"),
    "longest_word": gettext_lazy("Lettres par mot au plus"),
    "ends_with": gettext_lazy("Dernière phrase"),
}
HINTS = {
    "words": gettext_lazy("Séparés par des virgules. Le pluriel est accepté."),
    "banned_words": gettext_lazy("Séparés par des virgules. Leur pluriel est interdit aussi."),
    "acrostic": gettext_lazy("Le mot que forment les premières lettres des lignes."),
    "initial": gettext_lazy("Une seule lettre. Les mots de trois lettres ou moins restent libres."),
    "line_end": gettext_lazy("Les dernières lettres, par exemple « ette »."),
}


def short_label(name: str, target: str, card_text: str) -> str:
    """Few enough words to sit above a phone's keyboard: a sentence that the card spells out is cut short."""
    if name == "exact_words" or SHAPES[name] == Shape.NUMBER:
        count = int(target)
        return {
            "lines": ngettext("%(count)d ligne", "%(count)d lignes", count),
            "min_words": ngettext("%(count)d mot au moins", "%(count)d mots au moins", count),
            "max_words": ngettext("%(count)d mot au plus", "%(count)d mots au plus", count),
            "exact_words": ngettext("%(count)d mot tout juste", "%(count)d mots tout juste", count),
            "longest_word": ngettext("mots de %(count)d lettre au plus", "mots de %(count)d lettres au plus", count),
        }[name] % {"count": count}
    words = target.split()
    cut = len(words) > KEPT_WORDS and constraints.holds(card_text, target)
    values = {
        "target": target,
        "capitals": target.upper(),
        "letters": ", ".join(constraints.letters_of(target).upper()),
        "start": " ".join(words[:KEPT_WORDS]) + "…" if cut else target,
        "end": "…" + " ".join(words[-KEPT_WORDS:]) if cut else target,
    }
    return {
        "starts_with": _("début : « %(start)s »"),
        "words": "%(target)s",
        "banned_words": _("sans « %(target)s »"),
        "banned_letters": _("sans %(letters)s"),
        "acrostic": _("acrostiche %(capitals)s"),
        "initial": _("mots en %(capitals)s"),
        "line_start": _("chaque ligne : « %(start)s »"),
        "line_end": _("rimes en « %(target)s »"),
        "ends_with": _("fin : « %(end)s »"),
    }[name] % values


def reminder(given: Mapping[str, Any], card_text: str, language: str = "fr") -> str:
    """For a card read away from the writing page: its constraints, less the words that it already spells out."""
    labels = [
        _("placer « %(target)s »") % {"target": target} if name == "words" else short_label(name, target, card_text)
        for name, target in targets(given)
        if SHAPES.get(name) not in {Shape.WORDS, Shape.PHRASE} or not constraints.holds(card_text, target, language)
    ]
    return " · ".join(labels)


def refusal_sentence(error: InvalidConstraint) -> str:
    if error.reason == "unknown":
        return _("La contrainte « %(name)s » n’existe pas.") % {"name": error.name}
    if error.reason == "contradiction":
        names = {"name": LABELS[error.name], "other": LABELS[error.other]}
        return _("« %(name)s » contredit « %(other)s » : aucun texte ne pourrait respecter les deux.") % names
    sentence, most = {
        Shape.WORDS: (_("« %(name)s » attend de 1 à %(most)d mots, séparés par des virgules."), constraints.MOST_WORDS),
        Shape.PHRASE: (_("« %(name)s » attend des mots, en %(most)d caractères au plus."), constraints.LONGEST_PHRASE),
        Shape.LETTERS: (
            _("« %(name)s » n’attend que des lettres : %(most)d au plus."),
            constraints.MOST_LETTERS.get(error.name),
        ),
        Shape.NUMBER: (_("« %(name)s » attend un nombre entier de 1 à %(most)d."), constraints.LARGEST_NUMBER),
    }[SHAPES[error.name]]
    return sentence % {"name": LABELS[error.name], "most": most}
