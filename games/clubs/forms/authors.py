from django import forms
from django.utils.translation import gettext_lazy as _

from cards.toolkit.edits import EditForm
from cards.toolkit.forms import LineField
from games.clubs.models import Age
from games.clubs.models.authors import LONGEST_PARENT
from games.livre_dor.forms.consent import ShelfForm
from games.livre_dor.forms.fields import TextField
from games.writing.models import LONGEST_TEXT


class ChildrenForm(ShelfForm):
    proofreads = forms.BooleanField(
        label=_("Les organisateurs peuvent lire et corriger tous leurs textes"),
        help_text=_(
            "La page où ils écrivent le leur dira. Cela ne vaut que pour les textes écrits sous cet avis, "
            "et l’original est toujours gardé."
        ),
        required=False,
    )


class YearlyConsentForm(forms.Form):
    name = LineField(
        label=_("Vos prénom et nom"),
        max_length=LONGEST_PARENT,
        help_text=_("Seuls les organisateurs du club et qui a ce lien les voient."),
    )
    agreed = forms.BooleanField(label=_("Je suis le parent ou le responsable légal de cet enfant, et j’accepte"))


class SlipForm(forms.Form):
    answer = forms.ChoiceField(
        label=_("Que dit le coupon signé ?"),
        choices=[("yes", _("Oui, le parent accepte")), ("no", _("Non, il refuse ou retire son accord"))],
        widget=forms.RadioSelect,
    )
    parent = LineField(label=_("Signé par (facultatif)"), max_length=LONGEST_PARENT, required=False)


class AgeForm(EditForm, forms.Form):
    age = forms.ChoiceField(
        label=_("Son âge"),
        help_text=_("Un adulte n’a pas besoin d’accord annuel. La réponse d’un parent vaut toujours pour son année."),
        choices=[("", _("Non précisé")), *Age.choices],
        required=False,
        widget=forms.RadioSelect,
    )


class CorrectionForm(EditForm, forms.Form):
    body = TextField(label=_("Le texte corrigé"), rows=10, max_length=LONGEST_TEXT)
