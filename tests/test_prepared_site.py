import re

from tests.config.backups import back_up, tables_in


def is_a_date(value):
    return isinstance(value, str) and re.match(r"\d{4}-\d\d-\d\d[T ]", value)


def content_of(site):
    rows = {
        table: [{name: value for name, value in row.items() if not is_a_date(value)} for row in rows]
        for table, rows in tables_in(back_up(site)).items()
    }
    return rows, {path.name: path.read_bytes() for path in site.data.glob("uploads/**/*.*")}


def test_the_prepared_site_is_what_a_first_start_makes_in_silence(new_site):
    """If the two differ after a change to the starter content, `MAKES_THE_CONTENT` lacks the changed file."""
    started = new_site("started", empty=True)
    first = started.run("shell", "--no-imports", "-v0", "-c", "pass")
    assert (first.returncode, first.stdout, first.stderr) == (0, "", "")
    rows, pictures = content_of(started)
    assert len(pictures) == len(rows["cards_picture"]) > 0
    assert content_of(new_site("copied")) == (rows, pictures)
