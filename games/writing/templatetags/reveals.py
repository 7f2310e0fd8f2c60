from django import template

from games.writing import vote_reveal

register = template.Library()
register.filter("reveal_key", vote_reveal.last_change)


@register.simple_tag(takes_context=True)
def unsent_reveal(context: template.Context) -> vote_reveal.Reveal | None:
    """A page that has reached its revision has it already, and keeps it since its region's key is the same."""
    viewer, request = context["viewer"], context["request"]
    shown = request.GET.get("r", request.META.get("HTTP_X_REVISION", ""))[:9]
    if context["already_started"] and shown.isdecimal() and int(shown) >= vote_reveal.last_change(viewer.journal):
        return None
    return vote_reveal.for_viewer(viewer)
