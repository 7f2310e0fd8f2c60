"""What the grid editor asks about a photo, and what the site keeps of it."""

import base64
import io
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import ExifTags, Image

from cards.buildings.codec import card_to_json
from cards.buildings.land import Terrain
from cards.buildings.rules import LargestSegment
from scoring.models import Box, EntryPhoto, Sheet
from scoring.photo.reader import look_at
from tests.scoring.grids import FORTY_ONE, card_of
from tests.scoring.photo import scenes

pytestmark = pytest.mark.django_db
LETTERS = [word[0] for word in scenes.FORTY_ONE_WORDS]
EXAMPLES = {8: "F", 4: "D", 21: "A", 17: "H", 20: "E", 18: "S"}
UNDER_BUILDINGS = [index for index, word in enumerate(scenes.FORTY_ONE_WORDS) if scenes.is_built(word)]


@cache
def looks():
    return "".join(look_at(scenes.painted_land(LETTERS, box=1), [(0, 0), (384, 0), (384, 384), (0, 384)]).looks)


def located_photo():
    content, exif = io.BytesIO(), Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (48.0, 51.0, 0.0)
    scenes.painted_land(LETTERS, box=1).save(content, "JPEG", exif=exif)
    assert Image.open(content).getexif()
    return content.getvalue()


def new_sheet(client):
    client.post("/score/", {"count": "2"})
    sheet = Sheet.objects.latest("pk")
    return sheet, [f"{sheet.get_absolute_url()}grille/{entry.pk}/" for entry in sheet.entries.all()]


def trace(client, column, examples=(), photo="a", **fields):
    given = "".join(dict(examples).get(index, "-") for index in range(64))
    return client.post(
        f"{column}terrains/", {"grid": FORTY_ONE, "looks": looks(), "given": given, "photo": photo} | fields
    )


def test_a_photo_comes_back_straightened_with_no_location_and_is_not_stored(client):
    seen = client.post("/score/grille/photo/", {"photo": SimpleUploadedFile("a", located_photo()), "whole": ""}).json()
    assert (len(seen["looks"]), seen["flaws"], seen["shape"]) == (64, [], 1)
    for name in ("straight", "whole"):
        assert not Image.open(io.BytesIO(base64.b64decode(seen[name].split(",")[1]))).getexif()
    assert not EntryPhoto.objects.exists()

    refused = client.post("/score/grille/photo/", {"photo": SimpleUploadedFile("a", b"text")})
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (400, "not_a_picture")


def test_cells_under_buildings_are_doubted_and_those_that_make_a_segment_must_be_confirmed(client):
    traced = trace(client, "/score/grille/", EXAMPLES).json()
    assert (traced["letters"], traced["unsure"]) == (LETTERS, UNDER_BUILDINGS)
    assert {30, 31, 38, 39} <= set(traced["decisive"])

    traced = trace(client, "/score/grille/", EXAMPLES | {30: "A", 5: "D"}).json()
    assert (traced["unsure"], traced["decisive"]) == ([1, 2], [])


def test_what_one_photo_taught_serves_another_phone_and_the_next_sheet(client):
    sheet, (first, second) = new_sheet(client)
    assert trace(client, first, EXAMPLES).json()["known"] == ""

    other_phone = Client()
    assert trace(other_phone, second).status_code == 403
    other_phone.get(sheet.entries.last().invitation_url())
    traced = trace(other_phone, second, photo="b").json()
    assert (sorted(traced["known"]), traced["letters"]) == (sorted("FDAHES"), LETTERS)

    later = new_sheet(client)[1][0]
    assert trace(client, later, photo="c").json()["letters"] == LETTERS
    assert trace(client, later, photo="c", afresh="").json()["known"] == ""
    assert trace(Client(), "/score/grille/", photo="d").json()["known"] == ""


def test_a_card_that_compares_segments_makes_their_doubts_decisive(client):
    sheet, (first, _second) = new_sheet(client)
    assert trace(client, first, EXAMPLES | {30: "A", 5: "D"}).json()["decisive"] == []
    card = card_of(LargestSegment(terrain=Terrain.FOREST))
    Sheet.objects.filter(pk=sheet.pk).update(cards=[card_to_json(card)])
    assert trace(client, first, EXAMPLES | {30: "A", 5: "D"}).json()["decisive"] == [1, 2]


def test_a_lone_grid_teaches_the_box_that_its_photo_opened(client):
    trace(client, "/score/grille/", EXAMPLES)
    assert not Box.objects.exists()
    client.post("/score/grille/photo/", {"photo": SimpleUploadedFile("a", located_photo()), "alone": ""})
    trace(client, "/score/grille/", EXAMPLES)
    assert trace(client, "/score/grille/", photo="b").json()["letters"] == LETTERS


def test_examples_that_are_all_taken_back_are_forgotten(client):
    first, second = new_sheet(client)[1]
    trace(client, first, {8: "E"})
    trace(client, first)
    assert trace(client, second, photo="b").json()["known"] == ""


@pytest.mark.parametrize("fields", [{"looks": "00"}, {"given": "Z" * 64}, {"photo": ""}])
def test_a_damaged_reading_is_refused(client, fields):
    assert trace(client, "/score/grille/", **fields).status_code == 400


def test_a_photo_is_kept_only_when_asked_without_its_location_until_it_is_withdrawn(client):
    sheet, (column, _other) = new_sheet(client)
    client.post(column, {"grid": FORTY_ONE, "kept_photo": ""})
    assert client.get(f"{column}photo.jpg").status_code == 404

    refused = client.post(column, {"grid": FORTY_ONE, "kept_photo": "data:image/jpeg;base64,AAAA"})
    assert "pas une image" in refused.text

    client.post(column, {"grid": FORTY_ONE, "kept_photo": base64.b64encode(located_photo()).decode()})
    client.post(column, {"grid": FORTY_ONE})
    assert not Image.open(io.BytesIO(Client().get(f"{column}photo.jpg").content)).getexif()
    assert f"{column}photo.jpg" in Client().get(sheet.get_absolute_url()).text

    client.post(column, {"grid": FORTY_ONE, "kept_photo": "forget"})
    assert not EntryPhoto.objects.exists()
