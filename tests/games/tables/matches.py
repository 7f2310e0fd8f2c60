"""A whole game: each player in turn takes one or two matches, and whoever takes the last one wins."""

from games.tables.kinds import GameKind, register
from games.tables.kinds.presentation import Presentation
from games.tables.kinds.rules import Rules
from games.tables.rules import Decision, IllegalMove, Outcome, Step


class MatchesRules(Rules):
    def start(self, table):
        return Step({"players": len(table.players), "left": 7, "turn": 0, "stopped": False})

    def waiting_for(self, state):
        turn = f"take-{state['turn']}"
        return {state["turn"] % state["players"]: Decision(id=turn, kind="take", clock=turn)}

    def legal_moves(self, table, seat):
        return [{"type": "take", "count": count} for count in (1, 2) if count <= table.state["left"]]

    def play(self, table, seat, move):
        if move not in self.legal_moves(table, seat):
            raise IllegalMove
        state = table.state
        return Step(state | {"left": state["left"] - move["count"], "turn": state["turn"] + 1}, move=move)

    def stop(self, table):
        return Step(table.state | {"stopped": True})

    def outcome(self, state):
        if state["left"]:
            return Outcome({}) if state["stopped"] else None
        winner = (state["turn"] - 1) % state["players"]
        return Outcome({seat: 1 if seat == winner else 2 for seat in range(state["players"])})


class MatchesPresentation(Presentation):
    template = "matches/table.html"

    def view(self, table, seat):
        return {"left": table.state["left"]}


class Matches(GameKind):
    key = "matches"
    title = "Les Allumettes"
    min_players = 2
    max_players = 4
    rules = MatchesRules()
    presentation = MatchesPresentation()


register(Matches())
