from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField
from games.livre_dor.access import Reader
from games.livre_dor.forms.fields import TextField
from games.livre_dor.models import LONGEST_TITLE, Audience, Recueil


class RecueilForm(EditForm, forms.ModelForm[Recueil]):
    title = LineField(label=gettext_lazy("Titre"), max_length=LONGEST_TITLE)
    subtitle = LineField(label=gettext_lazy("Sous-titre (facultatif)"), max_length=120, required=False)
    foreword = TextField(label=gettext_lazy("Avant-propos (facultatif)"), rows=6, max_length=10_000, required=False)
    readers = forms.ChoiceField(
        label=gettext_lazy("À qui le donnerez-vous ?"),
        help_text=gettext_lazy("Le recueil ne prend que les textes dont l’auteur a accepté ces lecteurs."),
        widget=forms.RadioSelect,
    )
    field_order = ["title", "subtitle", "readers", "foreword"]

    class Meta:
        model = Recueil
        fields = ["title", "subtitle", "foreword"]

    def __init__(self, data: Any, *, reader: Reader, instance: Recueil) -> None:
        super().__init__(data, instance=instance)
        self.shelves = {shelf.key: shelf for shelf in reader.shelves}
        clubs = [(key, _("Au club « %(name)s »") % {"name": shelf}) for key, shelf in self.shelves.items()]
        field = self.fields["readers"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            ("tables", _("À moi, et à ceux qui ont déjà lu ces textes")),
            *clubs,
            ("public", _("À tout le monde")),
        ]
        if instance.shelf and instance.editor_id and not reader.edits(instance):
            # An organiser shares a member's recueil, and cannot take it away from the club and from them.
            field.choices = [club for club in clubs if club[0] == instance.shelf.key]
        unshelved = "public" if instance.audience == Audience.EVERYONE else "tables"
        self.initial["readers"] = instance.shelf.key if instance.shelf else unshelved

    def save(self, commit: bool = True) -> Recueil:
        readers = self.cleaned_data["readers"]
        self.instance.shelf = self.shelves.get(readers)
        self.instance.audience = {"tables": Audience.TABLE, "public": Audience.EVERYONE}.get(readers, Audience.CLUB)
        return super().save(commit)
