"""A club of children whose three pupils have played a round of Dé-mots, and the people around it."""

from django.test import Client
from django.urls import reverse

from games.accounts.models import Guest
from games.clubs.services import proofreading
from games.clubs.services.badges import badge_of
from games.livre_dor.models import Audience, Entry, Recueil
from games.livre_dor.services.consenting import Choices, give_consent
from games.livre_dor.services.nominating import nominate
from games.tables.kinds import kind_of
from games.tables.services import seating
from games.tables.services.playing import play_move
from games.tables.services.settling import current_table
from games.writing.models import Text
from tests.cast import signed_in
from tests.games.clubs import online
from tests.games.clubs.cast import member_of, player

TEXTS = {"Zoé": "La lune a perdu sa clé", "Noé": "Le hérisson aimé les virgule", "Léa": "Trois pommes et un soupir"}


def book_url(name, *arguments):
    return reverse(f"livre_dor:{name}", args=arguments)


def play_until(code, reached, **written):
    while not reached(table := current_table(code)):
        number, decision = next(iter(table.waiting.items()))
        seat = table.numbered[number]
        move = kind_of(table).presentation.describe(table, seat).moves[0]
        move = {**move, "text": TEXTS[seat.name], **written} if move["type"] == "write" else move
        play_move(code=code, seat_id=seat.pk, decision=decision.id, move=move)
    return table


class Classroom:
    def __init__(self, club, teacher):
        self.club, self.teacher = club, teacher
        self.member = signed_in(member_of(club, "grand-pere").user)
        proofreading.set_rules(club=club, for_children=True, proofreads=False)
        self.zoe, self.noe, self.lea = (player(club, name) for name in TEXTS)
        self.game = self.start()
        self.close_round()

    def start(self, kind="demots"):
        host = online.open_table(self.club, kind, *TEXTS)
        seating.hold(host, Guest.objects.create(token_hash=f"host {host.pk}"))
        online.use(host, "start")
        host.game.seats.update(by_name=True)
        return host.game

    def close_round(self):
        play_until(self.game.code, lambda table: table.game.rounds.exists())

    def text(self, pupil):
        return Text.objects.get(round__game=self.game, seat__name=pupil.name)

    def offer(self, pupil, **choices):
        chosen = {"body": TEXTS[pupil.name], "signature": pupil.name, "audience": Audience.CLUB} | choices
        return give_consent(entry=nominate(text=self.text(pupil)), choices=Choices(**chosen))

    def badge(self, pupil):
        client = Client()
        client.get(badge_of(pupil).path)
        client.post(reverse("badges:device"), {"device": "own"})
        return client

    def anthology(self, client=None, readers=None):
        client = client or self.teacher
        client.post(book_url("recueils"), {"title": "Anthologie", "readers": readers or self.club.shelf.key})
        recueil = Recueil.objects.latest("pk")
        client.post(book_url("pick", recueil.key), {"all": "yes"})
        return recueil

    def printed(self, recueil, client=None):
        return texts_in((client or self.teacher).get(book_url("download", recueil.key, "json")))

    def shelved(self):
        """What a plain member reads in the club's book."""
        page = self.member.get(self.club.shelf.get_absolute_url())
        return {entry.body for entry in page.context["entries"]}


def texts_in(download):
    return {entry["text"] for entry in download.json()["entries"]} if download.status_code == 200 else set()


def reach(entry):
    return Entry.objects.get(pk=entry.pk).reach
