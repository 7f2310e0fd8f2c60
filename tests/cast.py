"""One cast of users, and one site furnished with what they own, for every test of who may do what.

| role | is |
|---|---|
| visitor | a browser that has never come |
| guest | no account; has a seat at the owner's tables, and a saved choice of Reterra cards |
| account | signed in, and nothing more |
| ex-member | made a result, a sheet and a recueil for the club, and was then removed from it |
| member | belongs to the club, which is private |
| owner | a member who made everything else: the tables, the result, the sheets, the texts, the recueil, the proposal |
| organiser | founded the club |
| editor, moderator | staff, in the group of that name, and in no club |
| admin | a superuser, in no club |
"""

import datetime
from dataclasses import dataclass, field
from datetime import timedelta
from io import BytesIO

from django.conf import settings
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from cards.buildings import services as buildings
from cards.buildings.models import Building, Category
from cards.decks import proposals
from cards.decks.faces import face_of
from cards.decks.picture_store import store_picture
from cards.decks.pictures.photos import clean_photo
from cards.decks.services import save_card
from cards.models import Board, Card, Deck
from cards.starter.editors import editors_group
from cards.tiles.models import LandTile
from cards.toolkit.jobs.waiting import Download
from config.backups import copies
from games.accounts import first_admin, guests, passwords
from games.accounts.models import Guest, User
from games.accounts.tokens import hash_token, new_token
from games.clubs.models import ClubBuilding, ClubCategory, ClubPicture, Policy
from games.clubs.rules.results import Report
from games.clubs.services import (
    authorship,
    clubs,
    content,
    importing,
    nights,
    parents,
    plays,
    proofreading,
    roster,
    sheets,
    titles,
)
from games.clubs.services.badges import badges_of
from games.clubs.services.boxes import open_box
from games.clubs.services.calendars import give_link
from games.clubs.services.events import fixtures, planning, rounds
from games.demots.models import Text
from games.livre_dor.access import signed_path
from games.livre_dor.apps import MODERATORS
from games.livre_dor.models import Audience, Entry, Hider, Recueil
from games.livre_dor.services.compiling import add_entries
from games.livre_dor.services.consenting import Choices
from games.livre_dor.services.moderating import moderate
from games.livre_dor.services.nominating import nominate
from games.livre_dor.services.paper import enter_from_paper
from games.models import Seat
from games.notices import addresses, subscribing
from games.reterra.services import save_choice
from games.tables import links
from games.tables.api.state import seat_state
from games.tables.kinds import KINDS
from games.tables.services import hosting, seating
from games.tables.services.playing import play_move
from games.tables.table import Table
from games.veillee.services.sheets import hand_in_sheet
from games.writing.photos import store_photo
from games.writing.services import save_draft
from scoring.models import Box
from scoring.sheets import services as scoring
from tests.stored_site import building as samples

ROLES = ("visitor", "guest", "account", "ex-member", "member", "owner", "organiser", "editor", "moderator", "admin")
PASSWORD = "le mot de passe de la troupe"
RESULTS_FILE = b"date,jeu,joueur,score\n2024-03-09,Azul,Nina,50\n2024-03-09,Azul,Paul,40\n"


@dataclass
class Person:
    user: User | None = None
    guest: Guest | None = None
    cookies: dict = field(default_factory=dict)
    tokens: dict = field(default_factory=dict)  # for the API, by table code

    def browser(self):
        client = Client()
        client.cookies.load(self.cookies)
        return client


class Site:
    """`people` by role, and `things` by name: the ids, keys and tokens that addresses and forms are made of."""

    def __init__(self):
        self.people = {role: _person(role) for role in ROLES}
        self.things = {}
        for furnish in (_tables, _club, _club_content, _sheets, _livre_dor, _site_content, _download, _accounts):
            self.things |= furnish(self)
        self.things |= _classroom(self)

    def user(self, role):
        return self.people[role].user

    def guest(self, role):
        return self.people[role].guest


