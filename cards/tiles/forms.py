from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.buildings.land import Terrain
from cards.buildings.wording import terrain_name
from cards.tiles import wording
from cards.tiles.models import LandTile
from cards.tiles.tile import PLOTS, SOURCE_TEXT, Tile

CORNERS = ("top_left", "top_right", "bottom_left", "bottom_right")


def plot_choices() -> list[tuple[str, list[tuple[str, str]]]]:
    return [
        (terrain_name(terrain), [(text, wording.plot_name(p)) for text, p in PLOTS.items() if p.terrain is terrain])
        for terrain in Terrain
    ]


class TileForm(forms.ModelForm[LandTile]):
    top_left = forms.ChoiceField(label=_("En haut à gauche"), choices=plot_choices)
    top_right = forms.ChoiceField(label=_("En haut à droite"), choices=plot_choices)
    bottom_left = forms.ChoiceField(label=_("En bas à gauche"), choices=plot_choices)
    bottom_right = forms.ChoiceField(label=_("En bas à droite"), choices=plot_choices)
    source = forms.BooleanField(
        label=_("Source d’énergie"),
        required=False,
        help_text=_("Elle occupe toute la tuile : les cases sont ignorées."),
    )

    class Meta:
        model = LandTile
        fields = ["start", "in_play"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            tile = self.instance.tile
            corners = dict(zip(CORNERS, map(str, tile.plots), strict=True))
            self.initial = {**self.initial, **corners, "source": tile.source}

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("source"):
            if self.cleaned_data.get("start"):
                self.add_error("start", gettext("Une source d’énergie ne peut pas être une tuile de départ."))
            self.instance.plots = SOURCE_TEXT
        elif all(corner in self.cleaned_data for corner in CORNERS):
            self.instance.plots = str(Tile(tuple(PLOTS[self.cleaned_data[corner]] for corner in CORNERS)))
