"""What a batch would do to a deck, row by row."""

import re
from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal

from django.utils.translation import gettext as _

from cards.decks import spellings
from cards.decks.access import shown_pictures
from cards.decks.constraint_wording import LABELS
from cards.decks.constraints import as_typed
from cards.decks.editions import digest_of
from cards.decks.effects import PARAMETERS
from cards.decks.exchange.batch import Batch, Entry
from cards.decks.exchange.columns import FIELDS, heading
from cards.decks.languages import ENGLISH_MISSING, ENGLISH_TO_REREAD, leaves_english_behind, missing_english
from cards.decks.picture_store import picture_named
from cards.decks.selectors import identity, street_keys, street_names
from cards.decks.typed_cards import (
    EFFECT_PARAMETERS,
    InvalidField,
    likeness,
    read_choice,
    read_values,
    read_words,
    typed_values,
)
from cards.models import Card, Deck, Kind, new_card_id
from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.wording import labelled

Outcome = Literal["refused", "created", "updated", "unchanged"]
MOST_FAULTS_TOLD = 30
NEVER_EMPTY = {"level", "active", "same_task"}
STREET_KEY = re.compile(r"[a-z0-9_-]{1,60}")


@dataclass
class Step:
    entry: Entry
    outcome: Outcome = "refused"
    before: Card | None = None
    card: Card | None = None
    remark: str = ""
    changed: list[str] = field(default_factory=list)

    @property
    def changes(self) -> list[tuple[str, str, str]]:
        """Each changed column, with what it holds and what it will hold."""
        if not self.before or not self.card:
            return []
        kind = self.card.deck.kind
        old, new = (typed_values(kind, card) | {"level": card.get_level_display()} for card in (self.before, self.card))
        return [(heading(name), old[name], new[name]) for name in old if old[name] != new[name]]

    @property
    def constraints(self) -> list[tuple[object, str]]:
        return [(LABELS[name], as_typed(value)) for name, value in self.card.constraints.items()] if self.card else []


@dataclass
class Plan:
    steps: list[Step]
    notes: list[str]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(step.outcome for step in self.steps)
        return {"created": counts["created"], "updated": counts["updated"], "unchanged": counts["unchanged"]}

    @property
    def refused(self) -> list[Step]:
        return [step for step in self.steps if step.outcome == "refused"]

    @property
    def changing(self) -> list[Step]:
        return [step for step in self.steps if step.outcome in {"created", "updated"}]

    @property
    def digest(self) -> str:
        """Differs once the import would replace something other than what its preview showed."""
        return digest_of([(step.entry.place, step.changed, step.changes) for step in self.changing])

    def check(self) -> None:
        if refused := self.refused:
            faults = [Fault("row", f"{step.entry.place} — {step.remark}") for step in refused[:MOST_FAULTS_TOLD]]
            summary = _("Rien n’a été importé. Lignes refusées : %(count)d.") % {"count": len(refused)}
            raise Refusal([*faults, Fault("invalid", summary)])


def make_plan(deck: Deck, batch: Batch) -> Plan:
    steps = [Step(entry) for entry in batch.entries]
    planner = _Planner(deck, batch)
    # An id is a stronger claim on a card than a text, wherever its row stands in the file.
    for step in sorted(steps, key=lambda step: not step.entry.typed.get("id")):
        try:
            planner.decide(step)
        except InvalidField as error:
            step.outcome, step.remark = "refused", labelled(heading(error.name), error) if error.name else str(error)
    return Plan(steps, batch.notes)


def _identity(entry: Entry) -> str:
    picture = entry.typed.get("picture", "").rpartition("/")[2].partition(".")[0]
    return picture.lower() or likeness(entry.typed.get("text", ""))


