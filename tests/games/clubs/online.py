from games.accounts.models import Guest
from games.clubs.services import tables
from games.models import Game, Status
from games.tables.kinds import KINDS, kind_of
from games.tables.services import hosting, seating
from games.tables.services.playing import play_move
from games.tables.services.settling import current_table
from tests.games.clubs.cast import player


def open_table(club, kind, *names, absent=(), pace="async"):
    players = [player(club, name) for name in names]
    options = KINDS[kind].options_form.default_options(pace)
    host = tables.open_table(club=club, kind=kind, pace=pace, options=options, players=players, host=players[0])
    for seat in host.game.seats.filter(reserved=True).exclude(name__in=absent):
        guest = Guest.objects.create(token_hash=f"seat {seat.pk}")
        seating.claim_reserved_seat(code=host.game.code, seat_id=seat.pk, guest=guest)
    return host


def use(host, act):
    hosting.use_power(code=host.game.code, seat_id=host.pk, act=act)


def finish(code):
    """Play the first legal move of whoever is awaited, to the end."""
    while (table := current_table(code)).game.status != Status.FINISHED:
        for number, decision in list(table.waiting.items())[:1]:
            seat = table.numbered[number]
            move = kind_of(table).presentation.describe(table, seat).moves[0]
            move = {**move, "text": f"Le texte de {seat}."} if move["type"] == "write" else move
            play_move(code=code, seat_id=seat.pk, decision=decision.id, move=move)
    return Game.objects.get(code=code)
