import pytest
from django.apps import apps
from django.db.models.signals import post_migrate
from django.utils import translation
from hypothesis import HealthCheck, settings

from cards.starter.loading import load_starter_content
from tests import postgresql
from tests.server import RealServer

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def reload_starter_content(sender, **signal):
    """Every test finds a fresh site's content, even after a transactional test has emptied the database."""
    if sender is [app for app in apps.get_app_configs() if app.models_module][-1]:
        load_starter_content()


post_migrate.connect(reload_starter_content)


def pytest_collection_modifyitems(config, items):
    """Without DATABASE_URL the run is SQLite's. Asked for with `-m postgresql`, these tests fail for want of one."""
    if not postgresql.SERVER_URL and "postgresql" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("postgresql")])
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


@pytest.fixture(autouse=True)
def in_french():
    translation.activate("fr")


@pytest.fixture(scope="session")
def real_server(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("site")) as server:
        yield server
