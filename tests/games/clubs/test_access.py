"""Every route of a club, tried by everyone who must not pass."""

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import transaction
from django.test import Client, RequestFactory
from django.urls import reverse

from cards.buildings.models import Building, Category
from cards.decks.access import may_propose
from games.clubs import api_urls, urls
from games.clubs.models import Checkpoint, Club, Policy
from games.clubs.services import clubs, content, nights, roster, sheets
from games.livre_dor import ports as livre_dor
from games.tables import ports as tables
from tests.cast import account, signed_in
from tests.games.clubs.cast import member_of, player, record

pytestmark = pytest.mark.django_db
PUBLIC = {"club", "standings", "export", "plays", "play", "players", "player"}
FOR_MEMBERS = PUBLIC | {
    *("own_name", "leave", "record", "journal", "add_players", "open_table", "open_sheet", "columns"),
    *("plan_night", "night", "redraw", "content", "print_deck"),
}
ACTS = [{"act": act} for act in ("erase", "release", "remove", "renew")] + [{"delete": "", "approve": ""}]


@pytest.fixture
def routes(club):
    """The arguments of each route, naming things of the club."""
    play, zoe = record(club, "Zoé > Noé"), player(club, "Zoé")
    member = member_of(club, "noe")
    category, building = Category.objects.create(name="Secrète", listed=False), Building.objects.first()
    Building.objects.filter(pk=building.pk).update(listed=False)
    club.categories.create(category=category)
    club.buildings.create(building=building)
    things = {
        "play correct delete_play restore_play": play,
        "player edit_player": zoe,
        "claim": roster.take_name(member=member, name="Noé"),
        "night redraw": nights.draw_tables(club=club, players=list(club.players.all()), title=None, table_size=2),
        "print_deck": content.create_deck(club=club, kind="defi", name="Secret"),
        "category": category,
        "building": building,
        "member": member,
        "title": play.title,
        "confirm_import": club.uploads.create(name="secret.csv", content=b""),
        "league new_season": club.leagues.get(),
        "season close_season": club.leagues.get().seasons.first(),
    }
    ids = {name: thing.pk for names, thing in things.items() for name in names.split()}
    sheet = sheets.start_club_sheet(club=club, players=list(club.players.all()))
    others = {"key": "une-autre", "extension": "csv", "kind": "demots", "code": sheet.code}
    return {
        route.name: [ids[route.name] if part == "pk" else others[part] for part in route.pattern.converters]
        for route in urls.club_pages
    }


def contents():
    models = [model for model in apps.get_app_config("clubs").get_models() if model is not Checkpoint]
    return [list(model.objects.order_by("pk").values()) for model in (*models, Category, Building)]


def statuses(client, address):
    return {client.get(address).status_code, *(client.post(address, data).status_code for data in ACTS)}


def test_another_clubs_organiser_reaches_nothing(club, routes):
    rival = account("rival")
    own_club, client = clubs.found_club(name="Les Rivaux", founder=rival), signed_in(rival)
    before = contents()
    for name, arguments in routes.items():
        assert statuses(client, club.url(name, *arguments)) == {403 if name == "join" else 404}, name
        if arguments and name not in {"join", "export", "open_table", "confirm_import"}:
            assert statuses(client, own_club.url(name, *arguments)) <= {404, 405}, name
    assert "expiré" in client.post(own_club.url("confirm_import", *routes["confirm_import"]), follow=True).text
    for route in api_urls.urlpatterns:
        address = reverse(f"api:{route.name}", args=[club.slug])
        assert client.get(address, headers={"Authorization": f"Bearer {own_club.api_key}"}).status_code == 404
    assert contents() == before
    assert club.name not in client.get(reverse("clubs:home")).text


