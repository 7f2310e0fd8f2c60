from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import AddressField


class AddressForm(forms.Form):
    address = AddressField(
        label=_("Adresse e-mail"),
        help_text=_("Elle ne sert qu’à ces avis, et les autres joueurs ne la voient pas."),
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class ForgottenPasswordForm(forms.Form):
    account = forms.CharField(
        label=_("Identifiant ou adresse e-mail"),
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "autofocus": True}),
    )
