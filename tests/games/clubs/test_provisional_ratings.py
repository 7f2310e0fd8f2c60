import re
from datetime import timedelta

from games.clubs.selectors.standings import View, standings
from games.clubs.services.clubs import found_club
from tests.cast import account, signed_in
from tests.games.clubs.cast import DAY, player, record

FIGURE = re.compile(r"[>\s]−?\d+,\d[<.,]")


def test_pages_give_a_beginner_no_figure_and_programs_keep_it(db):
    club = found_club(name="La Ludo", founder=(founder := account("odile")))
    client, last = signed_in(founder), player(club, "Tom")
    for game in ("Azul", "Go"):
        record(club, "Zoé > Noé > Léa > Tom", game=game)
    for page in (club.url("standings"), club.url("player", last.pk), f"{club.url('plays')}?joueur={last.pk}&cote"):
        text = client.get(page).text
        assert "Cote provisoire" in text
        assert not FIGURE.search(text)
    assert standings(View(club))[-1].summary()["rating"] < 0


def test_a_rating_shows_once_it_is_sure_enough_and_above_zero(db):
    club = found_club(name="La Ludo", founder=(founder := account("odile")))
    for days in range(6):
        record(club, "Zoé > Noé > Léa > Tom", day=DAY + timedelta(days))
    rows = {row.name: row for row in standings(View(club))}
    assert (rows["Zoé"].is_provisional, rows["Tom"].is_provisional) == (False, True)
    assert f">{rows['Zoé'].rating:.1f}".replace(".", ",") in signed_in(founder).get(club.url("standings")).text
