"""The text form of a grid: eight rows of eight cells, then a line for each building."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from cards.buildings.card import Card, Colour
from cards.buildings.names import fold
from scoring.notation.cell_notation import MAX_BUILDING, MAX_LENGTH, print_cell, read_cell
from scoring.rules import checks, masks
from scoring.rules.faults import Code, Fault, GridError
from scoring.rules.grid import Cell, Grid
from scoring.rules.masks import CELL_COUNT, SIZE

MAX_BYTES = 64 * 1024
MAX_POINTS = 999
MAX_CARD_NAME = 200
# After one of these, a reading counts the building as 0.
VALUE_FAULTS = {Code.BUILDING_WITHOUT_LINE, Code.BAD_POINTS, Code.UNKNOWN_CARD, Code.MISSING_SIDE}

CardFinder = Callable[[str, Colour], Card | None]

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")
_LETTER = re.compile(r"[^\W\d_]")
_BUILDING_NUMBER = re.compile("[0-9]{1,3}")
_PADDING = ' \t;,"'
_POINTS = re.compile(r"([-+−–]?) ?([0-9]{1,9})(?:[.,]00?)?(?: ?(?:points?|pts?))?(?:[ ;,]*#.*)?", re.IGNORECASE)
_SIDES = {"violet": Colour.VIOLET, "violette": Colour.VIOLET, "purple": Colour.VIOLET, "orange": Colour.ORANGE}


def no_cards(name: str, colour: Colour) -> None:
    return None


def by_name(cards: Iterable[Card]) -> dict[tuple[str, Colour], Card]:
    """Of two namesakes, the later is kept."""
    return {(fold(card.name), card.colour): card for card in cards}


def finder(cards: Iterable[Card]) -> CardFinder:
    """Look names up among these cards, whatever their accents and letter case."""
    known = by_name(cards)
    return lambda name, colour: known.get((fold(name), colour))


@dataclass
class Reading:
    """As much of a grid as could be read. `titles` are the lines skipped above it."""

    grid: Grid = field(default_factory=Grid)
    faults: list[Fault] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)


def parse(text: str, find_card: CardFinder = no_cards) -> Grid:
    """Read a grid, or raise GridError with every fault."""
    reading = read(text, find_card)
    if reading.faults:
        raise GridError(reading.faults)
    return reading.grid


def to_text(grid: Grid) -> str:
    words = [print_cell(cell) for cell in grid.cells]
    width = max(4, *map(len, words))
    rows = [" ".join(word.ljust(width) for word in words[at : at + SIZE]).rstrip() for at in range(0, CELL_COUNT, SIZE)]
    lines = [
        f"{number} = {value.name} {value.colour}" if isinstance(value, Card) else f"{number} = {value}"
        for number, value in sorted(grid.buildings.items())
    ]
    return "\n".join([*rows, "", *lines]).rstrip() + "\n"


def read(text: str, find_card: CardFinder = no_cards) -> Reading:
    """Read all that can be read, so that a grid still being painted has a running total."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        return Reading(faults=[Fault(Code.TOO_LARGE)])
    reading = Reading()
    rows, building_lines = _sort_lines(text, reading)
    if not rows and not reading.faults:
        return Reading(faults=[Fault(Code.EMPTY)])
    cells, footprints, unread = _read_rows(rows, reading.faults)
    values, line_numbers = _read_building_lines(building_lines, find_card, reading.faults)
    for number, mask in sorted(footprints.items()):
        reading.faults += checks.building_faults(number, mask, cells, unread=unread)
        if number not in line_numbers:
            reading.faults.append(checks.fault_at(Code.BUILDING_WITHOUT_LINE, mask, building=number))
    mentioned = set(footprints) | _numbers_in_misshapen_rows(rows)
    reading.faults += [
        Fault(Code.LINE_WITHOUT_BUILDING, line=line, building=number)
        for number, line in line_numbers.items()
        if number not in mentioned
    ]
    if reading.faults:
        reading.faults = [_with_cells(fault, footprints) for fault in reading.faults]
        reading.faults.sort(key=lambda fault: (fault.row or SIZE + 1, fault.column or 0))
    standing = {cell.building for cell in cells if cell and cell.building}
    reading.grid = Grid(tuple(cells), {number: values.get(number, 0) for number in sorted(standing)})
    return reading


def _sort_lines(text: str, reading: Reading) -> tuple[list[list[str]], list[tuple[int, str]]]:
    """Tell the grid's rows from the buildings' lines, and drop comments and blanks."""
    rows: list[list[str]] = []
    building_lines: list[tuple[int, str]] = []
    strays: list[tuple[int, str, bool]] = []
    for number, raw in enumerate(_INVISIBLE.sub("", text).splitlines(), start=1):
        line = raw.strip().strip(_PADDING)
        if not line or line[0] == "#" or line.lower() == "sep=" or line.startswith("```"):
            continue
        if "=" in line and line[0].isdigit():
            building_lines.append((number, " ".join(line.split())))
        elif _is_row(words := _words(line)):
            rows.append(words if len(words) >= SIZE else _with_empty_cells(line) or words)
        else:
            strays.append((number, line, not rows))
    for number, line, above in strays:
        if above and len(rows) == SIZE:
            reading.titles.append(line)
        else:
            reading.faults.append(Fault(Code.UNREADABLE_LINE, line=number, text=line))
    return rows, building_lines


