from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm, UsernameField
from django.core.mail.message import sanitize_address
from django.core.validators import EmailValidator
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.text import clean_line
from games.accounts.models import User

DOUBLE_CLICK = timedelta(seconds=30)
LONGEST_ADDRESS = 254
MOST_ACCOUNTS_TRIED = 6  # each costs a slow hash
LABELS = {"username": _("Identifiant"), "display_name": _("Prénom ou surnom"), "email": _("Adresse e-mail")}
HINTS = {
    "username": _("Pour vous connecter : lettres et chiffres, sans espace."),
    "display_name": _("Facultatif. C’est le nom que voient les autres joueurs."),
    "email": _("Facultative. Elle sert à vous connecter et à retrouver votre mot de passe."),
}


class AddressField(forms.EmailField):
    """Takes only what can be written to: Django's own check lets through domains that its mailer then refuses."""

    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            if 0 < len(value) <= LONGEST_ADDRESS:
                sanitize_address(value, "utf-8")
        except ValueError:
            raise forms.ValidationError(EmailValidator.message, code="invalid") from None


class AccountForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["display_name", "email"]
        field_classes = {"email": AddressField, "username": UsernameField}
        labels = LABELS
        help_texts = HINTS

    def clean_display_name(self) -> str:
        return clean_line(self.cleaned_data["display_name"])


class ProfileForm(EditForm, AccountForm):
    """The address can reset the password, so a session left open at school must not be enough to change it."""

    current_password = forms.CharField(
        label=_("Mot de passe actuel"),
        help_text=_("Seulement pour changer d’adresse e-mail."),
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_current_password(self) -> str:
        if "email" in self.changed_data and not self.instance.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("Pour changer d’adresse, indiquez votre mot de passe actuel."))
        return ""


class SignUpForm(AccountForm, UserCreationForm[User]):
    class Meta(AccountForm.Meta):
        fields = ["username", "display_name", "email"]

    def create_account(self) -> User | None:
        """None if the form has errors. The second half of a double click gets the account that the first made."""
        if self.is_valid():
            # Hashing is slow, so it stays out of the transaction, and the name may be taken meanwhile.
            user = self.save(commit=False)
            try:
                with transaction.atomic():
                    user.save()
                return user
            except IntegrityError:
                self.add_error("username", user.unique_error_message(User, ("username",)))
        if self.errors.keys() != {"username"}:
            return None
        new = User.objects.filter(is_active=True, date_joined__gt=timezone.now() - DOUBLE_CLICK)
        twin = new.filter(username=self.fields["username"].to_python(self["username"].data)).first()
        return twin if twin and twin.check_password(self.cleaned_data["password1"]) else None


class SignInForm(AuthenticationForm):
    """Takes a username or an address. A family's accounts may share one: the password tells them apart."""

    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("Cet identifiant et ce mot de passe ne vont pas ensemble."),
        "invalid_address": _(
            "Cette adresse et ce mot de passe ne vont pas ensemble. "
            "Si de nombreux comptes la partagent, essayez avec votre identifiant."
        ),
        "ambiguous": _("Plusieurs comptes ont cette adresse et ce mot de passe. Indiquez plutôt votre identifiant."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Identifiant ou adresse e-mail")
        self.fields["username"].widget.attrs["maxlength"] = LONGEST_ADDRESS

    def clean(self) -> dict[str, Any]:
        typed, password = self.cleaned_data.get("username", ""), self.cleaned_data.get("password")
        if "@" not in typed or not password or len(typed) > LONGEST_ADDRESS:
            return super().clean()
        named = list(User.objects.named(typed).values_list("username", flat=True))
        sharing = User.objects.filter(email__iexact=typed, is_active=True).exclude(username__in=named).order_by("pk")
        names = [*named, *sharing.values_list("username", flat=True)[:MOST_ACCOUNTS_TRIED]]
        # An unknown address takes as long as a known one.
        found = [
            user for name in names or [typed] if (user := authenticate(self.request, username=name, password=password))
        ]
        if not found or (len(found) > 1 and found[0].get_username() not in named):
            code = "ambiguous" if found else "invalid_address"
            raise forms.ValidationError(self.error_messages[code], code=code)
        self.user_cache = found[0]
        self.confirm_login_allowed(found[0])
        return self.cleaned_data
