"""No page can forget the toolkit's two mechanisms: `submissions` for forms that create, `edits` for those that edit."""

import secrets
from collections import Counter

import pytest
from django.urls import resolve

from cards.toolkit.declarations import declaration_of
from cards.toolkit.edits import STATE_FIELD
from cards.toolkit.submissions import KEY_FIELD
from tests.access.page_forms import forms_in
from tests.access.table import LINES

pytestmark = pytest.mark.django_db
# The admin notes each save in its history, even one that changes nothing.
HISTORY = "django_admin_log"
# Forms that come with values, by route, and why they need no edit state.
NEED_NO_STATE = {
    "games:play": "a move names the decision that it answers",
    "games:join": "the name is a suggestion",
    "notices:by_mail": "the address is a suggestion",
    "clubs:own_name": "the name is a suggestion",
    "cards:review": "a proposal never changes, and is answered once",
    "admin:cards_proposal_change": "a proposal never changes, and is answered once",
    "livre_dor:recueil": "its hidden `order` is its starting point",
    "clubs:event_table": "its hidden `seen` is its starting point",
    "clubs:event_players": "the table is a suggestion",
    "clubs:change_matchday": "its one field is sent only to change it",
    "clubs:attribute": "each line has its starting point in a hidden `was-`",
    "scoring:grid": "nothing is stored",
    "admin:auth_user_password_change": "the password is never shown",
} | dict.fromkeys(
    [
        *("games:new", "scoring:home", "cards:new_card", "livre_dor:paper", "clubs:home", "clubs:record"),
        *("clubs:open_table", "clubs:plan_night", "clubs:new_deck", "clubs:new_season", "cards:propose"),
        *("clubs:new_night", "clubs:new_tournament", "clubs:new_fixtures", "clubs:start_veillee"),
    ],
    "it makes a new thing, from defaults",
)


def adds_in_admin(path):
    match = resolve(path)
    return match.namespace == "admin" and match.url_name.endswith("_add")


def creates(form):
    match = resolve(form.path)
    if match.view_name == "games:host":
        return ("act", "add_automaton") in form.buttons  # the only one of the host's powers that makes something
    return adds_in_admin(form.path) or declaration_of(match.func).creates


def growth(changes):
    inserted, deleted = (Counter(c.table for c in changes if c.verb == verb) for verb in ("inserted", "deleted"))
    return inserted - deleted


def test_a_post_sent_twice_inserts_its_rows_once(walker):
    faults, inserting = [], 0
    for line in (line for line in LINES if not line.address.startswith("/api/")):
        for role in line.writers[:1]:
            data = walker.post_for(line) | {KEY_FIELD: secrets.token_urlsafe(16)}
            with walker.watcher.then_undo():
                walker.send(role, "POST", line.address, data)
                once = growth(walker.watcher.changes())
                status = walker.send(role, "POST", line.address, data).status_code
                again = growth(walker.watcher.changes()) - once
            walker.restore_files()
            inserting += bool(once)
            if status >= 500 or again.keys() - {HISTORY}:
                faults.append(f"{line.address} as {role}: the second post answers {status} and adds {dict(again)}")
    assert not faults, "\n".join(faults)
    assert inserting > 50


@pytest.fixture(scope="module")
def rendered(walker, django_db_blocker):
    """Each post form of each page, as its least and its most entitled readers and its owner see it."""
    found = []
    with django_db_blocker.unblock():
        for line in LINES:
            readers = line.roles("GET", "200")
            for role in dict.fromkeys([*readers[:1], *{"owner"}.intersection(readers), *readers[-1:]]):
                found += [(line.address, form) for form in walker.forms(role, line.address)]
            for role in line.roles("POST", "200+")[-1:]:
                page = walker.ask(role, "POST", line.address, walker.post_for(line)).content.decode()
                found += [(line.address, form) for form in forms_in(page, walker.filled(line.address))]
    return found


def test_every_form_that_creates_carries_a_key(rendered):
    creating = [(address, form) for address, form in rendered if creates(form)]
    faults = {f"{resolve(form.path).view_name} on {page}" for page, form in creating if KEY_FIELD not in form.values}
    assert not faults, "\n".join(sorted(faults))
    assert len({form.path for _page, form in creating}) > 20


def test_every_prefilled_form_carries_its_edit_state_or_needs_none(rendered):
    stateless = {
        resolve(form.path).view_name: f"on {page}: {sorted(form.prefilled)[:8]}"
        for page, form in rendered
        if form.prefilled
        and not any(name.endswith(STATE_FIELD) for name in form.values)
        and not adds_in_admin(form.path)
    }
    faults = [f"{route} {where}" for route, where in stateless.items() if route not in NEED_NO_STATE]
    assert not faults, "\n".join(faults)
    assert NEED_NO_STATE.keys() - stateless.keys() == set()
