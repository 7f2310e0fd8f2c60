import io
import json
import zipfile

import pytest
from django.test import Client
from django.urls import reverse

from games.clubs.models import Club, Correction
from games.clubs.services import clubs, merging, parents, proofreading, roster
from games.clubs.services.offering import offer_text
from games.livre_dor.models import Audience, Entry, Signing
from games.livre_dor.printing.books import keepsake_book
from games.livre_dor.services import accounts, consenting
from games.models import Seat
from games.tables.links import seat_path
from games.veillee.services.sheets import hand_in_sheet
from games.writing.models import Text
from games.writing.services import save_draft
from tests.cast import account, photo, signed_in
from tests.games.clubs import online
from tests.games.clubs.cast import member_of, player
from tests.games.clubs.classroom import TEXTS, Classroom, play_until, texts_in
from tests.games.livre_dor.people import form_fields, pdf_text
from tests.games.livre_dor.samples import approve

ZOE, NOE, LEA = TEXTS.values()
RIGHT = "Le hérisson aimait les virgules"


@pytest.fixture
def room(club, organiser):
    return Classroom(club, organiser)


@pytest.fixture
def told(room):
    """Noé alone has written under the notice."""
    proofreading.set_rules(club=room.club, for_children=True, proofreads=True)
    Text.objects.filter(body=NOE).update(told=True)
    return room.text(room.noe)


def read(room, client, pupil):
    page = client.get(room.club.url("author", pupil.pk))
    return [work.piece.body for _year, work in page.context["works"]] if page.status_code == 200 else None


def printed(room, client, pupil):
    return texts_in(client.get(room.club.url("author_book", pupil.pk, "json")))


def correct(room, text, body=RIGHT, client=None):
    return (client or room.teacher).post(room.club.url("correct_text", text.pk), {"body": body})


@pytest.mark.parametrize(
    ("choices", "agreed", "is_shown"),
    [
        (None, True, False),
        ({"audience": Audience.TABLE}, True, False),
        ({}, False, False),
        ({}, True, True),
        ({"signing": Signing.PEN_NAME, "signature": "Plume"}, True, False),
        ({"signing": Signing.NONE}, True, False),
    ],
)
def test_each_role_sees_and_prints_what_the_author_allowed(room, choices, agreed, is_shown):
    Club.objects.update(is_public=True)
    if choices is not None:
        room.offer(room.zoe, **choices)
    if agreed:
        parents.record_slip(player=room.zoe, agreed=True)
    shown = [ZOE] if is_shown else []
    expected = [
        (room.badge(room.zoe), [ZOE]),
        (room.member, shown),
        (room.teacher, shown),
        (signed_in(account("root", role="admin")), []),
        (room.badge(room.noe), None),
        (signed_in(account("voisin")), None),
        (Client(), None),
    ]
    for client, texts in expected:
        assert (read(room, client, room.zoe), printed(room, client, room.zoe)) == (texts, set(texts or ()))


def test_an_author_prints_their_book_and_keeps_their_page_through_a_merge(room):
    kept = player(room.club, "Zoé M.")
    merging.merge_players(kept=kept, merged=room.zoe)
    zoe = signed_in(member_of(room.club, "zoe", playing_as="Zoé M.").user)
    book = pdf_text(zoe.get(room.club.url("author_book", kept.pk, "pdf")).content)
    assert (ZOE in book, NOE in book, "Zoé M." in book) == (True, False, True)


def test_a_badge_offers_and_withdraws_its_own_texts_and_no_others(room):
    zoe, noe, page = room.badge(room.zoe), room.badge(room.noe), room.club.url("author", room.zoe.pk)
    assert page in zoe.get(reverse("badges:home")).text
    text = room.text(room.zoe)
    choices = zoe.post(room.club.url("author_offer", room.zoe.pk, text.pk)).url
    answered = zoe.post(choices, form_fields(zoe.get(choices), "signing") | {"audience": 2}, follow=True)
    assert (answered.request["PATH_INFO"], "accord annuel" in answered.text) == (page, True)
    key = Entry.objects.get().key
    for client in (noe, room.member, room.teacher):
        for pupil in (room.zoe, room.noe):
            assert client.post(room.club.url("author_offer", pupil.pk, text.pk)).status_code == 404
            assert client.post(room.club.url("author_choices", pupil.pk, key), {"refuse": "yes"}).status_code == 404
    assert zoe.post(choices, {"refuse": "yes"}).url == page
    assert (Entry.objects.get().consent, read(room, zoe, room.zoe)) == ("withdrawn", [ZOE])


