"""What the site's admin pages share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from cards.toolkit.edits import EditForm


class CarefulAdmin(admin.ModelAdmin[Any]):
    """Its change form keeps what a colleague has saved meanwhile."""

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        return form if issubclass(form, EditForm) else type(form.__name__, (EditForm, form), {})
