import pytest

from cards.toolkit.files import whole_file, write_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_whole(path := tmp_path / "new" / "text", b"old")
    with pytest.raises(OSError, match="full"), whole_file(path) as file:
        file.write(b"half")
        raise OSError("full")
    assert [found.read_bytes() for found in path.parent.iterdir()] == [b"old"]


def test_two_writers_never_mix(tmp_path):
    with whole_file(path := tmp_path / "text") as slow:
        slow.write(b"slow")
        write_whole(path, b"a quick one")
        assert path.read_bytes() == b"a quick one"
    assert path.read_bytes() == b"slow"


def test_a_private_file_is_private_from_its_first_byte(tmp_path):
    with whole_file(tmp_path / "key", private=True):
        assert [draft.stat().st_mode & 0o777 for draft in tmp_path.iterdir()] == [0o600]
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600
