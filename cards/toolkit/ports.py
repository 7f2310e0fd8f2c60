"""How a lower app calls a higher one.

The lower app writes what it needs as a `Protocol` in its `ports.py`, and makes a `Port` of it. The higher app hands
the port an object or a module in its `AppConfig.ready`.
"""

import inspect
from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from django.core.checks import Error

Provider = TypeVar("Provider")
PORTS: list["Port[Any]"] = []


class Port(Generic[Provider]):
    """Call it for its one provider. With `many`, loop over its `providers`."""

    def __init__(self, protocol: type, *, many: bool = False) -> None:
        self.protocol, self.many = protocol, many
        self.providers: list[Provider] = []
        self.front: Provider | None = None  # an adapter that answers in the provider's place
        PORTS.append(self)

    def __str__(self) -> str:
        return f"{self.protocol.__module__}.{self.protocol.__name__}"

    def __call__(self) -> Provider:
        return self.front or self.providers[0]

    def provide(self, provider: Provider) -> None:
        if provider not in self.providers:
            self.providers.append(provider)


def check_ports(**options: object) -> list[Error]:
    return [Error(fault, obj=port, id="wiring.E001") for port in PORTS for fault in _faults(port)]


def _faults(port: Port[Any]) -> Iterator[str]:
    if not port.providers:
        yield "No app provides it."
    if len(port.providers) > 1 and not port.many:
        yield f"It takes one provider, and has {len(port.providers)}."
    for name, wanted in vars(port.protocol).items():
        if name.startswith("_"):
            continue
        arguments = list(inspect.signature(wanted).parameters)[1:]
        for provider in port.providers:
            given = getattr(provider, name, None)
            if not callable(given) or list(inspect.signature(given).parameters) != arguments:
                yield f"{provider!r} has no {name}({', '.join(arguments)})."
