"""`pytest tests/other_browsers/epub.py` needs Debian's epubcheck, so `make test` does not collect it."""

import subprocess

from games.livre_dor.files import store_photo
from games.livre_dor.printing.data import Book, Piece
from games.livre_dor.printing.epub import as_epub
from tests.games.livre_dor.samples import DAY, POEM, PROSE
from tests.games.livre_dor.test_printing import noisy_photo


def test_epubcheck_accepts_a_recueil(tmp_path):
    pieces = [
        Piece(POEM, DAY, "Zoé", "<Titre> & « suite »", votes=2, won=True),
        Piece(PROSE, DAY, photo=store_photo(noisy_photo(0))),
        Piece("Short 👋", DAY, "Noé", language="en"),
    ]
    book = Book("Été & hiver", pieces, subtitle="Essai", foreword="Chers lecteurs", publisher="Le club")
    (tmp_path / "recueil.epub").write_bytes(as_epub(book))
    command = ["java", "-jar", "/usr/bin/epubcheck", "--failonwarnings", tmp_path / "recueil.epub"]
    checked = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert checked.returncode == 0, checked.stdout + checked.stderr
