import io

import pytest
from PIL import Image, ImageCms

from cards.pictures.photos import MOST_PHOTO_BYTES, clean_photo
from cards.toolkit.refusals import Refusal
from tests.cards.sample_pictures import phone_photo, saved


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
