from django.http import HttpRequest
from django.utils.translation import gettext as _

from cards.toolkit import links, site_settings
from config.doctor import machine, mail, network
from config.doctor.findings import Check
from config.site.proxies import Forwarding


def run_checks(request: HttpRequest | None = None, *, write_to: str = "") -> list[Check]:
    """A page judges the proxy by its own request, and waits for nothing. The command calls the site and its mail."""
    site = site_settings.current()
    about_mail = [
        *mail.check_mail(links.mail_origin(request) if request else site.address or network.phones_address(None))
    ]
    if write_to:
        about_mail.append(mail.send_test_message(write_to))
    elif site.smtp_host and not request:
        about_mail.append(mail.sign_in())
    about_proxy = network.check_proxy(Forwarding.of(request)) if request else network.call_the_site()
    return [
        Check("address", _("Adresse pour les téléphones"), [*network.check_address(request)]),
        Check("proxy", _("Proxy"), [*about_proxy]),
        Check("mail", _("E-mail"), about_mail),
        Check("backups", _("Sauvegardes"), [*machine.check_backups(read_the_last=not request)]),
        Check("disk", _("Disque"), [*machine.check_disk()]),
        Check("clock", _("Horloge"), [*machine.check_clock()]),
    ]
