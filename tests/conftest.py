import gc
import os
from pathlib import Path

import pytest
from django.db import connection
from django.test import TransactionTestCase
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests import postgresql, prepared_site, selection
from tests.server import RealServer

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    selection.mark(items)
    yield
    selection.leave_out_postgresql(config, items)
    selection.put_long_files_first(items)


def pytest_collection_finish():
    """Or the collector goes over all of Django, and every test, again every few requests."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a server, a browser or a clock."""
    return os.cpu_count() + 1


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


@pytest.fixture
def new_site(tmp_path):
    """A site with no server yet: run commands on it, or enter it to serve."""
    return lambda name="site", **options: RealServer(tmp_path / name, **options)
