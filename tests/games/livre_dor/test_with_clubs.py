from django.test import Client

from games.accounts.models import User
from games.clubs.services.clubs import found_club, join_club
from games.livre_dor.models import Audience
from tests.games.livre_dor.people import SECRET, SHEET, signed_in, url


def test_a_real_clubs_book_is_its_members_alone():
    organiser, member, neighbour = (signed_in(name) for name in ("organiser", "member", "neighbour"))
    club = found_club(name="Les Plumes", founder=User.objects.get(username="organiser"), is_public=True)
    join_club(club=club, user=User.objects.get(username="member"))
    found_club(name="Les Voisins", founder=User.objects.get(username="neighbour"))
    member.post(url("paper"), SHEET | {"audience": Audience.CLUB}, query_params={"livre": club.shelf.key}, follow=True)
    for page in (url("home"), club.shelf.get_absolute_url(), club.get_absolute_url()):
        readers = [SECRET in client.get(page).text for client in (organiser, member, neighbour, Client())]
        assert readers == [True, True, False, False], page
    assert [client.get(url("moderation", club.shelf.key)).status_code for client in (organiser, member)] == [200, 404]