class _Planner:
    def __init__(self, deck: Deck, batch: Batch) -> None:
        self.deck, self.streets, self.street_keys = deck, street_names(), street_keys()
        cards = list(deck.cards.select_related("picture").defer("search_text").order_by("pk")) if deck.pk else []
        self.by_id = {card.uid: card for card in cards}
        self.ids_given: dict[str, set[str]] = defaultdict(set)
        for entry in batch.entries:
            self.ids_given[_identity(entry)].update(filter(None, [entry.typed.get("id")]))
        claimed = set().union(*self.ids_given.values())
        self.unclaimed = {identity(card): card for card in reversed(cards) if card.uid not in claimed}
        self.seen_ids: dict[str, Step] = {}
        self.seen_cards: dict[str, Step] = {}
        self.pictures = {picture.name for picture in shown_pictures(deck)} if deck.kind == Kind.IMAGE else set()

    def decide(self, step: Step) -> None:
        if step.entry.fault:
            raise InvalidField("", step.entry.fault)
        uid, key, picture = step.entry.typed.get("id", ""), _identity(step.entry), self._picture(step.entry)
        read_words("id", uid)
        first = self.seen_ids.get(uid) if uid else self.seen_cards.get(key)
        if first and first.card:
            self._repeat(step, first, first.card, picture)
            return
        # Rows that differ only by their ids are as many cards, and none can say that it is the deck's.
        step.before = self.by_id.get(uid) or (self.unclaimed.get(key) if len(self.ids_given[key]) <= 1 else None)
        base = step.before or Card(deck=self.deck, uid=uid or new_card_id())
        step.card = self._filled(step, base, picture, is_new=not step.before)
        step.changed = self._differences(step.before, step.card) if step.before else []
        step.outcome = "created" if not step.before else "updated" if step.changed else "unchanged"
        step.remark = step.remark or _about_english(step.before, step.card)
        self.seen_ids[uid] = step
        self.seen_cards.setdefault(identity(step.card), step)

    def _repeat(self, step: Step, first: Step, card: Card, picture: str) -> None:
        step.card = self._filled(step, card, picture)
        if differences := self._differences(card, step.card):
            reason = _("Cette carte figure aussi ailleurs (%(place)s), avec une différence : %(fields)s.")
            raise InvalidField("", reason % {"place": first.entry.place, "fields": ", ".join(differences)})
        step.outcome, step.remark = "unchanged", _("En double (%(place)s).") % {"place": first.entry.place}

    def _picture(self, entry: Entry) -> str:
        name = entry.typed.get("picture", "")
        if not name or entry.staged:
            return name
        if (known := name.rpartition("/")[2].lower()) in self.pictures:
            return known
        reason = _("« %(name)s » est introuvable. Joignez cette image au tableau, ou mettez le tout dans un zip.")
        raise InvalidField("picture", reason % {"name": name[:80]})

    def _filled(self, step: Step, base: Card, picture: str, *, is_new: bool = False) -> Card:
        card, kind = copy(base), self.deck.kind
        # An empty cell erases a text, but says nothing about a level.
        given = {name: value for name, value in step.entry.typed.items() if value or name not in NEVER_EMPTY}
        typed = typed_values(kind, base) | given
        if is_new:
            typed |= {name: value for name, value in step.entry.defaults.items() if not given.get(name)}
        values: dict[str, Any] = read_values(kind, typed, self._streets_for(step, base))
        if kind == Kind.SURPRISE:
            _refuse_stray_parameters(values["effect"], given)
        if "active" in given:
            values["is_active"] = read_choice("active", given["active"], spellings.ANSWERS)
        if picture:
            values["picture"] = picture_named(picture)
        elif kind == Kind.IMAGE and not base.picture_id:
            raise InvalidField("picture", _("Une carte IMAGE doit avoir une image."))
        for name, value in values.items():
            setattr(card, name, value)
        card.english_outdated = leaves_english_behind(base, card)
        return card

    def _streets_for(self, step: Step, base: Card) -> dict[str, str]:
        """An export may name a street of a board that this site lacks: the card is kept, with a warning."""
        street = step.entry.typed.get("street", base.effect.get("street", ""))
        if street not in self.streets and (key := self.street_keys.get(heading_key(street))):
            return {key: street}
        from_export = step.entry.typed.get("id") and STREET_KEY.fullmatch(street)
        if street and street not in self.streets and (from_export or street == base.effect.get("street")):
            step.remark = _("Aucun plateau n’a de rue « %(typed)s ».") % {"typed": street}
            return self.streets | {street: street}
        return self.streets

    def _differences(self, before: Card, after: Card) -> list[str]:
        old, new = (
            typed_values(self.deck.kind, card) | {"picture": card.picture_id or "", "active": str(card.is_active)}
            for card in (before, after)
        )
        return [heading(name) for name in FIELDS[self.deck.kind] if old.get(name) != new.get(name)]


def _about_english(before: Card | None, card: Card) -> str:
    if field := missing_english(card):
        return ENGLISH_MISSING % {"field": heading(field)}
    if before and card.english_outdated and not before.english_outdated:
        return str(ENGLISH_TO_REREAD)
    if not before or not card.english or card.english != before.english:
        return ""
    is_rewritten = (card.text, card.description) != (before.text, before.description)
    return _("Le français change, mais pas la version anglaise : relisez-la.") if is_rewritten else ""


def _refuse_stray_parameters(effect: dict[str, Any], given: dict[str, str]) -> None:
    for name in EFFECT_PARAMETERS:
        if name not in PARAMETERS[effect["kind"]] and given.get(name, "") not in {"", "0", "-"}:
            reason = _("Cette colonne doit rester vide pour l’effet « %(effect)s ».")
            raise InvalidField(name, reason % {"effect": spellings.EFFECTS[effect["kind"]][0]})
