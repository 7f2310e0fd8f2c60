"""A card as flat text, the way a form or a row holds it. Forms and imports share these rules."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from cards.decks import spellings
from cards.decks.constraint_wording import refusal_sentence
from cards.decks.constraints import (
    SHAPES,
    WORDED_CONSTRAINTS,
    InvalidConstraint,
    as_typed,
    clean_constraints,
    counts_of,
)
from cards.decks.effects import MOST_STEPS, PARAMETERS, SIGNED, Effect, EffectKind, InvalidEffect, Target
from cards.models import CardContent, Kind, Level
from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.text import LIGATURES, clean_line, clean_text, fold, is_blank, normalized

T = TypeVar("T")
LONGEST = {"title": 120, "text": 600, "description": 600, "credit": 400, "family": 60, "task": 300, "id": 64}
# No cleaning brings a text that long within its limit.
LONGEST_TYPED = 10_000
MULTILINE = {"text", "description"}
WORDED: dict[str, tuple[str, ...]] = {
    Kind.IMAGE: ("title", "description", "credit"),
    Kind.DEFI: ("text", "family"),
    Kind.SURPRISE: ("text",),
}
ENGLISH_CONSTRAINTS = {f"{name}_en": name for name in WORDED_CONSTRAINTS}
ENGLISH_WORDED: dict[str, tuple[str, ...]] = {
    Kind.IMAGE: ("description_en", "title_en"),
    Kind.DEFI: ("text_en",),
    Kind.SURPRISE: ("text_en", "task_en"),
}
ENGLISH = ENGLISH_WORDED | {Kind.DEFI: ("text_en", "same_task", *ENGLISH_CONSTRAINTS)}
EFFECT_PARAMETERS = ("steps", "target", "street", "task")
WHOLE_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,3})(?:[.,]0+)?(?: ?cases?)?")


class InvalidField(ValueError):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def likeness(text: str) -> str:
    """Two cards whose texts give the same likeness are the same card.

    Accents tell « pêche » from « péché ». Only the first letter's is ignored, as keyboards lack accented capitals.
    """
    words = " ".join(normalized("NFKC", text[:LONGEST_TYPED].casefold().translate(LIGATURES)).split())
    return re.sub(r" ?([;:!?«»]) ?", r"\1", fold(words[:1]) + words[1:])


def typed_values(kind: str, card: CardContent) -> dict[str, str]:
    typed = {name: getattr(card, name) for name in WORDED[kind] + ENGLISH_WORDED[kind]} | {"level": str(card.level)}
    if kind == Kind.DEFI:
        typed |= {name: as_typed(card.constraints.get(name, "")) for name in SHAPES}
        typed |= {field: as_typed(card.constraints_en.get(name, "")) for field, name in ENGLISH_CONSTRAINTS.items()}
        typed["same_task"] = spellings.ANSWERS[card.same_task][0]
    if kind == Kind.SURPRISE:
        typed |= {name: str(card.effect.get(name, "")) for name in EFFECT_PARAMETERS}
        typed["effect"] = spellings.EFFECTS[card.effect["kind"]][0] if card.effect else ""
        typed["target"] = spellings.TARGETS[card.effect["target"]][0] if typed["target"] else ""
    return typed


def read_values(kind: str, typed: Mapping[str, str], streets: Mapping[str, str]) -> dict[str, Any]:
    """The model's fields, apart from the picture, or InvalidField. `streets` gives each key's name."""
    values: dict[str, Any] = {name: read_words(name, typed.get(name, "")) for name in WORDED[kind]}
    if values.get("text") == "":
        raise InvalidField("text", _("Le texte de la carte est vide."))
    values["level"] = _read_level(typed.get("level", ""))
    if kind == Kind.DEFI:
        try:
            values["constraints"] = clean_constraints({name: typed[name] for name in SHAPES if typed.get(name)})
        except InvalidConstraint as error:
            raise InvalidField(error.name, refusal_sentence(error)) from error
    if kind == Kind.SURPRISE:
        values["effect"] = read_effect(typed, streets).as_json()
    return values if typed.keys().isdisjoint(ENGLISH[kind]) else values | _read_english(kind, typed, values)


def _read_english(kind: str, typed: Mapping[str, str], french: Mapping[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = {name: read_words(name, typed.get(name, "")) for name in ENGLISH_WORDED[kind]}
    if kind == Kind.SURPRISE and "task" not in french["effect"]:
        values["task_en"] = ""
    if kind == Kind.DEFI:
        values["same_task"] = read_choice("same_task", typed.get("same_task") or "oui", spellings.ANSWERS)
        values["constraints_en"] = read_english_constraints(typed, french["constraints"])
    return values


def read_english_constraints(typed: Mapping[str, str], french: Mapping[str, Any]) -> dict[str, Any]:
    """They must also fit the card's counts of lines and words."""
    given = {name: typed.get(field) for field, name in ENGLISH_CONSTRAINTS.items()}
    try:
        cleaned = clean_constraints(counts_of(french) | given, "en")
    except InvalidConstraint as error:
        raise InvalidField(
            f"{error.name if error.name in given else error.other}_en", refusal_sentence(error)
        ) from error
    return {name: value for name, value in cleaned.items() if name in given}


