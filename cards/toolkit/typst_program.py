"""Compiles `main.typ` to `output`. A program of its own, since loading Django would cost more than most pages.

Arguments: the folder, the format, the pixels an inch, the most that one photo may weigh.
It ends when its input is closed, which is when its parent dies.
"""

import base64
import io
import os
import sys
import threading
from pathlib import Path
from typing import Any

import typst
from PIL import Image

from cards.toolkit.fonts import FONTS
from cards.toolkit.jobs.manners import give_way
from cards.toolkit.light_pictures import lightened

FEW_PHOTOS = 4


def die_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def prepare_photos(folder: Path, most_bytes: int) -> None:
    """Typst keeps the pixels of every JPEG, 6 MB each, unless it comes wrapped in an SVG."""
    photos, data = list(folder.glob("*.jpg")), (folder / "data.json").read_text("utf-8")
    for path in photos:
        content = lightened(path.read_bytes(), most_bytes)
        if len(photos) <= FEW_PHOTOS:
            path.write_bytes(content)
            continue
        with Image.open(io.BytesIO(content)) as photo:
            size = f'width="{photo.width}" height="{photo.height}"'
        image = f'<image {size} href="data:image/jpeg;base64,{base64.b64encode(content).decode()}"/>'
        Path(f"{path}.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>', "utf-8")
        data = data.replace(f'"{path.name}"', f'"{path.name}.svg"')
    (folder / "data.json").write_text(data, "utf-8")


if __name__ == "__main__":
    threading.Thread(target=die_with_parent, daemon=True).start()
    give_way()
    folder, ppi = sys.argv[1], float(sys.argv[3])
    output: Any = sys.argv[2]
    prepare_photos(Path(folder), int(sys.argv[4]))
    result: Any = typst.compile(
        f"{folder}/main.typ", root=folder, font_paths=[*FONTS], ignore_system_fonts=True, format=output, ppi=ppi
    )
    Path(folder, "output").write_bytes(result[0] if isinstance(result, list) else result)
