"""Every route of the site, present or future, tried with the real ids of private things."""

import re
from itertools import product

import pytest
from django.apps import apps
from django.test import Client
from django.urls.converters import IntConverter

from cards.models import Card
from games.accounts.models import Guest, User
from games.clubs.services import content
from games.livre_dor.models import Recueil
from tests.config.routes import all_routes
from tests.stored_site import building

pytestmark = pytest.mark.django_db
PRIVATE_CARD, PRIVATE_RECUEIL = "Écrivez sur un ornithorynque.", "Le recueil du pangolin"
SECRETS = ["scarabée", "libellule", "tapir", "ornithorynque", "pangolin", "Apolline", "Plumes d", "exemple@"]
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
REGEX_GROUP = re.compile(r"\(\?P<(\w+)>[^)]*\)")
# Everything but a name: whoever has a table's code may join it.
FORM = {"act": "end", "seat": "1", "decision": "write-1", "move": '{"type": "roll"}', "text": "x", "version": "9"}
AWKWARD_QUERY = "?" + "&".join(f"{name}=9{'9' * 30}%00%ED%A0%BD" for name in ("q", "page", "p", "r", "code", "next"))


@pytest.fixture
def private_things():
    """The values to try for each kind of URL parameter."""
    writing, finished = building.table_in("demots", "write"), building.table_in("demots", "finished")
    building.save_a_draft(writing)
    club, sheet = building.found_club()
    _public, for_club, nominated = building.write_entries(club, finished)
    deck = content.create_deck(club=club, kind="defi", name=PRIVATE_RECUEIL)
    card = Card.objects.create(deck=deck, text=PRIVATE_CARD)
    recueil = Recueil.objects.create(editor=Guest.objects.first(), shelf=club.shelf, title=PRIVATE_RECUEIL)
    return {
        "code": [writing, finished, building.table_in("reterra", "tile")],
        "scoring:code": [sheet.code],
        "scoring:pk": [sheet.entries.first().pk],
        "cards:pk": [deck.pk, card.pk],
        "workshop:pk": [deck.pk],
        "clubs:pk": {deck.pk, club.plays.get().pk, club.players.first().pk, club.leagues.get().pk},
        "clubs:code": [sheet.code],
        "slug": [club.slug],
        "livre_dor:slug": [for_club.key],
        "livre_dor:pk": [nominated.source_id],
        "livre_dor:key": [for_club.key, nominated.key, recueil.key, club.shelf.key],
        "livre_dor:name": ["auteurs"],
        "api:key": [for_club.key],
        "kind": ["demots"],
        "extension": ["csv", "epub"],
    }


def addresses(route, values, number=1, word="inconnu"):
    pattern = REGEX_GROUP.sub(r"<\1>", route.pattern).replace("^", "").removesuffix("$")
    names, namespace = PARAMETER.findall(pattern), route.name.partition(":")[0]
    unknown = {name: [number if isinstance(route.converters[name], IntConverter) else word] for name in names}
    for chosen in product(*(values.get(f"{namespace}:{name}") or values.get(name) or unknown[name] for name in names)):
        yield "/" + PARAMETER.sub("{}", pattern).format(*chosen)


def stored_rows():
    kept = [model for model in apps.get_models(include_auto_created=True) if model._meta.app_label != "sessions"]
    return {(model.__name__, repr(row)) for model in kept for row in model._base_manager.values_list()}


def answers(client, address):
    return [client.get(address), client.post(address, FORM), client.post(address, FORM, "application/json")]


def test_an_outsider_reads_nothing_private_and_changes_nothing(private_things):
    anonymous, signed_in, stranger = Client(), Client(), User.objects.create_user("inconnue")
    before, walked = {row for row in stored_rows() if "inconnue" not in row[1]}, 0
    for route in all_routes():
        for address in addresses(route, private_things):
            if "_auth_user_id" not in signed_in.session:
                signed_in.force_login(stranger)
            for answer in (*answers(anonymous, address), *answers(signed_in, address)):
                assert answer.status_code < 500, address
                # A sheet's address is its invitation to read it.
                body = b"" if route.name.startswith("scoring:") else answer.getvalue()
                assert [secret for secret in SECRETS if secret.encode() in body] == [], address
                assert "default-src" in answer["Content-Security-Policy"], address
                if address.startswith("/admin/") and route.name != "admin:login":
                    assert answer.status_code == 302, address
            walked += 1
    assert walked > 300
    assert before - stored_rows() == set()


def test_the_walk_would_see_a_leak(private_things):
    organiser = Client()
    organiser.force_login(User.objects.get(username=building.ORGANISER))
    routes = [route for route in all_routes() if route.name in {"livre_dor:entry", "livre_dor:recueil", "cards:deck"}]
    seen = "".join(
        organiser.get(path, follow=True).text for route in routes for path in addresses(route, private_things)
    )
    assert all(secret in seen for secret in ("tapir", "pangolin", "ornithorynque"))


def test_no_awkward_address_gives_a_server_error(admin_client):
    for route in all_routes():
        for address in addresses(route, {}, number=10**30, word="9" * 30):
            assert admin_client.get(address + AWKWARD_QUERY).status_code < 500, address