def account(name, *, role="account", **fields):
    """One user with a role's powers over the site, for a test that needs no furnished site."""
    assert role in ROLES
    powers = {"is_staff": role in {"editor", "moderator", "admin"}, "is_superuser": role == "admin"}
    user = User.objects.create_user(name, password=PASSWORD, **powers | fields)
    if role in {"editor", "moderator"}:
        user.groups.add(editors_group() if role == "editor" else Group.objects.get(name=MODERATORS))
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def photo(colour):
    Image.new("RGB", (60, 40), colour).save(file := BytesIO(), "JPEG")
    return clean_photo(file.getvalue()).content


def _person(role):
    if role == "visitor":
        return Person()
    token, user, cookies = new_token(), None, {}
    if role != "guest":
        user = account(role, role=role, email=f"{role}@troupe.example")
        cookies = {settings.SESSION_COOKIE_NAME: signed_in(user).session.session_key}
    return Person(user, Guest.objects.create(token_hash=hash_token(token), user=user), cookies | {guests.COOKIE: token})


def _last_part(path):
    return path.rstrip("/").rpartition("/")[2]


def _vote_and_end(code):
    table = Table.read(code)
    for number, decision in table.waiting.items():
        seat = table.numbered[number]
        play_move(code=code, seat_id=seat.pk, decision=decision.id, move=seat_state(table, seat)["moves"][0])
    samples.use_power(code, "end")


def _at_the_first(phase):
    """A table of Dé-mots where this phase of the first round has just begun, so that nobody has answered."""
    code = samples.open_table("demots")
    assert samples.play_to(code, phase)
    return code


def _veillee():
    """In the first of two rounds. The third writer's sheet has been photographed."""
    options = KINDS["veillee"].options_form.default_options("live", rounds=2, live_hourglass=0)
    host = seating.create_table(kind="veillee", pace="live", options=options, name="Zoé")
    *_others, last = (seating.join(code=host.game.code, name=name) for name in ("Noé", "Léa"))
    host.game.seats.filter(pk=last.pk).update(by_name=True)
    samples.use_power(host.game.code, "start")
    hand_in_sheet(code=host.game.code, host_id=host.pk, seat_id=last.pk, photo=photo("linen"))
    return host.game.code


def _tables(site):
    codes = {
        "lobby": samples.table_in("demots", "lobby"),
        "writing": _at_the_first("write"),
        "opening": samples.open_table("demots"),
        "reading": _at_the_first("read"),
        "on_paper": _at_the_first("write"),
        "finished": _at_the_first("vote"),
        "reterra": samples.table_in("reterra", "tile"),
        "left": samples.table_in("reterra", "lobby"),
        "veillee": _veillee(),
    }
    samples.use_power(codes["opening"], "start")
    _vote_and_end(codes["finished"])
    tables = {name: Table.read(code) for name, code in codes.items()}
    for table in tables.values():
        for role, seat in zip(("owner", "guest"), table.seats, strict=False):
            seating.hold(seat, site.guest(role))
            site.people[role].tokens[table.game.code] = seating.issue_token(seat)
    writing, lobby, left = tables["writing"], tables["lobby"], tables["left"]
    decision = writing.decision_of(writing.host).id
    save_draft(code=codes["writing"], seat_id=writing.host.pk, decision=decision, typed=samples.DRAFT, version=1)
    Seat.objects.filter(pk=tables["on_paper"].host.pk).update(paper=True)
    seating.leave(code=codes["left"], seat_id=left.seats[1].pk)
    hosting.use_power(code=codes["lobby"], seat_id=lobby.host.pk, act="reissue", data={"seat": lobby.seats[2].pk})
    return codes | {
        "game": writing.game.pk,
        "seat": writing.host.pk,
        "veillee_host": tables["veillee"].host.pk,
        "veillee_sheet": Text.objects.exclude(photo="").get(seat__game=tables["veillee"].game).photo,
        "opener": tables["opening"].host.pk,
        "listener": tables["reading"].host.pk,
        "reading_decision": next(iter(tables["reading"].waiting.values())).id,
        "left_seat": left.seats[1].pk,
        "reissued_seat": lobby.seats[2].pk,
        "decision": decision,
        "paper_decision": tables["on_paper"].decision_of(tables["on_paper"].host).id,
        "seat_key": _last_part(links.seat_path(tables["reterra"].host)),
        "screen_key": links.screen_key(writing.game),
    }


