import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.games.players import NAMES


def test_eight_players_hand_in_and_vote_at_the_same_instant(real_server):
    def call(path, body=None, token=""):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        data = None if body is None else json.dumps(body).encode()
        return json.load(urllib.request.urlopen(urllib.request.Request(f"{real_server.url}/api/v1/{path}", data, headers)))

    created = call("games/", {"game": "demots", "name": NAMES[0], "pace": "async"})
    game = f"games/{created['code']}/"
    tokens = [created["token"], *(call(f"{game}seats/", {"name": name})["token"] for name in NAMES[1:])]
    state = call(f"{game}start/", {}, tokens[0])
    while state["phase"] != "write":
        token = tokens[state["view"]["waiting"][0]]
        own = call(game, token=token)
        state = call(f"{game}moves/", {"decision": own["decision"], "move": own["moves"][0]}, token)
    together = Barrier(8)

    def answer(seat):
        own = call(game, token=tokens[seat])
        move = own["moves"][0] | ({"text": f"Texte {seat}"} if own["phase"] == "write" else {})
        together.wait()
        return call(f"{game}moves/", {"decision": own["decision"], "move": move}, tokens[seat])

    with ThreadPoolExecutor(8) as players:
        handed_in = list(players.map(answer, range(8)))
        texts = call(game, token=tokens[0])["view"]["round"]["texts"]
        voted = list(players.map(answer, range(8)))
    assert sorted(answer["phase"] for answer in handed_in) == ["vote"] + ["write"] * 7
    assert sorted(text["text"] for text in texts) == [f"Texte {seat}" for seat in range(8)]
    assert sum(answer["phase"] == "vote" for answer in voted) == 7
    first = state["view"]["revision"] + 1
    assert sorted(answer["view"]["revision"] for answer in handed_in + voted) == list(range(first, first + 16))