def read_words(name: str, typed: str) -> str:
    words, french_name = typed.strip(), name.removesuffix("_en")
    if len(words) <= LONGEST_TYPED:
        words = clean_text(words).strip()
    if french_name not in MULTILINE:
        # Unbreakable spaces are meant, and stay.
        words = re.sub(r"[ \t\n]+", " ", words)
    if len(words) > LONGEST[french_name]:
        reason = _("Ce texte compte %(count)d caractères ; la limite est de %(limit)d.")
        raise InvalidField(name, reason % {"count": len(words), "limit": LONGEST[french_name]})
    return "" if is_blank(words) else words


def read_choice(name: str, typed: str, choices: Mapping[T, Sequence[str]]) -> T:
    value = spellings.meaning(typed, choices)
    if value is None:
        reason = _("« %(typed)s » n’est pas compris. Écrivez au choix : %(choices)s.")
        raise InvalidField(name, reason % {"typed": clean_line(typed[:200])[:40], "choices": spellings.listed(choices)})
    return value


def read_effect(typed: Mapping[str, str], streets: Mapping[str, str]) -> Effect:
    """Only the parameters of the effect's kind are read."""
    if not typed.get("effect"):
        reason = _("Une carte SURPRISE doit avoir un effet : %(choices)s.")
        raise InvalidField("effect", reason % {"choices": spellings.listed(spellings.EFFECTS)})
    kind = read_choice("effect", typed["effect"], spellings.EFFECTS)
    values = {name: _read_parameter(name, typed.get(name, ""), streets) for name in PARAMETERS[kind]}
    try:
        return Effect.from_json({"kind": kind, **values})
    except InvalidEffect as error:
        raise InvalidField(error.parameter, _parameter_needed(kind, error.parameter)) from error


def _read_parameter(name: str, typed: str, streets: Mapping[str, str]) -> object:
    if name == "steps":
        return _whole_number(typed)
    if name == "target":
        return read_choice(name, typed, spellings.TARGETS) if typed else Target.CHOSEN
    if name == "task":
        return read_words(name, typed)
    if not typed or typed in streets:
        return typed
    for key, street in streets.items():
        if heading_key(typed) in {heading_key(key), heading_key(street)}:
            return key
    raise InvalidField(name, _("Aucun plateau n’a de rue « %(typed)s ».") % {"typed": clean_line(typed[:200])[:60]})


def _parameter_needed(kind: EffectKind, name: str) -> str:
    if name == "street":
        return _("Cet effet a besoin d’une rue.")
    if name == "task":
        return _("Dites quel est le gage.")
    if kind in SIGNED:
        return _("Il faut de 1 à %(most)d cases, ou de -1 à -%(most)d pour faire reculer.") % {"most": MOST_STEPS}
    return _("Il faut un nombre de cases de 1 à %(most)d.") % {"most": MOST_STEPS}


def _whole_number(typed: str) -> int | None:
    number = WHOLE_NUMBER.fullmatch(fold(typed[:200]).replace("−", "-").replace("–", "-").strip())
    return int(number[1] + number[2]) if number else None


def _read_level(typed: str) -> int:
    if not typed:
        return Level.EASY.value
    number = _whole_number(typed)
    return number if number and number in Level.values else read_choice("level", typed, spellings.LEVELS).value
