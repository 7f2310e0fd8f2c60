import os
from pathlib import Path

import pytest
from django.db import connection
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests import postgresql, prepared_site
from tests.server import RealServer

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def pytest_collection_modifyitems(config, items):
    """Without DATABASE_URL the run is SQLite's. Asked for with `-m postgresql`, these tests fail for want of one."""
    if not postgresql.SERVER_URL and "postgresql" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("postgresql")])
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment):
    """Every test finds a new site's content: a test that commits is followed by another copy, instead of a flush."""
    folder = Path(os.environ["TABLEE_DATA"]).resolve()
    database_url = postgresql.SERVER_URL and postgresql.database_for(folder)
    if database_url:
        connection.settings_dict["NAME"] = postgresql.name_in(database_url)

    def start_afresh(test_case=None):
        connection.close()
        prepared_site.copy_site(folder, database_url)

    start_afresh()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", start_afresh)
        yield


@pytest.fixture(autouse=True)
def in_french():
    translation.activate("fr")


@pytest.fixture(scope="session")
def real_server(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("site")) as server:
        yield server
