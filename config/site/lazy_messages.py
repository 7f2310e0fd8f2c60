"""Most requests neither read nor add a message, and need not open their two stores."""

from functools import partial

from django.contrib.messages import middleware
from django.contrib.messages.storage import default_storage
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject, empty


class MessageMiddleware(middleware.MessageMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        vars(request)["_messages"] = SimpleLazyObject(partial(default_storage, request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_unopened = getattr(vars(request).get("_messages"), "_wrapped", None) is empty
        return response if is_unopened else super().process_response(request, response)
