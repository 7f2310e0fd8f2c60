from collections import Counter
from collections.abc import Collection
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from cards.boards.town import Town
from cards.decks import ports
from cards.decks.languages import IN_ENGLISH
from cards.decks.typed_cards import likeness
from cards.models import Board, Card, CardContent, Deck, Kind
from cards.toolkit.fonts import missing_characters
from cards.toolkit.refusals import Refusal, Unknown
from cards.toolkit.spreadsheets.reading import heading_key
from cards.toolkit.text import clean_line, fold

UNDESCRIBED = Q(description="") | Q(credit="")
STATES = {"en-jeu": Q(is_active=True), "de-cote": Q(is_active=False), "inedite": Q(times_drawn=0)}
STATES |= {"a-decrire": UNDESCRIBED, "sans-anglais": ~IN_ENGLISH}


def state_labels(kind: str) -> list[tuple[str, str]]:
    states = [("en-jeu", _("En jeu")), ("de-cote", _("Mise de côté")), ("inedite", _("Jamais tirée"))]
    states.append(("sans-anglais", _("Sans version anglaise")))
    return states + ([("a-decrire", _("À décrire"))] if kind == Kind.IMAGE else [])


def default_deck(kind: str) -> Deck:
    deck = Deck.objects.filter(kind=kind, listed=True).first()
    if deck is None:
        raise Unknown(_("Le site n’a aucun paquet %(kind)s.") % {"kind": Kind(kind).label})
    return deck


def decks_with_undescribed() -> QuerySet[Any]:
    """The site's decks, each with how many of its pictures lack a description or a credit."""
    lacking = Q(cards__in=Card.objects.filter(UNDESCRIBED, picture__isnull=False))
    decks = Deck.objects.filter(listed=True)
    return decks.annotate(undescribed=Count("cards", filter=lacking)).order_by("kind", "name")


def deck_named(kind: str, name: str) -> Deck | None:
    """In any case, with or without accents. One of the site's decks wins over a private one."""
    alike = [deck for deck in Deck.objects.filter(kind=kind) if fold(deck.name) == fold(clean_line(name))]
    found = [deck for deck in alike if deck.listed] or alike
    if len(found) > 1:
        raise Refusal(_("Plusieurs paquets s’appellent « %(name)s ». Renommez-en un.") % {"name": found[0].name})
    return found[0] if found else None


def default_town() -> Town | None:
    board = Board.objects.first()
    return Town.from_json(board.layout) if board else None


def towns() -> list[Town]:
    """Every board, the default one first."""
    return [Town.from_json(layout) for layout in Board.objects.values_list("layout", flat=True)]


def street_labels() -> dict[str, str]:
    """As `street_names`, with the board of each street that the default one lacks."""
    labels: dict[str, str] = {}
    for rank, (board, layout) in enumerate(Board.objects.values_list("name", "layout")):
        for street in layout["streets"]:
            labels.setdefault(street["key"], f"{street['name']} ({board})" if rank else street["name"])
    return labels


def street_names() -> dict[str, str]:
    """The streets of every board by key, under the names that the default board gives them."""
    names: dict[str, str] = {}
    for layout in Board.objects.values_list("layout", flat=True):
        for street in layout["streets"]:
            names.setdefault(street["key"], street["name"])
    return names


def street_keys() -> dict[str, str]:
    """A street's key under each name that some board gives it, as `heading_key` folds it. The default board wins."""
    layouts = reversed(Board.objects.values_list("layout", flat=True))
    return {heading_key(street["name"]): street["key"] for layout in layouts for street in layout["streets"]}


def unprintable(deck: Deck) -> list[str]:
    """The characters of a deck that its PDF would show as boxes."""
    rows = deck.cards.filter(is_active=True).values_list("text", "family", "credit", "constraints", "effect")
    return missing_characters(deck.name, *(words for row in rows for words in row))


def families(deck: Deck | None = None) -> list[str]:
    cards = deck.cards.all() if deck else Card.objects.filter(deck__listed=True)
    return sorted(cards.exclude(family="").values_list("family", flat=True).distinct(), key=fold)


def matching(cards: QuerySet[Card], search: str) -> QuerySet[Card]:
    for word in fold(clean_line(search)).split()[:10]:
        cards = cards.filter(search_text__contains=word)
    return cards


def livre_dor_counts(card_ids: Collection[int]) -> Counter[int]:
    return Counter(ports.livre_dor().count_by_card(card_ids))


def identity(card: CardContent) -> str:
    """What makes two cards the same card, when no id says so."""
    return card.picture_id or likeness(card.text)


def identities(cards: QuerySet[Card]) -> set[str]:
    return {picture or likeness(text) for picture, text in cards.values_list("picture", "text")}
