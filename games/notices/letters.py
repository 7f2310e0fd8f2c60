"""The two mails that a visitor can aim at any address: a confirmation, and a link to a new password."""

import time

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from games.accounts import passwords
from games.accounts.models import User
from games.notices import mailing
from games.notices.addresses import confirmation_path, digest_of, mailbox_of
from games.notices.models import Letter, Subscription

MOST_UNANSWERED = 3
REMEMBERED_DAYS = 7
REMEMBERED_SECONDS = REMEMBERED_DAYS * 24 * 3600
SECONDS_APART = 120
MOST_ACCOUNTS = 40


def queue(*, purpose: str, address: str, about: str, origin: str) -> bool:
    """False if this mailbox has had its share of letters that nobody answered."""
    now, mailbox = time.time(), mailbox_of(address)
    earlier = list(Letter.objects.filter(mailbox=mailbox).order_by("rank"))
    recent = [letter for letter in earlier if letter.created_at > now - REMEMBERED_SECONDS]
    just_asked = [one for one in recent if one.purpose == purpose and one.created_at > now - SECONDS_APART]
    # Two accounts on one address each get their link.
    subject = digest_of(about) if purpose == Letter.Purpose.PASSWORD else ""
    if any(one.subject == subject for one in just_asked) or len(recent) >= MOST_UNANSWERED:
        return False
    letter = Letter(purpose=purpose, address=address, about=about, origin=origin, mailbox=mailbox, subject=subject)
    letter.language, letter.created_at, letter.due_at = str(translation.get_language()), now, now
    # Requests made at the same instant take the same rank, and only one of them is stored.
    letter.rank = earlier[-1].rank + 1 if earlier else 0
    try:
        with transaction.atomic():
            letter.save()
    except IntegrityError:
        return False
    return True


def ask_for_password(*, typed: str, origin: str) -> None:
    """`typed` is a username or an address. Nothing tells the caller whether it is known."""
    if user := (_recoverable() & User.objects.named(typed)).first():
        queue(purpose=Letter.Purpose.PASSWORD, address=user.email, about=user.username, origin=origin)
    elif user := _recoverable().filter(email__iexact=typed).first():
        queue(purpose=Letter.Purpose.PASSWORD, address=user.email, about="", origin=origin)


def count_as_answered(address: str) -> None:
    Letter.objects.filter(mailbox=mailbox_of(address), due_at=None).delete()


def count_reset_as_answer(user: User) -> None:
    count_as_answered(user.email)


def send(letter: Letter) -> None:
    """Links are made only now, so that the queue holds none."""
    with translation.override(letter.language):
        if letter.purpose == Letter.Purpose.PASSWORD:
            _send_password_links(letter)
        elif subscription := Subscription.objects.filter(key=letter.about, confirmed=False).first():
            _send_confirmation(letter, subscription)


def have_failed(address: str) -> bool:
    """Whether the last letter to this mailbox met a failure."""
    last = Letter.objects.filter(mailbox=mailbox_of(address)).order_by("rank").last()
    return bool(last and last.attempts)


def is_on_its_way(subscription: Subscription) -> bool:
    return Letter.objects.filter(about=subscription.key, due_at__isnull=False).exists()


def forget_addresses() -> None:
    # Read first: on SQLite, even an update that changes nothing would queue with the moves.
    if (done := Letter.objects.filter(due_at=None).exclude(address="")).exists():
        done.update(address="", about="", origin="")


def _send_confirmation(letter: Letter, subscription: Subscription) -> None:
    context = {"link": letter.link(confirmation_path(subscription)), "days": REMEMBERED_DAYS}
    row = Subscription.objects.filter(pk=subscription.pk)
    try:
        mailing.send(letter.address, _("Confirmez votre adresse"), "confirmation", context)
    except mailing.Undelivered:
        row.update(failing=True)
        raise
    row.filter(failing=True).update(failing=False)


def _send_password_links(letter: Letter) -> None:
    """A parent's or a teacher's address may stand on several accounts."""
    accounts = _recoverable().filter(email__iexact=letter.address)
    accounts = accounts.filter(username=letter.about) if letter.about else accounts
    if links := [(user.username, letter.link(passwords.reset_path(user))) for user in accounts[:MOST_ACCOUNTS]]:
        context = {"links": links, "days": passwords.lifetime_in_days()}
        mailing.send(letter.address, _("Choisissez un nouveau mot de passe"), "password", context)


def _recoverable() -> QuerySet[User]:
    return User.objects.filter(is_active=True).exclude(email="").order_by("pk")
