"""Random histories, written in every layout and saved in every way, give the same standings back."""

import csv
import io
import random
from collections import defaultdict
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.toolkit.refusals import Refusal
from games.clubs.imports.choices import Choices
from games.clubs.imports.files import read_files
from games.clubs.imports.tables.headings import Role
from games.clubs.rules.points import POINT, Scale, points_for
from games.clubs.rules.results import Line, Result
from tests.games.clubs.cast import GAMES, NAMES
from tests.games.clubs.tables import as_ods, as_xlsx


def history(chance):
    """Each play is (day, game, {name: score}), with ties, and often several a day."""
    day, plays = date(2025, 9, 13), []
    for _play in range(chance.randint(1, 8)):
        day += timedelta(chance.choice([0, 0, 7, 30]))
        players = chance.sample(NAMES[:7], chance.randint(2, 6))
        plays.append((day, chance.choice(GAMES[1:3]), {name: chance.randint(-2, 9) * 12.5 for name in players}))
    return plays


def winners(scores):
    return [name for name in scores if scores[name] == max(scores.values())]


def place(scores, name):
    return 1 + sum(other > scores[name] for other in scores.values())


def figure(score):
    return f"{score:g}".replace(".", ",")


def listed(names, chance):
    return chance.choice([", ", "; ", " et ", " & ", ","]).join(names)


def column_per_player(plays, chance):
    names, absent = sorted({name for *_, scores in plays for name in scores}), chance.choice(["", "abs", "-"])
    rows = [
        [[*(figure(s[name]) if name in s else absent for name in names), figure(sum(s.values()))]] for *_, s in plays
    ]
    return [*names, "Total"], rows


def row_per_player(plays, chance):
    rows = [[*([name, figure(score)] for name, score in scores.items()), []] for *_, scores in plays]
    return [chance.choice(["Joueur", "Player", "Prénom"]), chance.choice(["Score", "Points", "Total"])], rows


def ranks(plays, chance):
    return ["Joueur", "Place"], [[*([name, f"{place(s, name)}e"] for name in s), []] for *_, s in plays]


def marks(plays, chance):
    yes, no = chance.choice([("x", ""), ("oui", "non"), ("1", "0"), ("TRUE", "FALSE")])
    return ["Joueur", "Gagné"], [[*([name, yes if name in winners(s) else no] for name in s), []] for *_, s in plays]


def lists(plays, chance):
    return ["Joueurs", "Gagnant"], [[[listed(s, chance), listed(winners(s), chance)]] for *_, s in plays]


def by_place(plays, chance):
    rows = [[[listed([name for name in s if place(s, name) == n], chance) for n in range(1, 7)]] for *_, s in plays]
    return ["1er", "2e", "3e", "4e", "5e", "6e"], rows


def form(plays, chance):
    header = [heading for n in range(1, 7) for heading in (f"Joueur {n} :", f"Score du joueur {n} :")]
    return header, [[[cell for name in s for cell in (name, figure(s[name]))]] for *_, s in plays]


def dressed(plays, layout, chance):
    """With its dates and games, written each time, once, or as « idem »; a title; remarks."""
    header, tables = layout(plays, chance)
    again, spelling = chance.choice([None, "", "idem"]), chance.choice(["%d/%m/%Y", "%Y-%m-%d", "%d.%m.%y"])
    rows, above = [["Nos parties"], []] * chance.randint(0, 1) + [["Date", "Jeu", "Remarques", *header]], None
    for (day, game, _scores), table in zip(plays, tables, strict=True):
        for cells in table:
            same = again is not None and above == (day, game)
            when = [again, again] if same else [day.strftime(spelling), game]
            rows.append([*when, chance.choice(["", "belle partie"]), *cells] if cells else [])
            above = day, game
    return rows


def saved(rows, chance):
    if save := chance.choice([None, None, None, as_ods, as_xlsx]):
        return save({"Feuil1": rows})
    output = io.StringIO()
    csv.writer(output, delimiter=chance.choice(";,\t")).writerows(rows)
    return output.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))


def standings(results):
    found = defaultdict(lambda: [0, 0, 0])
    for seats in results:
        result = Result(0, date.min, 0, tuple(Line(*seat) for seat in seats))
        for line in result.lines:
            gained = (1, line.won, points_for(result, line, Scale()) / POINT)
            found[line.player] = [a + b for a, b in zip(found[line.player], gained, strict=True)]
    return dict(found)


@pytest.mark.parametrize("layout", [column_per_player, row_per_player, ranks, marks, lists, by_place, form])
@settings(max_examples=20)
@given(st.integers(0, 10**9))
def test_a_history_in_any_layout_gives_its_standings(layout, seed):
    plays = history(chance := random.Random(seed))
    read = read_files([("", saved(dressed(plays, layout, chance), chance))], Choices())
    read.require_settled()
    worst = 2 if layout in {marks, lists} else 99
    expected = ([(name, min(worst, place(s, name)), name in winners(s)) for name in s] for *_, s in plays)
    found = ([(name.text, end.place, end.won, end.team) for name, end in play.seats] for play in read.plays)
    assert standings(found) == standings(expected)
    assert sorted((play.day, play.title.text) for play in read.plays) == sorted(play[:2] for play in plays)


HEADINGS = (
    "Date,Jeu,Joueur,Joueurs,Score,Rang,Gagnant,1er,2e,Équipe 1,Équipe,Zoé,Noé,Résultat,Partie 1,04/10/2025,Adversaire,"
)
CELLS = (
    "04/10/2025|7/9|Azul|Zoé|Noé et Zoé|Roy, Zoé|1|2|3-1|12,5|x|non|nul|abs|forfait|idem|-|Total|Zoé 4, Noé 2|1er|||"
)


@settings(max_examples=150)
@given(st.integers(0, 10**9))
def test_any_cells_under_any_roles_are_read_or_refused(seed):
    chance = random.Random(seed)
    header = ["Date", "Jeu"][: chance.randint(0, 2)] + chance.sample(HEADINGS.split(","), chance.randint(1, 4))
    usual = {"Date": "04/10/2025", "Jeu": "Azul"}
    rows = [[usual.get(h) or chance.choice(CELLS.split("|")) for h in header] for _ in range(chance.randint(0, 4))]
    roles = {f"role:{chance.randint(1, 6)}": chance.choice(list(Role)) for _ in range(chance.randint(0, 2))}
    content = "\n".join(map(";".join, [header, *rows])).encode()
    try:
        read = read_files([("", content)], Choices(roles | {"game": "Azul", "date": "04/10/2025"}))
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert len({play.key for play in read.plays}) == len(read.plays)
        assert all(min(end.place for _name, end in play.seats) == 1 for play in read.plays)
