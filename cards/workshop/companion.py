"""The companion keeps nothing on the server: its address holds the shuffle's seed and how many cards were drawn."""

import secrets
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from cards.boards.wording import town_in
from cards.decks.constraint_wording import reminder
from cards.decks.effect_wording import effect_sentence
from cards.decks.effects import Effect
from cards.decks.faces import Face, face_of
from cards.decks.languages import page_language
from cards.models import Board, Card, Deck, Kind, Level
from cards.toolkit.wording import quoting
from cards.workshop.selectors import public_decks, town_of
from cards.workshop.shuffling import nth_draw

STREET = "rue"
DECK_LABELS = {Kind.IMAGE: _("Paquet IMAGE"), Kind.DEFI: _("Paquet DÉFI"), Kind.SURPRISE: _("Paquet SURPRISE")}
LEVELS = [(Level.HARD, _("Toutes")), (Level.MEDIUM, _("Faciles et moyennes")), (Level.EASY, _("Faciles seulement"))]


class SettingsForm(forms.Form):
    """Offers only what there is a choice of. A choice that is gone, as in an old link, gives way to the first."""

    def __init__(self, query: QueryDict, decks: list[Deck], boards: list[Board]) -> None:
        super().__init__(label_suffix="")
        self.query = query
        self.level = self._offer("niveau", _("Cartes à tirer"), LEVELS)
        self.decks = {
            kind: self._offer(f"paquet-{kind}", label, [(deck.pk, deck.name) for deck in decks if deck.kind == kind])
            for kind, label in DECK_LABELS.items()
        }
        board = self._offer("plateau", _("Rues du plateau"), [(board.pk, board.name) for board in boards])
        self.town = town_of(next((each for each in boards if each.pk == board), None))

    def _offer(self, name: str, label: Any, choices: list[Any]) -> int:
        values: list[int] = [int(value) for value, _label in choices] or [0]
        chosen = next((value for value in values if str(value) == self.query.get(name)), values[0])
        if len(choices) > 1:
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
            self.initial[name] = chosen
        return chosen


@dataclass(frozen=True)
class Pile:
    kind: Kind
    cards: list[int]
    drawn: int

    @property
    def left(self) -> int:
        return -self.drawn % len(self.cards) if self.drawn else len(self.cards)


@dataclass(frozen=True)
class Drawn:
    face: Face
    street: str = ""
    effect: str = ""
    reminder: str = ""


class Companion:
    def __init__(self, query: QueryDict) -> None:
        self.settings = SettingsForm(query, list(public_decks()), list(Board.objects.all()))
        self.seed = _number(query, "graine") or secrets.randbelow(10**8) + 1
        self.counts = {name: _number(query, name) for name in (*Kind.values, STREET)}
        asked = query.get("tirer", "")
        if asked in self.counts:
            self.counts[asked] += 1
        if asked == Kind.IMAGE:
            self.counts[STREET] += 1
        piles = [Pile(kind, self._cards(kind), self.counts[kind]) for kind in Kind]
        self.piles = [pile for pile in piles if pile.cards]
        shown = Kind.IMAGE if asked == STREET else asked
        self.drawn = next((self._top_of(pile) for pile in self.piles if pile.kind == shown and pile.drawn), None)

    @property
    def state(self) -> dict[str, Any]:
        """What the next draw must send back."""
        return {"graine": self.seed, **self.counts, **self.settings.initial}

    @property
    def round(self) -> str:
        """Names the card on show, whatever its street: the hourglass belongs to it."""
        return "-".join(map(str, [self.seed, *(self.counts[kind] for kind in Kind)])) if self.drawn else ""

    def _cards(self, kind: Kind) -> list[int]:
        cards = Card.objects.filter(deck=self.settings.decks[kind], is_active=True, level__lte=self.settings.level)
        return list(cards.values_list("pk", flat=True))

    def _top_of(self, pile: Pile) -> Drawn:
        card = nth_draw(pile.cards, str(self.seed), pile.drawn)
        face = face_of(Card.objects.select_related("deck", "picture").get(pk=card)).in_language(page_language())
        town = town_in(page_language(), self.settings.town)
        if pile.kind == Kind.SURPRISE:
            effect = Effect.from_json(face.effect)
            return Drawn(face, effect=quoting(effect_sentence(effect, town), face.language, effect.task))
        if pile.kind == Kind.IMAGE and town.streets:
            street = nth_draw(list(town.street), str(self.seed), max(self.counts[STREET], 1))
            return Drawn(face, street=town.street[street].name)
        return Drawn(face, reminder=reminder(face.constraints, face.text, face.language))


def _number(query: QueryDict, name: str) -> int:
    typed = query.get(name, "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 10 else 0
