"""Asks Typst what our fonts and its own can draw. `python -m tests.cards.toolkit.font_survey` rewrites the list."""

import json
import sys
import unicodedata
from itertools import groupby

import typst

from cards.toolkit.fonts import COVERAGE, FONTS

# A character that no font has takes the size of the box drawn for U+9F98.
SURVEY = """
#set text(font: ("Fraunces", "Libertinus Serif", "OpenMoji"), top-edge: "bounds", bottom-edge: "bounds")
#context {
  let box = measure(text("\\u{9f98}"))
  let is-drawn(letter) = { let size = measure(text(letter)); size != box and size != (..box, width: 0pt) }
  [#metadata(json(bytes(sys.inputs.letters)).filter(is-drawn)) <drawn>]
}
"""


def drawn_among(letters):
    options = {"font_paths": FONTS, "ignore_system_fonts": True, "sys_inputs": {"letters": json.dumps(list(letters))}}
    return json.loads(typst.query(SURVEY.encode(), "<drawn>", field="value", one=True, **options))


if __name__ == "__main__":
    asked = [chr(code) for code in range(0x20000) if unicodedata.category(chr(code)) not in {"Cs", "Co", "Cc"}]
    codes = [ord(letter) for start in range(0, len(asked), 8000) for letter in drawn_among(asked[start : start + 8000])]
    runs = ([code for _index, code in run] for _gap, run in groupby(enumerate(codes), lambda pair: pair[1] - pair[0]))
    COVERAGE.write_text("".join(f"{run[0]:04X}-{run[-1]:04X}\n" for run in runs))
    sys.stdout.write(f"{len(codes)} characters\n")
