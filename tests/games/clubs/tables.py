"""Writes rows as the files that people send, and a history's plays as short sentences."""

import io
import re
import zipfile
from datetime import datetime
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

from openpyxl import Workbook

NAMESPACES = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def rows_of(text):
    """From "a;b | c;d"."""
    return [line.split(";" if ";" in text else ",") for line in text.split(" | ")]


def typed(cell):
    """What a spreadsheet makes of what is typed in it."""
    if re.fullmatch(r"\d\d/\d\d/\d{4}", cell):
        return datetime.strptime(cell, "%d/%m/%Y")
    return float(cell.replace(",", ".")) if re.fullmatch(r"-?\d+(,\d+)?", cell) else cell or None


def as_xlsx(sheets):
    book, output = Workbook(write_only=True), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(list(map(typed, row)))
    book.save(output)
    return output.getvalue()


def as_ods(sheets):
    def cell(value, times):
        kind = {datetime: "date-value", float: "value"}.get(type(value))
        held = f' office:{kind}="{value.date() if kind == "date-value" else f"{value:g}"}"' if kind else ""
        text = f"<text:p>{escape(str(value))}</text:p>" if value is not None else ""
        return f'<table:table-cell table:number-columns-repeated="{times}"{held}>{text}</table:table-cell>'

    def row(cells):
        written = "".join(cell(value, len(list(same))) for value, same in groupby(map(typed, cells)))
        return f"<table:table-row>{written}{cell(None, 1000)}</table:table-row>"

    tables = (f"<table:table table:name={quoteattr(n)}>{''.join(map(row, r))}</table:table>" for n, r in sheets.items())
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr("content.xml", f"<office:document {NAMESPACES}>{''.join(tables)}</office:document>")
    return output.getvalue()


def said(history):
    """As "04 Azul: Ana*>Bob=Cyd+Dan", for the 4th of the month: a star for a winner, + within a team."""

    def sentence(play):
        places = {}
        for index, (name, end) in enumerate(play.seats):
            side = places.setdefault(end.place, {}).setdefault(end.team or -index - 1, [])
            side.append(f"{name.text if name else '?'}{'*' * end.won}")
        within = "=" if play.cooperative else "+"
        order = ">".join("=".join(sorted(within.join(sorted(s)) for s in places[p].values())) for p in sorted(places))
        return f"{play.day:%d} {play.title.text}{' together' * play.cooperative}: {order}"

    return [sentence(play) for play in history.plays]
