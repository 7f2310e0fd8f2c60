import pytest

from games.accounts.models import Guest
from games.clubs.models import Club
from games.clubs.services import clubs, sheets
from games.tables.services import seating
from scoring.models import Sheet
from tests.games.clubs.cast import member_of, player
from tests.games.clubs.online import finish, open_table, use

pytestmark = pytest.mark.django_db


def test_a_table_hosted_by_a_removed_member_does_not_count(club, organiser):
    member = member_of(club, "tom", playing_as="Tom")
    own, other = open_table(club, "reterra", "Tom", "Zoé"), open_table(club, "reterra", "Zoé", "Tom")
    address = club.url("member", member.pk)
    assert "l’hôte de 1 table en cours" in organiser.post(address, {"act": "remove", "ask": ""}).text
    organiser.post(address, {"act": "remove"})
    for host in (own, other):
        use(host, "start")
        finish(host.game.code)
    assert [play.game for play in club.plays.all()] == [other.game]


@pytest.mark.parametrize("known_by", ["name", "account"])
@pytest.mark.parametrize(
    ("asker", "rejoins", "counts"), [("Tom", False, False), ("Zoé", False, True), ("Tom", True, True)]
)
def test_a_rematch_counts_unless_a_former_member_asks_for_it(club, known_by, asker, rejoins, counts):
    member = member_of(club, "tom", playing_as="Tom" if known_by == "name" else None)
    host = open_table(club, "reterra", "Zoé", "Tom")
    if known_by == "account":
        Guest.objects.filter(seats__name="Tom").update(user=member.user)
    use(host, "start")
    use(host, "end")
    clubs.remove_member(member=member)
    if rejoins:
        clubs.join_club(club=club, user=member.user)
    rematch = seating.open_rematch(code=host.game.code, seat_id=host.game.seats.get(name=asker).pk)
    assert club.tables.filter(game=rematch).exists() == counts
    if asker == "Zoé":
        for act in ("start", "end"):
            use(rematch.seats.get(is_host=True), act)
        third = seating.open_rematch(code=rematch.code, seat_id=rematch.seats.get(name="Tom").pk)
        assert not club.tables.filter(game=third).exists()


@pytest.mark.parametrize("ticked", [{}, {"revoke_sheets": "on", "renew_invitation": "on"}])
def test_removing_a_member_offers_to_end_the_links_that_they_kept(club, organiser, ticked):
    sheet = sheets.start_club_sheet(club=club, players=[player(club, "Zoé"), player(club, "Tom")])
    address, link = club.url("member", member_of(club, "tom").pk), Sheet.objects.get(pk=sheet.pk).edit_url()
    assert 'name="revoke_sheets"' in organiser.post(address, {"act": "remove", "ask": ""}).text
    organiser.post(address, {"act": "remove", **ticked})
    still = Sheet.objects.get(pk=sheet.pk).edit_url() == link, Club.objects.get().invitation_key == club.invitation_key
    assert still == (not ticked, not ticked)
