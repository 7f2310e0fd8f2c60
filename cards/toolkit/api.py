"""What all API views share: reading JSON, and the one shape of an error."""

from collections.abc import Iterator, Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.response import Response

from cards.toolkit.refusals import Fault, Refusal
from cards.toolkit.wording import labelled


class FaultSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    message = serializers.CharField()
    row = serializers.IntegerField(required=False)
    column = serializers.IntegerField(required=False)


class ErrorsSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        # Declared as an attribute, the field would hide the serializer's own `errors`.
        return {"errors": FaultSerializer(many=True)}


class CarefulJSONParser(JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            return super().parse(stream, media_type, parser_context)
        except RecursionError as error:
            raise ParseError(_("Ce JSON est trop imbriqué.")) from error


def faults_in(detail: Any, place: str = "") -> Iterator[Fault]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from faults_in(
                inner, place if name in {"detail", "non_field_errors"} else labelled(f"{place}{name}", "")
            )
    elif isinstance(detail, list):
        for inner in detail:
            yield from faults_in(inner, place)
    else:
        yield Fault(getattr(detail, "code", "invalid"), f"{place}{detail}")


def answer_error(error: Exception, context: dict[str, Any]) -> Response | None:
    # DRF's views import this module, for its parser.
    from rest_framework.views import exception_handler

    if isinstance(error, Refusal):
        challenge = {"WWW-Authenticate": "Bearer"} if error.status == 401 else None
        return Response(error.as_json(), status=error.status, headers=challenge)
    response = exception_handler(error, context)
    if response is not None:
        response.data = Refusal(list(faults_in(response.data))).as_json()
    return response
