"""A club's own Reterra cards, on its score sheets."""

from cards.buildings import codec, rules
from cards.buildings.card import Side
from cards.buildings.models import Building
from games.clubs.services import sheets
from scoring.models import Box, Sheet
from scoring.rules.pad import Pad
from scoring.sheets import services as scoring
from tests.cast import account, signed_in
from tests.games.clubs.cast import player
from tests.scoring.boxes import FIVE, typed
from tests.scoring.grids import text_of
from tests.scoring.test_sheets import enter, holder, totals, url


def club_sheet(club):
    return sheets.start_club_sheet(club=club, players=[player(club, "Zoé"), player(club, "Noé")])


def test_a_club_s_building_is_offered_on_its_sheets_and_on_no_other(club, organiser):
    sheet, elsewhere = club_sheet(club), scoring.start_sheet(names=["", ""])
    side = codec.side_to_json(Side(rules.Fixed(points=7)))
    club.buildings.create(
        building=Building.objects.create(name="Beffroi", shape="##", violet=side, orange=side, listed=False)
    )
    for page in (url("in_play", sheet), url("entry", sheet, 0)):
        assert "Beffroi (face orange)" in organiser.get(page).text
    organiser.post(url("entry", sheet, 0), {"grid": text_of("H1 H1", "1 = Beffroi orange")})
    assert totals(sheet) == [7, None]
    assert "Beffroi" not in holder(elsewhere.edit_url()).get(url("in_play", elsewhere)).text


def test_cards_entered_on_a_club_s_sheet_stay_with_the_club(club, organiser):
    organiser.post(url("in_play", club_sheet(club)), typed(*FIVE))
    assert club_sheet(club).in_play == FIVE
    assert f"/score/boite/{Box.objects.get().code}/" in organiser.get(club.url("content")).text
    club.delete()
    assert not Box.objects.exists()


def test_a_link_s_holder_does_not_write_in_the_club_s_box(club):
    sheet = club_sheet(club)
    holder(sheet.edit_url()).post(url("in_play", sheet), typed(*FIVE))
    assert (Sheet.objects.get().in_play, club_sheet(club).in_play) == (FIVE, ())


def test_a_sheet_that_joins_a_club_brings_its_cards(club):
    sheet = scoring.start_sheet(names=["", ""], in_play=FIVE)
    sheets.attach_sheet(club=club, sheet=sheet, players=[None, None])
    assert club_sheet(club).in_play == FIVE


def test_playing_again_counts_for_the_club_only_when_a_member_asks(club, organiser):
    sheet = club_sheet(club)
    for client in (signed_in(account("passant")), organiser):
        client.post("/score/", {"again": sheet.code})
        enter(Sheet.objects.latest("pk"), Pad(relics=2), Pad(relics=1))
    play = club.plays.get()
    assert play.sheet == Sheet.objects.latest("pk")
    assert sorted(each.player.name for each in play.participations.all()) == ["Noé", "Zoé"]
