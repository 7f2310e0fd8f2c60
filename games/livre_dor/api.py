"""The public book, read-only."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.pagination import PageNumberPagination

from cards.toolkit.api import ErrorsSerializer
from cards.toolkit.links import shareable_url
from cards.toolkit.refusals import Refusal
from games.livre_dor.access import PUBLIC, Reader, entries
from games.livre_dor.models import Entry, Prompt
from games.livre_dor.selection import NEWEST_FIRST, Selection

PARAMETERS = {
    "q": "Words that an entry must all hold. Case and accents are ignored.",
    "auteur": "A signature, in lower case and without accents.",
    "rue": "A street's exact name.",
    "sorte": "`image` or `defi`.",
    "carte": "A prompt's id.",
    "du": "The first day, as YYYY-MM-DD.",
    "au": "The last day, as YYYY-MM-DD.",
}


class PromptSerializer(serializers.ModelSerializer[Prompt]):
    id = serializers.CharField(source="key")
    kind = serializers.CharField()
    picture = serializers.SerializerMethodField()

    class Meta:
        model = Prompt
        fields = ["id", "kind", "text", "picture", "description", "credit", "language"]

    def get_picture(self, prompt: Prompt) -> str | None:
        return shareable_url(self.context["request"], prompt.face.picture_url) if prompt.picture else None


class EntrySerializer(serializers.ModelSerializer[Entry]):
    id = serializers.CharField(source="key")
    url = serializers.SerializerMethodField()
    text = serializers.CharField(source="body")
    author = serializers.SerializerMethodField()
    date = serializers.DateField(source="written_on")
    prompt = PromptSerializer()

    class Meta:
        model = Entry
        fields = ["id", "url", "title", "text", "author", "date", "street", "votes", "won", "prompt"]

    def get_url(self, entry: Entry) -> str:
        return shareable_url(self.context["request"], entry.get_absolute_url())

    def get_author(self, entry: Entry) -> str | None:
        return entry.signature or None


class Pages(PageNumberPagination):
    page_size = 20


@extend_schema(
    summary="Public entries of the livre d'or, newest first",
    parameters=[OpenApiParameter(name, description=text) for name, text in PARAMETERS.items()],
    responses={200: EntrySerializer(many=True), 400: ErrorsSerializer, 404: ErrorsSerializer},
)
class EntryList(generics.ListAPIView[Entry]):
    serializer_class = EntrySerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Entry]:
        asked: dict[str, Any] = {name: self.request.query_params.get(name, "") for name in PARAMETERS}
        selection = Selection.read(Reader(self.request._request), asked | {"livre": "public"})
        if selection.problems:
            raise Refusal(" ".join(selection.problems))
        return selection.all().order_by(*NEWEST_FIRST)


@extend_schema(summary="One public entry", responses={200: EntrySerializer, 404: ErrorsSerializer})
class EntryDetail(generics.RetrieveAPIView[Entry]):
    serializer_class = EntrySerializer
    queryset = entries().filter(PUBLIC)
    lookup_field = "key"
