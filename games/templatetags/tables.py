import hashlib
import json
import re
from functools import cache
from html import escape
from typing import Any

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.models import Seat
from games.tables import reactions, sprite
from games.tables.table import Table

register = template.Library()
# These differ from one rendering to the next without anything having changed.
NOISE = re.compile(r'name="(?:csrfmiddlewaretoken|submission)" value="[\w-]+"')


@register.simple_block_tag
def region(content: str, name: str, key: object = None, css: str = "") -> SafeString:
    """A part of a table's page. News replaces it only when its `key`, by default its content, has changed.

    Regions nest: one with a steady key keeps what is being typed in it, while those inside it go on changing.
    """
    if key is None:
        key = NOISE.sub("", content) if 'name="' in content else content
    mark = hashlib.blake2b(str(key).encode(), digest_size=6).hexdigest()
    opening = f'<div id="{escape(name)}" class="region {escape(css)}" data-key="{mark}" hx-swap-oob="true">'
    return SafeString(f"{opening}{content.strip()}</div>")


@register.filter
def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


@register.filter
def minutes_and_seconds(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


@register.filter
def roster(table: Table) -> object:
    """A region's key, for what changes only with who is at the table."""
    return [(s.pk, s.name, s.presence, s.is_host, s.plays, s.reserved, s.colour, s.figure) for s in table.seats]


@register.simple_tag
def awaited_decision(table: Table, seat: Seat) -> str:
    decision = table.seen_decision(seat)
    return decision.id if decision else ""


@register.filter
def figure(seat: Seat) -> str:
    """What stands on a seat's pawn. Someone who only watches has their initial."""
    return sprite.picture(seat.figure) if seat.figure else seat.initial


register.filter("drawn", sprite.picture)
register.simple_tag(sprite.address, name="sprite_address")


@register.simple_tag
def reaction_buttons() -> SafeString:
    return _reaction_buttons(get_language())


@register.simple_tag
def reaction_labels() -> str:
    return _reaction_labels(get_language())


@cache
def _reaction_buttons(_language: str) -> SafeString:
    pattern = '<button type="submit" name="kind" value="{}">{}{}</button>'
    return format_html_join(
        "", pattern, ((kind, sprite.picture(kind), label) for kind, label in reactions.KINDS.items())
    )


@cache
def _reaction_labels(_language: str) -> str:
    return as_json({kind: str(label) for kind, label in reactions.KINDS.items()})
