import pytest

from cards.tiles.tile import SOURCE_TEXT
from games.reterra.pages.outlook import outlooks
from games.reterra.rules.state import view
from tests.games.reterra.diagrams import BARE, after, lay, position


@pytest.mark.parametrize(
    ("line", "tile", "place", "expected"),
    [
        ("F F H H", SOURCE_TEXT, (1, 0), ["Source\xa0: +8 une fois entourée"]),
        ("F F H H F F", SOURCE_TEXT, (0, 3), ["Source\xa0: pas de points en plus ici"]),
        ("S S H H F F", BARE, (0, 3), ["Une source restera au bord"]),
        ("S S H H F F", BARE, (0, -1), []),
        ("F D", BARE, (0, 1), ["Désert 6/7"]),
        ("D D", BARE, (0, 1), []),
    ],
)
def test_a_drafted_tile_says_what_it_promises_or_spoils(line, tile, place, expected):
    state = position(f"{line}\n{line}", row=[tile])
    drafted = view(after(state, lay(place)), 0).mine
    assert [outlook.text for outlook in outlooks(state.communities[0], drafted)] == expected
