"""A photo in, a plain JPEG out: upright, resized, in sRGB, and with nothing but its pixels."""

import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps
from PIL.JpegImagePlugin import JpegImageFile

from cards.toolkit.jobs.manners import without_apps
from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.limits import MEGABYTE, too_heavy

MOST_PHOTO_BYTES = 25 * MEGABYTE
# A phone of « 64 mégapixels » takes 9248 × 6936, which is a little more.
MOST_PIXELS = 65_000_000
MOST_PIXELS_A_SIDE = 65_500
# Its decoder holds four copies of the picture.
MOST_WEBP_PIXELS = 18_000_000
# A progressive JPEG is held whole, at two bytes a sample, however small it is asked for.
MOST_PROGRESSIVE_SAMPLES = 150_000_000
REDUCED_IN_STRIPS_FROM = 13_000_000
LONGEST_SIDE = 1400
THUMBNAIL_SIDE = 350
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
# For a file input. An iPhone converts its HEIC photos by itself when it sees these.
ACCEPT = "image/jpeg,image/png,image/webp,.heic,.heif"
PLAIN_START = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
# Quantisation tables, frame, Huffman tables and scan: what `_encode` writes, in its order.
PLAIN_SEGMENTS = b"\xdb\xdb\xc0\xc4\xc4\xc4\xc4\xda"


@dataclass(frozen=True)
class Photo:
    content: bytes
    width: int
    height: int
    extension: str = "jpg"


@without_apps
def clean_photo(content: bytes, *, longest_side: int = LONGEST_SIDE) -> Photo:
    """Raises a Refusal for anything but a JPEG, PNG, WebP or HEIC picture within the limits.

    Cleaning a clean photo gives the same bytes, so that an exported deck comes back with the same pictures.
    """
    if len(content) > MOST_PHOTO_BYTES:
        raise too_heavy(MOST_PHOTO_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"), _open(content) as image:
            _check_size(image)
            if max(image.size) <= longest_side and _is_plain_jpeg(content):
                image.load()
                return Photo(content, *image.size)
            return _encode(_upright(image, content, longest_side))
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except Refusal:
        raise
    except Exception as error:  # Each decoder has its own ways to fail.
        if isinstance(error, MemoryError) or "memory" in str(error).lower():
            reason = _("Le serveur manque de mémoire pour lire cette image. Réduisez sa taille.")
            raise Refusal(reason, code="out_of_memory") from error
        reason = _("Ce fichier n’est pas une image JPEG, PNG, WebP ou HEIC, ou il est abîmé.")
        raise Refusal(reason, code="not_a_picture") from error


def pixel_count(content: bytes) -> int:
    """From the header alone; 0 for what `clean_photo` would refuse without decoding it."""
    try:
        with warnings.catch_warnings(action="ignore"), _open(content) as image:
            _check_size(image)
            return image.width * image.height
    except Exception:
        return 0


def thumbnail(clean: bytes) -> bytes:
    with Image.open(io.BytesIO(clean)) as image:
        image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), reducing_gap=1)
        return _encode(image.convert("RGB")).content


def _open(content: bytes) -> Image.Image:
    # Its decoder takes 7 MB, and the processes that serve games never need it.
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(io.BytesIO(content), formats=FORMATS)


def _check_size(image: Image.Image) -> None:
    pixels = image.width * image.height
    if pixels > MOST_PIXELS:
        raise _too_many_pixels()
    if max(image.size) > MOST_PIXELS_A_SIDE:
        reason = _("Cette image dépasse la limite de %(limit)d pixels de côté.")
        raise Refusal(reason % {"limit": MOST_PIXELS_A_SIDE}, code="too_big")
    if image.format == "WEBP" and pixels > MOST_WEBP_PIXELS:
        reason = _("Une image WebP est limitée à %(limit)d millions de pixels. Enregistrez celle-ci en JPEG.")
        raise Refusal(reason % {"limit": MOST_WEBP_PIXELS // 1_000_000}, code="too_big")
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        densities = [across * down for _id, across, down, _table in image.layer]
        if pixels * sum(densities) / max(densities) > MOST_PROGRESSIVE_SAMPLES:
            reason = _("Ce JPEG progressif est trop grand. Réduisez-le, ou enregistrez-le en JPEG ordinaire.")
            raise Refusal(reason, code="too_big")


def _too_many_pixels() -> Refusal:
    reason = _("Cette image dépasse la limite de %(limit)d millions de pixels.")
    return Refusal(reason % {"limit": MOST_PIXELS // 1_000_000}, code="too_big")


def _upright(source: Image.Image, content: bytes, longest_side: int) -> Image.Image:
    scale = min(1, longest_side / max(source.size))
    source.draft(None, (max(1, int(source.width * scale)), max(1, int(source.height * scale))))
    profile = source.info.get("icc_profile")
    if source.width * source.height >= REDUCED_IN_STRIPS_FROM:
        source = _reduced(source, content, max(1, max(source.size) // longest_side))
    image = _in_plain_mode(ImageOps.exif_transpose(source))
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if profile:
        # A broken profile costs a shade of colour, not the photo.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB") or image
    return image.convert("RGB")


def _in_plain_mode(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 257).convert("L")
    return image.convert("RGBA") if image.has_transparency_data or image.mode in {"P", "1"} else image


def _reduced(source: Image.Image, content: bytes, factor: int) -> Image.Image:
    """Turning or converting a big picture would copy it whole, so it is first reduced, strip by strip."""
    strips = (_in_plain_mode(strip).reduce(factor) for strip in _strips(source, content, 32 * factor))
    first = next(strips)
    reduced = Image.new(first.mode, (first.width, math.ceil(source.height / factor)))
    for number, strip in enumerate(chain([first], strips)):
        reduced.paste(strip, (0, 32 * number))
    if source.format != "HEIF":
        reduced.getexif()[ExifTags.Base.Orientation] = source.getexif().get(ExifTags.Base.Orientation, 1)
    return reduced


def _strips(source: Image.Image, content: bytes, rows: int) -> Iterator[Image.Image]:
    spans = [(top, min(top + rows, source.height)) for top in range(0, source.height, rows)]
    if source.format != "HEIF":
        yield from (source.crop((0, top, source.width, bottom)) for top, bottom in spans)
        return
    import pillow_heif

    # Straight from its decoder, which has turned it upright: Pillow would make a copy.
    heif = pillow_heif.open_heif(content, remove_stride=False)
    pixels = memoryview(heif.data)
    for top, bottom in spans:
        strip = bytes(pixels[top * heif.stride : bottom * heif.stride])
        yield Image.frombytes(heif.mode, (source.width, bottom - top), strip, "raw", heif.mode, heif.stride)


def _encode(image: Image.Image) -> Photo:
    pixels_only = Image.frombytes("RGB", image.size, image.tobytes())
    output = io.BytesIO()
    pixels_only.save(output, "JPEG", quality=85, optimize=True)
    return Photo(output.getvalue(), *image.size)


def _is_plain_jpeg(content: bytes) -> bool:
    """No metadata segment, no comment, and nothing after the picture's end."""
    if not content.startswith(PLAIN_START):
        return False
    position = len(PLAIN_START)
    for segment in PLAIN_SEGMENTS:
        if content[position : position + 2] != bytes([0xFF, segment]):
            return False
        position += 2 + int.from_bytes(content[position + 2 : position + 4])
    marker = re.compile(rb"\xff[^\x00]").search(content, position)
    return marker is not None and content[marker.start() :] == b"\xff\xd9"
