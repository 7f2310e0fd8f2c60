"""What the adapters of hooks and signals share."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from django.dispatch import Signal

from cards.toolkit.ports import Port

Hook = Callable[..., Any]


class Front:
    """Stands before a port's provider, and passes on to it whatever a subclass does not answer."""

    def __init__(self, port: Port[Any]) -> None:
        self.port, port.front = port, self

    def __getattr__(self, name: str) -> Any:
        return getattr(self.port.providers[0], name)


def provided(port: Port[Any], method: str) -> Hook:
    """The site's own answer. Its provider is looked up at each call, since a program may be loaded before it."""
    return lambda *args, **kwargs: getattr(port.providers[0], method)(*args, **kwargs)


def registrar(hooks: Callable[[], list[Hook]], argument: str) -> Callable[[Hook], Hook]:
    """A decorator that adds its one `argument` to a list, even once a program has replaced that list."""
    signature = Signature([Parameter(argument, Parameter.POSITIONAL_OR_KEYWORD)])

    def register(*args: Hook, **kwargs: Hook) -> Hook:
        hook: Hook = signature.bind(*args, **kwargs).arguments[argument]
        hooks().append(hook)
        return hook

    register.__signature__ = signature  # type: ignore[attr-defined]
    return register


def signal_for(port: Port[Any], method: str, *arguments: str) -> Signal:
    """A signal whose first receiver is the port's provider."""
    signal, tell = Signal(), provided(port, method)
    signal.connect(lambda **sent: tell(*map(sent.get, arguments)), weak=False)
    return signal
