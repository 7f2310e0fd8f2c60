"""What the site's admin pages share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from cards.toolkit.edits import EditForm


class CarefulAdmin(admin.ModelAdmin[Any]):
    """Its change form keeps what a colleague has saved meanwhile."""

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return form if issubclass(form, EditForm) else type(form.__name__, (EditForm, form), {})


def attention(url: str, words: str, *, urgent: bool = False) -> SafeString:
    """One line of the admin's home page."""
    return format_html('<li class="{}"><a href="{}">{}</a></li>', "urgent" if urgent else "waiting", url, words)
