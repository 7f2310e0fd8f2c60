from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from games.clubs.models import Player
from games.clubs.services import offering, roster
from games.clubs.services.clubs import found_club
from games.livre_dor.models import Entry
from games.tables.table import Table
from games.writing.models import Text
from games.writing.photos import read_photo
from tests.cast import account, signed_in
from tests.games.clubs import online
from tests.games.clubs.test_badges import wearing
from tests.games.clubs.test_shared_device import Tablet
from tests.games.clubs.test_veillees import start, write_by_name

ORIENTATION, GPS = 0x0112, 0x8825


class Pile:
    def __init__(self, **options):
        club = found_club(name="CM2 B", founder=(user := account("odile")))
        self.host = signed_in(user)
        self.game = start(self.host, club, roster.players_named(club=club, names=["Zoé", "Éli", "Tom"]), **options)
        self.address = reverse("veillee:pile", args=[self.game.code, 1])

    def add(self, name, **sheet):
        return self.host.post(self.address, {"author": self.game.seats.get(name=name).pk, **sheet}, follow=True)

    def move(self, wrong, right):
        seats = {"wrong": self.game.seats.get(name=wrong).pk, "right": self.game.seats.get(name=right).pk}
        return self.host.post(self.address, seats, follow=True)

    def authors(self):
        return dict(Text.objects.exclude(body="").values_list("body", "seat__name"))


@pytest.fixture
def pile(db):
    return Pile()


def test_each_sheet_leads_to_the_next_with_one_name_less(pile):
    assert [name for _pk, name in pile.host.get(pile.address).context["form"].fields["author"].choices] == [
        *("Éli", "Tom", "Zoé")
    ]
    page = pile.add("Tom", body="La feuille de Tom.")
    assert [seat.name for seat in page.context["authors"]] == ["Zoé", "Éli"]
    assert not pile.game.seats.get(name="Tom").reserved


def test_a_photo_from_a_phone_is_turned_upright_and_loses_its_place(pile):
    exif = Image.Exif()
    exif[ORIENTATION], exif[GPS] = 6, {1: "N"}
    Image.new("RGB", (80, 40), "white").save(file := BytesIO(), "JPEG", exif=exif)
    pile.add("Zoé", photo=SimpleUploadedFile("IMG_0001.JPG", file.getvalue()))
    kept = Image.open(BytesIO(read_photo(Text.objects.get().photo)))
    assert (kept.size, dict(kept.getexif())) == ((40, 80), {})


def test_a_refused_sheet_says_why_and_keeps_what_was_typed(pile):
    write_by_name(pile.game, "Tom")
    page = pile.add("Tom", body="Une longue recopie.")
    assert "a déjà un texte" in page.text and "Une longue recopie." in page.text
    assert "ajoutez une photo" in pile.add("Zoé").text
    assert pile.add("Zoé", photo=SimpleUploadedFile("feuille.jpg", b"not a picture")).context["form"].errors["photo"]
    assert Text.objects.count() == 1


def test_a_sheet_found_after_the_end_joins_the_wall(pile):
    write_by_name(pile.game, "Tom")
    online.use(pile.game.seats.get(is_host=True), "end")
    assert "rejoint le mur" in pile.add("Zoé", body="Au fond du cartable.").text
    assert "Au fond du cartable." in pile.host.get(reverse("veillee:wall", args=[pile.game.code])).text


def test_a_sheet_under_the_wrong_name_goes_to_its_author_and_each_keeps_their_draft(db):
    pile = Pile(no_vote="on")
    for name in ("Tom", "Zoé"):
        (tablet := Tablet(pile.game)).pick(name)
        tablet.post("veillee:autosave", **tablet.fields(), text=f"Brouillon de {name}", version=5)
    pile.add("Tom", body="La feuille de Zoé.", offer="on")
    assert [seat.name for seat in pile.move("Tom", "Zoé").context["authors"]] == ["Éli", "Tom"]
    assert pile.move("Tom", "Zoé").status_code == 400
    for name in ("Tom", "Éli"):
        write_by_name(pile.game, name)
    offering.enter_offered_texts()
    assert pile.authors() == {"La feuille de Zoé.": "Zoé", "Le texte de Tom.": "Tom", "Le texte de Éli.": "Éli"}
    assert pile.game.rounds.get().texts.count() == 3
    assert list(Entry.objects.values_list("body", "signature")) == [("La feuille de Zoé.", "Zoé")]
    kept = dict(Text.objects.exclude(late_body="").values_list("seat__name", "late_body"))
    assert kept == {name: f"Brouillon de {name}" for name in ("Tom", "Zoé")}


def test_a_sheet_that_changes_author_while_the_host_reads_first_wins_for_its_author(db):
    pile = Pile(screening="on")
    host = pile.game.seats.get(is_host=True)
    pile.add("Tom", body="La feuille de Zoé.")
    write_by_name(pile.game, "Éli")
    online.use(host, "move_on")
    pile.move("Tom", "Zoé")
    online.use(host, "move_on")
    assert "ont été montrés" in pile.move("Zoé", "Tom").text
    (tablet := Tablet(pile.game)).pick("Éli")
    tablet.play({"type": "vote", "text": Text.objects.get(paper=True).key})
    online.use(host, "move_on")
    assert {seat.name: seat.rank for seat in Table.read(pile.game.code).players} == {"Zoé": 1, "Éli": 2, "Tom": None}
    assert "a gagné" in pile.move("Zoé", "Tom").text


def test_a_sheet_on_the_wall_changes_author_until_it_is_in_the_book(pile):
    pile.add("Tom", body="La feuille de Zoé.")
    online.use(pile.game.seats.get(is_host=True), "end")
    pile.move("Tom", "Zoé")
    pile.add("Tom", body="La feuille de Tom.", offer="on")
    assert "proposé au livre d’or" in pile.move("Tom", "Éli").text
    assert pile.authors() == {"La feuille de Zoé.": "Zoé", "La feuille de Tom.": "Tom"}
    assert pile.game.rounds.get().texts.count() == 2


def test_a_text_typed_under_the_wrong_name_frees_that_name_and_follows_the_right_badge(pile):
    write_by_name(pile.game, "Tom")
    (tablet := Tablet(pile.game)).pick("Éli")
    tablet.post("veillee:autosave", **tablet.fields(), text="Un brouillon.", version=5)
    assert pile.move("Éli", "Zoé").status_code == 400
    assert "Le texte de Tom." not in pile.move("Tom", "Zoé").text
    tablet.post("games:turn")
    assert tablet.offered() == ["Éli", "Tom"]
    notebooks = {player.name: wearing(player).get("/livre-dor/carnet/").text for player in Player.objects.all()}
    assert [name for name, page in notebooks.items() if "Le texte de Tom." in page] == ["Zoé"]
