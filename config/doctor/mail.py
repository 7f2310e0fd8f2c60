"""The mail server, and a test message."""

import smtplib
import socket
import ssl
from collections.abc import Iterator
from email.utils import parseaddr

from django.core.mail import get_connection
from django.utils.translation import gettext as _

from cards.toolkit import links, site_settings
from config.doctor.findings import Finding, fault, fine, warning
from games.notices import mailing

PATIENCE_SECONDS = 10


def check_mail(link: str) -> Iterator[Finding]:
    """`link` is where the links of a message lead."""
    site = site_settings.current()
    if not site.smtp_host:
        yield fine(_("Le site n’envoie pas d’e-mail : ni avis de tour, ni lien pour un mot de passe oublié."))
        return
    where = _("Les e-mails partent de %(sender)s, par %(host)s, port %(port)d.")
    yield fine(where, sender=site.sender, host=site.smtp_host, port=site.port)
    if not link or links.is_local(link):
        yield warning(_("Leurs liens ne s’ouvriront que sur cette machine : indiquez l’adresse du site."))
    if parseaddr(site.sender)[1].endswith("@localhost"):
        yield warning(_("Beaucoup de messageries refusent un expéditeur en @localhost : indiquez-en un autre."))
    if site.smtp_password and site.smtp_security == "none":
        yield warning(_("Sans chiffrement, le mot de passe de la messagerie passe en clair."))


def sign_in() -> Finding:
    try:
        with get_connection(timeout=PATIENCE_SECONDS):
            return fine(_("Le serveur de messagerie accepte la connexion."))
    except (OSError, ValueError) as error:
        return _explained(error)


def send_test_message(address: str) -> Finding:
    if not site_settings.current().smtp_host:
        return fault(_("Rien n’est parti : aucun serveur de messagerie n’est indiqué."))
    body = _("Ce message d’essai montre que le site sait envoyer des e-mails.")
    message = mailing.compose(address, _("Message d’essai"), f"{body}\n")
    try:
        get_connection(timeout=PATIENCE_SECONDS).send_messages([message])
    except (OSError, ValueError) as error:
        return _explained(error)
    done = _("Le serveur de messagerie a accepté un message pour %(address)s. Regardez aussi dans les indésirables.")
    return fine(done, address=address)


def _explained(error: Exception) -> Finding:
    site = site_settings.current()
    match error:
        case smtplib.SMTPAuthenticationError():
            cause = _(
                "Le serveur de messagerie refuse l’identifiant ou le mot de passe. "
                "Certains demandent un « mot de passe d’application »."
            )
        case smtplib.SMTPSenderRefused(smtp_code=530):
            cause = _("Le serveur de messagerie exige un chiffrement, ou un identifiant et un mot de passe.")
        case smtplib.SMTPSenderRefused():
            cause = _("Le serveur de messagerie refuse l’expéditeur %(sender)s.")
        case smtplib.SMTPRecipientsRefused():
            cause = _("Le serveur de messagerie refuse ce destinataire.")
        case smtplib.SMTPResponseException():
            cause = _("Le serveur de messagerie refuse le message.")
        case ssl.SSLCertVerificationError():
            cause = _("Le certificat de %(host)s est refusé : vérifiez ce nom, et l’heure de cette machine.")
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            cause = _(
                "Le chiffrement choisi ne convient sans doute pas au port %(port)d. "
                "D’ordinaire, STARTTLS va avec 587, et TLS avec 465."
            )
        case socket.gaierror() | UnicodeError():
            cause = _("Le serveur %(host)s est introuvable : vérifiez ce nom.")
        case _:
            cause = _("Le serveur %(host)s ne répond pas sur le port %(port)d.")
    said = getattr(error, "smtp_error", None) or str(error)
    detail = (said.decode(errors="replace") if isinstance(said, bytes) else said)[:200]
    return fault(cause + " (%(detail)s)", sender=site.sender, host=site.smtp_host, port=site.port, detail=detail)
