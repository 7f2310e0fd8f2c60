import datetime
import importlib

import pytest
from django.apps import apps
from django.test import Client

from games.accounts.models import Guest
from games.clubs.models import Authorship, Club, Player, YearlyConsent
from games.clubs.selectors.parents import answer_of, year_of
from games.clubs.services import authorship, clubs, merging, parents, proofreading, roster
from games.livre_dor.models import Audience, Entry, Shelf
from games.livre_dor.printing.books import keepsake_book
from games.livre_dor.services import consenting, moderating
from games.livre_dor.services.paper import enter_from_paper
from tests.cast import account, signed_in
from tests.games.clubs.cast import player, record
from tests.games.clubs.classroom import TEXTS, Classroom, book_url, reach
from tests.games.livre_dor.people import SHEET, form_fields
from tests.games.livre_dor.samples import approve, cards

ZOE, NOE, LEA = TEXTS.values()
YES = {"name": "Odile Martin", "agreed": "on"}


@pytest.fixture
def room(club, organiser):
    return Classroom(club, organiser)


def answer(pupil, data, year=None):
    return Client().post(parents.link_path(pupil, year), data)


def publish(room, pupil):
    entry = room.offer(pupil, audience=Audience.EVERYONE)
    consenting.record_parent(entry=entry, name="Odile", seen=entry.fingerprint)
    approve(entry)
    return entry


def sheet(room, body, signature="Zoé", written_on=None):
    return enter_from_paper(
        typist=Guest.objects.create(token_hash=body),
        choices=consenting.Choices(body, signature, audience=Audience.CLUB, recorded_by="odile"),
        prompt=cards().first(),
        written_on=written_on or datetime.date(year_of(), 9, 1),
        shelf=room.club.shelf,
    )


def test_the_anthology_holds_what_child_and_parent_both_accepted_and_names_the_rest(room):
    room.offer(room.zoe), room.offer(room.noe), room.offer(room.lea, audience=Audience.TABLE)
    answer(room.zoe, YES), answer(room.lea, YES)
    recueil = room.anthology()
    assert room.printed(recueil) == room.shelved() == {ZOE}
    page = room.teacher.get(recueil.get_absolute_url())
    assert ([leaf.entry.body for leaf in page.context["withheld"]], page.context["left_out"]) == ([NOE], 0)
    assert (NOE in page.text, LEA in page.text, room.club.url("consents") in page.text) == (True, False, True)

    room.teacher.post(room.club.url("consent", room.noe.pk), {"act": "slip", "answer": "yes"})
    assert room.printed(recueil) == room.shelved() == {ZOE, NOE}


def test_a_member_is_neither_offered_nor_told_of_a_text_that_waits(room):
    room.offer(room.zoe), room.offer(room.noe)
    answer(room.zoe, YES)
    recueil = room.anthology(room.member)
    assert recueil.leaves.count() == 1
    answer(room.zoe, {"refuse": "year"})
    page = room.member.get(recueil.get_absolute_url())
    assert (ZOE in page.text, page.context["left_out"], room.printed(recueil, room.member)) == (False, 1, set())


def test_the_yearly_consent_publishes_nothing(room):
    answer(room.zoe, YES)
    entry = room.offer(room.zoe, audience=Audience.EVERYONE)
    assert (entry.reach, entry.awaits_parent, moderating.site_queue().count()) == (Audience.CLUB, True, 0)


def test_a_withdrawal_takes_effect_everywhere_and_can_be_taken_back(room):
    answer(room.zoe, YES), answer(room.noe, YES)
    entry = publish(room, room.zoe)
    books = [room.anthology(readers=readers) for readers in (room.club.shelf.key, "tables", "public")]

    def shown():
        pages = [book_url("home"), book_url("feed"), entry.get_absolute_url(), "/api/v1/livre-dor/?q=lune"]
        found = ["perdu" in client.get(page).text for page in pages for client in (Client(), room.member)]
        booklet = [piece.body for piece in keepsake_book(room.game).pieces]
        return {*found, *(ZOE in room.printed(book) for book in books), ZOE in booklet, ZOE in room.shelved()}

    assert shown() == {True}
    answer(room.zoe, {"refuse": "year"})
    assert shown() == {False}
    assert room.offer(room.zoe, audience=Audience.EVERYONE, by_child=False).reach == Audience.TABLE
    consenting.record_parent(entry=entry, name="Zoé elle-même", seen=entry.fingerprint)
    assert shown() == {False}
    answer(room.zoe, YES | {"refused": "seen"})
    assert shown() == {True}