def _words(line: str) -> list[str]:
    words = line.replace(";", " ").replace(",", " ").replace('"', " ").split()
    return words if len(line) <= 2 * MAX_LENGTH else [word[: MAX_LENGTH + 1] for word in words]


def _with_empty_cells(line: str) -> list[str] | None:
    """A spreadsheet's row keeps the place of a cell left empty, so the fault can name it."""
    cells = [_words(cell) for cell in re.split("[;,\t]", line, maxsplit=SIZE)]
    return ["".join(cell) for cell in cells] if len(cells) == SIZE and max(map(len, cells)) == 1 else None


def _is_row(words: list[str]) -> bool:
    """Eight short words make a row even if none can be read; otherwise most must be cells."""
    if len(words) == SIZE and sum(map(len, words)) <= 3 * SIZE:
        return True
    readable = sum(1 for word in words if not _misspelt(read_cell(word).faults))
    return 2 * readable > len(words)


def _misspelt(faults: tuple[tuple[Code, str], ...]) -> bool:
    return any(code in (Code.UNKNOWN_TERRAIN, Code.UNKNOWN_MARK) for code, _ in faults)


def _read_rows(rows: list[list[str]], faults: list[Fault]) -> tuple[list[Cell | None], dict[int, int], int]:
    """The cells, each building's footprint, and the cells about which nothing is sure."""
    cells: list[Cell | None] = [None] * CELL_COUNT
    footprints: dict[int, int] = {}
    sources = gaps = 0
    unread = masks.ALL >> SIZE * len(rows) << SIZE * len(rows)
    if len(rows) != SIZE:
        faults.append(Fault(Code.ROW_COUNT, row=min(len(rows), SIZE) + 1, column=1, number=len(rows)))
    for row, words in enumerate(rows[:SIZE]):
        aligned = len(words) == SIZE
        if not aligned:
            faults.append(Fault(Code.ROW_LENGTH, row + 1, min(len(words), SIZE) + 1, number=len(words)))
            unread |= 0xFF << SIZE * row
        for column, word in enumerate(words[: 2 * SIZE]):
            cell, building, cell_faults = read_cell(word)
            index = SIZE * row + column
            bit = 1 << index if aligned else 0
            if cell_faults:
                faults += [Fault(code, row + 1, column + 1, text=text, cells=bit) for code, text in cell_faults]
            if not aligned:
                continue
            cells[index] = cell
            if building:
                footprints[building] = footprints.get(building, 0) | bit
            if cell is None:
                if word.startswith("."):
                    gaps |= bit
                else:
                    unread |= bit
            elif cell.source:
                sources |= bit
    faults += checks.tile_faults(sources=sources, gaps=gaps, unread=unread)
    return cells, footprints, unread


def _numbers_in_misshapen_rows(rows: list[list[str]]) -> set[int]:
    misshapen = (words for row, words in enumerate(rows) if len(words) != SIZE or row >= SIZE)
    return {read_cell(word).building for words in misshapen for word in words}


def _read_building_lines(
    lines: list[tuple[int, str]], find_card: CardFinder, faults: list[Fault]
) -> tuple[dict[int, Card | int], dict[int, int]]:
    """Each building's value, and the line of text that speaks of it."""
    values: dict[int, Card | int] = {}
    line_numbers: dict[int, int] = {}
    for line_number, line in lines:
        left, _, right = (part.strip(_PADDING) for part in line.partition("="))
        if not (_BUILDING_NUMBER.fullmatch(left) and 1 <= int(left) <= MAX_BUILDING):
            faults.append(Fault(Code.UNREADABLE_LINE, line=line_number, text=line))
        elif (number := int(left)) in line_numbers:
            faults.append(Fault(Code.REPEATED_LINE, line=line_number, building=number))
        else:
            line_numbers[number] = line_number
            value = _read_value(right, find_card)
            if isinstance(value, Code):
                faults.append(Fault(value, line=line_number, building=number, text=right))
            else:
                values[number] = value
    return values, line_numbers


def _read_value(text: str, find_card: CardFinder) -> Card | int | Code:
    if found := _POINTS.fullmatch(text):
        points = int(found[2]) * (-1 if found[1] not in ("", "+") else 1)
        return points if abs(points) <= MAX_POINTS else Code.BAD_POINTS
    if not _LETTER.search(text):
        return Code.BAD_POINTS
    if len(text) > MAX_CARD_NAME:
        return Code.UNKNOWN_CARD
    name, _, side = fold(text).rpartition(" ")
    if colour := _SIDES.get(side):
        return find_card(name, colour) or Code.UNKNOWN_CARD
    if any(find_card(text, colour) for colour in Colour):
        return Code.MISSING_SIDE
    return Code.BAD_POINTS if _POINTS.match(text) else Code.UNKNOWN_CARD


def _with_cells(fault: Fault, footprints: dict[int, int]) -> Fault:
    """A fault in a building's line also names the building's cell."""
    if fault.row is None and fault.building in footprints:
        place = checks.fault_at(fault.code, footprints[fault.building or 0])
        return fault._replace(row=place.row, column=place.column, cells=place.cells)
    return fault