def _club(site):
    club = site.club = clubs.found_club(name="Les Plumes", founder=site.user("organiser"), slug="club")
    members = {role: clubs.join_club(club=club, user=site.user(role)) for role in ("ex-member", "member", "owner")}
    players = site.players = roster.players_named(club=club, names=["Apolline", "Barnabé", "Capucine"])
    title = titles.title_named(club=club, name="Azul")

    def play(role, days_ago):
        day = datetime.date.today() - datetime.timedelta(days_ago)
        reports = {player: Report(rank=rank) for rank, player in enumerate(players[:2], 1)}
        outcome = plays.outcome_of(title=title, day=day, reports=reports)
        return plays.record_play(club=club, outcome=outcome, by=site.user(role))

    plays.delete_play(play=(deleted := play("owner", 2)), by=site.user("owner"))
    site.ex_sheet = sheets.start_club_sheet(club=club, players=players[1:], by=site.user("ex-member"))
    things = {"play": play("owner", 0).pk, "ex_play": play("ex-member", 1).pk, "deleted_play": deleted.pk}
    clubs.remove_member(member=members["ex-member"])
    roster.merge_players(kept=players[1], merged=roster.players_named(club=club, names=["Barnabée"])[0])
    things["merge"] = club.changes.latest("pk").pk
    badge, *_others = badges_of(club, list(club.players.all()))
    cup = planning.create_event(club=club, kind="tournament", players=players, title=title, table_size=2, round_count=3)
    planned = planning.create_event(club=club, kind="tournament", title=club.titles.get(kind="reterra"), round_count=1)
    duel = planning.create_event(club=club, kind="tournament", players=players[:2], title=planned.title, round_count=1)
    online = planning.create_event(club=club, kind="fixtures", players=players[:2], title=planned.title, table_size=2)
    fixtures.draw_matchdays(event=online)
    feed = give_link(club=club, member=None, badge=badge)
    things |= {
        "fixtures": online.pk,
        "tomorrow": online.day + timedelta(days=1),
        "feed": feed.pk,
        "feed_key": feed.key,
        "cup": cup.pk,
        "cup_table": rounds.draw_next_round(event=cup).tables.get().pk,
        "cup_screen": cup.screen_key,
        "planned": planned.pk,
        "duel": duel.pk,
        "duel_table": rounds.draw_next_round(event=duel).tables.get().pk,
        "write_key": clubs.renew_write_key(club=club),
    }
    ClubPicture.objects.create(club=club, content=photo("red"), digest="0")
    league = club.leagues.get()
    season = league.seasons.first()
    return things | {
        "badge_key": badge.key,
        "badge_code": badge.code,
        "club_id": club.pk,
        "invitation": club.invitation_key,
        "api_key": club.api_key,
        "player": players[0].pk,
        "other_player": players[1].pk,
        "title": title.pk,
        "membership": members["member"].pk,
        "claim": roster.take_name(member=members["member"], name="Capucine").pk,
        "league": league.pk,
        "season": season.pk,
        "night": nights.draw_tables(club=club, players=players, title=None, table_size=4).pk,
        "upload": importing.preview_file(club, RESULTS_FILE, "parties.csv")[0],
        "policy": Policy.objects.get_or_create(pk=1)[0].pk,
    }


def _spare_building(name, *, listed):
    building = Building.objects.first()
    building.pk, building.key, building.name, building.listed = None, name.lower(), name, listed
    building.save()
    return building


