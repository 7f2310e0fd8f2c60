"""A sheet as a picture to share."""

from pathlib import Path
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from cards.buildings.wording import signed
from cards.toolkit.dates import long_date
from cards.toolkit.text import french_spacing
from cards.toolkit.typesetting import typeset
from scoring.models import Sheet
from scoring.presentation.presenting import sheet_view

TEMPLATE = Path(__file__).with_name("picture.typ")


def sheet_picture(sheet: Sheet) -> bytes:
    view = sheet_view(sheet)
    symbols = render_to_string("scoring/_symbols.html")

    def svg(size: int, inside: str) -> bytes:
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">{symbols}{inside}</svg>'.encode()

    attachments = {f"{line}.svg": svg(10, f'<use href="#rt-{line}"/>') for line, _name, _points in view.rows}
    attachments |= {f"{column.entry.seat}.svg": svg(80, column.drawing) for column in view.columns if column.grid}
    data: dict[str, Any] = {
        "title": str(sheet),
        "date": long_date(sheet.played_on),
        "headline": french_spacing(view.headline),
        "remarks": [french_spacing(remark) for remark in (view.tie_break, *view.notices) if remark],
        "total": _("Total"),
        "players": [
            {
                "name": str(column.entry),
                "total": signed(column.entry.total) if column.score else "–",
                "winner": column.entry.rank == 1,
                "board": f"{column.entry.seat}.svg" if column.grid else None,
            }
            for column in view.columns
        ],
        "lines": [
            {"icon": f"{line}.svg", "name": name, "points": ["–" if each is None else signed(each) for each in points]}
            for line, name, points in view.rows
        ],
    }
    return typeset(TEMPLATE, data, attachments=attachments, output="png", ppi=216)
