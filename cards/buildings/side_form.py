"""One side of a card as a form: a kind of rule with its parameters, and a power."""

from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from cards.buildings import codec, wording
from cards.buildings.card import Side
from cards.buildings.land import Terrain
from cards.buildings.powers import Piece, Place, PowerError, Recipient
from cards.buildings.rules import RULE_KINDS, Target

KINDS = [
    ("fixed", _("Points fixes")),
    ("on_edge", _("Bonus au bord de la communauté")),
    ("per_neighbour", _("Bonus par voisin (case, habitant, relique, bâtiment…)")),
    ("per_in_community", _("Bonus par élément de la communauté")),
    ("per_relic_kind", _("Bonus par sorte de relique")),
    ("per_copy", _("Bonus par autre exemplaire")),
    ("per_inhabitant_on", _("Bonus par habitant posé dessus")),
    ("most_copies", _("Bonus pour le plus d’exemplaires")),
    ("largest_segment", _("Bonus pour le plus grand segment de la table")),
]
PIECES = [
    ("", _("Aucun pouvoir")),
    (Piece.INHABITANT, _("Placer des habitants")),
    (Piece.RELIC, _("Placer des jetons relique")),
    (Piece.JUNK, _("Placer du bric-à-brac")),
]
PLACES = [
    (Place.AROUND_THIS_BUILDING, _("autour de ce bâtiment")),
    (Place.AROUND_A_BUILDING, _("autour d’un bâtiment")),
    (Place.AROUND_AN_INHABITANT, _("autour d’un habitant")),
    (Place.ON_THIS_BUILDING, _("sur ce bâtiment")),
    (Place.ON_A_BUILDING, _("sur un bâtiment")),
]
RECIPIENTS = [
    (Recipient.OWNER, _("chez soi")),
    (Recipient.ONE_NEIGHBOUR, _("chez le voisin de votre choix")),
    (Recipient.EACH_NEIGHBOUR, _("chez chaque voisin")),
]
POWER_ERRORS = {
    "junk_for_owner": ("power_recipient", _("Le bric-à-brac ne va que chez les voisins.")),
    "only_inhabitants_on_buildings": ("power_place", _("Seuls les habitants se posent sur un bâtiment.")),
    "this_building_elsewhere": (
        "power_place",
        _("Ce bâtiment n’est pas chez les voisins : choisissez un bâtiment ou un habitant quelconque."),
    ),
}
POWER = "power_"
MAY_BE_EMPTY = {"limit", "terrain", "power_terrain", "power_capacity"}


def _terrains() -> list[tuple[str, str]]:
    return [("", str(_("tous les terrains"))), *((terrain, wording.terrain_name(terrain)) for terrain in Terrain)]


def _targets() -> list[tuple[str, str]]:
    return [(target, wording.target_name(target)) for target in Target]


def _number(label: Any, low: int, high: int, initial: int | None = None, help_text: Any = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, initial=initial, required=False, help_text=help_text
    )


def _tick(label: Any, *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, initial=initial, required=False)


class SideForm(forms.Form):
    """Each field bears the name of its parameter; those that the chosen kinds do not use are ignored."""

    kind = forms.ChoiceField(label=_("Règle de score"), choices=KINDS)
    points = _number(_("Points de base"), -99, 99, 0)
    bonus = _number(_("Points de bonus"), -99, 99, 1)
    target = forms.ChoiceField(label=_("On compte chaque…"), choices=_targets, required=False)
    every = _number(_("Par groupe de"), 1, 64, 1)
    terrain = forms.ChoiceField(label=_("Terrain du segment"), choices=_terrains, required=False)
    limit = _number(_("Nombre de bonus au plus"), 1, 64, help_text=_("Vide : sans limite."))
    diagonals = _tick(_("Diagonales comprises"), initial=True)
    ties_win = _tick(_("Une égalité donne aussi le bonus"), initial=True)
    once = _tick(_("Un seul exemplaire reçoit le bonus"))

    power_piece = forms.ChoiceField(label=_("Pouvoir"), choices=PIECES, required=False)
    power_count = _number(_("Combien"), 1, 8, 1)
    power_place = forms.ChoiceField(label=_("Où"), choices=PLACES, required=False)
    power_recipient = forms.ChoiceField(label=_("Chez qui"), choices=RECIPIENTS, required=False)
    power_terrain = forms.ChoiceField(label=_("Sur quel terrain"), choices=_terrains, required=False)
    power_capacity = _number(_("Habitants au plus par bâtiment"), 1, 12, help_text=_("Vide : sans limite."))
    power_diagonals = _tick(_("Diagonales comprises"), initial=True)
    power_at_once = _tick(_("Agit dès le tour de sa construction"))
    power_each_turn = _tick(_("Agit de nouveau à chaque tour"))

    side: Side

    @staticmethod
    def initial_of(stored: dict[str, Any]) -> dict[str, Any]:
        return {**stored["rule"], **{POWER + name: value for name, value in (stored["power"] or {}).items()}}

    @staticmethod
    def condition(name: str) -> tuple[str, list[str]]:
        """The field that decides whether this one is used, and for which of its values."""
        if name in ("kind", "power_piece"):
            return "", []
        if name in ("power_terrain", "power_diagonals", "power_capacity"):
            return "power_place", [place for place in Place if place.on_building == (name == "power_capacity")]
        if name.startswith(POWER):
            return "power_piece", list(Piece)
        return "kind", [kind for kind, rule in RULE_KINDS.items() if name in {field.name for field in fields(rule)}]

    def rows(self) -> list[tuple[forms.BoundField, str, str]]:
        conditions = ((field, *self.condition(field.name)) for field in self)
        return [(field, self.add_prefix(on) if on else "", " ".join(values)) for field, on, values in conditions]

    def _used(self, name: str) -> bool:
        on, values = self.condition(name)
        return not on or (self._used(on) and self[on].data in values)

    def clean(self) -> None:
        values: dict[str, Any] = {}
        for name in self.fields:
            if not self._used(name):
                self.errors.pop(name, None)
            elif self.cleaned_data.get(name) not in (None, ""):
                values[name] = self.cleaned_data[name]
            elif name not in self.errors and name not in MAY_BE_EMPTY and name != "power_piece":
                self.add_error(name, self.fields[name].error_messages["required"])
        if self.errors:
            return
        rule = {name: value for name, value in values.items() if not name.startswith(POWER)}
        power = {name.removeprefix(POWER): value for name, value in values.items() if name.startswith(POWER)}
        try:
            chosen = codec.power_from_json(power)
        except PowerError as error:
            self.add_error(*POWER_ERRORS[error.code])
        else:
            self.side = Side(codec.rule_from_json(rule), chosen)

    def sentences(self) -> str:
        return wording.sentences(self.side) if self.is_valid() else ""
