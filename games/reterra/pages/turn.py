"""The form of the player's own turn: what can be chosen, and where each choice can be tapped."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from cards.buildings.powers import Piece
from cards.buildings.wording import points, power_sentence, sentences
from cards.tiles.drawing import use
from cards.tiles.tile import Plot
from cards.tiles.wording import plot_name
from games.models import Seat
from games.reterra import wording
from games.reterra.pages import drawing, parts
from games.reterra.pages.drawing import Frame
from games.reterra.pages.outlook import outlooks
from games.reterra.rules import moves, powers
from games.reterra.rules.community import Built, Community, Deed, Put
from games.reterra.rules.geometry import Spot, spots_of
from games.reterra.rules.state import Phase, View, score_of
from games.tables.rules import Move

SHAPES = {Piece.INHABITANT: "inhabitant", Piece.RELIC: "token", Piece.JUNK: "junk"}


@dataclass(frozen=True)
class Target:
    """One move, tapped on any of its `positions` in the frame."""

    move: Move
    positions: Sequence[tuple[int, int]]
    label: str
    points: int | None = None

    @property
    def value(self) -> str:
        return json.dumps(self.move, separators=(",", ":"))

    @property
    def gain(self) -> str:
        return "" if self.points is None else parts.gain(self.points)


@dataclass(frozen=True)
class Layer:
    """Targets that do not overlap, lit together over the board. `covers` if it shows another's community."""

    name: str
    icon: SafeString
    note: str
    frame: Frame
    picture: SafeString
    targets: Sequence[Target]
    covers: bool = False
    has_power: bool = False
    site: str = ""  # tells apart the layers of one building

    @property
    def best(self) -> Target:
        return max(self.targets, key=lambda target: target.points or 0)


def turn_form(view: View, frame: Frame, seats: Mapping[int, Seat]) -> dict[str, Any]:
    before, after = (score_of(table[view.me], view.me, table) for table in (view.confirmed, view.communities))
    form: dict[str, Any] = {
        "phase": view.phase.value,
        "before": before.total,
        "after": after.total,
        "gain": parts.gain(after.total - before.total),
        "changes": parts.changes(before, after),
    }
    if view.phase is Phase.TILE:
        return form | _tile_step(view, frame)
    form |= {"outlooks": outlooks(view.confirmed[view.me], view.mine), "can_turn": _can_turn(view)}
    form["is_learning"] = view.round < 3 or not view.confirmed[view.me].buildings
    if view.phase is Phase.BUILD:
        return form | {"prompt": _("Un bâtiment ou un habitant ?"), "layers": _build_layers(view, frame)}
    if view.phase is Phase.POWER:
        task = view.tasks[0]
        pieces = wording.pieces(powers.power_of(view.mine, task).piece, task.pieces)
        prompt = _("Placez %(pieces)s") % {"pieces": pieces}
        return form | {"prompt": prompt, "layers": _power_layers(view, frame, seats)}
    return form | {"prompt": _("Validez votre tour"), "effects": wording.tell_effects(view, view.turn, seats)}


def _can_turn(view: View) -> bool:
    """Not once the building step is answered: turning the tile would take that back."""
    laid = view.mine.tiles[-1]
    is_last_step = view.phase is Phase.BUILD or not any(plot.gear for plot in view.box.tiles[laid.tile].plots)
    return is_last_step and len(view.box.distinct_turns[laid.tile]) > 1


def _tile_step(view: View, frame: Frame) -> dict[str, Any]:
    places = []
    for place in view.mine.open_places:
        position = frame.position(spots_of(place)[0])
        label = _("Poser la tuile %(where)s") % {"where": _from_start(*place)}
        places.append(Target({"type": "tile", "place": list(place)}, [position], label))
    return {
        "prompt": _("Posez une tuile"),
        "places": places,
        "tile": view.taken_back.tile if view.taken_back else view.row[0],
        "turns": view.taken_back.turns if view.taken_back else 0,
        "angles": range(0, 360, 90),
        "can_replace": view.can_replace,
    }


def _from_start(row: int, column: int) -> str:
    vertical = _("%(n)d plus bas") if row > 0 else _("%(n)d plus haut")
    horizontal = _("%(n)d à droite") if column > 0 else _("%(n)d à gauche")
    steps = [words % {"n": abs(count)} for words, count in ((vertical, row), (horizontal, column)) if count]
    return _("à partir de la tuile de départ : %(steps)s") % {"steps": ", ".join(steps)}


