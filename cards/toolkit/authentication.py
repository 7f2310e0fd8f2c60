"""The one reader of `Authorization: Bearer`."""

from typing import Any, ClassVar

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request


def bearer_token(authorization: str) -> str:
    scheme, _space, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class BearerAuthentication(BaseAuthentication):
    scheme_name: ClassVar[str]
    """Its name in the OpenAPI schema."""

    def authenticate(self, request: Request) -> tuple[Any, Any]:
        return None, self.check(request, bearer_token(request.META.get("HTTP_AUTHORIZATION", "")))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"

    def check(self, request: Request, token: str) -> Any:
        """What the view finds in `request.auth`, or a Refusal. The token is empty if none was sent."""
        raise NotImplementedError


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    match_subclasses = True

    def __init__(self, target: BearerAuthentication) -> None:
        self.target, self.name = target, target.scheme_name

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