def test_a_private_copy_takes_a_pupils_text_for_its_author_alone(room):
    room.offer(room.noe, audience=Audience.TABLE)
    for pupil, printed in ((room.noe, {NOE}), (room.lea, set())):
        client = signed_in(user := account(f"élève{pupil.pk}"))
        Guest.objects.create(token_hash=user.username, user=user).seats.add(room.text(pupil).seat)
        assert "hérisson" in client.get(book_url("home")).text
        assert room.printed(room.anthology(client, "tables"), client) == printed


def test_the_booklet_of_a_game_waits_for_parents_too(room):
    answer(room.noe, YES)
    assert [piece.body for piece in keepsake_book(room.game).pieces] == [NOE]


def test_an_answer_covers_one_school_year_and_a_parent_may_withdraw_them_all(room):
    this_year = year_of()
    for body, day in (("Août", datetime.date(this_year, 8, 31)), ("Septembre", datetime.date(this_year, 9, 1))):
        authorship.attribute(entry=sheet(room, body, written_on=day), player=room.zoe)
    answer(room.zoe, YES)
    assert room.shelved() == {"Septembre"}
    answer(room.zoe, YES, this_year - 1)
    assert room.shelved() == {"Août", "Septembre"}
    answer(room.zoe, {"refuse": "all"})
    assert room.shelved() == set()


def test_no_stale_page_or_pile_of_slips_lifts_a_refusal(room):
    stale = form_fields(Client().get(parents.link_path(room.zoe)), "name")
    answer(room.zoe, {"refuse": "year"})
    assert "vient de refuser" in answer(room.zoe, stale | YES).text
    slip = room.teacher.post(room.club.url("consent", room.zoe.pk), {"act": "slip", "answer": "yes"})
    assert "vient de refuser" in slip.text
    pile = {"act": "slips", "player": [room.zoe.pk, room.noe.pk, "x"]}
    page = room.teacher.post(room.club.url("consents"), pile, follow=True)
    assert page.context["counts"] == {"refused": 1, "agreed": 1, "child": 1}
    assert "ce refus est gardé" in page.text


def test_an_organiser_erases_a_mistaken_slip_but_never_a_parents_own_answer(room):
    address, entry = room.club.url("consent", room.zoe.pk), room.offer(room.zoe)
    room.teacher.post(address, {"act": "slip", "answer": "yes"})
    room.teacher.post(address, {"act": "forget"})
    assert (reach(entry), YearlyConsent.objects.count()) == (Audience.TABLE, 0)
    answer(room.zoe, {"refuse": "year"})
    room.teacher.post(address, {"act": "slip", "answer": "yes", "refused": "seen"})
    assert reach(entry) == Audience.CLUB
    for data in ({"act": "forget"}, {"act": "forget"}, {"act": "age", "age": "adult"}):
        room.teacher.post(address, data)
        assert (reach(entry), answer_of(room.zoe, year_of()).agreed) == (Audience.TABLE, False)


def test_a_parents_link_shows_no_text_survives_a_new_address_and_can_be_replaced(room):
    room.offer(room.zoe)
    link = parents.link_path(room.zoe)
    Club.objects.update(slug="ailleurs")
    page = Client().get(link)
    assert (page.status_code, "perdu" in page.text) == (200, False)
    assert Client().get(link.replace(f"/{room.zoe.pk}-", f"/{room.noe.pk}-")).status_code == 404
    parents.renew_links(player=room.zoe)
    assert (Client().post(link, YES).status_code, answer(room.zoe, YES).status_code) == (404, 302)


def test_slips_are_printed_for_those_who_have_not_answered(room):
    answer(room.zoe, YES)
    parents.set_age(player=room.lea, age="adult")
    page = room.teacher.get(room.club.url("slips")).text
    assert [parents.link_path(pupil) in page for pupil in (room.zoe, room.noe, room.lea)] == [False, True, False]


def test_an_adult_in_a_club_of_children_needs_no_parent(room):
    room.offer(room.lea)
    parents.set_age(player=room.lea, age="adult")
    assert room.printed(room.anthology()) == {LEA}


def test_a_club_of_adults_prints_all_but_those_known_as_children(club, organiser):
    room = Classroom(club, organiser)
    proofreading.set_rules(club=club, for_children=False, proofreads=False)
    for age, body in (("", "Âge inconnu"), ("adult", "Adulte"), ("child", "Enfant")):
        typed = SHEET | {"body": body, "age": age, "audience": Audience.CLUB}
        organiser.post(book_url("paper"), typed, query_params={"livre": club.shelf.key})
    parents.set_age(player=room.noe, age="child")
    room.offer(room.zoe), room.offer(room.noe)
    assert room.printed(room.anthology()) == {"Âge inconnu", "Adulte", ZOE}
    assert room.printed(room.anthology(readers="tables")) == {"Âge inconnu", "Adulte", "Enfant", ZOE}
    assert room.offer(room.noe, audience=Audience.EVERYONE, by_child=False).awaits_parent


