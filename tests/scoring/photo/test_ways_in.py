"""A photo through the command and the API."""

import io
import json
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.utils import translation
from PIL import ExifTags, Image

from cards.toolkit.refusals import Refusal
from scoring import notation
from scoring.presentation.photos import snapshot_of
from tests.scoring.photo import scenes

LETTERS = [word[0] for word in scenes.FORTY_ONE_WORDS]
EXAMPLES = ["2,1=F", "1,5=D", "3,6=A", "3,2=h", "3,5=E", "3,3=S"]


@cache
def bare_scene():
    return scenes.scene(3, words=LETTERS, box=1, table="plain")


@pytest.fixture
def photo(tmp_path):
    def run(content, *arguments):
        (tmp_path / "photo.jpg").write_bytes(content)
        output, errors = io.StringIO(), io.StringIO()
        call_command("photo", str(tmp_path / "photo.jpg"), *arguments, stdout=output, stderr=errors)
        return output.getvalue(), errors.getvalue()

    return run


def test_a_large_photo_held_sideways_is_read_upright_in_its_own_pixels(photo):
    scene, content, exif = bare_scene(), io.BytesIO(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    large = scene.image.resize([2 * side for side in scene.image.size])
    large.transpose(Image.Transpose.ROTATE_90).save(content, "JPEG", exif=exif)
    examples = [f"--example={example}" for example in EXAMPLES]

    report = json.loads(photo(content.getvalue(), *examples, "--json")[0])
    assert report["grid"].split() == LETTERS
    assert scene.error_of([(x / 2, y / 2) for x, y in report["corners"]]) < 0.25
    assert report["warnings"] == []

    corners = ",".join(str(round(2 * value)) for value in scene.corners.ravel())
    text, errors = photo(content.getvalue(), *examples, f"--corners={corners}")
    assert notation.parse(text) == notation.parse(report["grid"])
    assert (f"--corners={corners}" in text, errors) == (True, "")


def test_a_corner_may_be_out_of_the_photo(photo):
    report = json.loads(photo(bare_scene().jpeg(), "--corners", "-3,-2,500,0,500,500,0,500", "--json")[0])
    assert report["corners"][0] == [-3, -2]


def test_with_no_example_the_command_says_that_it_guesses(photo):
    output, errors = photo(bare_scene().jpeg(), "--json")
    assert len(json.loads(output)["unsure"]) == 64
    assert "Sans exemple" in errors


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--example=9,1=F"], "9,1=F"),
        (["--example=1,1=Z"], "1,1=Z"),
        (["--example=1,1=F", "--example=1,1=D"], r"contredit «\s1,1=F\s»"),
        (["--example=1,1=F", "--example=2,2=S"], "toute sa tuile"),
        (["--corners=1,2,3"], "huit nombres"),
        (["--corners=0,0,nan,0,9,9,0,9"], "huit nombres"),
        (["--corners=0,0,0,400,400,400,400,0"], "aiguilles"),
        (["--corners=-300,0,-10,0,-10,300,-300,300"], "sur la photo"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(photo, arguments, reason):
    with pytest.raises(Refusal, match=reason):
        photo(bare_scene().jpeg(), *arguments)


def test_what_is_no_photo_is_refused(photo):
    sliver = io.BytesIO()
    Image.new("RGB", (900, 3)).save(sliver, "PNG")
    for content, reason in (
        (b"", "pas une image"),
        (bare_scene().jpeg()[:900], "abîmé"),
        (sliver.getvalue(), "étroite"),
    ):
        with pytest.raises(Refusal, match=reason):
            photo(content)


def test_a_served_site_reads_a_photo_in_a_job_that_speaks_the_visitor_s_language(settings, tmp_path):
    settings.SERVING, settings.DATA_DIR = True, tmp_path
    assert bare_scene().error_of(snapshot_of(bare_scene().jpeg()).corners) < 0.25
    with translation.override("en"), pytest.raises(Refusal, match="This file"):
        snapshot_of(b"no photo")


@pytest.mark.django_db
def test_the_api_takes_a_photo_heavier_than_its_other_calls_may_be(client):
    heavy = SimpleUploadedFile("photo.jpg", bare_scene().jpeg() + bytes(2_000_000))
    answer = client.post("/api/v1/photo/", {"photo": heavy, "example": EXAMPLES})
    assert answer.json()["grid"].split() == LETTERS

    answer = client.post("/api/v1/photo/", {"example": EXAMPLES})
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (400, "no_photo")
    assert client.post("/api/v1/photo/", {}, content_type="application/json").status_code == 415
    assert client.post("/api/v1/score/", {"file": SimpleUploadedFile("a", bytes(2_000_000))}).status_code == 413
