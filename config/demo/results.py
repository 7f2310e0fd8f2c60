"""A year of results, after an imported term. The latest Reterra games have real grids, played by the automata."""

from datetime import date, timedelta
from random import Random

from django.utils import timezone

from cards.buildings.card import Card
from cards.buildings.models import Category
from cards.buildings.selectors import categories
from cards.tiles.selectors import tiles_in_play
from config.demo.people import SKILLS, evenings, labelled
from games.clubs.models import Age, Club, Player, Season
from games.clubs.rules.results import Report
from games.clubs.services import boxes, importing, leagues, parents, plays, roster, sheets, titles
from games.reterra.automata.choosing import Level
from games.reterra.automata.matches import last_state
from games.reterra.rules.box import Box
from scoring.boxes.services import remember
from scoring.models import Sheet
from scoring.rules.grid import Grid
from scoring.rules.pad import Pad
from scoring.sheets.services import enter_columns, rearrange, set_cards

SHEETS, IMPORTED_WEEKS = 4, 10


def play_a_year(club: Club) -> list[Sheet]:
    players = roster.players_named(club=club, names=list(SKILLS))
    for player in players:
        parents.set_age(player=player, age=Age.ADULT)
    skills, random, days = dict(zip(players, SKILLS.values(), strict=True)), Random("demo"), evenings()
    _import_a_spreadsheet(club, days[0], random)
    kept = []
    for number, day in enumerate(days):
        present = random.sample(players, random.randint(6, len(players)))
        form = {player: skills[player] + random.gauss(0, 3) for player in present}
        builders, others = present[: (size := random.randint(3, 4))], present[size:]
        writers = present[-random.randint(4, 6) :]
        best = max(writers, key=form.__getitem__)
        _record(club, "Dé-mots", day, {player: Report(won=player == best) for player in writers})
        if number % 3 == 0:
            _record(club, "Dominos", day, {player: Report(score=round(60 + 5 * form[player])) for player in others})
        if number < len(days) - SHEETS:
            _record(club, "Reterra", day, {player: Report(score=round(45 + 3 * form[player])) for player in builders})
        else:
            kept.append(_fill_sheet(club, day, builders, number))
    _count_from_the_box(club, kept[-1], len(days) - 1)
    for season in Season.objects.filter(league__club=club, last_day__lt=timezone.localdate()):
        leagues.close_season(season=season)
    return kept


def _import_a_spreadsheet(club: Club, before: date, random: Random) -> None:
    """As volunteers keep one: a column for each player."""
    rows = [["Date", "Jeu", *SKILLS]]
    for weeks in range(IMPORTED_WEEKS, 0, -1):
        present = random.sample(list(SKILLS), 4)
        scores = [str(round(60 + 5 * random.gauss(SKILLS[name], 3))) if name in present else "abs" for name in SKILLS]
        rows.append([f"{before - timedelta(weeks=weeks):%d/%m/%Y}", "Dominos", *scores])
    history = importing.read_history("\n".join(map(";".join, rows)).encode(), club=club)
    importing.import_history(club=club, history=history, name="cahier-du-club (exemple).csv")


def _record(club: Club, game: str, day: date, reports: dict[Player, Report]) -> None:
    title = titles.title_named(club=club, name=game)
    plays.record_play(club=club, outcome=plays.outcome_of(title=title, day=day, reports=reports))


def _fill_sheet(club: Club, day: date, players: list[Player], number: int) -> Sheet:
    category = _category(number)
    box = Box.of(tiles_in_play(), category.cards())
    communities = last_state(box, [Level.SEASONED] * len(players), seed=f"demo-{number}").communities
    sheet = sheets.start_club_sheet(club=club, players=players, played_on=day)
    rearrange(sheet=sheet, title=labelled(category.name), played_on=day, players=None)
    enter_columns(sheet=sheet, columns={entry.pk: communities[entry.seat].grid for entry in sheet.entries.all()})
    return sheet


def _count_from_the_box(club: Club, sheet: Sheet, number: int) -> None:
    """The five cards as someone would type them in « Ma boîte », and a column counted with them on the pad."""
    cards, entry = _category(number).cards(), sheet.entries.get(seat=0)
    if isinstance(entry.community, Grid):
        enter_columns(sheet=sheet, columns={entry.pk: Pad.counted_on(entry.community, cards)})
    typed = [Card.typed_in(card.name, card.colour, card.rule) for card in cards]
    set_cards(sheet=sheet, cards=typed)
    remember(box=boxes.open_box(club), in_play=typed)


def _category(number: int) -> Category:
    offered = categories()
    return offered[number % len(offered)]
