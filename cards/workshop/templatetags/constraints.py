from collections.abc import Mapping
from typing import Any

from django import template

from cards.constraint_checking import Check, check
from cards.constraint_wording import short_label

register = template.Library()


@register.simple_tag
def labelled_checks(constraints: Mapping[str, Any] | None, text: str | None) -> list[tuple[str, Check]]:
    return [(short_label(each.name, each.target), each) for each in check(constraints or {}, text or "")]
