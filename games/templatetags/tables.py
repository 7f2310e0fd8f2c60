import hashlib
import json
import re
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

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
    mark = hashlib.blake2b((NOISE.sub("", content) if key is None else str(key)).encode(), digest_size=6).hexdigest()
    pattern = '<div id="{}" class="region {}" data-key="{}" hx-swap-oob="true">{}</div>'
    return format_html(pattern, name, css, mark, SafeString(content.strip()))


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
    pattern = '<button type="submit" name="kind" value="{}">{}{}</button>'
    return format_html_join(
        "", pattern, ((kind, sprite.picture(kind), label) for kind, label in reactions.KINDS.items())
    )


@register.simple_tag
def reaction_labels() -> str:
    return as_json({kind: str(label) for kind, label in reactions.KINDS.items()})
