"""The sample livre d'or, and a recueil of it."""

import tomllib
from importlib.resources import files
from typing import Any

from django.utils.translation import gettext as _

from cards.boards.starter_town import STARTER_TOWN
from cards.models import Card
from cards.toolkit.refusals import Conflict
from config.demo.people import SKILLS, evenings, labelled
from games.accounts.models import Guest
from games.accounts.tokens import hash_token, new_token
from games.clubs.models import Club
from games.clubs.services import authorship, roster
from games.livre_dor.models import Audience, Entry, Hider, Recueil
from games.livre_dor.services.compiling import add_entries
from games.livre_dor.services.consenting import Choices
from games.livre_dor.services.moderating import moderate
from games.livre_dor.services.paper import enter_from_paper

FOREWORD = (
    "Ce recueil est un exemple. Son club n’existe pas, ses auteurs non plus : "
    "ces textes ont été inventés pour montrer à quoi ressemblera le vôtre.\n"
    "Il ne manque plus qu’une table, un dé et trois minutes."
)


def sample_texts() -> list[dict[str, Any]]:
    texts: list[dict[str, Any]] = tomllib.loads(files("config.demo").joinpath("texts.toml").read_text("utf-8"))["texts"]
    return texts


def write_the_book(club: Club) -> Recueil:
    shelf, authors = club.shelf, dict(zip(SKILLS, roster.players_named(club=club, names=list(SKILLS)), strict=True))
    # Its token is thrown away: no browser is this guest.
    typist = Guest.objects.create(token_hash=hash_token(new_token()))
    texts, streets = sample_texts(), {street.key: street.name for street in STARTER_TOWN.streets}
    # One evening for each card, in an order that mixes pictures and words.
    days = dict(zip(sorted({text["card"] for text in texts}, key=hash_token), reversed(evenings()), strict=False))
    for text in texts:
        signature, title = labelled(text["author"]), text.get("title", "")
        entry = enter_from_paper(
            typist=typist,
            choices=Choices(text["body"], signature, title=title, audience=Audience.EVERYONE, by_child=False),
            prompt=_starter_card(text["card"]),
            written_on=days[text["card"]],
            street=streets[text["street"]],
            votes=text["votes"],
            shelf=shelf,
        )
        authorship.attribute(entry=entry, player=authors[text["author"]])
        moderate(entry=entry, act="approve", by=Hider.SITE, seen=entry.fingerprint)
        if text.get("featured"):
            moderate(entry=entry, act="feature", by=Hider.SITE)
    recueil = Recueil.objects.create(
        shelf=shelf,
        audience=Audience.EVERYONE,
        title="Une année de jeudis",
        subtitle="Recueil d’exemple",
        foreword=FOREWORD,
        cover=Entry.objects.filter(featured_at__isnull=False).first(),
    )
    add_entries(recueil=recueil, chosen=Entry.objects.filter(shelf=shelf))
    return recueil


def _starter_card(uid: str) -> Card:
    if card := Card.objects.filter(deck__is_starter=True, uid=uid).first():
        return card
    raise Conflict(_("Les exemples ont besoin de la carte « %(card)s », qui a été supprimée.") % {"card": uid})
