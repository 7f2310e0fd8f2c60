from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from cards.decks.exchange.bundle import MOST_IMPORT_BYTES, PICTURE_SUFFIXES, TABLE_SUFFIXES
from cards.decks.pictures.photos import ACCEPT
from cards.decks.typed_cards import LONGEST
from cards.models import Kind, Level
from cards.toolkit.spreadsheets.limits import MEGABYTE, MOST_BYTES, too_heavy


class SeveralFilesInput(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list["UploadedFile[bytes]"]:
        """An empty file is for the importer to refuse, by name."""
        if not data:
            raise forms.ValidationError(_("Choisissez au moins un fichier."))
        if sum(file.size for file in data) > MOST_IMPORT_BYTES:
            raise forms.ValidationError(str(too_heavy(MOST_IMPORT_BYTES)))
        return list(data)


class FilesForm(forms.Form):
    def __init__(self, *args: Any, kind: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        tables = ",".join(sorted({*TABLE_SUFFIXES, ".txt", ".zip"}))
        if kind != Kind.IMAGE:
            self.fields["files"] = SeveralFilesField(
                label=_("Votre tableau"),
                widget=SeveralFilesInput({"accept": tables, "data-most-bytes": MOST_BYTES}),
                help_text=_("CSV, XLSX, ODS ou JSON, %(limit)d Mo au plus.") % {"limit": MOST_BYTES // MEGABYTE},
            )
            return
        limits = {"files": settings.DATA_UPLOAD_MAX_NUMBER_FILES, "limit": MOST_IMPORT_BYTES // MEGABYTE}
        attributes = {
            "accept": ",".join([ACCEPT, *sorted(PICTURE_SUFFIXES), tables]),
            "data-most-bytes": MOST_IMPORT_BYTES,
            "data-most-files": limits["files"],
        }
        self.fields["files"] = SeveralFilesField(
            label=_("Vos photos, ou un zip"),
            widget=SeveralFilesInput(attributes),
            help_text=_(
                "JPEG, PNG, WebP ou HEIC : jusqu’à %(files)d fichiers et %(limit)d Mo à la fois. "
                "Les photos sont redressées et réduites, et le lieu de la prise de vue est effacé."
            )
            % limits,
        )
        self.fields["credit"] = forms.CharField(
            label=_("Crédit"),
            required=False,
            max_length=LONGEST["credit"],
            help_text=_("Qui a fait ces images, par exemple « Photos : la classe de CM2 »."),
        )


class LinesForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["lines"] = forms.CharField(
            label=_("Un défi par ligne"), strip=False, widget=forms.Textarea({"rows": 7, "lang": "fr"})
        )
        self.fields["family"] = forms.CharField(
            label=_("Famille (facultatif)"), required=False, max_length=LONGEST["family"]
        )
        self.fields["level"] = forms.ChoiceField(label=_("Niveau"), choices=Level.choices, required=False)
