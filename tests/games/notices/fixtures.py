import time

import pytest
import time_machine

from games.notices import pushing
from tests.games.notices.post_office import MailServer, PushService


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", server.port, False
        yield server


@pytest.fixture
def push_service(monkeypatch):
    """The mock takes the place of every known service, so that nothing else can be called."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with PushService() as service:
        monkeypatch.setattr(pushing, "KNOWN_ENDPOINT", service.pattern)
        yield service


@pytest.fixture
def wait():
    with time_machine.travel(time.time()) as traveller:
        yield lambda days=0, hours=0, minutes=0: traveller.shift(((days * 24 + hours) * 60 + minutes) * 60)
