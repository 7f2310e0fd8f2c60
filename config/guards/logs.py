import logging


class RouteInsteadOfPath(logging.Filter):
    """A path may hold a seat's key or a table's code, so the log names its pattern: `t/<str:code>/`."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if path := getattr(request, "path", ""):
            route = getattr(request, "resolver_match", None)
            shown = f"/{route.route}" if route else "(no route)"
            written = (path, path.encode("unicode_escape").decode("ascii"))
            if isinstance(record.args, tuple):
                record.args = tuple(shown if argument in written else argument for argument in record.args)
        return True
