"""A process that answers requests."""

import gc
from typing import Any

import django
from django.urls import get_resolver

from cards.toolkit.slow_work import die_with_parent


def start() -> Any:
    die_with_parent()
    django.setup(set_prefix=False)
    # These import models, which must wait for the line above.
    from config.serving.chains import Site
    from config.serving.gateway import Gateway

    site = Site()
    get_resolver().reverse_dict  # noqa: B018
    # What is loaded by now stays for good: a collection that went through it would pause every request.
    gc.freeze()
    gc.set_threshold(10_000)
    return Gateway(site.respond)
