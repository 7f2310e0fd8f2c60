"""Compiles `main.typ` to `output`. A program of its own, since loading Django would cost more than most pages.

Arguments: the folder, the format, the pixels an inch, then the folders of fonts. It ends when its input is closed.
"""

import os
import runpy
import sys
import threading
from pathlib import Path
from typing import Any

import typst


def die_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=die_with_parent, daemon=True).start()
    runpy.run_path(str(Path(__file__).parent / "jobs" / "manners.py"))["give_way"]()
    folder, ppi, fonts = sys.argv[1], float(sys.argv[3]), sys.argv[4:]
    output: Any = sys.argv[2]
    result: Any = typst.compile(
        f"{folder}/main.typ", root=folder, font_paths=[*fonts], ignore_system_fonts=True, format=output, ppi=ppi
    )
    Path(folder, "output").write_bytes(result[0] if isinstance(result, list) else result)
