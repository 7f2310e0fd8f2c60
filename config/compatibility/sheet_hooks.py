"""`scoring.hooks` and `scoring.signals`."""

from typing import Any

from django.apps import apps
from django.http import HttpRequest

from config.compatibility.fronts import Front, provided, registrar, signal_for
from scoring.sheets import ports

edit_grants = [provided(ports.clubs, "may_edit")]
grants_edit = registrar(lambda: edit_grants, "grant")
sheet_changed = signal_for(ports.clubs, "sheet_changed", "sheet", "change", "by")


class Clubs(Front):
    def may_edit(self, request: HttpRequest, sheet: Any) -> bool:
        return any(allows(request, sheet) for allows in edit_grants)

    def sheet_changed(self, sheet: Any, change: str, by: Any) -> None:
        sheet_changed.send(apps.get_model("scoring.Sheet"), sheet=sheet, change=change, by=by)


Clubs(ports.clubs)
