"""The site, with a few more pages whose jobs misbehave on demand."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.cards.toolkit.slow_site.urls"
