"""Turn an SVG into pixels, and measure a card's contrast from them."""

import io
from statistics import median

from PIL import Image
from resvg_py import svg_to_bytes

from cards.starter.art.deck import StarterImage

MINIMUM_CONTRAST = 3
_LINEAR = [value / 3294.6 if value <= 10 else ((value / 255 + 0.055) / 1.055) ** 2.4 for value in range(256)]


def render(svg: str, width: int) -> Image.Image:
    png = svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGBA")


def subject_contrast(card: StarterImage, width: int = 60) -> float:
    """The median WCAG contrast between the subject's pixels and the same pixels drawn without it."""
    coverage = render(card.svg("subject"), width).getchannel("A").tobytes()
    shown, hidden = (render(card.svg(showing), width).tobytes() for showing in ("all", "surroundings"))
    solid = max(1, max(coverage) * 0.8)
    pairs = (
        sorted((_luminance(shown, pixel), _luminance(hidden, pixel)))
        for pixel, alpha in enumerate(coverage)
        if alpha >= solid
    )
    return median((light + 0.05) / (dark + 0.05) for dark, light in pairs)


def _luminance(pixels: bytes, index: int) -> float:
    red, green, blue = pixels[index * 4 : index * 4 + 3]
    return 0.2126 * _LINEAR[red] + 0.7152 * _LINEAR[green] + 0.0722 * _LINEAR[blue]
