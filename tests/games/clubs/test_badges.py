import pytest
from django.test import Client
from django.urls import reverse

from config.guards.limits import Rate
from games.accounts.models import Guest
from games.clubs.models import Badge
from games.clubs.services import badges, merging, roster
from games.clubs.services.badges import badge_of
from games.clubs.services.clubs import found_club
from games.models import Seat
from tests.games.clubs import online
from tests.games.clubs.cast import player

HOME, CODE = reverse("badges:home"), reverse("badges:code")


def wearing(who, device="own"):
    client = Client()
    client.get(badge_of(who).path)
    client.post(reverse("badges:device"), {"device": device})
    return client


def greeted(client):
    response = client.get(HOME)
    return response.context["player"].name if response.status_code == 200 else None


def seats_at(client, game):
    return [seat.name for seat in client.get(game.get_absolute_url()).context["viewer"].seats]


@pytest.fixture
def game(club):
    return online.open_table(club, "demots", "Odile", "Léa", "Tom", absent=["Léa", "Tom"]).game


def test_a_badge_opens_the_seat_that_awaits_its_player(club, game):
    phone = wearing(player(club, "Léa"))
    assert game.get_absolute_url() in phone.get(HOME).text
    assert seats_at(phone, game) == ["Léa"]
    assert not game.seats.get(name="Léa").reserved
    assert not Guest.objects.filter(seats__name="Léa", badge=None).exists()


def test_a_badge_gives_no_other_right(club, game):
    phone = wearing(player(club, "Odile"))
    assert seats_at(phone, game) == []  # she hosts that table
    for page in ("club", "players", "badges", "record"):
        assert phone.get(club.url(page)).url.startswith(reverse("accounts:sign_in"))
    phone = wearing(player(club, "Léa"))
    assert phone.get(reverse("games:my_links", args=[game.code])).url == game.get_absolute_url()


def test_a_badge_that_is_put_away_leaves_nothing_on_the_device(club, game):
    tablet = wearing(player(club, "Léa"), "shared")
    assert not tablet.cookies["badge"]["max-age"]
    assert seats_at(tablet, game) == ["Léa"]
    assert "no-store" in tablet.get(reverse("livre_dor:notebook"))["Cache-Control"]
    hand = tablet.cookies["hand"].value
    tablet.post(reverse("badges:put_away"))
    assert (greeted(tablet), seats_at(tablet, game)) == (None, [])
    assert tablet.cookies["hand"].value != hand


def test_a_device_is_asked_whose_it_is_unless_it_is_known_to_be_shared(club):
    lea, tom = player(club, "Léa"), player(club, "Tom")
    for device, asked in (("own", True), ("shared", False)):
        page = wearing(lea, device).get(badge_of(tom).path, follow=True)
        assert ("qui est cet appareil" in page.text) == asked


def test_the_code_is_read_as_people_type_it(club, client):
    badge = badge_of(player(club, "Léa"))
    for typed in (badge.spaced_code, f" {badge.code.lower()} ", badge.spaced_code.replace("O", "0").replace(" ", "-")):
        browser = Client()
        assert browser.post(CODE, {"code": typed}).url == HOME
        assert greeted(browser) == "Léa"
    assert "et celui-ci 8" in client.post(CODE, {"code": "BALO MITU"}).text
    assert "Aucun badge" in client.post(CODE, {"code": "XXXX XXXX XXXX"}).text


def test_only_wrong_codes_are_counted_and_links_outlast_the_limit(club, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "badges": Rate(3, 600)}
    pupils = badges.badges_of(club, roster.players_named(club=club, names=[f"Élève {n}" for n in range(8)]))
    assert {Client().post(CODE, {"code": badge.code}).status_code for badge in pupils} == {302}
    assert [Client().post(CODE, {"code": "XXXX XXXX XXXX"}).status_code for _try in range(4)] == [400, 400, 400, 429]
    assert Client().post(CODE, {"code": pupils[0].code}).status_code == 429
    assert Client().get(pupils[0].path).url == HOME


def test_a_new_badge_ends_the_old_one_and_opens_the_same_seats(club, game, organiser):
    lea = player(club, "Léa")
    old, lost = badge_of(lea), wearing(lea)
    assert seats_at(lost, game) == ["Léa"]
    organiser.post(club.url("badge", lea.pk))
    assert (greeted(lost), seats_at(lost, game)) == (None, [])
    assert Client().get(old.path).status_code == 403
    assert Client().post(CODE, {"code": old.code}).status_code == 400
    assert seats_at(wearing(lea), game) == ["Léa"]


def test_the_sheet_has_a_card_for_each_active_player_and_does_not_change(club, organiser):
    lea, tom, gone = roster.players_named(club=club, names=["Léa", "Tom", "Zoé"])
    roster.edit_player(player=gone, name="Zoé", is_active=False)
    for _printing in range(2):
        page = organiser.get(club.url("badges")).text
        assert page.count('class="qr"') == Badge.objects.count() == 2
        assert badge_of(lea).spaced_code in page and badge_of(tom).spaced_code in page


def test_badges_are_drawn_again_once_the_key_of_the_site_has_changed(club, settings):
    badge_of(lea := player(club, "Léa"))
    settings.SECRET_KEY = "another key, as long and as secret as the first one was"
    assert greeted(wearing(lea)) == "Léa"
    assert badges.badge_with_code(badge_of(lea).code).player == lea


def test_both_badges_work_after_a_merge_and_part_with_their_players(club, game):
    kept, merged = player(club, "Léa B."), player(club, "Léa")
    first, second = wearing(kept), wearing(merged)
    merging.merge_players(kept=kept, merged=merged)
    assert greeted(first) == greeted(second) == "Léa B."
    assert seats_at(first, game) == seats_at(second, game) == ["Léa"]
    merging.undo_merge(change=club.changes.latest("pk"))
    assert (greeted(first), seats_at(first, game)) == ("Léa B.", [])
    assert (greeted(second), seats_at(second, game)) == ("Léa", ["Léa"])


def test_erasing_a_player_or_a_club_ends_their_badges(club, game, founder):
    phone = wearing(lea := player(club, "Léa"))
    seat = Seat.objects.get(name="Léa")
    roster.erase_player(player=lea)
    assert (greeted(phone), seat.holders.count()) == (None, 0)
    other = found_club(name="Un autre", founder=founder)
    guest = badge_of(player(other, "Tom")).guest
    other.delete()
    assert not Guest.objects.filter(pk=guest.pk).exists()
