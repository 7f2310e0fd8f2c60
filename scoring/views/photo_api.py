from collections.abc import Mapping
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from cards.decks.pictures.photos import MOST_PHOTO_BYTES
from cards.toolkit.api import ErrorsSerializer, FaultSerializer
from cards.toolkit.endpoints import endpoint
from cards.toolkit.refusals import Refusal
from scoring.presentation.photos import report_on

UPLOAD_MEGABYTES = 30


def sent_photo(files: Mapping[str, Any]) -> bytes:
    if not isinstance(file := files.get("photo"), UploadedFile):
        raise Refusal(_("Il faut un fichier, dans le champ « photo »."), code="no_photo")
    return bytes(file.read(MOST_PHOTO_BYTES + 1))


def _pairs(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()), help_text=help_text)


class PhotoSerializer(serializers.Serializer[Any]):
    photo = serializers.FileField(help_text="JPEG, PNG, WebP or HEIC; 25 MB at most. It is not kept.")
    corners = serializers.CharField(
        required=False, help_text="X,Y,X,Y,X,Y,X,Y in pixels, clockwise from the top left; found if not given."
    )
    example = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="ROW,COLUMN=LETTER, from 1; one for each terrain."
    )


class ProposalSerializer(serializers.Serializer[Any]):
    grid = serializers.CharField(help_text="Eight rows of the notation, with terrains only.")
    corners = _pairs("[x, y] pairs, in pixels of the upright photo.")
    unsure = _pairs("[row, column] pairs, from 1.")
    warnings = FaultSerializer(many=True, help_text="Codes: blurred, unreadable, no_corners, no_example.")


class PhotoView(APIView):
    parser_classes = [MultiPartParser]

    @extend_schema(
        summary="Propose a Reterra community's terrains from a photo",
        description="The terrains are learned from the examples. Check the cells that are unsure.",
        request=PhotoSerializer,
        responses={200: ProposalSerializer} | dict.fromkeys((400, 413, 415, 429), ErrorsSerializer),
    )
    def post(self, request: Request) -> Response:
        fields = request.POST
        return Response(report_on(sent_photo(request.FILES), fields.get("corners", ""), fields.getlist("example")))


read_photo = endpoint(limit="creations", upload_megabytes=UPLOAD_MEGABYTES)(PhotoView.as_view())
