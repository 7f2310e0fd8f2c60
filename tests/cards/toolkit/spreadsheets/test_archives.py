import io
import zipfile

import pytest

from cards.toolkit.refusals import Refusal
from cards.toolkit.spreadsheets.archives import open_zip


def test_only_the_list_of_files_is_rationed():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number in range(20):
            archive.writestr(f"{number}.jpg", bytes(5000))
    assert open_zip(file, 2000).read("7.jpg") == bytes(5000)
    with pytest.raises(Refusal, match="trop de fichiers"):
        open_zip(file, 500)