def test_another_clubs_ids_do_nothing_in_ones_own_forms_and_filters(club, routes):
    rival = account("rival")
    own_club, client = clubs.found_club(name="Les Rivaux", founder=rival), signed_in(rival)
    own, zoe, night_table = player(own_club, "Max"), routes["player"][0], club.nights.get().tables.get().pk
    before = contents()
    for page, query in (
        ("standings", {"saison": routes["season"][0]}),
        ("standings", {"jeu": routes["title"][0]}),
        ("plays", {"joueur": zoe}),
        ("plays", {"joueur": own.pk, "contre": zoe}),
        ("record", {"table": night_table}),
        ("record", {"comme": routes["play"][0]}),
        ("open_sheet", {"table": night_table}),
    ):
        assert client.get(own_club.url(page), query).status_code == 404, query
    result = {"title": routes["title"][0], "day": "2024-03-09", "key": "0" * 32, f"won-{zoe}": "on"}
    for address, data in (
        (own_club.url("record"), result),
        (own_club.url("edit_player", own.pk), {"act": "merge", "kept": zoe}),
        (own_club.url("open_sheet"), {"players": [own.pk, zoe]}),
        (own_club.url("plan_night"), {"players": [own.pk, zoe], "table_size": 2}),
        (own_club.url("new_league"), {"name": "Ligue", "titles": routes["title"]}),
    ):
        answer = client.post(address, data)
        assert (answer.status_code, "Zoé" in answer.text) == (200, False), address
    assert contents() == before


def test_a_clubs_cards_and_book_are_its_own(club, routes, founder, organiser):
    rival, deck = account("rival"), club.decks.get().deck
    clubs.found_club(name="Les Rivaux", founder=rival)

    def reach(user):
        request = RequestFactory().get("/")
        request.user = user
        offered = (
            tables.clubs().private_content(request, "decks"),
            tables.clubs().private_content(request, "categories"),
        )
        pages = (deck.get_absolute_url(), club.shelf.get_absolute_url())
        return (
            *offered,
            club.shelf_id in livre_dor.clubs().roles_of(request),
            *(signed_in(user).get(p).status_code == 200 for p in pages),
        )

    assert reach(founder) == ([deck.pk], routes["category"], True, True, True)
    assert reach(member_of(club, "tom").user) == ([deck.pk], routes["category"], True, False, True)
    assert reach(rival) == ([], [], False, False, False)


def test_without_an_account_a_private_club_looks_like_no_club(club, routes):
    for name, arguments in routes.items():
        real, unreal = (Client().get(reverse(f"clubs:{name}", args=[slug, *arguments])) for slug in (club.slug, "nul"))
        assert real.status_code == unreal.status_code == (403 if name == "join" else 302), name


def test_a_public_club_shows_its_results_and_nothing_else(club, routes):
    Club.objects.update(is_public=True)
    client = signed_in(account("passante"))
    before = contents()
    for name, arguments in routes.items():
        assert statuses(client, club.url(name, *arguments)) == ({200, 405} if name in PUBLIC else {403}), name
    assert contents() == before
    front = Client().get(club.get_absolute_url()).text
    assert "Zoé" in front
    assert not any(secret in front for secret in (club.invitation_key, routes["columns"][0], "odile"))


def test_a_member_cannot_organise(club, routes):
    client = signed_in(member_of(club, "tom").user)
    before = contents()
    for name in routes.keys() - FOR_MEMBERS:
        assert statuses(client, club.url(name, *routes[name])) - {405} == {403}, name
    assert contents() == before


def test_an_organiser_opens_every_page_and_no_empty_form_breaks_one(club, routes, organiser):
    club.decks.get().deck.cards.create(text="Écrivez sans la lettre e.")
    acts = {"leave", "delete_play", "restore_play", "claim", "redraw", "member", "renew_invitation", "close_season"}
    only_read = PUBLIC | {"journal", "night", "content", "print_deck", "manage", "members", "titles", "leagues"}
    reads = dict.fromkeys(acts | {"add_players", "new_deck"}, 405)
    posts = (
        dict.fromkeys(acts | {"columns"}, 302) | dict.fromkeys(only_read | {"export_results"}, 405) | {"merges": 404}
    )
    addresses = {name: club.url(name, *routes[name]) for name in routes.keys() - {"join", "confirm_import"}}
    for name, address in addresses.items():
        assert organiser.get(address).status_code == reads.get(name, 200), name
    for name, address in addresses.items():
        with transaction.atomic():
            assert organiser.post(address).status_code == posts.get(name, 200), name
            transaction.set_rollback(True)


