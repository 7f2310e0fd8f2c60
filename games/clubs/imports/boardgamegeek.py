"""Reads the pages of BoardGameGeek's `plays` XML, from files."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.text import UNSTORABLE, clean_line, is_blank, is_id
from games.clubs.imports.choices import Choices
from games.clubs.imports.digests import digest
from games.clubs.imports.drafts import Draft, Seat, Tier, settle
from games.clubs.imports.history import MOST_PLAYS, History, Skipped, describe, lost_scores_note, too_many_plays
from games.clubs.imports.tables.cells import FORFEIT, read_number, word_of
from games.clubs.models import Source
from games.clubs.rules.dates import read_date
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE, name_key
from games.clubs.rules.results import MOST_PLAYERS

MOST_ELEMENTS = 1_000_000
DECLARATION = re.compile(r"\ufeff|<\?xml[^<>]{0,200}>")
# A browser shows these bare, and so they are copied.
BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,10};)")
ANONYMOUS = {"anonymous player", "anonymous", "joueur anonyme", "anonyme"}


def read_boardgamegeek(texts: list[str], choices: Choices) -> History:
    if sum(text.count("<") - text.count("</") for text in texts) > MOST_ELEMENTS:
        raise Refusal(_("Ce XML dépasse la limite de %(limit)d éléments.") % {"limit": MOST_ELEMENTS}, code="too_big")
    pages = [page for text in texts for page in _pages(text)]
    plays = [play for page in pages for play in page.findall("play")]
    if len(plays) > MOST_PLAYS:
        raise too_many_plays()
    choices.kind = Source.BGG
    reader = _Reader(History(Source.BGG, choices=choices))
    for number, play in enumerate(plays, 1):
        reader.add(number, play)
    history = reader.history
    history.plays = settle(reader.drafts, history, crown_best=False)
    history.notes += reader.remarks(max(_count(page, "total") for page in pages))
    return history


def _pages(text: str) -> list[Element]:
    """Pages may have been pasted one after another. Inside an element, no entity can be declared."""
    text = BARE_AMPERSAND.sub("&amp;", UNSTORABLE.sub("", DECLARATION.sub("", text)))
    try:
        root = ElementTree.fromstring(f"<file>{text}</file>", forbid_dtd=True)
    except (ParseError, DefusedXmlException) as error:
        row = getattr(error, "position", (1,))[0]
        reason = _("Ce XML est abîmé ou incomplet, ligne %(row)d. Enregistrez-le de nouveau.")
        raise Refusal([Fault("unreadable", reason % {"row": row}, row)]) from error
    if not (pages := list(root.iter("plays"))):
        reason = _("Ce XML n’est pas une liste de parties de BoardGameGeek : il lui manque l’élément « plays ».")
        raise Refusal(reason, code="unreadable")
    return pages


class _Reader:
    def __init__(self, history: History) -> None:
        self.history = history
        self.drafts: list[Draft] = []
        self.ids: set[str] = set()
        self.lost_scores: list[str] = []
        self.repeated: list[str] = []

    def add(self, number: int, play: Element) -> None:
        identity, title = _text(play, "id"), _text(play.find("item"), "name")[:LONGEST_TITLE].strip()
        if identity in self.ids:
            return  # Pages overlap when a play is logged between two downloads.
        self.ids |= {identity} - {""}
        moment = read_date(_text(play, "date"))
        day = moment and (moment.day_first or moment.month_first)
        where = describe(day, title) or _("Partie n° %(number)d") % {"number": number}
        players, key = play.findall("players/player"), digest(identity) if identity else ""
        if _flag(play, "incomplete") or not players:
            reason = _("marquée « inachevée » sur BoardGameGeek") if players else _("aucun joueur")
            self.history.skipped.append(Skipped(where, reason, key))
        elif not day:
            reason = _("date illisible : « %(date)s »") % {"date": _text(play, "date")[:40]}
            self.history.skipped.append(Skipped(where, reason))
        elif not key or not title:
            reason = _("son jeu manque dans le fichier") if key else _("pas d’identifiant (id)")
            self.history.skipped.append(Skipped(where, reason))
        elif len(players) > MOST_PLAYERS:
            self.history.skipped.append(Skipped(where, _("plus de %(count)d joueurs") % {"count": MOST_PLAYERS}))
        else:
            # With no opponent and no winner, a play counts as a play only.
            apart = _flag(play, "nowinstats")
            seats = [self._seat(player, where, may_win=not apart) for player in players]
            self.drafts.append(Draft(title, day, seats, key=key, cooperative=apart))
            self.repeated += [where] if _count(play, "quantity") > 1 else []

    def _seat(self, player: Element, where: str, *, may_win: bool) -> Seat:
        name = (_text(player, "name") or _text(player, "username"))[:LONGEST_PLAYER_NAME].strip()
        typed = _text(player, "score")
        seat = Seat(
            "" if name_key(name) in ANONYMOUS else name, read_number(typed), won=may_win and _flag(player, "win")
        )
        if word_of(typed) in FORFEIT:
            seat.tier = Tier.FORFEITED
        elif typed and seat.score is None:
            self.lost_scores.append(f"« {typed[:20]} » ({where})")
        return seat

    def remarks(self, total: int) -> Iterator[str]:
        if self.lost_scores:
            yield lost_scores_note(self.lost_scores)
        if self.repeated:
            note = _("Plusieurs parties notées sous un seul résultat comptent pour une (%(count)d) : %(plays)s.")
            yield note % {"count": len(self.repeated), "plays": " ; ".join(self.repeated[:10])}
        if total > len(self.ids):
            note = _("BoardGameGeek annonce %(total)d parties, et ces pages en ont %(count)d : il en reste à importer.")
            yield note % {"total": total, "count": len(self.ids)}


def _text(element: Element | None, name: str) -> str:
    text = "" if element is None else clean_line(element.get(name, "")[:1000])
    return "" if is_blank(text) else text


def _flag(element: Element, name: str) -> bool:
    return _text(element, name).lower() in {"1", "true"}


def _count(element: Element, name: str) -> int:
    return int(text) if is_id(text := _text(element, name)) else 0
