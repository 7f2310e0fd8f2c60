from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from cards.toolkit.text import clean_line
from games.accounts.models import User

LABELS = {"username": _("Identifiant"), "display_name": _("Prénom ou surnom"), "email": _("Adresse e-mail")}
HINTS = {
    "username": _("Pour vous connecter : lettres et chiffres, sans espace."),
    "display_name": _("Facultatif. C’est le nom que voient les autres joueurs."),
    "email": _("Facultative. Elle sert à retrouver votre mot de passe."),
}


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "email"]
        labels = LABELS
        help_texts = HINTS

    def clean_display_name(self) -> str:
        return clean_line(self.cleaned_data["display_name"])


class SignUpForm(ProfileForm, UserCreationForm[User]):
    class Meta(ProfileForm.Meta):
        fields = ["username", "display_name", "email"]
