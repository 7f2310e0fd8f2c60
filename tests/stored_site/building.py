"""Fills a site with sample data: games of each kind in every phase, a sheet, entries, a league and the demo."""

import json
import random
from datetime import date
from pathlib import Path

from django.db import transaction

from cards.decks.faces import face_of
from cards.decks.picture_store import picture_path
from cards.models import Card, Picture
from config.backups.writing import write_backup
from config.demo.book import sample_texts
from games.accounts.models import Guest, User
from games.clubs.rules.results import Report
from games.clubs.services import clubs, plays, roster, sheets, titles
from games.demots.models import Text
from games.livre_dor.models import Audience, Hider
from games.livre_dor.services.consenting import Choices
from games.livre_dor.services.moderating import moderate
from games.livre_dor.services.nominating import nominate
from games.livre_dor.services.paper import enter_from_paper
from games.tables import links
from games.tables.api.state import seat_state
from games.tables.kinds import KINDS
from games.tables.services import hosting, seating
from games.tables.services.playing import play_move
from games.tables.table import Table
from games.writing.services import save_draft
from scoring import notation
from scoring.sheets.services import enter_columns
from tests.api_players import NAMES, choose
from tests.scoring.grids import FORTY_ONE
from tests.stored_site.club_life import add_the_demo

PHASES = {
    "demots": ["lobby", "opening", "roll", "route", "write", "read", "vote", "advance", "surprise", "forfeit"],
    "reterra": ["lobby", "tile", "build", "power", "confirm"],
    "veillee": ["lobby", "write", "read", "vote"],
}
PLAYERS = {"demots": 3, "reterra": 2, "veillee": 10}
UNTIMED = {"live_seconds": 0, "live_hourglass": 0}
ORGANISER, PASSWORD = "exemple", "un mot de passe d’exemple"
PLAYED_TEXT, DRAFT = "Un scarabée récitait l’alphabet à l’envers. 🪲", "Un brouillon de libellule"
PUBLIC_TEXT, CLUB_TEXT = "Un okapi comptait les nuages.", "Un tapir repassait ses lunettes."
CLUB, CLUB_PLAYERS = "Les Plumes d’exemple", ["Apolline", "Barnabé"]


def open_table(kind, pace="live", **options):
    chosen = KINDS[kind].options_form.default_options(pace, **(UNTIMED | options))
    host = seating.create_table(kind=kind, pace=pace, options=chosen, name=NAMES[0])
    for name in [*NAMES, "Gaspard", "Hélène"][1 : PLAYERS[kind]]:
        seating.join(code=host.game.code, name=name)
    return host.game.code


def use_power(code, act):
    hosting.use_power(code=code, seat_id=Table.read(code).host.pk, act=act)


def play_to(code, phase, *, after_moves=0):
    """False if the game ends first."""
    use_power(code, "start")
    for moves in range(10_000):
        table = Table.read(code)
        if not table.is_playing:
            return phase == "finished"
        seat = table.numbered[next(iter(table.waiting))]
        state = seat_state(table, seat)
        if state["phase"] == phase and moves >= after_moves:
            return True
        play_move(code=code, seat_id=seat.pk, decision=state["decision"], move=choose(state, random, PLAYED_TEXT))
    raise AssertionError(f"{code} does not end")


def table_in(kind, phase, pace="live", **options):
    for _try in range(200):
        with transaction.atomic():
            code = open_table(kind, pace, **options)
            if phase == "lobby" or play_to(
                code, phase, after_moves=1 if phase == "opening" or kind == "veillee" else 12
            ):
                return code
            transaction.set_rollback(True)
    raise AssertionError(f"No game of {kind} reached {phase}")


def save_a_draft(code):
    table = Table.read(code)
    number, decision = next(iter(table.waiting.items()))
    save_draft(code=code, seat_id=table.numbered[number].pk, decision=decision.id, typed=DRAFT, version=1)


def found_club():
    """With a league that holds one play and a sheet, whose second column is still empty."""
    organiser = User.objects.create_user(ORGANISER, "exemple@example.org", PASSWORD)
    club = clubs.found_club(name=CLUB, founder=organiser, slug="plumes")
    players = roster.players_named(club=club, names=CLUB_PLAYERS)
    reports = {player: Report(rank=rank) for rank, player in enumerate(players, 1)}
    title = titles.title_named(club=club, name="Dé-mots")
    plays.record_play(club=club, outcome=plays.outcome_of(title=title, day=date.today(), reports=reports))
    sheet = sheets.start_club_sheet(club=club, players=players)
    enter_columns(sheet=sheet, columns={sheet.entries.first().pk: notation.parse(FORTY_ONE)})
    return club, sheet


def write_entries(club, finished_game):
    """A public one, one for the club, and one whose author has yet to answer."""
    common = {
        "typist": Guest.objects.create(token_hash="sample", user=User.objects.get(username=ORGANISER)),
        "prompt": face_of(Card.objects.filter(deck__kind="image").first()),
        "written_on": date.today(),
        "shelf": club.shelf,
    }
    public, for_club = (
        enter_from_paper(choices=Choices(body=body, signature="Exemple", audience=audience, by_child=False), **common)
        for body, audience in ((PUBLIC_TEXT, Audience.EVERYONE), (CLUB_TEXT, Audience.CLUB))
    )
    public.refresh_from_db()
    moderate(entry=public, act="approve", by=Hider.SITE, seen=public.fingerprint)
    return public, for_club, nominate(text=Text.objects.filter(seat__game__code=finished_game, won=True).first())


def thin_out_decks():
    in_the_book = {text["card"] for text in sample_texts()}
    for kind in ("image", "defi"):
        for card in Card.objects.filter(deck__kind=kind).exclude(uid__in=in_the_book).order_by("pk")[5:]:
            card.delete()
    for picture in Picture.objects.filter(cards=None):
        picture_path(picture.name).unlink()
        picture.delete()


def describe(code):
    table = Table.read(code)
    return {
        "code": code,
        "phase": None if table.game.due_at else seat_state(table, table.host)["phase"],
        "tokens": [seating.issue_token(seat) for seat in table.seats],
        "links": [links.seat_path(seat) for seat in table.seats],
    }


def build(backup):
    """Beside the backup goes what a later version must find in it. A game on a clock has no fixed phase."""
    demo = add_the_demo()
    thin_out_decks()
    codes = {(kind, phase): table_in(kind, phase) for kind in PHASES for phase in [*PHASES[kind], "finished"]}
    save_a_draft(codes["demots", "write"])
    use_power(paused := table_in("demots", "vote", anonymous=True), "pause")
    over_days = [table_in("demots", "write", "async", async_hourglass=180), table_in("reterra", "tile", "async")]
    club, sheet = found_club()
    write_entries(club, codes["demots", "finished"])
    expected = {
        **demo,
        "games": [describe(code) for code in (*codes.values(), paused, *over_days)],
        "draft": {"code": codes["demots", "write"], "text": DRAFT},
        "sheet": {"path": sheet.get_absolute_url(), "total": 41},
        "entries": {"search": "OKAPI", "public": PUBLIC_TEXT, "for_club": CLUB_TEXT},
        "club": {"slug": club.slug, "points": dict(zip(CLUB_PLAYERS, (2, 1), strict=True))},
        "organiser": {"username": ORGANISER, "password": PASSWORD},
    }
    write_backup(Path(backup))
    Path(backup).with_suffix(".json").write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", "utf-8")
