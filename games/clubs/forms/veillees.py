from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import ParagraphsField
from games.clubs.forms.playing import TableForm
from games.clubs.models import WeeklyVeillee
from games.clubs.selectors.veillees import VEILLEE
from games.tables.kinds import KINDS

COUNTS = _("Compter au classement du club")


class VeilleeForm(TableForm):
    counts = forms.BooleanField(label=COUNTS, required=False)

    def __init__(self, *args: Any, organises: bool, **initial: Any) -> None:
        super().__init__(*args, **initial)
        self.fields["players"].label = gettext("Qui écrit ?")
        if not organises:
            del self.fields["counts"]


class ScheduleForm(EditForm, forms.ModelForm[WeeklyVeillee]):
    writing_days = forms.IntegerField(
        label=_("Jours pour écrire"),
        help_text=_("Le vote vient ensuite, et finit avant la veillée suivante."),
        min_value=1,
        max_value=6,
    )
    prompts = ParagraphsField(
        label=_("Sujets des prochaines semaines (facultatif)"),
        help_text=_("Un par ligne, dans l’ordre. Quand il n’y en a plus, une carte est tirée au sort."),
        widget=forms.Textarea({"rows": 4}),
        max_length=10_000,
        required=False,
    )
    counts = forms.BooleanField(label=COUNTS, required=False)

    class Meta:
        model = WeeklyVeillee
        fields = ["weekday", "time", "writing_days", "prompts", "vote", "counts"]
        widgets = {"time": forms.TimeInput({"type": "time"}, format="%H:%M")}

    def clean_prompts(self) -> str:
        """Each as the game's own form would take it."""
        lines = [line.strip() for line in self.cleaned_data["prompts"].splitlines()]
        field = KINDS[VEILLEE].options_form.base_fields["prompt"]
        for number, line in enumerate(lines, 1):
            try:
                field.clean(line)
            except forms.ValidationError as error:
                reason = gettext("Ligne %(number)d : %(reason)s") % {"number": number, "reason": error.messages[0]}
                raise forms.ValidationError(reason) from error
        return "\n".join(filter(None, lines))
