"""Games of Dé-mots played by the rules alone."""

from cards.boards.starter_town import STARTER_TOWN
from cards.decks.effects import Effect
from cards.starter.surprises import SURPRISES
from games.demots import rules
from games.demots.rules.state import Content, Options
from games.tables.chance import Chance

STARTER = Content(STARTER_TOWN, 220, 110, tuple(Effect.from_json(card["effect"]) for card in SURPRISES.values()))


class Match:
    """A state with its chance, its events and the log that replays it."""

    def __init__(self, players=3, *, seed=0, content=STARTER, **options):
        self.chance, self.log = Chance(f"seed-{seed}"), []
        self.state, self.events = rules.setup([False] * players, content, Options(**options), self.chance)

    @property
    def waiting(self):
        return rules.waiting_for(self.state)

    def moves(self, seat):
        return rules.legal_moves(rules.view(self.state, seat))

    def play(self, seat, move):
        """With no seat, the move is an order from the table."""
        if seat is None:
            self.state, events = rules.intervene(self.state, move, self.chance)
        else:
            self.state, events = rules.apply(self.state, seat, move, self.chance)
        self.log.append((seat, move))
        self.events += events
        return events

    def told(self, what):
        return [event for event in self.events if event["type"] == what]
