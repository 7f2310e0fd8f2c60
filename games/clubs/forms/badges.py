from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Badge
from games.clubs.models.badges import CODE_SYLLABLES
from games.clubs.services.badges import badge_with_code
from games.tables.codes import read_code

UNREMEMBERED = {"autocomplete": "off", "autocapitalize": "characters", "autocorrect": "off", "spellcheck": "false"}


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Le code de votre badge"),
        help_text=_("Les douze lettres à côté du QR code. Vous pouvez aussi le viser avec l’appareil photo."),
        max_length=60,
        widget=forms.TextInput({"class": "code-input", "enterkeyhint": "go", **UNREMEMBERED}),
    )

    def clean_code(self) -> Badge:
        typed = self.cleaned_data["code"]
        if (count := len(read_code(typed))) != 2 * CODE_SYLLABLES:
            reason = gettext("Le code d’un badge compte douze lettres, et celui-ci %(count)d.")
            raise forms.ValidationError(reason % {"count": count})
        if badge := badge_with_code(typed):
            return badge
        raise forms.ValidationError(
            gettext("Aucun badge ne porte ce code. Relisez-le, ou demandez-en un nouveau à un organisateur du club.")
        )
