"""Why a grid is refused, as data. `scoring.notation.fault_wording` puts it into words."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class Code(StrEnum):
    TOO_LARGE = "too_large"
    NOT_TEXT = "not_text"
    EMPTY = "empty"
    ROW_COUNT = "row_count"
    ROW_LENGTH = "row_length"
    UNREADABLE_LINE = "unreadable_line"
    EMPTY_CELL = "empty_cell"
    UNKNOWN_TERRAIN = "unknown_terrain"
    UNKNOWN_MARK = "unknown_mark"
    REPEATED_MARK = "repeated_mark"
    BUILDING_NUMBER = "building_number"
    MARK_ON_GAP = "mark_on_gap"
    PARTIAL_SOURCE = "partial_source"
    STRADDLING_SOURCE = "straddling_source"
    PARTIAL_GAP = "partial_gap"
    JUNK_ON_BUILDING = "junk_on_building"
    JUNK_ON_INHABITANT = "junk_on_inhabitant"
    INHABITANT_ON_TOKEN = "inhabitant_on_token"
    TOKEN_ON_BUILDING = "token_on_building"
    CROWD = "crowd"
    BUILDING_ON_SOURCE = "building_on_source"
    BUILDING_TERRAINS = "building_terrains"
    BUILDING_SIZE = "building_size"
    BUILDING_SCATTERED = "building_scattered"
    BUILDING_WITHOUT_LINE = "building_without_line"
    LINE_WITHOUT_BUILDING = "line_without_building"
    REPEATED_LINE = "repeated_line"
    BAD_POINTS = "bad_points"
    UNKNOWN_CARD = "unknown_card"
    MISSING_SIDE = "missing_side"


class Fault(NamedTuple):
    """`row` and `column` count from 1 in the grid, `line` in the text. `text` is the offending input."""

    code: Code
    row: int | None = None
    column: int | None = None
    line: int | None = None
    building: int | None = None
    number: int | None = None
    text: str = ""
    cells: int = 0


class GridError(ValueError):
    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(", ".join(f"{fault.code} at {fault.row},{fault.column}" for fault in faults))
        self.faults = tuple(faults)
