"""A building card as a form that reads like its sentence, and the pages' sets of them."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from functools import partial
from itertools import count
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.buildings import codec, rules, wording
from cards.buildings.card import Card, Colour
from cards.buildings.land import Terrain
from cards.buildings.names import fold
from cards.buildings.rules import Rule, Target
from cards.toolkit.edits import STATE_FIELD, Clash, render_clashes
from cards.toolkit.forms import LineField
from cards.toolkit.wording import labelled
from scoring.boxes.selectors import Offer
from scoring.boxes.services import MAX_CARDS
from scoring.models import CARDS_IN_PLAY, NAME_LENGTH

OPTIONS = ("every", "limit", "diagonals", "ties_win", "once")
BLANK = {"colour": Colour.VIOLET.value, "condition": "fixed", "diagonals": True, "ties_win": True}


def mark_of(*cards: Card | None) -> str:
    """Names these very values in a form."""
    data = [card and codec.card_to_json(card) for card in cards]
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:12]


def _condition_of(rule: Rule) -> str:
    subject = getattr(rule, "target", None) or getattr(rule, "terrain", None)
    return f"{rule.kind}:{subject}" if subject else rule.kind


def _conditions() -> list[tuple[str, Any]]:
    groups: dict[str, list[Rule]] = {
        gettext("Le bâtiment lui-même"): [rules.OnEdge(), rules.PerCopy(), rules.PerInhabitantOn()],
        gettext("Face aux autres joueurs"): [
            rules.MostCopies(),
            *(rules.LargestSegment(terrain=terrain) for terrain in (None, *Terrain)),
        ],
        gettext("Autour de lui"): [rules.PerNeighbour(target=target) for target in Target],
        gettext("Dans la communauté"): [rules.PerRelicKind(), *(rules.PerInCommunity(target=each) for each in Target)],
    }
    worded = [
        (name, [(_condition_of(rule), wording.condition(rule)) for rule in each]) for name, each in groups.items()
    ]
    return [("fixed", gettext("si…, par… (s’il y a un bonus)")), *worded]


def values_of(card: Card | None) -> dict[str, Any]:
    if card is None:
        return BLANK
    parameters = {name: value for name, value in asdict(card.rule).items() if name in ("points", "bonus", *OPTIONS)}
    return BLANK | parameters | {"name": card.name, "colour": card.colour.value, "condition": _condition_of(card.rule)}


def _nickname(rule: Rule) -> str:
    """For a card whose name was not typed. Its figures keep it apart from the box's other cards."""
    if isinstance(rule, rules.Fixed):
        return gettext("Vaut %(n)s") % {"n": wording.signed(rule.points)}
    if isinstance(rule, rules.PerNeighbour | rules.PerInCommunity):
        word = wording.target_name(rule.target).capitalize()
        word = gettext("%(thing)s autour") % {"thing": word} if isinstance(rule, rules.PerNeighbour) else word
    else:
        word = {
            rules.OnEdge.kind: gettext("Au bord"),
            rules.PerRelicKind.kind: gettext("Reliques variées"),
            rules.PerCopy.kind: gettext("En série"),
            rules.PerInhabitantOn.kind: gettext("Habité"),
            rules.MostCopies.kind: gettext("Majorité"),
            rules.LargestSegment.kind: gettext("Grand segment"),
        }[rule.kind]
    return f"{word} {rule.points}{rule.bonus:+}".replace("-", "−")


def _number(label: Any, low: int, high: int, **attrs: str) -> forms.IntegerField:
    widget = forms.NumberInput({"aria-label": label, **attrs})
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=False, widget=widget)