@pytest.mark.parametrize("value", ["a\x00", "9" * 5000, "-1", "²", "1 OR 1"])
def test_a_strange_filter_is_not_found(club, organiser, value):
    for name in ("saison", "jeu", "joueur"):
        assert organiser.get(club.url("plays"), {name: value}).status_code == 404
    assert organiser.get(club.url("plays"), {"page": value}).status_code == 200


@pytest.mark.parametrize(
    "value", ["a\x00b", "9" * 400, "\u200b", "9999-12-31", "ﷺ" * 60, "%(x)s {0} <b>"], ids=range(6)
)
def test_a_strange_value_in_any_field_gets_an_answer(club, routes, organiser, value):
    for name in ("own_name", "record", "correct", "edit_player", "title", "league", "season", "settings", "plan_night"):
        address = club.url(name, *routes[name])
        form = organiser.get(address).context["form"]
        usual = {field.html_name: field.value() for field in form if field.value() not in (None, False)}
        usual |= {"act": "save", "other_title": "Azul", "won-n0": "on", "newcomers": "A, B"}
        for field in [each for each in form.fields if "-" not in each or each.endswith("-n0")]:
            with transaction.atomic():
                answer = organiser.post(address, usual | {field: value}, follow=True)
                assert (answer.status_code, "{0} <b>" in answer.text) == (200, False), (name, field)
                transaction.set_rollback(True)


def test_what_cannot_be_undone_asks_first(club, routes, organiser):
    for name, sent in (
        *((name, {"delete": ""}) for name in ("league", "season", "category", "building")),
        ("edit_player", {"act": "erase"}),
        ("member", {"act": "remove"}),
        ("settings", {"act": "renew"}),
        ("renew_invitation", {}),
    ):
        address, before = club.url(name, *routes[name]), contents()
        page = organiser.post(address, sent | {"ask": ""})
        assert (dict(page.context["sent"]), contents()) == (sent, before), name
        with transaction.atomic():
            Building.objects.get(pk=routes["building"][0]).picks.all().delete()
            organiser.post(address, sent)
            assert contents() != before, name
            transaction.set_rollback(True)


def test_only_a_clubs_members_propose_cards(club):
    member = member_of(club, "tom")
    assert (may_propose(member.user), may_propose(account("passante"))) == (True, False)
    clubs.remove_member(member=member)
    assert not may_propose(member.user)


def test_the_admin_has_a_french_name_for_everything_of_a_club():
    for model in apps.get_app_config("clubs").get_models():
        assert {"verbose_name", "verbose_name_plural"} <= model._meta.original_attrs.keys(), model


def test_the_sites_admin_can_restrict_founding(admin_client):
    address = admin_client.get(reverse("admin:clubs_policy_changelist")).url
    admin_client.post(address, {})
    assert not Policy.objects.get().anyone_founds
    user = account("zoe")
    assert signed_in(user).post(reverse("clubs:home"), {"name": "Mon club"}).status_code == 403
    user.user_permissions.add(Permission.objects.get(codename="add_club"))
    assert signed_in(user).post(reverse("clubs:home"), {"name": "Mon club"}).url == "/clubs/mon-club/"


def test_the_sites_admin_founds_and_deletes_a_club(admin_client, founder):
    members = {"members-TOTAL_FORMS": 1, "members-INITIAL_FORMS": 0, "members-0-user": founder.pk}
    admin_client.post(
        reverse("admin:clubs_club_add"), {"name": "CM2", "slug": "cm2", **members, "members-0-role": "organiser"}
    )
    club = Club.objects.get()
    record(club, "Zoé > Noé", game="Reterra")
    assert signed_in(founder).get(club.url("leagues")).context["leagues"].count() == 1
    admin_client.post(reverse("admin:clubs_club_delete", args=[club.pk]), {"post": "yes"})
    assert not Club.objects.exists()
