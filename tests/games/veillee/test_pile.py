from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from games.clubs.services import roster
from games.clubs.services.clubs import found_club
from games.writing.models import Text
from games.writing.photos import read_photo
from tests.cast import account, signed_in
from tests.games.clubs import online
from tests.games.clubs.test_veillees import start, write_by_name

ORIENTATION, GPS = 0x0112, 0x8825


class Pile:
    def __init__(self):
        club = found_club(name="CM2 B", founder=(user := account("odile")))
        self.host = signed_in(user)
        self.game = start(self.host, club, roster.players_named(club=club, names=["Zoé", "Éli", "Tom"]))
        self.address = reverse("veillee:pile", args=[self.game.code, 1])

    def add(self, name, **sheet):
        return self.host.post(self.address, {"author": self.game.seats.get(name=name).pk, **sheet}, follow=True)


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
