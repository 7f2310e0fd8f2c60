"""The board editor as a browser without JavaScript uses it."""

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from cards.boards.starter_town import STARTER_TOWN
from cards.boards.town import Town
from cards.decks.editions import edition, freeze_edition
from cards.models import Board
from tests.cast import account, signed_in

pytestmark = pytest.mark.django_db
ADD = "admin:cards_board_add"


class Editor:
    def __init__(self, client, address):
        self.client, self.address = client, address
        self.response = client.get(address)

    def send(self, **changes):
        context = self.response.context
        values = {field.name: field.value() for field in context["form"]}
        shown = {name: value for name, value in values.items() if value is not None and value is not False}
        self.response = self.client.post(self.address, shown | context["carried"] | changes)
        return self.response


@pytest.fixture
def board():
    return Board.objects.get()


@pytest.fixture
def editor(admin_client, board):
    return Editor(admin_client, reverse("admin:cards_board_change", args=[board.pk]))


def saved(board):
    board.refresh_from_db()
    return Town.from_json(board.layout)


def test_an_editors_copy_with_renamed_streets_leaves_the_original_alone(board):
    client = signed_in(account("editrice", role="editor"))
    assert f"?copy={board.pk}" in client.get(reverse("admin:cards_board_changelist")).text
    editor = Editor(client, f"{reverse(ADD)}?copy={board.pk}")
    editor.send(name="Mon village", is_default="on", _save="", **{"name-crime": " Rue  du Lavoir "})
    copy = Board.objects.get(is_default=True)
    assert (copy.name, saved(copy).street["crime"].name) == ("Mon village", "Rue du Lavoir")
    assert saved(copy).squares == STARTER_TOWN.squares
    assert saved(board) == STARTER_TOWN


def test_edits_are_drawn_at_once_and_saved_only_when_asked(editor, board):
    editor.send(show="square:crime-2")
    editor.send(kind="surprise", x=250, action="insert")
    assert editor.response.context["town"].square["case-1"].street == "crime"
    assert saved(board) == STARTER_TOWN
    editor.send(kind="defi", _save="")
    town = saved(board)
    assert (town.square["crime-2"].kind, town.square["case-1"].kind) == ("surprise", "defi")


def test_a_board_that_breaks_a_rule_is_refused_with_the_reason_and_kept_as_a_draft(editor, board):
    editor.send(show="square:crime-2")
    page = editor.send(_save="", **{"exit-2": "incipit-1", "name-songes": "Rue Gardée"}).text
    assert "n’a pas été enregistré" in page
    assert "tournent en rond" in page
    assert saved(board) == STARTER_TOWN
    editor.send(_save="", **{"exit-2": ""})
    assert saved(board).street["songes"].name == "Rue Gardée"


def test_undoing_brings_a_street_back_and_keeps_the_new_names(editor):
    editor.send(show="street:crime")
    assert "crime" not in editor.send(action="remove").context["town"].street
    town = editor.send(action="undo", **{"name-songes": "Rue Gardée"}).context["town"]
    assert (town.squares, town.street["songes"].name) == (STARTER_TOWN.squares, "Rue Gardée")


@pytest.mark.parametrize(
    "bad",
    [{"name-crime": " \x00"}, {"name-crime": "x" * 41}, {"name": ""}, {"x": "9" * 5000}, {"kind": "bar"}],
    ids=lambda bad: next(iter(bad)),
)
def test_a_bad_field_is_named_and_nothing_typed_is_lost(editor, board, bad):
    editor.send(show="square:crime-2")
    response = editor.send(_save="", **bad, **{"name-songes": "Rue Gardée"})
    assert list(response.context["form"].errors) == list(bad)
    assert response.context["objections"][0].startswith(str(response.context["form"][next(iter(bad))].label))
    assert 'value="Rue Gardée"' in response.text
    assert saved(board) == STARTER_TOWN


@pytest.mark.parametrize("draft", ["", "[]", "null", '{"squares": [], "streets": []}', "[" * 100_000], ids=len)
def test_a_damaged_draft_is_refused(editor, board, draft):
    assert "illisible" in editor.send(draft=draft, _save="").text
    assert saved(board) == STARTER_TOWN


def test_a_street_name_stays_text(editor):
    assert "<b>" not in editor.send(**{"name-crime": '"><b>Rue & Cie'}).text


def test_a_game_keeps_the_board_that_it_started_with(editor):
    before = freeze_edition(decks={})
    editor.send(_save="", **{"name-crime": "Rue du Lavoir"})
    edition.cache_clear()
    assert edition(before).town == STARTER_TOWN
    assert edition(freeze_edition(decks={})).town.street["crime"].name == "Rue du Lavoir"


def test_the_default_board_cannot_be_deleted(admin_client, board):
    other = Board.objects.create(name="Autre", layout=board.layout)
    for each in (board, other):
        admin_client.post(reverse("admin:cards_board_delete", args=[each.pk]), {"post": "yes"})
    assert list(Board.objects.all()) == [board]


def test_looking_at_a_board_gives_no_right_to_change_or_copy_it(client, django_user_model, board):
    reader = django_user_model.objects.create_user("lectrice", is_staff=True)
    address = reverse("admin:cards_board_change", args=[board.pk])
    client.force_login(reader)
    assert client.get(address).status_code == 403
    reader.user_permissions.add(Permission.objects.get(codename="view_board"))
    assert Editor(client, address).send(_save="").status_code == 403
    assert client.get(reverse(ADD)).status_code == 403


def test_removing_a_street_or_its_only_board_says_which_cards_lose_their_effect(editor, board, admin_client):
    editor.send(show="street:songes")
    assert "1 carte SURPRISE mène à une rue qui disparaît" in editor.send(action="remove").text
    editor.send(_save="")
    other = Board.objects.create(name="Autre", layout=STARTER_TOWN.as_json())
    assert "1 carte SURPRISE" in admin_client.get(reverse("admin:cards_board_delete", args=[other.pk])).text
