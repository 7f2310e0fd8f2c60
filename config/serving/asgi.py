"""One request, as granian hands it over.

ASGI is only the transport, and Django still runs as WSGI. Granian's other interfaces drop a header that holds an
accent, so one cookie of another app on the same host would cost a player their seat.
"""

import sys
from collections.abc import Awaitable, Callable
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

from config.serving.exchange import Environ, Headers

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

PLAIN_HEADERS = {b"content-type": "CONTENT_TYPE", b"content-length": "CONTENT_LENGTH"}


class Peer:
    """Whoever sent the request."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self.receive, self.send, self.has_more, self.has_left = receive, send, True, False

    async def read(self) -> bytes:
        """The next piece of the body, for as long as it `has_more`."""
        message = await self.receive()
        if message["type"] == "http.disconnect":
            raise EOFError
        self.has_more = message["more_body"]
        return bytes(message["body"])

    async def departure(self) -> None:
        while (await self.receive())["type"] != "http.disconnect":
            pass
        self.has_left = True

    async def respond(self, status: int, headers: Headers, content: bytes | Path = b"") -> None:
        encoded = [(name.encode(), value.encode()) for name, value in headers]
        await self.send({"type": "http.response.start", "status": status, "headers": encoded})
        if isinstance(content, Path):
            await self.send({"type": "http.response.pathsend", "path": str(content)})
        else:
            await self.send({"type": "http.response.body", "body": content})


def environ_of(scope: Message) -> Environ:
    environ: Environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
    }
    for name, raw in scope["headers"]:
        if name == b"cookie" and not raw.isascii():
            # Ours are ASCII.
            raw = b";".join(cookie for cookie in raw.split(b";") if cookie.isascii())
        if raw.isascii() and (key := _environ_key(name)):
            value = raw.decode()
            environ[key] = f"{environ[key]}{'; ' if name == b'cookie' else ','}{value}" if key in environ else value
    return environ


@lru_cache(maxsize=64)
def _environ_key(header: bytes) -> str | None:
    # X_Forwarded_For must not pass for the X-Forwarded-For that a proxy sets.
    if b"_" in header:
        return None
    return PLAIN_HEADERS.get(header) or f"HTTP_{header.decode().upper().replace('-', '_')}"
