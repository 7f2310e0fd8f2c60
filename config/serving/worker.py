"""A process that answers requests."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config.serving.exchange import Answer, Environ, call_wsgi
from config.serving.gateway import Gateway


def responder() -> Callable[[Environ], Answer]:
    application: Any = get_wsgi_application()
    # It imports models, which must wait for the line above.
    from config.serving.shortcuts import take_shortcut

    return lambda environ: take_shortcut(environ) or call_wsgi(application, environ)


def start() -> Gateway:
    if parent := multiprocessing.parent_process():
        # A worker that outlived a killed server would keep its port, and settle no deadline.
        threading.Thread(target=lambda: (parent.join(), os._exit(1)), daemon=True).start()
    respond = responder()
    get_resolver().url_patterns  # noqa: B018
    # What is loaded by now stays for good: a collection that went through it would pause every request.
    gc.freeze()
    # A move lets go of the interpreter at each query, and by default waits 5 ms to get it back from a busy thread.
    sys.setswitchinterval(0.001)
    return Gateway(respond)
