from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.api_players import ApiTable


def test_eight_players_hand_in_and_vote_at_the_same_instant(real_server):
    table, together = ApiTable.open(real_server.url, players=8), Barrier(8)
    _, before = table.play_until(lambda state: state["phase"] == "write")

    def answer(seat):
        own = table.state(seat)
        move = own["moves"][0] | ({"text": f"Texte {seat}"} if own["phase"] == "write" else {})
        together.wait()
        status, state = table.post(seat, own["decision"], move)
        assert status == 200
        return state

    with ThreadPoolExecutor(8) as players:
        handed_in = list(players.map(answer, range(8)))
        texts = table.state()["view"]["round"]["texts"]
        voted = list(players.map(answer, range(8)))
    assert sorted(state["phase"] for state in handed_in) == ["vote"] + ["write"] * 7
    assert sorted(text["text"] for text in texts) == [f"Texte {seat}" for seat in range(8)]
    assert sum(state["phase"] == "vote" for state in voted) == 7
    first = before["view"]["revision"] + 1
    assert sorted(state["view"]["revision"] for state in handed_in + voted) == list(range(first, first + 16))
