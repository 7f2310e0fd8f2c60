from importlib.resources import files
from itertools import combinations
from math import hypot

import pytest
from PIL import ImageFont

from cards.boards.signs import street_signs
from cards.boards.starter_town import STARTER_TOWN
from cards.workshop.board_editor.edits import rename_streets

FONT = ImageFont.truetype(str(files("fontpkg_alegreya_sans") / "files" / "AlegreyaSans-Bold.ttf"), 1000)


def test_the_starter_signs_stand_where_they_were_put_at_full_size():
    for key, sign in street_signs(STARTER_TOWN).items():
        street = STARTER_TOWN.street[key]
        assert (sign.lines, sign.size, sign.x, sign.y) == ((street.name,), 13.5, street.x, street.y)


@pytest.mark.parametrize(
    "name",
    ["AVENUE DU MARÉCHAL DE LATTRE DE TASSIGNY", "Chemin des Anciens Combattants d’Afrique", "RUE MOLIÈRE", "W" * 40],
)
def test_any_name_stays_in_its_sign_and_covers_no_square_or_sign(name):
    town = rename_streets(STARTER_TOWN, dict.fromkeys(STARTER_TOWN.street if " " in name else ["crime"], name))
    signs = street_signs(town)
    for key, sign in signs.items():
        left, top, right, bottom = sign.box
        assert "".join(sign.lines).replace(" ", "") == town.street[key].name.replace(" ", "")
        assert max(FONT.getlength(line) for line in sign.lines) * sign.size / 1000 <= sign.width - 4
        assert 0 <= left < right <= town.width
        assert min(hypot(max(left - s.x, 0, s.x - right), max(top - s.y, 0, s.y - bottom)) for s in town.squares) >= 15
    for a, b in combinations((sign.box for sign in signs.values()), 2):
        assert a[0] >= b[2] or b[0] >= a[2] or a[1] >= b[3] or b[1] >= a[3]
