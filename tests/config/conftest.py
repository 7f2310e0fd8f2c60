import pytest

from tests.server import RealServer


@pytest.fixture
def new_site(tmp_path):
    """A site with an empty folder and no server yet: run commands on it, or enter it to serve."""
    return lambda name="site", **environment: RealServer(tmp_path / name, **environment)
