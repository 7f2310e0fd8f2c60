import re
from email.utils import parseaddr
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from cards.toolkit import site_settings
from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField
from config.site import environment

HOST_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*", re.ASCII)
NOT_A_SIGN_IN = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class TestMessageForm(forms.Form):
    recipient = forms.EmailField(label=_("Envoyer un message d’essai à"), max_length=254)


class SiteSettingsForm(EditForm, forms.Form):
    name = LineField(label=_("Nom du site"), max_length=40, help_text=_("En haut des pages, et dans les e-mails."))
    operator = LineField(
        label=_("Responsable"),
        max_length=200,
        required=False,
        help_text=_("La personne ou l’association que nomme la page « Vos données »."),
    )
    contact = LineField(
        label=_("Pour lui écrire"),
        max_length=200,
        required=False,
        help_text=_("Une adresse e-mail ou postale, que tout le monde peut lire sur cette page."),
    )
    address = LineField(
        label=_("Adresse du site"),
        max_length=200,
        required=False,
        widget=forms.TextInput(NOT_A_SIGN_IN | {"inputmode": "url"}),
        help_text=_("Celle où mènent les liens des e-mails. Laissez vide si le site la trouve seul."),
    )
    smtp_host = LineField(
        label=_("Serveur SMTP"),
        max_length=253,
        required=False,
        widget=forms.TextInput(NOT_A_SIGN_IN),
        help_text=_("Votre messagerie vous le donne. Sans serveur, le site n’envoie pas d’e-mail."),
    )
    smtp_security = forms.ChoiceField(
        label=_("Chiffrement"),
        choices=[("starttls", "STARTTLS (587)"), ("tls", "TLS (465)"), ("none", _("Aucun (25)"))],
    )
    smtp_port = forms.IntegerField(
        label=_("Port"), min_value=1, max_value=65535, required=False, help_text=_("Vide, c’est celui du chiffrement.")
    )
    smtp_user = LineField(label=_("Identifiant"), max_length=254, required=False, widget=forms.TextInput(NOT_A_SIGN_IN))
    smtp_password = forms.CharField(
        label=_("Mot de passe"),
        max_length=500,
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    smtp_from = LineField(
        label=_("Expéditeur"),
        max_length=254,
        required=False,
        widget=forms.TextInput(NOT_A_SIGN_IN),
        help_text=_("Vide, c’est l’identifiant, s’il est une adresse e-mail."),
    )

    def __init__(self, data: Any = None) -> None:
        self.site = site_settings.current()
        super().__init__(data, initial=vars(self.site) | {"smtp_password": ""})
        if self.site.smtp_password:
            self.fields["smtp_password"].help_text = _("Il y en a un, qui n’est jamais affiché. Vide, il est gardé.")
        for name in site_settings.from_environment():
            variable = "TABLEE_URL" if name == "address" else environment.SITE_VARIABLES[name]
            self.fields[name].disabled = True
            self.fields[name].help_text = _("Fixé sur le serveur, par %(variable)s.") % {"variable": variable}

    def sections(self) -> list[tuple[object, list[forms.BoundField]]]:
        mail = [field for field in self if field.name.startswith("smtp_") or field.name == "address"]
        return [(_("Le site"), [field for field in self if field not in mail]), (_("E-mail"), mail)]

    def clean_address(self) -> str:
        typed = str(self.cleaned_data["address"]).rstrip("/").lower()
        if typed and not (typed.isascii() and environment.SITE_ADDRESS.fullmatch(typed)):
            raise forms.ValidationError(_("Il faut une adresse sans chemin, comme http://192.168.1.20:8000."))
        return typed

    def clean_smtp_host(self) -> str:
        typed = str(self.cleaned_data["smtp_host"])
        if typed and "smtp_host" in self.changed_data and not HOST_NAME.fullmatch(typed):
            raise forms.ValidationError(_("Il faut un nom seul, sans port, comme smtp.example.org."))
        return typed

    def clean_smtp_from(self) -> str:
        typed = str(self.cleaned_data["smtp_from"])
        if typed and "smtp_from" in self.changed_data:
            validate_email(parseaddr(typed)[1])
        return typed

    def clean(self) -> None:
        """Or the stored password could be sent to any server."""
        keeps_password = self.site.smtp_password and not self.cleaned_data.get("smtp_password")
        moves = {"smtp_host", "smtp_user"} & set(self.changed_data)
        if keeps_password and moves and self._signs_in() and not self.fields["smtp_password"].disabled:
            self.add_error("smtp_password", _("Le serveur ou l’identifiant change : retapez le mot de passe."))
        elif self.errors and self.cleaned_data.get("smtp_password"):
            self.add_error("smtp_password", _("Retapez aussi le mot de passe, qui n’est jamais réaffiché."))
        elif self.cleaned_data.get("smtp_password") and not self._signs_in():
            self.add_error("smtp_password", _("Un mot de passe va avec un serveur et un identifiant."))

    def save(self) -> None:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        if not self._signs_in() and not self.fields["smtp_host"].disabled:
            changes["smtp_password"] = ""
        site_settings.save(changes)

    def _signs_in(self) -> bool:
        return bool(self.cleaned_data.get("smtp_host") and self.cleaned_data.get("smtp_user"))
