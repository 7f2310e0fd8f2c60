from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import User


class DeletionForm(forms.Form):
    erase_texts = forms.BooleanField(
        label=gettext_lazy("Effacer aussi mes textes des parties où ils ont été lus"), required=False
    )
    password = forms.CharField(
        label=gettext_lazy("Votre mot de passe, pour confirmer"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("Ce n’est pas le mot de passe de ce compte."))
