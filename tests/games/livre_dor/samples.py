"""Sample texts, and the quickest ways to put them in the book."""

import datetime
from itertools import count

from cards.models import Card
from games.accounts.models import Guest
from games.livre_dor.models import Audience, Hider
from games.livre_dor.services.consenting import Choices
from games.livre_dor.services.moderating import moderate
from games.livre_dor.services.paper import enter_from_paper

DAY = datetime.date(2024, 3, 12)
PROSE = (
    "L'Écrivain habitait au troisième, juste au-dessus de la boulangerie. Chaque matin, il descendait chercher "
    'une idée, et chaque matin la boulangère lui répondait: "Il n\'y en a plus, revenez demain!" Il remontait donc '
    "avec un croissant, qu'il mangeait devant sa page blanche en faisant le plus de miettes possible.\n"
    "Un jour, il relut les miettes. C'était, de loin, ce qu'il avait écrit de mieux; son éditeur, un pigeon, "
    "n'en laissa rien..."
)
POEM = (
    "La lune a perdu sa clé\nau fond de la rivière.\nDepuis, elle dort dehors\net se lave à l'eau claire.\n\n"
    "Si tu la vois passer\n    en chemise de nuit,\nne lui demande rien:\n    elle cherche sans bruit."
)
MAXIM = "Qui vole un œuf ferait mieux de voler la poule: elle connaît le chemin."
DIALOGUE = "— Vous avez vu passer un éléphant?\n— De quelle couleur?\n— Gris.\n— Alors non. Le mien était pressé. 🐘"
AWKWARD = {
    "emoji": "Toute la famille 👨‍👩‍👧‍👦 applaudit 👏🏽 sous le drapeau 🇫🇷 ❤️",
    "long word": "a" * 4000,
    "markup": '#panic("x") *gras* _italique_ $x^2$ <b>&amp;</b> ]]> `code` \\ @ref // {{ 7 }} =1+1',
    "many lines": "\n".join(["oui"] * 300),
    "indented": " " * 500 + "loin\n\tà droite\n\n\n\n\nfin",
}
_guests = count()


def cards(kind="image"):
    return Card.objects.filter(deck__kind=kind, deck__is_default=True).select_related("deck", "picture").order_by("pk")


def write_entry(body=PROSE, *, audience=Audience.EVERYONE, signature="Zoé", title="", approved=True, **fields):
    choices = Choices(body=body, signature=signature, title=title, audience=audience, by_child=False)
    fields = {"written_on": DAY} | fields
    fields["prompt"] = fields.get("prompt") or cards().first()
    fields["typist"] = fields.get("typist") or Guest.objects.create(token_hash=f"sample-{next(_guests)}")
    entry = enter_from_paper(choices=choices, **fields)
    if audience == Audience.EVERYONE and approved:
        approve(entry)
    return entry


def approve(entry):
    entry.refresh_from_db()
    moderate(entry=entry, act="approve", by=Hider.SITE, seen=entry.fingerprint)
    entry.refresh_from_db()
