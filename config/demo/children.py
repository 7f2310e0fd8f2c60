"""Children on a roster: their parents' answers, their badges, a finished veillée and this week's."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

from django.utils import timezone

from config.demo.people import labelled
from games.clubs.models import Age, Badge, Club, Player, WeeklyVeillee
from games.clubs.selectors.parents import year_of
from games.clubs.selectors.veillees import VEILLEE
from games.clubs.services import badges, parents, roster, veillees
from games.livre_dor.models import Audience
from games.livre_dor.services.consenting import Choices, give_consent
from games.livre_dor.services.nominating import nominate
from games.models import Game, Pace, Seat
from games.tables.kinds import KINDS, kind_of
from games.tables.services import turns
from games.tables.services.playing import play_move
from games.tables.services.settling import current_table
from games.writing.models import Text


def welcome_children(club: Club) -> Badge:
    """Return the badge of the child who won, and who has yet to write this week."""
    samples: dict[str, Any] = tomllib.loads(files("config.demo").joinpath("children.toml").read_text("utf-8"))
    children = roster.players_named(club=club, names=[sample["name"] for sample in samples["children"]])
    for child, sample in zip(children, samples["children"], strict=True):
        parents.set_age(player=child, age=Age.CHILD)
        asking = parents.Asking(child, year_of(), child.pk)
        if sample.get("parent"):
            parents.agree_by_link(asking=asking, parent=labelled("Un parent"))
        elif "parent" in sample:
            parents.refuse_by_link(asking=asking)
    bodies = {child: sample["body"] for child, sample in zip(children, samples["children"], strict=True)}
    _hold_a_veillee(club, labelled(samples["subject"]), bodies)
    this_week = _open_this_week(club, [labelled(subject) for subject in samples["next_subjects"]])
    _write(this_week, children[1], samples["early_text"])
    return badges.badge_of(children[0])


def _hold_a_veillee(club: Club, subject: str, bodies: Mapping[Player, str]) -> None:
    options = KINDS[VEILLEE].options_form.default_options(Pace.ASYNC, rounds=1, prompt=subject)
    game = veillees.open_veillee(
        club=club, pace=Pace.ASYNC, options=options, players=list(bodies), host_name=labelled("Camille")
    ).game
    for child, body in bodies.items():
        _write(game, child, body)
    texts = list(Text.objects.filter(seat__game=game).order_by("pk"))
    _vote_until_the_end(game, [text.key for text in texts])
    for text in Text.objects.filter(seat__game=game).order_by("pk"):
        choices = Choices(text.body, labelled(text.seat.name), audience=Audience.CLUB)
        give_consent(entry=nominate(text=text), choices=choices)


def _vote_until_the_end(game: Game, best_first: list[str]) -> None:
    while (table := current_table(game.code)).is_playing:
        number, decision = next(iter(table.waiting.items()))
        seat = table.numbered[number]
        ballot = kind_of(table).presentation.describe(table, seat).moves
        vote = min(ballot, key=lambda move: best_first.index(move["text"]))
        play_move(code=game.code, seat_id=seat.pk, decision=decision.id, move=vote)


def _open_this_week(club: Club, subjects: list[str]) -> Game:
    now = timezone.localtime(timezone=timezone.get_default_timezone()).replace(second=0, microsecond=0)
    schedule = WeeklyVeillee(club=club, weekday=now.weekday(), time=now.time(), prompts="\n".join(subjects))
    veillees.save_schedule(schedule=schedule)
    schedule.next_at = now
    schedule.save(update_fields=["next_at"])
    game = veillees.open_weekly(schedule)
    assert game, "A sample club has enough players, and its veillée is not late."
    return game


def _write(game: Game, child: Player, body: str) -> None:
    seat = Seat.objects.get(game=game, club_link__player=child)
    turns.arrive(seat, badges.badge_of(child).guest, on_own_device=False)
    table = current_table(game.code)
    move = {"type": "write", "text": body, "told": child.club.proofreads}
    if decision := table.decision_of(table.seat(seat.pk)):
        play_move(code=game.code, seat_id=seat.pk, decision=decision.id, move=move)
