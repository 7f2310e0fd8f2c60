"""Posting a result, of a tournament's table or of any game."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from rest_framework import serializers

from cards.toolkit.refusals import Conflict, Unknown
from games.clubs.models import Club, EventTable, Play
from games.clubs.rules.dates import FIRST_DAY, LAST_DAY
from games.clubs.rules.names import LONGEST_PLAYER_NAME, LONGEST_TITLE
from games.clubs.rules.results import MOST_PLAYERS, Report
from games.clubs.rules.scores import LARGEST_SCORE
from games.clubs.selectors.events import table_state
from games.clubs.services import plays
from games.clubs.services.events import results
from games.clubs.services.roster import distinct_players
from games.clubs.services.titles import title_named

LARGEST_ID = 2**53


class ScoreField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        if isinstance(data, bool) or not math.isfinite(score := super().to_internal_value(data)):
            self.fail("invalid")
        return score


class NewFinishSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_PLAYER_NAME, help_text="A new name joins the roster.")
    score = ScoreField(min_value=-LARGEST_SCORE, max_value=LARGEST_SCORE, allow_null=True, default=None)
    rank = serializers.IntegerField(
        min_value=1, max_value=MOST_PLAYERS, allow_null=True, default=None, help_text="It overrides the score."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if attrs["score"] is None and attrs["rank"] is None:
            raise serializers.ValidationError(_("Il faut un score ou un rang pour « %(name)s ».") % attrs)
        return attrs


class NewPlaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    game = serializers.CharField(max_length=LONGEST_TITLE, help_text="A new name joins the club's games.")
    players = NewFinishSerializer(many=True, allow_empty=False, max_length=MOST_PLAYERS)  # type: ignore[call-arg]
    table = serializers.IntegerField(
        min_value=0, max_value=LARGEST_ID, allow_null=True, default=None, help_text="The id of a tournament's table."
    )
    replace = serializers.BooleanField(default=False, help_text="Correct that table's result, instead of a 409.")
    key = serializers.CharField(
        max_length=200, required=False, help_text="With no table: posts with the same key make one play."
    )

    def validate_date(self, day: Any) -> Any:
        if not FIRST_DAY <= day <= LAST_DAY:
            raise serializers.ValidationError(_("Cette date est trop lointaine."))
        return day


@transaction.atomic
def record(club: Club, told: dict[str, Any]) -> Play:
    """From a valid NewPlaySerializer. A refusal adds no player and no game."""
    title = title_named(club=club, name=told["game"])
    lines: Sequence[dict[str, Any]] = told["players"]
    players = distinct_players(club=club, names=[line["name"] for line in lines])
    reports = {p: Report(score=line["score"], rank=line["rank"]) for p, line in zip(players, lines, strict=True)}
    if told["table"] is None:
        return _record_once(club, plays.outcome_of(title=title, day=told["date"], reports=reports), told.get("key"))
    if not (table := EventTable.objects.filter(pk=told["table"], night__club=club).first()):
        raise Unknown(_("Ce club n’a pas de table %(number)d.") % {"number": told["table"]})
    state = table_state(table)
    play = results.record_result(
        table=table,
        outcome=replace(results.outcome_at(table, reports, title), title=title, day=told["date"]),
        forfeits=[player for player in state.forfeits if player not in players],
        replacing=results.version_of(state) if told["replace"] else None,
    )
    assert play
    return play


def _record_once(club: Club, outcome: plays.Outcome, key: str | None) -> Play:
    if not key:
        return plays.record_play(club=club, outcome=outcome)
    key = hashlib.sha256(key.encode()).hexdigest()
    play, free_key = plays.sent_before(club, outcome, key)
    if free_key != key:
        raise Conflict(_("Cette clé a déjà servi à noter un autre résultat."), code="other_result")
    return play or plays.record_play(club=club, outcome=outcome, key=key)
