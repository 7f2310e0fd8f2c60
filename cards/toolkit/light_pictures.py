"""Keeps the photos of one document within a weight. No Django here: Typst's program uses it."""

import io
from collections.abc import Iterable

from PIL import Image

MOST_BYTES_OF_PHOTOS = 50 * 1024 * 1024
SMALLEST_SIDE = 200


def fair_share(sizes: Iterable[int], budget: int = MOST_BYTES_OF_PHOTOS) -> int:
    """The most that each may weigh for all to fit. What the light ones leave goes to the others."""
    heavy, left = sorted(sizes, reverse=True), budget
    while heavy and heavy[-1] * len(heavy) <= left:
        left -= heavy.pop()
    return left // len(heavy) if heavy else budget


def lightened(jpeg: bytes, most_bytes: int) -> bytes:
    if len(jpeg) <= most_bytes:
        return jpeg
    with Image.open(io.BytesIO(jpeg)) as photo:
        while len(jpeg) > most_bytes and max(photo.size) > SMALLEST_SIDE:
            side = max(int(max(photo.size) * min(0.95, (1.2 * most_bytes / len(jpeg)) ** 0.5)), SMALLEST_SIDE)
            photo.thumbnail((side, side), reducing_gap=1)
            output = io.BytesIO()
            photo.save(output, "JPEG", quality=75)
            jpeg = output.getvalue()
    return jpeg
