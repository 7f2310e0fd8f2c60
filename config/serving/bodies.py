"""Receives a request's body on the event loop, within a size and a time."""

import asyncio
from contextlib import suppress
from io import BytesIO
from tempfile import SpooledTemporaryFile

from django.conf import settings

from config.guards.intake import size_limit
from config.serving.asgi import Peer
from config.serving.exchange import Environ

IN_MEMORY = 128 * 1024
PATIENCE_SECONDS = 30
SLOWEST_BYTES_A_SECOND = 4000
# Nobody is signed in yet at this point, so strangers must not be able to fill the disk with uploads.
MOST_BYTES_ARRIVING = 700 * 1024 * 1024


class BodyReceiver:
    def __init__(self) -> None:
        self.bytes_arriving = 0

    async def receive(self, peer: Peer, environ: Environ) -> None:
        """A body past its limit is dropped. Django sees its length alone, and words the refusal."""
        most = size_limit(environ["PATH_INFO"], environ.get("CONTENT_TYPE", ""))
        announced = int(environ.get("CONTENT_LENGTH", "0").partition(",")[0])
        if announced > most:
            received = announced
            await _discard(peer)
        elif 0 < announced <= IN_MEMORY:
            async with asyncio.timeout(PATIENCE_SECONDS):
                content = await peer.read()
                while len(content) < announced and peer.has_more:
                    content += await peer.read()
            environ["wsgi.input"], received = BytesIO(content), len(content)
        else:
            received = await self._receive_in_pieces(peer, environ, most)
        if received < announced:
            raise EOFError
        environ["CONTENT_LENGTH"] = str(received)

    async def _receive_in_pieces(self, peer: Peer, environ: Environ, most: int) -> int:
        # In the data folder, since /tmp is often held in memory.
        body = environ["wsgi.input"] = SpooledTemporaryFile(IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115
        received, start = 0, asyncio.get_running_loop().time()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS) as patience:
                while peer.has_more:
                    piece = await peer.read()
                    received, self.bytes_arriving = received + len(piece), self.bytes_arriving + len(piece)
                    if received > most:
                        break
                    if received > IN_MEMORY and self.bytes_arriving > MOST_BYTES_ARRIVING:
                        raise TimeoutError
                    body.write(piece)
                    earned = start + received / SLOWEST_BYTES_A_SECOND
                    patience.reschedule(min(earned, asyncio.get_running_loop().time()) + PATIENCE_SECONDS)
        finally:
            self.bytes_arriving -= received
        body.seek(0)
        return received


async def _discard(peer: Peer) -> None:
    """A browser shows an answer only if its upload was read, so it is, for a few seconds."""
    with suppress(TimeoutError):
        end = asyncio.get_running_loop().time() + 10
        async with asyncio.timeout(1) as patience:
            while peer.has_more:
                await peer.read()
                patience.reschedule(min(end, asyncio.get_running_loop().time() + 1))
