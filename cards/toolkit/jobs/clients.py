"""Who is waiting for a job."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Client:
    """Outside a request, nobody in particular."""

    network: str = ""
    visitor: str = ""
    # A job that may write is never cut short because its client has left.
    only_reads: bool = False
    is_gone: Callable[[], bool] = lambda: False
    # Told how many jobs are ahead, from the moment that the job is in the queue; 0 once it runs.
    hear_progress: Callable[[int], None] = lambda ahead: None


NOBODY = Client()
_current: ContextVar[Client] = ContextVar("client", default=NOBODY)


def current_client() -> Client:
    return _current.get()


@contextmanager
def working_for(client: Client) -> Iterator[None]:
    token = _current.set(client)
    try:
        yield
    finally:
        _current.reset(token)
