from games.models import Game, Status
from games.services.playing import play_move
from games.services.settling import current_table


def finish(code):
    """Play the first legal move of whoever is awaited, to the end."""
    while (table := current_table(code)).game.status != Status.FINISHED:
        for number, decision in list(table.waiting.items())[:1]:
            seat = table.numbered[number]
            move = table.kind.describe(table, seat).moves[0]
            move = {**move, "text": f"Le texte de {seat}."} if move["type"] == "write" else move
            play_move(code=code, seat_id=seat.pk, decision=decision.id, move=move)
    return Game.objects.get(code=code)
