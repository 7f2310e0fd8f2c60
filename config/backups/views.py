import shlex
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _

from cards.toolkit.endpoints import FORM, READ, endpoint
from cards.toolkit.refusals import Refusal
from cards.toolkit.slow_work import allowing, run_apart
from config.backups import copies
from config.site import environment


def require_superuser(request: HttpRequest) -> None:
    """A backup holds every text, every password hash and the secret key."""
    if not getattr(request.user, "is_superuser", False):
        raise PermissionDenied


def attachment(path: Path) -> FileResponse:
    return FileResponse(path.open("rb"), as_attachment=True, filename=f"tablee-{path.name}")


def restore_command() -> str:
    """Whole paths, since neither the program nor this site's folder need be the shell's own."""
    script = Path(sys.executable).with_name("tablee.exe" if sys.platform == "win32" else "tablee")
    installed = str(script) if script.exists() else "tablee"
    program = [sys.executable, str(environment.CHECKOUT / "manage.py")] if environment.is_checkout() else [installed]
    if sys.platform == "win32":
        # For PowerShell.
        folder, *words = ("'{}'".format(str(word).replace("'", "''")) for word in (settings.DATA_DIR, *program))
        return f"$env:TABLEE_DATA={folder}; & {' '.join(words)} restore --force tablee.zip"
    return f"TABLEE_DATA={shlex.quote(str(settings.DATA_DIR))} {shlex.join(program)} restore --force tablee.zip"


@endpoint(FORM)
def backups(request: HttpRequest) -> HttpResponseBase:
    require_superuser(request)
    if request.method == "POST":
        try:
            with allowing(seconds=3600):
                return attachment(run_apart(copies.take_copy, "download", keep=2))
        except Refusal as refusal:
            messages.error(request, str(refusal))
    kept = [
        {"name": path.name, "size": stat.st_size, "taken_at": datetime.fromtimestamp(stat.st_mtime, UTC)}
        | {"occasion": copies.occasion_of(path)}
        for path, stat in ((path, path.stat()) for path in copies.kept_copies())
    ]
    context = {"title": _("Sauvegardes"), "copies": kept, "free": shutil.disk_usage(settings.DATA_DIR).free}
    context |= {"restore_command": restore_command(), "uses_sqlite": settings.USES_SQLITE}
    return render(request, "hosting/backups.html", admin.site.each_context(request) | context)


@endpoint(READ)
def kept_copy(request: HttpRequest, name: str) -> HttpResponseBase:
    require_superuser(request)
    for path in copies.kept_copies():
        if path.name == name:
            return attachment(path)
    raise Http404
