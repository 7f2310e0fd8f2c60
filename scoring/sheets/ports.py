"""What score sheets need from higher apps."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from django.http import HttpRequest

from cards.toolkit.ports import Port

if TYPE_CHECKING:
    from scoring.models import Box, Entry, Sheet

Change = Literal["completed", "corrected", "reopened", "deleted"]


class Standing(Enum):
    """What a visitor is to the club that a sheet counts for."""

    OUTSIDER = auto()
    MEMBER = auto()
    ORGANISER = auto()


class ClubContent(NamedTuple):
    """A club's box, and the ids of its own categories and buildings."""

    box: Box | None = None
    categories: Sequence[int] = ()
    buildings: Sequence[int] = ()


class Clubs(Protocol):
    def standing_of(self, request: HttpRequest, sheet: Sheet) -> Standing | None:
        """None for a sheet that counts for no club."""

    def may_edit(self, request: HttpRequest, sheet: Sheet) -> bool:
        """Who else may correct a sheet, beside its maker and the site's staff."""

    def content_of(self, sheet: Sheet) -> ClubContent:
        """Empty for a sheet that counts for no club."""

    def open_box(self, sheet: Sheet) -> Box:
        """The box of the sheet's club, made if need be."""

    def may_edit_box(self, request: HttpRequest, box: Box) -> bool:
        """For a box that is not personal."""

    def sheet_repeated(self, request: HttpRequest, sheet: Sheet, again: Sheet) -> None:
        """The visitor started `again` with the players of `sheet`, in the same seats."""

    def columns_named(self, sheet: Sheet, entries: Sequence[Entry]) -> None:
        """Before `sheet_changed`, with the entries that are new or renamed. It may raise a Refusal."""

    def sheet_changed(self, sheet: Sheet, change: Change, by: Any) -> None:
        """Inside the transaction. `by` is None when the site itself acts.

        A sheet is "completed" when its last column is entered, "corrected" when it changes while complete,
        "reopened" when it gains an empty column, and "deleted" just before it goes.
        """


clubs: Port[Clubs] = Port(Clubs)
