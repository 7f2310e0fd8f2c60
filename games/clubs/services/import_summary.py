"""What an import does, or would do."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from cards.toolkit.refusals import Fault
from games.clubs.imports.choices import Choices
from games.clubs.imports.history import Excerpt, FilePlay, History, Skipped
from games.clubs.services.import_doubts import direction_notes, doubts
from games.clubs.services.import_planning import Plan

SAMPLE_PLAYS = 5
PLAYS_ON_PAGE = 200
MOST_DOUBTS = 30


class Listed(NamedTuple):
    play: str
    state: str
    seats: list[tuple[str, int, bool, float | None, int | None]]
    doubts: list[str]


@dataclass(frozen=True)
class Summary:
    created: int
    updated: int
    unchanged: int
    skipped: list[Skipped]
    withdrawn: int
    notes: list[str]
    new_players: list[str]
    new_titles: list[str]
    span: tuple[date, date] | None
    sample: list[tuple[str, list[tuple[str, int, bool, float | None]]]]
    warnings: list[str] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)
    """One page of the file's plays."""
    page: int = 1
    choices: Choices = field(default_factory=Choices)
    faults: list[Fault] = field(default_factory=list)
    excerpts: list[Excerpt] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        counts = {"created": self.created, "updated": self.updated, "unchanged": self.unchanged}
        return counts | {"skipped": len(self.skipped)}

    @property
    def changes_something(self) -> bool:
        return bool(self.created or self.updated or self.withdrawn)

    @property
    def is_settled(self) -> bool:
        return not self.faults and not self.choices.questions

    @property
    def pages(self) -> int:
        return max(1, -(-(self.created + self.updated + self.unchanged) // PLAYS_ON_PAGE))

    def __str__(self) -> str:
        sentence = _(
            "Nouvelles : %(created)d. Modifiées : %(updated)d. Inchangées : %(unchanged)d. Écartées : %(skipped)d."
        )
        return sentence % self.counts


def summarise(history: History, plan: Plan, notes: list[str], page: int = 1) -> Summary:
    days, odd = [play.day for play in history.plays], doubts(history, plan)
    states = (("created", plan.created), ("updated", plan.updated.values()), ("unchanged", plan.as_before))
    plays = [(state, play) for state, each in states for play in each]
    page = max(1, min(page, -(-len(plays) // PLAYS_ON_PAGE)))

    def listed(state: str, play: FilePlay) -> Listed:
        seats = sorted(play.seats, key=lambda seat: (seat[1].place, seat[1].team or 0))
        shown = [(plan.players[name].name if name else "", *end) for name, end in seats]
        return Listed(str(play), state, shown, odd.get(play.key, []))

    warnings = [f"{play} — {' ; '.join(odd[play.key])}" for play in plan.written if play.key in odd]
    if warnings[MOST_DOUBTS:]:
        warnings[MOST_DOUBTS:] = [_("… et %(count)d autres.") % {"count": len(warnings) - MOST_DOUBTS}]
    first = [listed("", play) for play in plan.written[:SAMPLE_PLAYS]]
    return Summary(
        created=len(plan.created),
        updated=len(plan.updated),
        unchanged=plan.unchanged,
        skipped=plan.skipped,
        withdrawn=len(plan.withdrawn),
        notes=[*history.notes, *_recalled(plan.choices), *direction_notes(history, plan), *notes],
        new_players=[player.name for player in plan.new_players()],
        new_titles=[title.name for title in plan.new_titles()],
        span=(min(days), max(days)) if days else None,
        sample=[(each.play, [seat[:4] for seat in each.seats]) for each in first],
        warnings=warnings,
        listed=[listed(*each) for each in plays[(page - 1) * PLAYS_ON_PAGE : page * PLAYS_ON_PAGE]],
        page=page,
        choices=plan.choices,
        faults=history.faults,
        excerpts=history.excerpts,
    )


def _recalled(choices: Choices) -> list[str]:
    said = [f"{each.label} → {each.options.get(each.value, each.value)}" for each in choices.recalled[:10]]
    return [_("Choix repris d’un import précédent : %(choices)s.") % {"choices": " ; ".join(said)}] if said else []