def _club_content(site):
    club, cards = site.club, Category.objects.first().cards()
    deck = content.create_deck(club=club, kind="defi", name="Le paquet du wombat")
    album = content.create_deck(club=club, kind="image", name="Les photos du wombat")
    picture = Card.objects.create(deck=album, picture=store_picture(photo("green"), "jpg"))
    building, category = _spare_building("Yourte", listed=False), buildings.save_category(name="Okapi", cards=cards)
    ClubBuilding.objects.create(club=club, building=building)
    ClubCategory.objects.create(club=club, category=category)
    save_choice(guest=site.guest("guest"), name="Quokka", cards=cards)
    files = {"files": SimpleUploadedFile("photo.jpg", photo("blue"))}
    preview = site.people["organiser"].browser().post(f"/cartes/paquets/{album.pk}/importer/", files)
    staged = next(settings.DATA_DIR.glob(f"deck-imports/*{_last_part(preview.url)}/*.jpg"))
    site.files = [*staged.parent.iterdir()]
    return {
        "club_deck": deck.pk,
        "club_card": _edited_card(deck, "Écrivez sur un ornithorynque.").pk,
        "club_change": deck.changes.get().pk,
        "album": album.pk,
        "album_card": picture.pk,
        "club_picture": picture.picture.name,
        "staged": _last_part(preview.url),
        "staged_picture": staged.name,
        "club_building": building.pk,
        "club_category": category.pk,
        "saved_choice": Category.objects.get(name="Quokka").pk,
    }


def _sheets(site):
    owner = site.user("owner")
    own = scoring.start_sheet(names=["Fennec", "Gaston"], maker_id=owner.pk)
    for_club = sheets.start_club_sheet(club=site.club, players=site.players[:2], by=owner)
    return {
        "sheet": own.code,
        "box": Box.objects.create(owner=owner).code,
        "club_box": open_box(site.club).code,
        "sheet_id": own.pk,
        "sheet_key": own.key,
        "column": own.entries.first().pk,
        "club_sheet": for_club.code,
        "club_column": for_club.entries.first().pk,
        "ex_sheet": site.ex_sheet.code,
        "ex_column": site.ex_sheet.entries.first().pk,
    }


def _livre_dor(site):
    shelf, prompt = site.club.shelf, face_of(Card.objects.filter(deck__kind="image", deck__listed=True).first())

    def entry(body, audience, colour, *, by_child=False):
        choices = Choices(body=body, signature="Plume", audience=audience, by_child=by_child)
        sheet = {"prompt": prompt, "written_on": datetime.date.today(), "photo": photo(colour)}
        return Entry.objects.get(
            pk=enter_from_paper(typist=site.guest("owner"), choices=choices, shelf=shelf, **sheet).pk
        )

    def recueil(role, title):
        made = Recueil.objects.create(editor=site.guest(role), shelf=shelf, audience=Audience.CLUB, title=title)
        add_entries(recueil=made, chosen=Entry.objects.filter(pk=for_club.pk))
        return made

    public = entry("Une girafe comptait les nuages.", Audience.EVERYONE, "yellow")
    moderate(entry=public, act="approve", by=Hider.SITE, seen=public.fingerprint)
    for_club = entry("Un tapir repassait ses lunettes.", Audience.CLUB, "red")
    queued = entry("Un lamantin attendait son tour.", Audience.EVERYONE, "white")
    childs = entry("Un axolotl faisait ses devoirs.", Audience.EVERYONE, "black", by_child=True)
    played = Text.objects.filter(seat__game__code=site.things["finished"], seat__is_host=True).order_by("pk")
    kept = recueil("owner", "Le recueil du pangolin")
    return {
        "shelf": shelf.key,
        "prompt": public.prompt_id,
        "public_text": public.key,
        "public_text_id": public.pk,
        "club_text": for_club.key,
        "club_text_id": for_club.pk,
        "queued_text": queued.key,
        "queued_text_id": queued.pk,
        "queued_fingerprint": queued.fingerprint,
        "nominated_text": nominate(text=played[0]).key,
        "played_text": Text.objects.filter(round=played[0].round).exclude(pk=played[0].pk).first().pk,
        "author_token": _last_part(signed_path(for_club, "author")),
        "parent_token": _last_part(signed_path(childs, "parent")),
        "recueil": kept.key,
        "leaf": kept.leaves.get().pk,
        "ex_recueil": recueil("ex-member", "Un autre recueil").key,
    }


