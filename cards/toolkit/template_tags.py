"""Tags and filters that every template has without `{% load %}`."""

import datetime
import re

from django import template
from django.template import defaultfilters
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from cards.toolkit import dates, links, site_settings, slots, submissions, text
from cards.toolkit.kept_parts import KeptNode
from cards.toolkit.wording import Quoting

register = template.Library()
register.filter("curly_apostrophes", text.curly_apostrophes)
register.filter("qr_code", links.qr_code)
register.filter("is_local", links.is_local)
register.simple_tag(submissions.key_input, name="submission_key")
register.tag("kept", KeptNode.parse)


@register.simple_tag
def site_name() -> str:
    return site_settings.current().name


@register.filter(expects_localtime=True)
def date(value: datetime.date | str | None, pattern: str | None = None) -> str:
    """Replaces Django's, to write « 1er mars »."""
    return defaultfilters.date(value, dates.pattern_for(value, pattern))


@register.filter
def french_spacing(value: object, language: str | None = None) -> str:
    """For words in this language, or else in the page's. Only French is given spaces."""
    language = get_language() if language is None else language
    if isinstance(value, Quoting) and value.quotes and value.quotes_language != language:
        return _with_quotes_marked(value, language)
    if language == "":
        return text.kept_spacing(str(value))
    return text.french_spacing(str(value)) if language == "fr" else str(value)


def _with_quotes_marked(sentence: Quoting, language: str | None) -> SafeString:
    def marked(piece: str) -> str:
        if piece not in sentence.quotes:
            return french_spacing(piece, language)
        other = sentence.quotes_language
        return format_html('<span lang="{}">{}</span>', other, french_spacing(piece, other))

    pieces = re.split(f"({'|'.join(map(re.escape, sentence.quotes))})", sentence)
    return format_html_join("", "{}", ([marked(piece)] for piece in pieces))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, /, **arguments: object) -> SafeString | str:
    request = context.get("request")
    return slots.render_slot(name, request=request, **arguments) if request else ""


@register.simple_tag(takes_context=True)
def shareable_url(context: template.Context, path: str) -> str:
    return links.shareable_url(context["request"], path)
