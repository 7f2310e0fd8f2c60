"""For the API's routes that every move goes through, where DRF's dispatching would cost as much as the move."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

import orjson
from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import APIException, UnsupportedMediaType
from rest_framework.views import APIView

from cards.toolkit.api import CarefulJSONParser, answer_error
from cards.toolkit.refusals import Refusal


class QuickAPIView(APIView):
    """One method, JSON both ways, so nothing is negotiated. Its handler gets Django's request, with `auth`."""

    def dispatch(self, request: Any, *args: Any, **kwargs: Any) -> Any:
        if (method := request.method.lower()) != self.http_method_names[0]:
            return super().dispatch(request, *args, **kwargs)
        try:
            request.auth = self.authentication_classes[0]().authenticate(request)[1]  # type: ignore[index]
            return getattr(self, method)(request, **kwargs)
        except (Refusal, APIException) as error:
            worded = answer_error(error, {})
            assert worded is not None
            return json_answer(worded.data, worded.headers, worded.status_code)


def json_answer(data: Any, headers: Mapping[str, str], status: int = 200) -> HttpResponse:
    content = orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)
    return HttpResponse(content, status=status, headers={**headers, "Content-Type": "application/json"})


def json_body(request: HttpRequest) -> Any:
    if not request.body:
        return {}
    if request.content_type != "application/json":
        raise UnsupportedMediaType(request.content_type or "")
    try:
        return orjson.loads(request.body)
    except orjson.JSONDecodeError:
        # The lenient parser words the fault, or takes what is only unusual, such as half a surrogate pair.
        return CarefulJSONParser().parse(BytesIO(request.body), None, {"encoding": request.encoding or "utf-8"})
