import pytest

from games.tables.selectors import open_tables
from tests.games.notices.people import follow_by_mail, mail_now
from tests.games.veillee.evenings import Veillee

pytestmark = pytest.mark.django_db


def test_a_host_who_reads_first_is_told_once_when_the_texts_are_in(smtp, wait):
    api = Veillee(watching=True, pace="async", screening=True)
    host = api.browser(0)
    assert "/avis/" in api.page(host)
    follow_by_mail(host, smtp)
    assert not mail_now(smtp)
    for seat in (1, 2, 3):
        api.write(seat)
    [notice] = mail_now(smtp)
    assert "les autres attendent" in notice.get_content() and "Les mots" not in notice.get_content()
    assert not mail_now(smtp)
    assert [table.awaited[0].name for table in open_tables(host.get("/mes-parties/").wsgi_request)] == ["Zoé"]
    assert api.browser(1).get("/mes-parties/").status_code == 200
    api.host("move_on")
    assert not mail_now(smtp)


@pytest.mark.parametrize(("writers", "is_named"), [(3, True), (10, False)])
def test_a_notice_does_not_list_a_whole_class(smtp, wait, writers, is_named):
    follow_by_mail(Veillee(writers, pace="async").browser(0), smtp)
    [notice] = mail_now(smtp)
    assert ("Léa" in notice.get_content()) == is_named
