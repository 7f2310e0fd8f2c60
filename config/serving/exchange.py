"""A request as WSGI describes it, and its whole answer."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings

Environ = dict[str, Any]
Headers = list[tuple[str, str]]
Answer = tuple[int, Headers, bytes | Path]
Respond = Callable[[Environ], Answer]
Application = Callable[[Environ, Callable[[str, Headers], None]], Iterable[bytes]]

# The gateway puts the first two in a request's environ, and reads the third once it is answered.
CONNECTION, ADD_THREAD, REPLACED = "tablee.connection", "tablee.add_thread", "tablee.thread_replaced"


def call_wsgi(application: Application, environ: Environ) -> Answer:
    started: list[Any] = []
    with environ["wsgi.input"]:
        response: Any = application(environ, lambda status, headers: started.extend((int(status[:3]), headers)))
        with closing(response):
            status, headers = started
            # Django puts a space before each cookie.
            headers = [(name, value.strip()) for name, value in headers]
            return status, headers, _stored_file(response) or b"".join(response)


def _stored_file(response: object) -> Path | None:
    """Granian sends a backup, or a job's file, from the disk, at the client's pace."""
    name = getattr(getattr(response, "file_to_stream", None), "name", None)
    folders = (settings.DATA_DIR / "backups", settings.DATA_DIR / "jobs")
    return Path(name) if isinstance(name, str) and any(map(Path(name).is_relative_to, folders)) else None
