"""The context of a finished game's page: who walks into the Bar, everyone's award, and the best texts."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.demots.rules.awards import Award, Written, awards
from games.models import Seat
from games.tables import store
from games.tables.table import Table
from games.writing import selectors
from games.writing.models import Text

BEST_ON_SCREEN = 2
MOST_IN_THE_WINDOW, MOST_IN_THE_STREET = 3, 7
TITLES = {
    "wins": _("La plume d’or"),
    "ovation": _("L’ovation"),
    "votes": _("La coqueluche du public"),
    "long": _("Le roman-fleuve"),
    "brief": _("L’art du bref"),
    "duel": _("Le sang-froid"),
    "sixes": _("La main heureuse"),
    "surprises": _("Le goût de l’aventure"),
    "questions": _("La curiosité"),
    "exclamations": _("L’enthousiasme"),
    "texts": _("L’encrier fidèle"),
    "steps": _("Les bottes de sept lieues"),
    "opener": _("Le lever de rideau"),
    "company": _("La bonne compagnie"),
}
REASONS = {
    "wins": ngettext_lazy("%(count)d manche remportée", "%(count)d manches remportées", "count"),
    "ovation": _("%(count)d voix pour un seul texte"),
    "votes": _("%(count)d voix au fil de la partie"),
    "long": _("Un texte de %(count)d mots"),
    "brief": ngettext_lazy("%(count)d mot a suffi pour plaire", "%(count)d mots ont suffi pour plaire", "count"),
    "duel": ngettext_lazy("%(count)d duel gagné au dé", "%(count)d duels gagnés au dé", "count"),
    "sixes": ngettext_lazy("%(count)d six au dé", "%(count)d six au dé", "count"),
    "surprises": ngettext_lazy("%(count)d carte SURPRISE tirée", "%(count)d cartes SURPRISE tirées", "count"),
    "questions": _("%(count)d points d’interrogation"),
    "exclamations": _("%(count)d points d’exclamation"),
    "texts": ngettext_lazy("%(count)d texte offert à la table", "%(count)d textes offerts à la table", "count"),
    "steps": ngettext_lazy("%(count)d case parcourue au dé", "%(count)d cases parcourues au dé", "count"),
    "opener": _("A gagné le lancer d’ouverture"),
    "company": _("A pris place à cette table"),
}


def context(table: Table) -> dict[str, Any]:
    results = selectors.results(table)
    written = [text for result in results for text in result.texts]
    ranked = sorted(table.numbered.values(), key=lambda seat: seat.rank or 0)
    winners = [seat for seat in ranked if seat.rank == 1]
    return {
        "results": results,
        "winners": winners,
        "at_bar": any(pawn.square == table.state.content.town.bar for pawn in table.state.pawns),
        "in_the_window": winners[:MOST_IN_THE_WINDOW],
        "in_the_street": [seat for seat in ranked if seat not in winners and not seat.is_gone][:MOST_IN_THE_STREET],
        # Worked out only when the part that shows it is not kept: it reads the whole log.
        "standings": cache(lambda: _standings(table, ranked, written)),
        "best_texts": _best(written),
    }


def _standings(table: Table, ranked: Sequence[Seat], written: Sequence[Text]) -> list[dict[str, Any]]:
    """Whoever was removed keeps a rank and gets no award. The words of a hidden text earn none."""
    numbers = {seat.pk: number for number, seat in table.numbered.items()}
    heard = [Written(numbers[t.seat_id], "" if t.hidden else t.body, t.votes, t.won) for t in written]
    events = [event for *_step, told in store.read_events(table.game, table.game.revision) for event in told]
    given = awards([numbers[seat.pk] for seat in ranked if not seat.is_removed], heard, events)
    return [
        {
            "seat": seat,
            "votes": sum(text.votes for text in written if text.seat_id == seat.pk),
            "wins": sum(text.won for text in written if text.seat_id == seat.pk),
            "award": (award := given.get(numbers[seat.pk])) and in_words(award),
        }
        for seat in ranked
    ]


def in_words(award: Award) -> tuple[str, str]:
    return str(TITLES[award.kind]), REASONS[award.kind] % {"count": award.figure}


def _best(written: Sequence[Text]) -> list[Text]:
    liked = [text for text in written if text.votes and text.body and not text.hidden and not text.seat.is_removed]
    return sorted(liked, key=lambda text: (-text.votes, not text.won))[:BEST_ON_SCREEN]
