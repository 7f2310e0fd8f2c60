"""Which tests a run takes, and in what order its workers get them."""

from collections import Counter
from pathlib import Path

from tests import postgresql

TESTS = Path(__file__).parent
WAYS_TO_A_SITE = {"real_server", "new_site", "RealServer", "site_environment"}


def starts_a_site(item):
    """In a process of its own: through a fixture, or perhaps through what its file imports."""
    return bool(WAYS_TO_A_SITE & {*item.fixturenames, *vars(item.module)})


def touches_a_database(item):
    marks = {mark.name for mark in item.iter_markers()}
    in_process = {"django_db_setup", "db", "transactional_db", "live_server"} & {*item.fixturenames}
    return "sqlite" not in marks and bool(in_process or marks & {"django_db", "postgresql"} or starts_a_site(item))


def mark(items):
    for item in items:
        if TESTS / "browser" in item.path.parents:
            item.add_marker("browser")
        if touches_a_database(item):
            item.add_marker("database")


def leave_out_postgresql(config, items):
    """Without DATABASE_URL the run is SQLite's. Asked for with `-m postgresql`, these tests fail for want of one."""
    if not postgresql.SERVER_URL and "postgresql" not in config.option.markexpr:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("postgresql")])
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]


def put_long_files_first(items):
    """So that no worker ends alone. A package's files stay together, since they share its costly fixture."""
    sizes = Counter(item.path for item in items)
    with_a_site = {item.path for item in items if starts_a_site(item)}

    def place(item):
        package = item.path.parent.name
        kinds = (package == "access", package == "browser", item.path in with_a_site, True)
        return kinds.index(True), -sizes[item.path], item.path

    items.sort(key=place)
