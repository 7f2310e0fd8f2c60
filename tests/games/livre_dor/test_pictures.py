"""Who is offered a picture of a text on its card."""

from games.livre_dor.models import Audience, Review
from games.livre_dor.services.consenting import refuse
from tests.games.livre_dor.people import url


def offered(sitting, entry):
    """To its author and to a tablemate: at the table, then on the text's own page."""
    pages = sitting.game.get_absolute_url(), entry.get_absolute_url()
    readers = sitting.author, sitting.tablemate
    return [f'{url("preview", entry.key)}" download' in reader.get(page).text for page in pages for reader in readers]


def test_nobody_gets_a_picture_before_the_author_agrees_or_once_they_withdraw(sitting):
    entry = sitting.nominate()
    assert offered(sitting, entry) == [False] * 4
    assert sitting.tablemate.get(url("preview", entry.key)).status_code == 404
    refuse(entry=sitting.consent())
    assert offered(sitting, entry) == [False] * 4


def test_a_text_kept_for_the_table_is_its_authors_to_share_and_a_public_one_is_anyones(sitting):
    entry = sitting.consent()
    assert offered(sitting, entry) == [True, False] * 2
    assert sitting.author.get(url("preview", entry.key)).content.startswith(b"\x89PNG")
    entry.audience, entry.review, entry.by_child = Audience.EVERYONE, Review.APPROVED, False
    entry.save()
    assert offered(sitting, entry) == [True] * 4