def _classroom(site):
    """A club of children, in which the owner has written a text that its organiser was said to read."""
    club = clubs.found_club(name="La classe", founder=site.user("organiser"), slug="classe")
    proofreading.set_rules(club=club, for_children=True, proofreads=True)
    clubs.join_club(club=club, user=site.user("member"))
    pupil = roster.take_name(member=clubs.join_club(club=club, user=site.user("owner")), name="Ondine")
    _vote_and_end(code := samples.table_in("demots", "vote"))
    played = Text.objects.filter(seat__game__code=code)
    played.update(body="Un pélican récitait sa leçon.", told=True)
    text = played.exclude(round=None).order_by("pk").first()
    played.filter(pk=text.pk).update(photo=store_photo(photo("pink")))
    club.tables.create(game=text.seat.game)
    pupil.seat_links.create(seat=text.seat)
    Seat.objects.filter(pk=text.seat_id).update(by_name=True)
    sheet = enter_from_paper(
        typist=Guest.objects.create(token_hash="typist"),
        choices=Choices(body="Une feuille volante.", signature="Ondine", audience=Audience.CLUB),
        prompt=face_of(Card.objects.filter(deck__kind="defi", deck__listed=True).first()),
        written_on=datetime.date.today(),
        shelf=club.shelf,
    )
    authorship.attribute(entry=sheet, player=pupil)
    return {
        "pupil": pupil.pk,
        "told_text": text.pk,
        "pupils_sheet": sheet.key,
        "pupils_sheet_id": sheet.pk,
        "yearly_token": _last_part(parents.link_path(pupil)),
    }


def _edited_card(deck, text):
    return save_card(card=Card.objects.create(deck=deck, text=text, level=2), values={"level": 1})


def _site_content(site):
    deck = Deck.objects.create(kind="defi", name="Un paquet de plus")
    board = Board.objects.create(name="Un plateau de plus", layout=Board.objects.first().layout)
    values = {"text": "Décrivez un narval."}
    return {
        "deck": deck.pk,
        "card": _edited_card(deck, "Écrivez une lettre au vent.").pk,
        "change": deck.changes.get().pk,
        "image_card": Card.objects.filter(deck__kind="image", deck__listed=True).first().pk,
        "surprise_card": Card.objects.filter(deck__kind="surprise").first().pk,
        "picture": Card.objects.filter(deck__listed=True).exclude(picture=None).first().picture.name,
        "proposal": proposals.propose(author=site.user("owner"), kind="defi", values=values).pk,
        "board": board.pk,
        "tile": LandTile.objects.last().pk,
        "building": _spare_building("Kiosque", listed=True).pk,
        "category": buildings.save_category(name="En plus", cards=Category.objects.first().cards(), listed=True).pk,
        "deck_type": ContentType.objects.get_for_model(Deck).pk,
    }


def _download(site):
    download = Download.open()
    download.write("asked", {"user": site.user("owner").pk, "address": "/livre-dor/carnet/carnet.pdf", "back": ""})
    download.body.write_text("Le recueil du pangolin")
    download.write("answer", {"status": 200, "headers": {"Content-Type": "text/plain"}, "messages": []})
    return {"download": download.token}


def _accounts(site):
    forgetful = User.objects.create_user("distraite", password=PASSWORD)
    subscription = subscribing.ask_by_mail(
        guest=site.guest("guest"), address="koala@troupe.example", origin="http://testserver/", signed_in=False
    )
    (backup := copies.new_path("download")).write_bytes(b"A backup.")
    site.files.append(backup)
    return {
        "user": forgetful.pk,
        "group": Group.objects.create(name="Un groupe de plus").pk,
        "reset": "/".join(passwords.reset_path(forgetful).split("/")[-3:-1]),
        "user_in_link": passwords.reset_path(forgetful).split("/")[-3],
        "first_admin_token": signing.dumps(1, salt=first_admin.SALT),
        "subscription": subscription.pk,
        "confirm_token": _last_part(addresses.confirmation_path(subscription)),
        "stop_token": _last_part(addresses.unsubscribe_path(subscription)),
        "backup": backup.name,
    }
