"""Mail, as plain text."""

from collections.abc import Mapping
from email.utils import formataddr, make_msgid, parseaddr
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException
from typing import Any

from django.core.mail import EmailMessage
from django.template.loader import render_to_string

from cards.toolkit import site_settings
from games.notices.addresses import unsubscribe_path
from games.notices.models import Subscription
from games.notices.wording import Announcement
from games.tables.links import seat_path


class Undelivered(Exception):
    """Worth another attempt. Its message goes to the log, and so names no address."""


class Refused(Undelivered):
    """The mail server will not take this message, now or later."""


def send_turn(subscription: Subscription, announcement: Announcement) -> None:
    unsubscribe = subscription.link(unsubscribe_path(subscription))
    context = {
        "announcement": announcement,
        "links": [(seat, subscription.link(seat_path(seat))) for seat in announcement.seats],
        "unsubscribe": unsubscribe,
    }
    headers = {"List-Unsubscribe": f"<{unsubscribe}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    send(subscription.address, f"{announcement.title} · {announcement.table.game}", "turn", context, headers)


def compose(address: str, subject: str, body: str, headers: Mapping[str, str] | None = None) -> EmailMessage:
    site = site_settings.current()
    name, sender = parseaddr(site.sender)
    automatic = {"Auto-Submitted": "auto-generated", "Message-ID": make_msgid(domain=sender.rpartition("@")[2])}
    author = formataddr((name or site.name, sender))
    return EmailMessage(subject, body, author, [address], headers=automatic | dict(headers or {}))


def send(
    address: str, subject: str, template: str, context: Mapping[str, Any], headers: Mapping[str, str] | None = None
) -> None:
    body = render_to_string(f"notices/mail/{template}.txt", context).strip() + "\n"
    try:
        compose(address, subject, body, headers).send()
    except SMTPRecipientsRefused as error:
        code = min(error.recipients.values())[0]
        raise (Refused if code >= 500 else Undelivered)(f"the mail server refused the recipient ({code})") from error
    except SMTPResponseException as error:
        # A refused password or sender is the site's own fault, which its keeper may mend.
        failure = Refused if isinstance(error, SMTPDataError) and error.smtp_code >= 500 else Undelivered
        raise failure(f"the mail server answered {error.smtp_code} ({type(error).__name__})") from error
    except OSError as error:
        raise Undelivered(f"the mail server could not be reached ({error})") from error
