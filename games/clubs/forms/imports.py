import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.text import clean_line
from games.clubs.imports.choices import Setting, topic_of
from games.clubs.imports.digests import digest
from games.clubs.imports.files import File, check_size
from games.clubs.rules.names import LONGEST_KEY, LONGEST_TITLE

PREFIX = "choice-"
KEY = re.compile(r"[a-z-]{1,20}(:[0-9a-f]{1,15})?")
# What they do is plain from their own field, so they need no second look at the preview.
EVIDENT = ("player:", "title:", "missing:")


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file, initial) for file in data or ()]


class ImportForm(forms.Form):
    file = FilesField(
        label=_("Fichier à importer"),
        help_text=_("Un tableau CSV, XLSX ou ODS, un export de BG Stats, ou des pages XML de BoardGameGeek."),
        widget=SeveralFiles({"accept": ".json,.bgsplay,.xml,.csv,.tsv,.txt,.xlsx,.ods"}),
        required=False,
    )
    cells = forms.CharField(
        label=_("Ou collez ici les cellules d’un tableur"),
        help_text=_("Avec leur ligne de titres."),
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "wrap": "off"}),
        required=False,
        strip=False,
    )

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["file"] and not self.cleaned_data["cells"].strip():
            raise forms.ValidationError(gettext("Choisissez un fichier, ou collez des cellules."))

    def contents(self) -> list[File]:
        files = self.cleaned_data["file"]
        check_size([file.size for file in files])
        pasted = (gettext("Cellules collées"), self.cleaned_data["cells"].encode(errors="replace"))
        return [(file.name, file.read()) for file in files] or [pasted]


class ChoicesForm(forms.Form):
    """Draws the settings of a preview. A list sends nothing while it is left on its default."""

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        super().__init__(label_suffix="")
        self.settings = settings
        for key, setting in settings.items():
            self.fields[PREFIX + key] = _field(setting)

    def about(self, key: str) -> forms.BoundField:
        return self[PREFIX + key]

    @property
    def seen(self) -> str:
        return reading_mark({key: self.about(key).initial for key in self.settings})


def _field(setting: Setting) -> forms.Field:
    if not setting.options:
        field = forms.CharField(label=setting.label, initial=setting.value, max_length=LONGEST_TITLE, required=False)
        if topic_of(setting.key).endswith("game"):
            field.widget.attrs["list"] = "club-games"
        return field
    options = [("" if value == setting.default else str(value), label) for value, label in setting.options.items()]
    unanswered = [] if setting.default or setting.value else [("", gettext("Choisissez…"))]
    initial = "" if setting.value == setting.default else str(setting.value)
    is_match = topic_of(setting.key) in {"player", "title"}
    label = f"{setting.label} ≈ {options[1][1]}" if is_match else setting.label
    return forms.ChoiceField(label=label, choices=[*unanswered, *options], initial=initial, required=False)


def given_in(data: Mapping[str, Any]) -> dict[str, str]:
    sent = ((name.removeprefix(PREFIX), str(data[name])) for name in data if name.startswith(PREFIX))
    return {key: value for key, text in sent if KEY.fullmatch(key) and (value := clean_line(text[:LONGEST_KEY]))}


def reading_mark(given: Mapping[str, str]) -> str:
    """Changes with any choice after which the plays must be looked at again."""
    return digest(sorted((key, value) for key, value in given.items() if value and not key.startswith(EVIDENT)))