def _target(view: View, seat: int, frame: Frame, move: Move, deed: Built | Put, name: str) -> Target:
    community = view.communities[seat]
    spots = deed.spots if isinstance(deed, Built) else (deed.spot,)
    before, after = (score_of(each, seat, view.communities).total for each in (community, community.plus(deed)))
    where = " ; ".join(_cell_name(community, spot) for spot in spots)
    label = f"{name}, {where}, {points(after - before)}"
    return Target(move, [frame.position(spot) for spot in spots], label, after - before)


def _cell_name(community: Community, spot: Spot) -> str:
    """Counted as in the community's text."""
    cell, bounds = community.cells[spot], community.bounds
    words = {"row": spot[0] - 2 * bounds.top + 1, "column": spot[1] - 2 * bounds.left + 1}
    plot = plot_name(Plot(cell.terrain, cell.gear, cell.relic))
    return f"{_('ligne %(row)d, colonne %(column)d') % words} ({plot})"


def _piece_icon(piece: Piece) -> SafeString:
    return mark_safe(f'<svg class="badge" viewBox="0 0 40 40" aria-hidden="true">{use(SHAPES[piece], (0, 0))}</svg>')


def _build_layers(view: View, frame: Frame) -> list[Layer]:
    deeds = moves.settlements(view)
    layers = []
    for position, card in enumerate(view.box.cards):
        groups = _apart([deed for deed in deeds if isinstance(deed, Built) and deed.card == position])
        for number, sites in enumerate(groups, 1):
            targets = [_target(view, view.me, frame, moves.settling_move(view, s), s, card.name) for s in sites]
            ghosts = mark_safe("".join(drawing.site(site.spots) for site in sites))
            icon = drawing.badge(card, position, sites[0].spots)
            note = sentences(card)
            which = _("site %(n)d sur %(count)d") % {"n": number, "count": len(groups)} if len(groups) > 1 else ""
            layers.append(Layer(card.name, icon, note, frame, ghosts, targets, has_power=bool(card.power), site=which))
    layers.sort(key=lambda layer: -(layer.best.points or 0))
    settlers = [deed for deed in deeds if isinstance(deed, Put)]
    targets = [_target(view, view.me, frame, moves.settling_move(view, s), s, _("Habitant")) for s in settlers]
    ghosts = mark_safe("".join(drawing.site([settler.spot]) for settler in settlers))
    note = _("1 point. Son engrenage ne pourra plus porter de bâtiment.")
    return [*layers, Layer(_("Habitant"), _piece_icon(Piece.INHABITANT), note, frame, ghosts, targets)]


def _apart(sites: Sequence[Built]) -> list[list[Built]]:
    """Share sites out so that no two in a group overlap: a tap then never has two meanings."""
    groups: list[list[Built]] = []
    for site in sites:
        clear = (group for group in groups if all(set(site.spots).isdisjoint(other.spots) for other in group))
        if group := next(clear, None):
            group.append(site)
        else:
            groups.append([site])
    return groups


def _power_layers(view: View, own_frame: Frame, seats: Mapping[int, Seat]) -> list[Layer]:
    task, choices = view.tasks[0], moves.power_targets(view)
    card, piece = view.box.cards[powers.card_of(view.mine, task)], powers.power_of(view.mine, task).piece
    layers = []
    for seat in dict.fromkeys(seat for seat, _spot in choices):
        community, elsewhere = view.communities[seat], seat != view.seat
        frame = Frame.around(community) if elsewhere else own_frame
        name = _("Chez %(name)s") % {"name": seats[seat]} if elsewhere else card.name
        targets = [
            _target(view, seat, frame, moves.power_move((seat, spot)), Put(view.turn, piece, spot), name)
            for recipient, spot in choices
            if recipient == seat
        ]
        news: list[Deed] = [deed for deed in community.deeds if deed.turn == view.turn]
        picture = drawing.picture(community, news=news) if elsewhere else mark_safe("")
        note = f"{card.name}. {power_sentence(card.power)}"
        layers.append(Layer(name, _piece_icon(piece), note, frame, picture, targets, covers=elsewhere))
    return layers
