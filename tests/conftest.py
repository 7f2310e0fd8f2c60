import pytest
from django.apps import apps
from django.db.models.signals import post_migrate
from django.utils import translation
from hypothesis import HealthCheck, settings

from cards.starter.loading import load_starter_content
from tests.server import RealServer

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def reload_starter_content(sender, **signal):
    """Every test finds a fresh site's content, even after a transactional test has emptied the database."""
    if sender is [app for app in apps.get_app_configs() if app.models_module][-1]:
        load_starter_content()


post_migrate.connect(reload_starter_content)


@pytest.fixture(autouse=True)
def in_french():
    translation.activate("fr")


@pytest.fixture(scope="session")
def real_server(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("site")) as server:
        yield server