def test_a_badge_or_a_name_opens_nothing_that_was_kept_from_the_club_on_ones_own_device(room):
    Seat.objects.update(by_name=False)
    online.use(room.game.seats.get(is_host=True), "end")
    member = member_of(room.club, "noe", playing_as="Noé")
    room.text(room.noe).seat.holders.update(user=member.user)
    entry = room.offer(room.noe, signing=Signing.PEN_NAME, signature="Plume")
    assert (read(room, signed_in(member.user), room.noe), read(room, room.badge(room.noe), room.noe)) == ([NOE], [])
    roster.release_name(player=room.noe)
    roster.take_name(member=room.club.members.get(role="organiser"), name="Noé")
    assert read(room, room.teacher, room.noe) == []
    room.offer(room.noe)
    for client in (room.badge(room.noe), room.teacher):
        assert read(room, client, room.noe) == [NOE]
        assert client.get(room.club.url("author_choices", room.noe.pk, entry.key)).status_code == 404


@pytest.mark.parametrize("kind", ["demots", "veillee"])
def test_a_text_is_told_only_by_a_desk_that_showed_the_notice(room, kind):
    room.game = room.start(kind)
    table = play_until(room.game.code, lambda table: table.state.phase == "write")
    browsers = [Client() for _seat in table.seats]
    for browser, seat in zip(browsers, table.seats, strict=True):
        browser.get(seat_path(seat))

    def desk(number):
        page = browsers[number].get(room.game.get_absolute_url())
        assert ("pourront lire ce texte" in page.text) == room.club.tells_writers
        return form_fields(page, "base") | {"text": TEXTS[table.seats[number].name], "move": '{"type":"write"}'}

    before = desk(0)
    proofreading.set_rules(club=room.club, for_children=True, proofreads=True)
    play, autosave = (reverse(name, args=[room.game.code]) for name in ("games:play", f"{kind}:autosave"))
    browsers[0].post(autosave, desk(0) | {"version": 1})
    browsers[0].post(play, before)
    browsers[1].post(play, desk(1))
    browsers[2].post(autosave, desk(2) | {"version": 1})
    assert set(Text.objects.filter(told=True).values_list("body", flat=True)) == {NOE, LEA}
    assert room.teacher.get(room.club.url("club_texts")).context["works"] == [], "The round is still secret"
    room.close_round()
    works = room.teacher.get(room.club.url("club_texts")).context["works"]
    assert [work.piece.body for work in works] == [NOE]


def test_a_draft_collected_by_the_host_stays_told_and_a_photographed_sheet_is_its_authors_alone(room):
    proofreading.set_rules(club=room.club, for_children=True, proofreads=True)
    room.game = room.start("veillee")
    code, (host, noe, lea) = room.game.code, room.game.seats.order_by("pk")
    save_draft(code=code, seat_id=noe.pk, decision="write-1", typed="Un brouillon", version=1, told=True)
    sheet = hand_in_sheet(code=code, host_id=host.pk, seat_id=lea.pk, photo=photo("red"))
    online.use(host, "move_on")
    room.close_round()
    assert [read(room, room.teacher, pupil) for pupil in (room.noe, room.lea)] == [["Un brouillon"], []]
    address, own = room.club.url("author_sheet", room.lea.pk, sheet.pk), room.badge(room.lea)
    assert address in own.get(room.club.url("author", room.lea.pk)).text
    clients = (own, room.badge(room.noe), room.teacher, room.member)
    assert [client.get(address).status_code for client in clients] == [200, 404, 404, 404]
    for extension in ("pdf", "epub"):
        assert own.get(room.club.url("author_book", room.lea.pk, extension)).status_code == 200
    parents.record_slip(player=room.noe, agreed=True)
    booklet = keepsake_book(room.game)
    assert (booklet.title, [piece.body for piece in booklet.pieces]) == ("Une veillée", ["Un brouillon"])


def test_only_organisers_read_and_correct_and_only_told_texts(room, told):
    assert [read(room, room.teacher, pupil) for pupil in (room.zoe, room.noe)] == [[], [NOE]]
    assert correct(room, room.text(room.zoe)).status_code == 404
    neighbour = account("voisine")
    other = clubs.found_club(name="Les Voisins", founder=neighbour)
    proofreading.set_rules(club=other, for_children=True, proofreads=True)
    assert signed_in(neighbour).get(other.url("correct_text", told.pk)).status_code == 404
    for client in (room.member, room.badge(room.zoe), signed_in(account("root", role="admin")), Client()):
        correct(room, told, client=client)
        for page in (("club_texts",), ("correct_text", told.pk), ("author", room.noe.pk)):
            assert "hérisson" not in client.get(room.club.url(*page), follow=True).text
    assert not Correction.objects.exists()
    proofreading.set_rules(club=room.club, for_children=True, proofreads=False)
    assert (read(room, room.teacher, room.noe), correct(room, told).status_code) == ([], 404)


