from tests.games.notices.fixtures import push_service, smtp, wait  # noqa: F401
