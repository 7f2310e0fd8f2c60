from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.boards.checking import flaws_of
from cards.boards.drawing import town_svg
from cards.boards.starter_town import STARTER_TOWN as TOWN
from cards.toolkit.refusals import Refusal
from cards.workshop.board_editor import edits
from cards.workshop.board_editor.actions import offered, perform
from cards.workshop.board_editor.draft import Draft, read_town, square_names, worded_flaws, write_town
from cards.workshop.board_editor.merging import Version, join

SQUARES = [square.id for square in TOWN.squares if square.id != TOWN.bar]


def flaws(town):
    return flaws_of(town.as_json())


def test_a_square_can_be_added_after_any_other_without_breaking_a_rule():
    for square in SQUARES:
        town, added = edits.insert_after(TOWN, square)
        assert (town.square[square].next[0], flaws(town)) == (added, []), square
        assert town.square[added].next == TOWN.square[square].next[:1]


def test_an_added_square_is_numbered_in_the_order_of_travel_and_covers_no_other():
    town, added = edits.insert_after(TOWN, "incipit-2")
    assert square_names(town)[added] == "Rue de l’Incipit, case 3"
    across = [square.x for square in town.squares if square.street == "incipit"]
    assert min(right - left for left, right in pairwise(across)) >= 30


def test_a_new_street_is_a_detour_and_removing_it_gives_the_board_back():
    town, added = edits.open_street(TOWN, "incipit-2", "Rue Neuve")
    assert (town.square["incipit-2"].next, town.square[added].next) == (("incipit-3", added), ("incipit-3",))
    assert flaws(town) == []
    assert edits.remove_square(town, added) == TOWN


def test_removing_a_square_mends_the_road():
    assert edits.remove_square(TOWN, "crime-2").square["crime-1"].next == ("crime-3",)


@pytest.mark.parametrize("street", list(TOWN.street))
def test_any_street_can_be_removed_and_leaves_no_shortcut(street):
    town = edits.remove_street(TOWN, street)
    assert street not in town.street
    assert flaws(town) == []
    assert all(len(town.square[name].next) <= len(TOWN.square[name].next) for name in town.square)
    assert edits.remove_street(TOWN, "crime").square["r1"].next == ("paradis-1",)


def test_a_flaw_names_its_square_as_the_editor_does():
    town = edits.rename_streets(edits.change_square(TOWN, "r1", next=("paradis-1",)), {"crime": "Rue Haute"})
    [sentence] = worded_flaws(town, flaws(town))
    assert "«\xa0Rue Haute, case 1\xa0»" in sentence


def test_a_full_crossing_refuses_another_street():
    with pytest.raises(Refusal, match="toutes ses sorties"):
        perform(Draft(TOWN, "square:r3"), "branch")


def test_the_two_ends_cannot_be_removed():
    assert "remove" not in offered(Draft(TOWN, f"square:{TOWN.start}")) | offered(Draft(TOWN, f"square:{TOWN.bar}"))


@settings(max_examples=25)
@given(st.data())
def test_whatever_is_done_the_draft_can_be_drawn_and_read_back(data):
    draft = Draft(TOWN)
    for _ in range(6):
        town = draft.town
        first, second = (data.draw(st.sampled_from(list(town.square))) for _ in range(2))
        if first != second and first != town.bar and data.draw(st.booleans()):
            town = edits.change_square(town, first, next=data.draw(st.sampled_from([(), (second,)])))
        place = data.draw(st.sampled_from([f"square:{first}", *(f"street:{key}" for key in list(town.street)[:1])]))
        action = data.draw(st.sampled_from(["insert", "branch", "remove", "undo", "move:9999,0"]))
        if not (action == "branch" and len(town.square[first].next) == 3):
            draft = perform(Draft(town, place, draft.previous), action)
        assert read_town(write_town(draft.town)) == draft.town
    assert "<svg" in town_svg(draft.town)


@settings(max_examples=25)
@given(st.data())
def test_any_two_edits_join_into_a_board_that_can_be_drawn(data):
    def edited():
        town = TOWN
        for _ in range(2):
            places = [f"square:{s.id}" for s in town.squares if s.street == "crime" or s.id == "r1"] + ["street:crime"]
            action = data.draw(st.sampled_from(["insert", "remove", "move:9,9"]))
            town = perform(Draft(town, data.draw(st.sampled_from(places))), action).town
        return Version("Plumeville", town)

    base, mine, theirs = Version("Plumeville", TOWN), edited(), edited()
    assert join(base, mine, base, {}) == (mine, [])
    choices = {clash.name: data.draw(st.sampled_from(["mine", "theirs"])) for clash in join(base, mine, theirs, {})[1]}
    town = join(base, mine, theirs, choices)[0].town
    assert read_town(write_town(town)) == town
