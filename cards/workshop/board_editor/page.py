"""One request to the editor: read the draft, apply the form and the button pressed, and say what to show."""

from collections.abc import Collection
from typing import Any

from django.http import QueryDict
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from cards.boards.checking import flaws_of
from cards.boards.drawing import town_svg
from cards.boards.signs import street_signs
from cards.boards.town import Town
from cards.toolkit.edits import STATE_FIELD, render_clashes
from cards.toolkit.refusals import Refusal
from cards.workshop.board_editor import actions
from cards.workshop.board_editor.draft import Draft, read_town, square_names, summary, worded_flaws, write_town
from cards.workshop.board_editor.forms import BoardForm
from cards.workshop.board_editor.merging import Version, join
from cards.workshop.selectors import cards_leading_to


def stranded_cards(streets: Collection[str]) -> str:
    count = cards_leading_to(streets)
    sentence = ngettext(
        "%(count)d carte SURPRISE mène à une rue qui disparaît : elle sera sans effet.",
        "%(count)d cartes SURPRISE mènent à une rue qui disparaît : elles seront sans effet.",
        count,
    )
    return sentence % {"count": count} if count else ""


class EditorPage:
    def __init__(self, town: Town, name: str, posted: QueryDict) -> None:
        self.stored = town
        self.draft, self.name, self.make_default = Draft(town), name, False
        self.form = BoardForm(self.draft, name=name)
        self.objections: list[str] = []
        self.started_from = Version.read(posted.get(STATE_FIELD, "")) or Version(name, town)
        self.questions = ""
        if posted:
            self._apply(posted)
        self.flaws = flaws_of(self.draft.town.as_json())

    @property
    def is_sound(self) -> bool:
        return not self.objections and not self.flaws

    def join(self, stored: Version, posted: QueryDict) -> None:
        """Before saving: take in what was saved since the editor was opened, or ask."""
        if stored == self.started_from:
            return
        joined, clashes = join(self.started_from, Version(self.name, self.draft.town), stored, posted)
        if not all(clash.choice(posted) for clash in clashes):
            self.questions = render_clashes(clashes, posted)
            self.objections = [_("Quelqu’un a modifié la même chose que vous : choisissez quoi garder.")]
        elif read_town(write_town(joined.town)) is None:
            self.objections = [_("Le plateau est plein : supprimez d’abord une case ou une rue.")]
        else:
            self.started_from, self.name, self.draft = stored, joined.name, Draft(joined.town)
            self.form = BoardForm(self.draft, name=self.name, is_default=self.make_default)
            self.flaws = flaws_of(joined.town.as_json())
            if self.flaws:
                self.objections = [_("Ce dessin réunit vos changements et ceux enregistrés entre-temps.")]

    def _apply(self, posted: QueryDict) -> None:
        town = read_town(posted.get("draft", ""))
        if town is None:
            self.objections = [_("Le brouillon reçu est illisible. Voici le plateau tel qu’il était.")]
            return
        self.form = BoardForm(Draft(town, posted.get("selected", ""), read_town(posted.get("previous", ""))), posted)
        self.draft = self.form.edited()
        if self.form.errors:
            self.objections = [f"{field.label} — {error}" for field in self.form for error in field.errors]
            return
        self.name, self.make_default = self.form.cleaned_data["name"], self.form.cleaned_data["is_default"]
        try:
            self.draft = actions.perform(self.draft, posted.get("action", ""))
        except Refusal as refusal:
            self.objections = [str(refusal)]
        self.form = BoardForm(self.draft, name=self.name, is_default=self.make_default)

    def context(self) -> dict[str, Any]:
        # A form with errors comes back as it was typed, with the draft that it was typed over.
        carried, town = self.form.draft, self.draft.town
        names, sentences = square_names(town), worded_flaws(town, self.flaws)
        square = town.square.get(carried.selected_of("square"))
        return {
            "form": self.form,
            "questions": self.questions,
            "carried": {
                STATE_FIELD: self.started_from.write(),
                "draft": write_town(carried.town),
                "previous": write_town(carried.previous),
                "selected": carried.selected if self.form.square or self.form.street else "",
            },
            "offered": actions.offered(carried),
            "town": town,
            "drawing": mark_safe(town_svg(town)),
            "signs": [(town.street[key], sign) for key, sign in street_signs(town).items()],
            "squares": [(each, names[each.id]) for each in town.squares],
            "arrows": [(square, town.square[following]) for following in square.next] if square else [],
            "at_fault": {flaw.place for flaw in self.flaws},
            "objections": self.objections + sentences,
            "stranded": stranded_cards(self.stored.street.keys() - town.street.keys()),
            "more_flaws": len(self.flaws) - len(sentences),
            "summary": "" if self.flaws else summary(town),
        }
