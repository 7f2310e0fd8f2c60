"""A process that answers requests."""

import gc
import os
from functools import partial
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from cards.toolkit.slow_work import die_with_parent
from config.serving.exchange import call_wsgi
from config.serving.gateway import Gateway


def start() -> Gateway:
    die_with_parent()
    application: Any = get_wsgi_application()
    # It imports models, which must wait for the line above.
    from config.serving.shortcuts import take_shortcut

    # A shortcut may query SQLite from the event loop. It runs to its end before any other starts.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    get_resolver().url_patterns  # noqa: B018
    # What is loaded by now stays for good: a collection that went through it would pause every request.
    gc.freeze()
    gc.set_threshold(10_000)
    return Gateway(partial(call_wsgi, application), take_shortcut)
