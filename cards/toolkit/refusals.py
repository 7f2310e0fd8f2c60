"""How a service says no. Pages show the message, the API answers the status, commands exit with it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Fault:
    code: str
    message: str
    row: int | None = None
    column: int | None = None


class Refusal(Exception):
    code = "invalid"
    status = 400

    def __init__(self, reason: str | Sequence[Fault], *, code: str = "", status: int = 0) -> None:
        self.code, self.status = code or self.code, status or self.status
        self.faults = (Fault(self.code, reason),) if isinstance(reason, str) else tuple(reason)
        super().__init__(reason)

    def __str__(self) -> str:
        return "\n".join(fault.message for fault in self.faults)

    def as_json(self) -> dict[str, Any]:
        return {"errors": [{k: v for k, v in asdict(fault).items() if v is not None} for fault in self.faults]}


class Forbidden(Refusal):
    code = "forbidden"
    status = 403


class Unknown(Refusal):
    code = "not_found"
    status = 404


class Conflict(Refusal):
    code = "conflict"
    status = 409
