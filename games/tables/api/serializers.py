"""The shapes of the games API, for its schema and for checking requests."""

from typing import Any

from rest_framework import serializers

from games.models import LONGEST_NAME, Colour, Figure, Pace, Status
from games.tables.kinds import KINDS


class GameField(serializers.ChoiceField):
    def bind(self, field_name: str, parent: serializers.BaseSerializer[Any]) -> None:
        super().bind(field_name, parent)
        self.choices = sorted(KINDS)


class NewSeatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=LONGEST_NAME)
    colour = serializers.ChoiceField(Colour.values, required=False)
    figure = serializers.ChoiceField(Figure.values, required=False)
    plays = serializers.BooleanField(default=True, help_text="False for someone who only watches or hosts.")


class NewGameSerializer(NewSeatSerializer):
    game = GameField(())
    pace = serializers.ChoiceField(Pace.values, default=Pace.LIVE.value)
    options = serializers.DictField(
        default=dict, help_text="The fields of the game's new-table form, such as a veillée's `rounds`, 1 to 20."
    )


class TokenSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()
    link = serializers.CharField(help_text="The path that opens this seat in a browser.")


class CreatedGameSerializer(TokenSerializer):
    code = serializers.CharField()


class MoveSerializer(serializers.Serializer[Any]):
    decision = serializers.CharField(max_length=60)
    move = serializers.DictField()


class PowerSerializer(serializers.Serializer[Any]):
    act = serializers.CharField(max_length=30)
    seat = serializers.IntegerField(required=False, help_text="A seat's `id`, from `view.seats`.")
    text = serializers.CharField(required=False, max_length=16, help_text="A text's `id`.")
    moment = serializers.IntegerField(required=False, help_text="For a veillée's `move_on`: the view's `moment`.")
    level = serializers.CharField(required=False, max_length=12)


class SeatStateSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.values)
    phase = serializers.CharField()
    decision = serializers.CharField(allow_null=True)
    moves = serializers.ListField(child=serializers.DictField())
    winners = serializers.ListField(child=serializers.CharField())
    view = serializers.DictField()
