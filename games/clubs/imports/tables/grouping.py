"""Gathers the rows of a table that has one for each player into plays."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from django.utils.translation import gettext as _

from cards.toolkit.spreadsheets.grids import Line
from games.clubs.imports.digests import table_key
from games.clubs.imports.drafts import Draft, Seat
from games.clubs.imports.tables.remarks import Remarks
from games.clubs.imports.tables.seats import SeatReader
from games.clubs.rules.names import name_key


@dataclass(slots=True)
class Entry:
    """What one row, or one cell, says of a play."""

    draft: Draft
    line: Line
    reader: SeatReader
    block: int = 0
    divider: str = ""
    """A time or a round: it may tell plays apart, but is no part of their identity."""
    index: int = 0


Part = list[Entry]


def gather(entries: list[Entry], remarks: Remarks) -> Iterator[Draft]:
    groups: dict[object, Part] = defaultdict(list)
    for index, entry in enumerate(entries):
        draft, entry.index = entry.draft, index
        key = table_key(draft.day, draft.title, draft.label, draft.time), draft.origin and draft.origin[:2]
        groups[index if entry.reader.a_play_each else key].append(entry)
    for group in groups.values():
        if group[0].reader.a_play_each:
            yield group[0].draft
            continue
        for divided in _by_divider(group):
            for block in _by_block(divided, remarks):
                for part in _without_repeats(block, remarks):
                    yield _draft(part)


def _draft(part: Part) -> Draft:
    times = [entry.draft.time for entry in part if entry.draft.time]
    draft = replace(part[0].draft, seats=_seats(part), time=min(times, default=None))
    draft.cooperative = any(entry.draft.cooperative for entry in part)
    draft.lowest_wins = any(entry.draft.lowest_wins for entry in part)
    for entry in part[:200]:
        entry.reader.crown(draft, entry.line)
    return draft


def _seats(part: Part) -> list[Seat]:
    return [seat for entry in part for seat in entry.draft.seats]


def _names(part: Part) -> list[str]:
    return [name_key(seat.name) for seat in _seats(part) if seat.name]


def _has_repeats(part: Part) -> bool:
    return len(names := _names(part)) != len(set(names))


def _stands_alone(part: Part, *, needs_winner: bool = False) -> bool:
    """Whether these rows could be a whole play."""
    seats = _seats(part)
    ranks = {seat.rank for seat in seats} - {None}
    is_contest = len({seat.team or id(seat) for seat in seats}) > 1
    return is_contest and (not ranks or 1 in ranks) and (not needs_winner or any(seat.won for seat in seats))


def _by_divider(group: Part) -> list[Part]:
    """Not if it leaves someone alone: it then numbers the rows, or tells when each one was typed."""
    parts: dict[str, Part] = defaultdict(list)
    divider = ""
    for entry in group:
        divider = entry.divider or divider
        parts[divider].append(entry)
    if len(parts) == 1 or all(map(_stands_alone, parts.values())):
        return list(parts.values())
    are_solo_plays = (
        _has_repeats(group)
        and not any(map(_has_repeats, parts.values()))
        and len(set(_names(group))) == len(_names(group[:1]))
    )
    return list(parts.values()) if are_solo_plays else [group]


def _by_block(group: Part, remarks: Remarks) -> list[Part]:
    """A blank row parts two plays, unless a number says that they are one, or a half could be no play."""
    blocks = [list(entries) for _block, entries in groupby(group, lambda entry: entry.block)]
    if len(blocks) == 1 or group[0].draft.label or group[0].draft.origin:
        return [group]
    needs_winner = any(seat.won for seat in _seats(group))
    parts = _joined(_joined(blocks, needs_winner, all), needs_winner, any)
    if len(parts) < len(blocks):
        note = _("Une ligne vide au milieu d’une partie ne la coupe pas en deux (avant la ligne %(row)d).")
        starts = {part[0].index for part in parts}
        remarks.note("stray", next(b[0].line.number for b in blocks if b[0].index not in starts), note)
    if len(parts) == 1:
        return parts
    options = {"split": _("sépare deux parties"), "ignore": _("ne veut rien dire")}
    if remarks.history.choices.pick("blank-rows", _("Une ligne vide"), options, "split") == "ignore":
        return [group]
    note = _("Une ligne vide, un total ou une date récrite commence une autre partie du même jour (ligne %(row)d).")
    remarks.note("parted", parts[1][0].line.number, note)
    return parts


def _joined(blocks: list[Part], needs_winner: bool, enough: Callable[[list[bool]], bool]) -> list[Part]:
    """Joins neighbours with no name in common, of which `enough` could be no play."""
    parts: list[Part] = []
    names: set[str] = set()
    was_short = False
    for block in blocks:
        is_short = not _stands_alone(block, needs_winner=needs_winner)
        if parts and enough([was_short, is_short]) and names.isdisjoint(_names(block)):
            parts[-1] += block
            names.update(_names(block))
            was_short = was_short and is_short
        else:
            parts.append(list(block))
            names, was_short = set(_names(block)), is_short
    return parts


def _without_repeats(part: Part, remarks: Remarks) -> list[Part]:
    if not _has_repeats(part):
        return [part]
    runs = _cut_at_repeats(part)
    again, first = runs[1][0] if runs[1:] else part[0], part[0]
    if first.draft.label or first.draft.origin or len(runs) == 1:
        reason = _("« %(value)s » figure deux fois dans cette partie. Distinguez-les par la colonne « partie ».")
        remarks.fault(again.line, again.reader.slots[0].names, reason)
        return runs
    results = [frozenset((name_key(seat.name), seat.score) for seat in _seats(run)) for run in runs]
    is_pasted_twice = len(set(results)) < len(results) and any(seat.score for seat in _seats(part))
    same_players = len({frozenset(_names(run)) for run in runs}) == 1 and len(_names(runs[0])) > 1
    for parts in () if is_pasted_twice else (_cut(part, _ranks_restart), _cut(part, _is_further_down), runs):
        if same_players if parts is runs else all(_stands_alone(p) and not _has_repeats(p) for p in parts):
            note = _("Les mêmes joueurs reviennent le même jour au même jeu : c’est une autre partie (ligne %(row)d).")
            remarks.note("again", parts[1][0].line.number, note)
            return parts
    question = _("Ligne %(row)d, « %(name)s » figure deux fois le même jour au même jeu. Est-ce une autre partie ?")
    values = {"row": again.line.number, "name": again.draft.seats[0].name}
    if "repeats" not in remarks.history.choices.settings:
        options = {"new-play": _("Oui : un nom qui revient commence une autre partie")}
        remarks.history.choices.pick("repeats", remarks.placed(question % values), options)
    return runs


def _cut_at_repeats(part: Part) -> list[Part]:
    runs: list[Part] = [[]]
    names: set[str] = set()
    for entry in part:
        if not names.isdisjoint(own := _names([entry])):
            runs.append([])
            names = set()
        runs[-1].append(entry)
        names.update(own)
    return runs


def _cut(part: Part, starts: Callable[[Entry, Entry], bool]) -> list[Part]:
    parts = [part[:1]]
    for entry in part[1:]:
        if starts(parts[-1][-1], entry):
            parts.append([])
        parts[-1].append(entry)
    return parts


def _ranks_restart(above: Entry, entry: Entry) -> bool:
    return any(seat.rank == 1 for seat in entry.draft.seats) and any((s.rank or 0) > 1 for s in above.draft.seats)


def _is_further_down(above: Entry, entry: Entry) -> bool:
    """Another game came between."""
    return entry.index > above.index + 1
