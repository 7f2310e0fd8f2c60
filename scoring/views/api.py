from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.refusals import Refusal
from scoring import notation
from scoring.notation import fault_wording
from scoring.presentation.report import report_on
from scoring.rules.faults import Code, Fault
from scoring.rules.score import Line

# JSON may spend six bytes on one.
MAX_BODY_BYTES = 6 * notation.MAX_BYTES + 1024


class GridSerializer(serializers.Serializer[Any]):
    grid = serializers.CharField(help_text="Eight rows of eight cells, then a line for each building; 64 KB at most.")


class ScoreItemSerializer(serializers.Serializer[Any]):
    line = serializers.CharField(allow_null=True, help_text=f"One of {', '.join(Line)}.")
    rule = serializers.CharField()
    points = serializers.IntegerField()
    message = serializers.CharField()
    cells = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()), help_text="[row, column] pairs, from 1."
    )


class ScoreSerializer(serializers.Serializer[Any]):
    segments = serializers.IntegerField()
    energy = serializers.IntegerField()
    relics = serializers.IntegerField()
    inhabitants = serializers.IntegerField()
    buildings = serializers.IntegerField()
    junk = serializers.IntegerField()
    total = serializers.IntegerField()
    building_count = serializers.IntegerField(help_text="Breaks a tie.")
    explanation = ScoreItemSerializer(many=True)
    near_misses = ScoreItemSerializer(many=True)
    notices = ScoreItemSerializer(many=True)


class ScoreView(APIView):
    """Score one Reterra grid. The serializers only describe the call: running them would cost more than scoring."""

    @extend_schema(
        summary="Score a Reterra grid",
        description="Each point comes with its rule and its cells. A refused grid gets all its faults at once.",
        request=GridSerializer,
        responses={200: ScoreSerializer, 400: ErrorsSerializer, 415: ErrorsSerializer},
    )
    def post(self, request: Request) -> Response:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if length.isdecimal() and int(length) > MAX_BODY_BYTES:
            raise fault_wording.refusal([Fault(Code.TOO_LARGE)])
        text = request.data.get("grid") if isinstance(request.data, dict) else None
        if not isinstance(text, str):
            raise Refusal(_("Il faut un objet JSON dont la clé « grid » contient le texte de la grille."))
        return Response(report_on(text))
