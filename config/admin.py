from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Refusal
from cards.toolkit.text import is_id

OLD_BACKUP = timedelta(days=7)


class AdminSite(admin.AdminSite):
    site_header = site_title = "Tablée"
    index_title = "Administration"
    index_template = "hosting/admin_index.html"

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            rows = [row for name, row in request.POST.items() if name.startswith("form-") and name.endswith("-id")]
            if not all(map(is_id, [*request.POST.getlist(ACTION_CHECKBOX_NAME), *rows])):  # type: ignore[arg-type]
                raise Refusal(_("Cette sélection est illisible : rien n’a changé. Rechargez la liste."))
            return view(request, *args, **kwargs)

        return super().admin_view(checked, cacheable)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The games' content first, as in the settings."""
        labels = [app.label for app in apps.get_app_configs()]
        return sorted(super().get_app_list(request, app_label), key=lambda app: labels.index(app["app_label"]))

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from config.backups.copies import kept_copies
        from config.doctor.checks import run_checks

        context = dict(extra_context or {})
        if request.user.is_superuser and (copies := kept_copies()):
            taken_at = datetime.fromtimestamp(copies[0].stat().st_mtime, UTC)
            context |= {"backed_up_at": taken_at, "backup_is_recent": timezone.now() - taken_at < OLD_BACKUP}
        if request.user.is_superuser:
            # Backups have a line of their own.
            to_see = [check for check in run_checks(request) if check.level and check.key != "backups"]
            context["checks_to_see"] = sorted(to_see, key=lambda check: -check.level)
        return super().index(request, context)
