"""A process that answers requests."""

import gc
import sys
from collections.abc import Callable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from cards.toolkit.slow_work import die_with_parent
from config.serving.exchange import Answer, Environ, call_wsgi
from config.serving.gateway import Gateway


def responder() -> Callable[[Environ], Answer]:
    application: Any = get_wsgi_application()
    # It imports models, which must wait for the line above.
    from config.serving.shortcuts import take_shortcut

    return lambda environ: take_shortcut(environ) or call_wsgi(application, environ)


def start() -> Gateway:
    die_with_parent()
    respond = responder()
    get_resolver().url_patterns  # noqa: B018
    # What is loaded by now stays for good: a collection that went through it would pause every request.
    gc.freeze()
    # A move lets go of the interpreter at each query, and by default waits 5 ms to get it back from a busy thread.
    sys.setswitchinterval(0.001)
    return Gateway(respond)
