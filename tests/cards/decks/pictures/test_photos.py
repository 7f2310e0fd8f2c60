import io
from unittest.mock import Mock

import pytest
from PIL import Image, ImageChops, ImageCms, ImageStat

from cards.decks.pictures import photos
from cards.decks.pictures.photos import MOST_PHOTO_BYTES, clean_photo
from cards.toolkit.refusals import Refusal
from tests.cards.decks.sample_pictures import phone_photo, saved


def opened(photo):
    return Image.open(io.BytesIO(photo.content))


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_phone_photo_comes_out_upright_resized_and_bare(format):
    photo = clean_photo(phone_photo(format), longest_side=150)
    image = opened(photo)
    assert (image.format, image.size) == ("JPEG", (100, 150))
    assert image.getpixel((50, 20)) == pytest.approx((255, 0, 0), abs=12)
    assert not image.getexif()
    assert b"SecretCamera" not in photo.content


@pytest.mark.parametrize(
    "profile", [ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), b"broken"], ids=["sound", "broken"]
)
def test_a_colour_profile_is_dropped(profile):
    image = opened(clean_photo(saved(Image.new("RGB", (8, 8), "red"), "JPEG", icc_profile=profile)))
    assert "icc_profile" not in image.info
    assert image.getpixel((4, 4)) == pytest.approx((255, 0, 0), abs=5)


def test_cleaning_twice_changes_nothing():
    photo = clean_photo(phone_photo())
    assert clean_photo(photo.content) == photo


def test_nothing_rides_behind_or_inside_a_clean_photo():
    clean = clean_photo(phone_photo()).content
    assert b"<script>" not in clean_photo(clean + b"<script>\xff\xd9").content
    assert b"<script>" not in clean_photo(saved(Image.new("RGB", (9, 9)), "JPEG", comment="<script>")).content


@pytest.mark.parametrize(
    ("mode", "colour", "format", "grey"),
    [("RGBA", (0, 0, 0, 0), "PNG", 255), ("I;16", 32896, "PNG", 128), ("CMYK", (0, 0, 0, 255), "JPEG", 0)],
)
def test_other_colour_modes_keep_their_look(mode, colour, format, grey):
    photo = clean_photo(saved(Image.new(mode, (8, 8), colour), format))
    assert opened(photo).getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=3)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"<svg onload='alert(1)'/>", "not_a_picture"),
        (phone_photo()[:900], "not_a_picture"),
        (saved(Image.new("RGB", (4, 4)), "TIFF"), "not_a_picture"),
        (saved(Image.new("1", (9000, 9000)), "PNG"), "too_big"),
        (bytes(MOST_PHOTO_BYTES + 1), "too_big"),
    ],
    ids=["svg", "cut short", "tiff", "pixels", "bytes"],
)
def test_what_is_no_photo_or_too_big_is_refused(content, code):
    with pytest.raises(Refusal) as refusal:
        clean_photo(content)
    assert refusal.value.code == code


def test_a_phone_of_64_megapixels_passes():
    photo = clean_photo(saved(Image.new("L", (9248, 6936), 128), "JPEG"))
    assert (photo.width, photo.height) == (1400, 1050)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "HEIF"])
def test_a_picture_reduced_in_strips_looks_like_one_reduced_whole(format, monkeypatch):
    whole = opened(clean_photo(phone_photo(format), longest_side=75))
    monkeypatch.setattr(photos, "REDUCED_IN_STRIPS_FROM", 0)
    in_strips = opened(clean_photo(phone_photo(format), longest_side=75))
    assert in_strips.size == whole.size
    assert max(ImageStat.Stat(ImageChops.difference(whole, in_strips)).mean) < 3


@pytest.mark.parametrize(
    ("limit", "format", "options", "reason"),
    [
        ("MOST_WEBP_PIXELS", "WEBP", {}, "WebP est limitée"),
        ("MOST_PROGRESSIVE_SAMPLES", "JPEG", {"progressive": True}, "JPEG progressif"),
        ("MOST_PIXELS_A_SIDE", "PNG", {}, "pixels de côté"),
    ],
)
def test_what_a_decoder_could_not_hold_is_refused_from_its_header(limit, format, options, reason, monkeypatch):
    monkeypatch.setattr(photos, limit, 10)
    with pytest.raises(Refusal, match=reason):
        clean_photo(saved(Image.new("RGB", (20, 20)), format, **options))


def test_a_sound_picture_is_not_called_damaged_when_memory_runs_out(monkeypatch):
    content = phone_photo("PNG")
    monkeypatch.setattr(Image.core, "new", Mock(side_effect=MemoryError))
    with pytest.raises(Refusal, match="manque de mémoire"):
        clean_photo(content)