class CardForm(forms.Form):
    """One place for a card, which holds `stored` at present. Once valid, `card` is what it is to hold.

    A card is merged whole: field by field, two people's cards would make a third that neither typed.
    The forms of one page share `nicknames`, so that two cards with no name never get the same one.
    """

    started_from = forms.CharField(required=False, widget=forms.HiddenInput)
    known = forms.ChoiceField(label=_("Reprendre une carte connue"), required=False)
    name = LineField(label=_("Nom"), max_length=NAME_LENGTH, required=False)
    colour = forms.ChoiceField(
        label=_("Face"),
        choices=[(Colour.VIOLET.value, _("violette")), (Colour.ORANGE.value, _("orange"))],
        required=False,
        widget=forms.RadioSelect,
    )
    points = _number(_("Points"), -99, 99, placeholder="0")
    bonus = _number(_("Bonus"), -99, 99)
    condition = forms.ChoiceField(label=_("Condition du bonus"), choices=_conditions, required=False)
    every = _number(_("Par groupe de"), 1, 64, placeholder="1")
    limit = _number(_("Nombre de bonus au plus"), 1, 64)
    diagonals = forms.BooleanField(label=_("Diagonales comprises"), required=False)
    ties_win = forms.BooleanField(label=_("Une égalité donne aussi le bonus"), required=False)
    once = forms.BooleanField(label=_("Un seul exemplaire reçoit le bonus"), required=False)
    remove = forms.BooleanField(label=_("Retirer cette carte"), required=False)

    def __init__(
        self, data: Any, *, prefix: str, stored: Card | None, nicknames: set[str], offer: Offer | None = None
    ) -> None:
        is_posted = data is not None and any(f"{prefix}-{name}" in data for name in ("name", "known"))
        initial = values_of(stored) | {STATE_FIELD: mark_of(stored)}
        super().__init__(data if is_posted else None, prefix=prefix, initial=initial)
        self.stored = self.card = stored
        self.nicknames, self.follows_figures = nicknames, False
        self.offered = offer.cards if offer else []
        self.has_own_cards = bool(offer and (offer.of_the_box or offer.of_the_club))
        self.clash: Clash | None = None
        self.fields["name"].widget.attrs |= {"placeholder": gettext("Nom (facultatif)"), "autocomplete": "off"}
        self.fields["known"].choices = _known_choices(offer) if offer else []  # type: ignore[attr-defined]

    def options(self) -> Iterator[tuple[forms.BoundField, str]]:
        """Each with the kinds of rule that use it."""
        for name in OPTIONS:
            yield self[name], " ".join(kind for kind in rules.RULE_KINDS if name in _parameters(kind))

    def question(self) -> str:
        return render_clashes([self.clash], self.data) if self.clash else ""

    def messages(self) -> list[str]:
        return [*map(str, self.non_field_errors()), *(labelled(f.label, error) for f in self for error in f.errors)]

    def clean(self) -> None:
        mine = self._typed()
        if self.errors:
            return
        started = self.cleaned_data[STATE_FIELD] or mark_of(self.stored)
        if started == mark_of(mine) or mine == self.stored:
            return
        if started != mark_of(self.stored):
            self.clash = Clash(
                str(self.prefix), gettext("Carte"), _told(mine), _told(self.stored), mark_of(self.stored)
            )
            if not (choice := self.clash.choice(self.data)):
                raise forms.ValidationError(
                    gettext(
                        "Quelqu’un a modifié la même carte que vous. Rien n’est enregistré : choisissez quoi garder."
                    )
                )
            mine = mine if choice == "mine" else self.stored
        self.card = mine

    def _typed(self) -> Card | None:
        data = self.cleaned_data
        if data.get("remove") or data.get("known"):
            self.errors.clear()
            return None if data["remove"] else next(card for card in self.offered if mark_of(card) == data["known"])
        kind, _colon, subject = (data.get("condition") or "fixed").partition(":")
        for name in set(OPTIONS) - _parameters(kind):
            self.errors.pop(name, None)
        if self.errors or (not data["name"] and kind == "fixed" and data["points"] is None and data["bonus"] is None):
            return None
        for name, fault in _faults(data, kind):
            self.add_error(name, fault)
        if self.errors:
            return None
        given = data | {"target": subject, "terrain": subject}
        parameters = {name: given[name] for name in _parameters(kind) if given[name] not in (None, "")}
        rule = codec.rule_from_json({"kind": kind, **parameters})
        typed = (self._name_for(rule), Colour(data["colour"] or Colour.VIOLET), rule)
        # A known card keeps its shape, and its mark as unofficial.
        same = (card for card in [self.stored, *self.offered] if card and (card.name, card.colour, card.rule) == typed)
        return next(same, None) or Card.typed_in(*typed)

    def _name_for(self, rule: Rule) -> str:
        """A nickname follows its card's figures when they are corrected."""
        name: str = self.cleaned_data["name"]
        was = _nickname(self.stored.rule) if self.stored else None
        nickname = _nickname(rule)
        if name and (name.partition(" (")[0] != was or nickname == was):
            return name
        self.follows_figures = bool(name)
        taken = self.nicknames | {fold(self.data[key]) for key in self.data if key.endswith("-name")}
        names = (f"{nickname} ({n})" if n > 1 else nickname for n in count(1))
        name = next(each for each in names if fold(each) not in taken)
        self.nicknames.add(fold(name))
        return name


