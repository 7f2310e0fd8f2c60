"""A process that answers requests."""

import gc
import multiprocessing
import os
import sys
import threading
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config.serving.gateway import Gateway


def start() -> Gateway:
    if parent := multiprocessing.parent_process():
        # A worker that outlived a killed server would keep its port, and settle no deadline.
        threading.Thread(target=lambda: (parent.join(), os._exit(1)), daemon=True).start()
    application: Any = get_wsgi_application()
    get_resolver().url_patterns  # noqa: B018
    # What is loaded by now stays for good: a collection that went through it would pause every request.
    gc.freeze()
    # A move lets go of the interpreter at each query, and by default waits 5 ms to get it back from a busy thread.
    sys.setswitchinterval(0.001)
    return Gateway(application)
