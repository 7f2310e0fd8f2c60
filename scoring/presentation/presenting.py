"""A sheet and a score, laid out for templates and for the picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.buildings import wording as cards
from cards.buildings.rules import OnEdge, Target
from cards.toolkit.wording import labelled
from scoring import notation
from scoring.models import Entry, Sheet
from scoring.presentation import wording
from scoring.presentation.drawing import drawing
from scoring.rules import masks
from scoring.rules.counts import Measure
from scoring.rules.grid import Grid
from scoring.rules.pad import FIELD_OF_LINE, Pad
from scoring.rules.score import Item, Line, Score
from scoring.rules.table import score_all


def cell_list(mask: int) -> str:
    """For the `data-cells` attributes that light cells up. There, commas part groups that are outlined apart."""
    return " ".join(map(str, masks.indexes(mask)))


def _remark(item: Item) -> dict[str, Any]:
    return {
        "text": wording.sentence(item),
        "points": item.points,
        "where": wording.cell_names(item.cells),
        "cells": cell_list(item.cells),
        "evidence": cell_list(item.evidence),
    }


def explanation(score: Score) -> dict[str, Any]:
    rules = wording.line_rules()
    lines = []
    for line, name in wording.line_names().items():
        items = [item for item in score.items if item.line is line]
        lines.append(
            {
                "key": line,
                "name": name,
                "rule": rules[line],
                "points": score.lines[line],
                "cells": ",".join(cell_list(item.cells) for item in items),
                "earned": [_remark(item) for item in items],
                "missed": [_remark(item) for item in score.misses if item.line is line],
            }
        )
    notices = {wording.sentence(item): _remark(item) for item in score.notices}
    return {"total": score.total, "lines": lines, "notices": list(notices.values())}


def count_of(pad: Pad, line: Line) -> str:
    value = getattr(pad, FIELD_OF_LINE[line])
    return " + ".join(map(cards.signed, value)) or "0" if isinstance(value, tuple) else str(value)


def counts_in_words(pad: Pad, *, unlike: Pad) -> list[str]:
    """The lines where the two pads differ."""
    mine, others = _counts_by_label(pad), _counts_by_label(unlike)
    return [labelled(name, mine.get(name, "0")) for name in mine | others if mine.get(name) != others.get(name)]


def _counts_by_label(pad: Pad) -> dict[str, str]:
    told = {name: count_of(pad, line) for line, name in wording.line_names().items()}
    for card, found in pad.built:
        details = ", ".join(map(str, found))
        if isinstance(card.rule, OnEdge):
            details = _("dont %(n)s au bord") % {"n": sum(found)}
        told[card.name] = f"{len(found)} ({details})" if any(found) else str(len(found))
    return told | {wording.measure_name(Measure.named(name)): str(figure) for name, figure in pad.measures.items()}


@dataclass(frozen=True)
class Column:
    entry: Entry
    score: Score | None

    @property
    def grid(self) -> Grid | None:
        return self.entry.community if isinstance(self.entry.community, Grid) else None

    @property
    def pad(self) -> Pad | None:
        return self.entry.community if isinstance(self.entry.community, Pad) else None

    @property
    def explanation(self) -> dict[str, Any] | None:
        return explanation(self.score) if self.score else None

    @property
    def counted_cards(self) -> list[dict[str, Any]]:
        """What each building that a pad counts by its card has earned."""
        return [_remark(item) for item in self.score.items] if self.pad and self.score else []

    @property
    def drawing(self) -> str:
        return drawing(self.grid, self.score) if self.grid else ""

    @property
    def notation(self) -> str:
        return notation.to_text(self.grid) if self.grid else ""


@dataclass(frozen=True)
class SheetView:
    columns: list[Column]
    rows: list[tuple[Line, str, list[int | None]]]
    headline: str
    tie_break: str
    notices: list[str]


def sheet_view(sheet: Sheet) -> SheetView:
    entries = list(sheet.entries.all())
    scores = score_all([entry.community for entry in entries])
    rows = [(line, name, [entry.lines.get(line) for entry in entries]) for line, name in wording.line_names().items()]
    columns = [Column(entry, score) for entry, score in zip(entries, scores, strict=True)]
    notices = [
        f"{column.entry} · {wording.sentence(notice)}"
        for column in columns
        for notice in (column.score.notices if column.score else ())
    ]
    return SheetView(columns, rows, _headline(sheet, entries), _tie_break(entries), list(dict.fromkeys(notices)))


def _names(entries: Sequence[Entry]) -> str:
    return str(get_text_list([str(entry) for entry in entries], _("et")))


def _headline(sheet: Sheet, entries: Sequence[Entry]) -> str:
    winners = [entry for entry in entries if entry.rank == 1]
    if not winners and sheet.read_only:
        return _("Partie arrêtée avant le premier tour : personne ne gagne")
    if not winners:
        return _("Il reste à compter : %(names)s") % {"names": _names([entry for entry in entries if not entry.lines])}
    text = ngettext("%(names)s gagne avec %(points)s", "%(names)s gagnent avec %(points)s", len(winners))
    return text % {"names": _names(winners), "points": cards.points(winners[0].total)}


def _tie_break(entries: Sequence[Entry]) -> str:
    winners = [entry for entry in entries if entry.rank == 1]
    if not winners:
        return ""
    best = winners[0]
    beaten = [entry for entry in entries if entry.total == best.total and entry.rank != 1 and not entry.forfeit]
    words = {"buildings": cards.counted(Target.BUILDING, best.building_count)}
    sentences = []
    if beaten:
        words |= {"names": _names(beaten), "others": str(max(entry.building_count for entry in beaten))}
        sentences.append(
            _("À égalité avec %(names)s, les bâtiments départagent : %(buildings)s contre %(others)s.") % words
        )
    if len(winners) > 1:
        sentences.append(_("Même total et %(buildings)s chacun : la victoire est partagée.") % words)
    if left := [entry for entry in entries if entry.forfeit]:
        text = ngettext(
            "%(names)s a quitté la partie et finit à la dernière place.",
            "%(names)s ont quitté la partie et finissent à la dernière place.",
            len(left),
        )
        sentences.append(text % {"names": _names(left)})
    return " ".join(sentences)
