"""Tags and filters that every template has without `{% load %}`."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from cards.toolkit import links, slots, submissions, text

register = template.Library()
register.filter("curly_apostrophes", text.curly_apostrophes)
register.filter("qr_code", links.qr_code)
register.filter("is_local", links.is_local)
register.simple_tag(submissions.key_input, name="submission_key")


@register.filter
def french_spacing(value: object, language: str | None = None) -> str:
    """For words in this language, or else in the page's. Only French is spaced."""
    is_french = (get_language() if language is None else language) == "fr"
    return text.french_spacing(str(value)) if is_french else str(value)


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, /, **arguments: object) -> SafeString | str:
    request = context.get("request")
    return slots.render_slot(name, request=request, **arguments) if request else ""


@register.simple_tag(takes_context=True)
def shareable_url(context: template.Context, path: str) -> str:
    return links.shareable_url(context["request"], path)
