"""Compiles `main.typ` to standard output. A program of its own, since loading Django would cost more than most pages.

Arguments: the folder, the format, the pixels an inch, then the folders of fonts.
"""

import os
import sys
from typing import Any

import typst

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(15)
    folder, ppi, fonts = sys.argv[1], float(sys.argv[3]), sys.argv[4:]
    output: Any = sys.argv[2]
    result: Any = typst.compile(
        f"{folder}/main.typ", root=folder, font_paths=[*fonts], ignore_system_fonts=True, format=output, ppi=ppi
    )
    sys.stdout.buffer.write(result[0] if isinstance(result, list) else result)
