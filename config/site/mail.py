"""Django's SMTP backend, on the mail server that is set at this moment."""

import base64
import smtplib
import ssl
import sys
from collections.abc import Sequence
from typing import Any

import certifi
from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends import smtp
from django.utils.functional import cached_property

from cards.toolkit import site_settings

SIGNED_IN = 235


class EmailBackend(smtp.EmailBackend):
    def __init__(self, **options: Any) -> None:
        site = site_settings.current()
        server: dict[str, Any] = {
            "host": site.smtp_host,
            "port": site.port,
            "username": site.smtp_user,
            "password": site.smtp_password,
            "use_tls": site.smtp_security == "starttls",
            "use_ssl": site.smtp_security == "tls",
        }
        super().__init__(**server | {name: value for name, value in options.items() if value is not None})
        self.sender = site.sender

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        return trusting_context()

    def open(self) -> bool | None:
        """smtplib signs in only with ASCII, and a French password may hold an accent."""
        credentials = f"\0{self.username}\0{self.password}"
        if credentials.isascii():
            return super().open()
        password, self.password = self.password, ""
        try:
            opened = super().open()
        finally:
            self.password = password
        if opened and self.connection:
            self.connection.ehlo_or_helo_if_needed()
            code, said = self.connection.docmd("AUTH", f"PLAIN {base64.b64encode(credentials.encode()).decode()}")
            if code != SIGNED_IN:
                self.close()
                raise smtplib.SMTPAuthenticationError(code, said)
        return opened

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            if message.from_email == settings.DEFAULT_FROM_EMAIL:
                message.from_email = self.sender
        return super().send_messages(email_messages)


def trusting_context() -> ssl.SSLContext:
    """The Python of python.org knows no certificate authority on macOS."""
    context = ssl.create_default_context()
    if sys.platform == "darwin":
        context.load_verify_locations(certifi.where())
    return context
