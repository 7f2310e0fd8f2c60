"""Tags and filters that every template has without `{% load %}`."""

from django import template
from django.utils.safestring import SafeString

from cards.toolkit import links, slots, submissions, text

register = template.Library()
register.filter("french_spacing", lambda value: text.french_spacing(str(value)))
register.filter("curly_apostrophes", text.curly_apostrophes)
register.filter("qr_code", links.qr_code)
register.filter("is_local", links.is_local)
register.simple_tag(submissions.key_input, name="submission_key")


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, /, **arguments: object) -> SafeString | str:
    request = context.get("request")
    return slots.render_slot(name, request=request, **arguments) if request else ""


@register.simple_tag(takes_context=True)
def shareable_url(context: template.Context, path: str) -> str:
    return links.shareable_url(context["request"], path)