def _parameters(kind: str) -> set[str]:
    return {field.name for field in fields(rules.RULE_KINDS[kind])}


def _faults(data: Mapping[str, Any], kind: str) -> Iterator[tuple[str, str]]:
    # The notation names a card on a line where # opens a comment.
    if data["name"] and (not re.search(r"[^\W\d_]", fold(data["name"])) or "#" in data["name"]):
        yield "name", gettext("écrivez le nom du bâtiment, avec au moins une lettre et sans « # ».")
    if kind == "fixed" and data["bonus"]:
        yield "condition", gettext("choisissez dans la liste quand ce bonus est gagné.")
    elif kind == "fixed" and data["points"] is None:
        yield "points", gettext("combien vaut ce bâtiment ? Mettez 0 s’il ne rapporte rien.")
    elif kind != "fixed" and not data["bonus"]:
        yield "bonus", gettext("combien de plus ? « 2 points par… » s’écrit « 0 point, et 2 de plus par… ».")


def _told(card: Card | None) -> str:
    return labelled(wording.card_title(card), wording.rule_sentence(card.rule)) if card else ""


def _known_choices(offer: Offer) -> list[tuple[str, Any]]:
    groups = {
        gettext("Cartes du club"): offer.of_the_club,
        gettext("Ma boîte"): offer.of_the_box,
        gettext("Cartes entrées sur ce site"): [card for card in offer.of_the_site if not card.unofficial],
        gettext("Cartes non officielles, absentes de la boîte"): [
            card for card in offer.of_the_site if card.unofficial
        ],
    }
    listed = [(name, [(mark_of(card), wording.card_title(card)) for card in cards]) for name, cards in groups.items()]
    return [("", gettext("Reprendre une carte connue…")), *(group for group in listed if group[1])]


def in_play_forms(data: Any, in_play: Sequence[Card], offer: Offer) -> list[CardForm]:
    places = [*in_play, *[None] * (CARDS_IN_PLAY - len(in_play))]
    form = partial(CardForm, data, nicknames=set(), offer=offer)
    return [form(prefix=f"c{n}", stored=card) for n, card in enumerate(places, start=1)]


def box_forms(data: Any, cards: Sequence[Card]) -> tuple[list[CardForm], list[CardForm]]:
    """Those of the box's cards, and those for new ones. A posted card that has left the box still gets its form."""
    stored = {f"k{hashlib.sha256(card.face.encode()).hexdigest()[:8]}": card for card in cards}
    posted = [found[1] for name in data or () if (found := re.fullmatch("(k[0-9a-f]{8})-name", name))]
    form = partial(CardForm, data, nicknames=set())
    kept = [form(prefix=key, stored=stored.get(key)) for key in dict.fromkeys([*stored, *posted[:MAX_CARDS]])]
    return kept, [form(prefix=f"c{n}", stored=None) for n in range(1, CARDS_IN_PLAY + 1)]


def renamed(card_forms: Sequence[CardForm]) -> dict[Card, Card]:
    """The cards whose nickname followed a correction, with what they became."""
    return {form.stored: form.card for form in card_forms if form.stored and form.card and form.follows_figures}


def all_valid(card_forms: Sequence[CardForm]) -> bool:
    return not [form for form in card_forms if form.errors]