def test_a_sheet_follows_the_parents_of_the_name_that_an_organiser_gives_it(room):
    entry, address = sheet(room, "Sur papier"), room.club.url("attribute")
    answer(room.zoe, YES)
    assert (room.shelved(), room.teacher.get(address).context["rows"]) == (set(), [(entry, None, room.zoe)])
    room.teacher.post(address, {f"author-{entry.pk}": room.zoe.pk, f"was-{entry.pk}": ""})
    room.teacher.post(address, {f"author-{entry.pk}": "", f"was-{entry.pk}": ""})
    assert room.shelved() == {"Sur papier"}
    room.teacher.post(address, {f"author-{entry.pk}": "", f"was-{entry.pk}": room.zoe.pk})
    played = room.offer(room.noe)
    room.teacher.post(address, {f"author-{played.pk}": room.zoe.pk})
    assert (room.shelved(), Authorship.objects.count()) == (set(), 0)


def test_consents_given_before_yearly_ones_existed_stay_valid(room):
    Shelf.objects.update(for_children=False)
    public, for_club = publish(room, room.zoe), room.offer(room.noe)
    Shelf.objects.update(for_children=True)
    Entry.objects.update(shelved_freely=False, declared_child=False)
    importlib.import_module("games.livre_dor.migrations.0004_yearly_consent").keep_consents(apps, None)
    consenting.follow_club(among=Entry.objects.all())
    assert (reach(public), reach(for_club)) == (Audience.EVERYONE, Audience.CLUB)
    recueil = room.anthology()
    assert room.printed(recueil) == {ZOE}
    assert NOE in room.teacher.get(recueil.get_absolute_url()).text
    answer(room.noe, {"refuse": "year"})
    assert room.shelved() == {ZOE}


def test_a_withdrawal_reaches_a_text_whose_game_is_deleted_and_outlives_the_club(room):
    entry = publish(room, room.zoe)
    room.game.delete()
    answer(room.zoe, {"refuse": "year"})
    assert reach(entry) == Audience.TABLE
    clubs.delete_club(club=room.club)
    consenting.follow_club(among=Entry.objects.all())
    assert (reach(entry), Entry.objects.get().parent_refused) == (Audience.TABLE, True)


def test_a_merge_carries_texts_answers_and_links_and_its_undoing_parts_them(room):
    other = player(room.club, "Zoey")
    link, own, theirs = parents.link_path(other), room.offer(room.zoe), sheet(room, "Sur papier")
    authorship.attribute(entry=theirs, player=other)
    Client().post(link, {"refuse": "year"})
    answer(room.zoe, YES)
    merging.merge_players(kept=room.zoe, merged=other)
    assert room.shelved() == set(), "The refusal stands"
    answer(room.zoe, YES | {"refused": "seen"})
    assert room.shelved() == {ZOE, "Sur papier"}
    assert Client().get(link).context["player"] == room.zoe
    back = merging.undo_merge(change=room.club.changes.latest("pk"))
    assert (reach(own), reach(theirs), answer_of(back, year_of()).agreed) == (Audience.CLUB, Audience.TABLE, False)
    assert Client().get(link).context["player"] == back


def test_an_agreement_by_a_merged_names_link_goes_back_with_it(room):
    other = player(room.club, "Zoey")
    link = parents.link_path(other)
    room.offer(room.zoe)
    merging.merge_players(kept=room.zoe, merged=other)
    Client().post(link, YES)
    assert room.shelved() == {ZOE}
    parents.renew_links(player=room.zoe)
    assert Client().get(link).status_code == 404
    back = merging.undo_merge(change=room.club.changes.latest("pk"))
    assert (room.shelved(), answer_of(back, year_of()).agreed, Client().get(link).status_code) == (set(), True, 404)


@pytest.mark.parametrize("has_results", [False, True])
def test_erasing_a_player_drops_their_entries_answers_and_links(room, has_results):
    if has_results:
        record(room.club, "Zoé > Noé")
    link = parents.link_path(room.zoe)
    answer(room.zoe, YES)
    room.offer(room.zoe)
    authorship.attribute(entry=sheet(room, "Sur papier"), player=room.zoe)
    assert "pas d’autre copie" in room.teacher.get(room.club.url("edit_player", room.zoe.pk)).text
    roster.erase_player(player=Player.objects.get(pk=room.zoe.pk))
    assert (room.shelved(), YearlyConsent.objects.count(), Client().get(link).status_code) == (set(), 0, 404)
    assert not Entry.objects.exclude(body="").exists()