def test_a_club_of_adults_cannot_have_its_texts_read(club, organiser):
    assert "Seul un club" in organiser.post(club.url("consents"), {"act": "save", "proofreads": "on"}).text
    assert not Club.objects.get().proofreads


def test_an_organiser_prints_a_told_text_only_with_a_parents_agreement(room, told):
    page = room.teacher.get(room.club.url("author", room.noe.pk))
    assert ([piece.body for piece in page.context["withheld"]], printed(room, room.teacher, room.noe)) == ([NOE], set())
    parents.record_slip(player=room.noe, agreed=True)
    assert printed(room, room.teacher, room.noe) == {NOE}
    consenting.refuse(entry=room.offer(room.noe))
    assert printed(room, room.teacher, room.noe) == set()


def test_a_correction_keeps_the_original_which_only_author_and_organisers_see(room, told):
    parents.record_slip(player=room.noe, agreed=True)
    room.offer(room.noe)
    correct(room, told)
    assert (room.shelved(), room.text(room.noe).body) == ({RIGHT}, NOE)
    address = room.club.url("author", room.noe.pk)
    pages = [client.get(address).text for client in (room.badge(room.noe), room.teacher, room.member)]
    assert [(RIGHT in page, NOE in page) for page in pages] == [(True, True), (True, True), (True, False)]
    room.teacher.post(room.club.url("correct_text", told.pk), {"act": "restore"})
    assert (room.shelved(), Correction.objects.count()) == ({NOE}, 0)


def test_the_author_is_offered_the_corrected_text_and_loses_no_rewriting(room, told):
    correct(room, told)
    noe = room.badge(room.noe)
    choices = noe.post(room.club.url("author_offer", room.noe.pk, told.pk), follow=True)
    assert form_fields(choices, "signing")["body"] == RIGHT
    room.offer(room.noe, body="Pour ma table seule", audience=Audience.TABLE)
    correct(room, told, "Le hérisson adorait les virgules")
    assert Entry.objects.get().body == "Pour ma table seule"
    assert "ma table seule" not in room.teacher.get(room.club.url("author", room.noe.pk)).text
    room.offer(room.noe, body="Ma versoin")
    correct(room, told, "Ma version")
    assert Entry.objects.get().body == "Ma version"
    proofreading.restore(club=room.club, text=told)
    assert Entry.objects.get().body == "Ma versoin"


def test_a_text_offered_from_the_desk_enters_the_book_as_corrected(room, told):
    correct(room, told)
    offer_text(seat=told.seat)
    online.use(room.game.seats.get(is_host=True), "end")
    offer_text(seat=told.seat)
    assert Entry.objects.get().body == RIGHT


def test_a_corrected_public_text_asks_its_parent_and_a_moderator_again(room, told):
    entry = room.offer(room.noe, audience=Audience.EVERYONE)
    consenting.record_parent(entry=entry, name="Odile", seen=entry.fingerprint)
    approve(entry)
    assert "devra l’être de nouveau" in room.teacher.get(room.club.url("correct_text", told.pk)).text
    correct(room, told)
    entry.refresh_from_db()
    assert (entry.is_public, entry.awaits_parent, entry.review) == (False, True, "waiting")


def test_two_organisers_do_not_overwrite_each_other(room, told):
    address = room.club.url("correct_text", told.pk)
    stale = form_fields(room.teacher.get(address), "body")
    correct(room, told)
    assert room.teacher.post(address, stale | {"body": "Autre chose"}).context["form"].errors
    assert Correction.objects.get().body == RIGHT


def test_corrections_and_answers_join_the_download_and_go_with_the_name(room, told):
    user = member_of(room.club, "noe", playing_as="Noé").user
    correct(room, told)
    parents.record_slip(player=room.noe, agreed=True, parent="Odile")
    data = json.loads(zipfile.ZipFile(io.BytesIO(accounts.archive_of(user.pk))).read("donnees.json"))
    data = data["clubs"][0]["as_author"]
    assert (data["corrections"][0]["body"], data["parents"][0]["parent"]) == (RIGHT, "Odile")
    roster.erase_player(player=room.noe)
    assert (Correction.objects.count(), room.teacher.get(room.club.url("club_texts")).context["works"]) == (0, [])
