"""The rate limits, which views name in `@endpoint`. The settings import this, so it imports no model."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from cards.toolkit.refusals import Refusal

MINUTES, HOUR = 60, 3600


class Rate(NamedTuple):
    most: int
    seconds: int


# For one network address. They leave room for a class of 35 behind it.
DEFAULT_RATES = {
    "sign_ins": Rate(150, 15 * MINUTES),
    "passwords": Rate(10, 15 * MINUTES),
    "codes": Rate(100, 10 * MINUTES),
    "badges": Rate(200, 10 * MINUTES),
    "accounts": Rate(80, HOUR),
    "tables": Rate(150, HOUR),
    "seats": Rate(600, HOUR),
    "creations": Rate(300, HOUR),
    "additions": Rate(1000, HOUR),
    "documents": Rate(400, HOUR),
    "mail": Rate(60, HOUR),
}


def read_rates(setting: str) -> Mapping[str, Rate]:
    """`off`, or changes to the defaults such as `tables=500/3600,codes=50/600`."""
    setting = "".join(setting.lower().split())
    if setting in {"off", "0", "no", "false"}:
        return {}
    rates = dict(DEFAULT_RATES)
    for change in filter(None, [] if setting in {"on", "1", "yes", "true"} else setting.split(",")):
        parts = re.fullmatch(r"(\w+)=([0-9]{1,9})/([0-9]{1,9})", change)
        if not parts or parts[1] not in rates:
            expected = f"off, ou NOM=NOMBRE/SECONDES avec un nom parmi {', '.join(rates)}"
            raise Refusal(f"TABLEE_RATE_LIMITS : « {change} » ne convient pas. Il faut {expected}.")
        rates[parts[1]] = Rate(int(parts[2]), int(parts[3]))
    return rates
