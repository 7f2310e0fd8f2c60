"""Every role against every route: `roles.txt` holds the answers."""

from collections import Counter
from urllib.parse import urlsplit

import pytest
from django.urls import is_valid_path, resolve

from games.accounts.models import Guest, User
from tests.access.posts import POSTS
from tests.access.private_words import PRIVATE, leaks
from tests.access.table import LINES, SECTIONS
from tests.config.routes import address_of, all_routes

pytestmark = pytest.mark.django_db
# Everything but a name: whoever has a table's code may join it.
STRAY_FORM = {"act": "end", "seat": "1", "decision": "write-1", "move": '{"type": "roll"}', "text": "x", "version": "9"}
ALIKE = [("{writing}", "{finished}", "{reterra}"), ("{club_text}", "{nominated_text}", "{recueil}", "{shelf}")]
AWKWARD_QUERY = "?" + "&".join(f"{name}=9{'9' * 30}%00%ED%A0%BD" for name in ("q", "page", "p", "r", "code", "next"))


def test_the_table_holds_every_route_and_every_post(walker):
    paths = [urlsplit(walker.filled(line.address)).path for line in LINES]
    assert [path for path in paths if not is_valid_path(path)] == []
    listed = {resolve(path).route for path in paths}
    assert [route.pattern for route in all_routes() if route.pattern.replace("^", "") not in listed] == []
    assert POSTS.keys() - {line.address for line in LINES} == set()
    assert [address for address, count in Counter(line.address for line in LINES).items() if count > 1] == []


def faults_in(walker, role, address, answer):
    if "default-src" not in answer.headers.get("Content-Security-Policy", ""):
        yield "has no Content-Security-Policy"
    if b"&lt;div class=&quot;" in answer.content:
        yield "shows its own markup as text"
    for word in leaks(walker, role, address, answer):
        yield f"shows {word}"


@pytest.mark.parametrize("section", SECTIONS)
def test_each_role_gets_its_answer_and_reads_nothing_private(walker, section):
    faults = []
    for line in (line for line in LINES if line.section == section):
        data = walker.post_for(line)
        for (method, role), expected in line.answers.items():
            answer = walker.get(role, line.address) if method == "GET" else walker.ask(role, method, line.address, data)
            found = list(faults_in(walker, role, line.address, answer))
            if answer.cell != expected:
                changed = sorted({f"{change.verb} {change.table}" for change in answer.changes})
                found.append(f"answers {answer.cell}, not {expected} {changed or ''}")
            faults += [f"{method} {line.address} as {role}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def test_an_outsiders_stray_requests_read_nothing_private_and_spoil_nothing(walker):
    listed = {line.address for line in LINES}
    swapped = {each.replace(one, other) for each in listed for names in ALIKE for one in names for other in names}
    faults = []
    for address in sorted(swapped):
        for role in ("visitor", "account"):
            answers = [walker.ask(role, "POST", address, STRAY_FORM, as_json=as_json) for as_json in (False, True)]
            answers += [] if address in listed else [walker.ask(role, "GET", address)]
            for answer in answers:
                found = list(faults_in(walker, role, address, answer))
                found += [answer.cell] * (answer.status >= 500)
                found += [change for change in answer.changes if spoils(walker.site, change, address)]
                faults += [f"{address} as {role}: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


def spoils(site, change, address):
    """An outsider may add rows of their own, change their own account, and use a link that was made for its holder."""
    own = {(User._meta.db_table, site.user("account").pk), (Guest._meta.db_table, site.guest("account").pk)}
    # Joining as a shared device takes no name, and gives the table a new revision.
    if (address, change.verb, change.table) == ("/t/{veillee}/tour/", "updated", "games_game"):
        return False
    return change.verb != "inserted" and (change.table, change.pk) not in own and "_token}" not in address


@pytest.mark.parametrize("private", PRIVATE, ids=lambda private: private.word)
def test_the_walk_would_see_a_leak(walker, private):
    answer = walker.get(private.readers.split()[0], private.shown_at)
    assert private.word in leaks(walker, "account", "/", answer)


def test_the_walk_sees_inserted_updated_and_deleted_rows_and_undoes_them(walker):
    with walker.watcher.then_undo():
        Guest.objects.create(token_hash="new")
        User.objects.filter(username="account").update(display_name="Autre")
        Guest.objects.filter(user__username="editor").delete()
        assert sorted(change.verb for change in walker.watcher.changes()) == ["deleted", "inserted", "updated"]
    assert not Guest.objects.filter(token_hash="new").exists()


def test_no_awkward_address_gives_a_server_error(walker):
    for route in all_routes():
        address = address_of(route, number=10**30, word="9" * 30) + AWKWARD_QUERY
        assert walker.ask("admin", "GET", address).status < 500, address
