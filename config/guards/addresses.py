"""Where a request comes from."""

import ipaddress
import time
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from django.conf import settings

LONGEST_TRAIL = 500
# Until when each is held back. A worker learns of one from the shared count, at the first wrong code that it sees.
guessers: dict[str, float] = {}


def client_address(meta: Mapping[str, Any]) -> str:
    """Only what our own proxies wrote is believed. An IPv6 household or school counts as its /64 network."""
    return _address_among(
        f"{meta.get('HTTP_X_FORWARDED_FOR', '')[-LONGEST_TRAIL:]},{meta.get('REMOTE_ADDR', '')}", settings.PROXIES
    )


def is_guessing(meta: Mapping[str, Any]) -> bool:
    return bool(guessers) and guessers.get(client_address(meta), 0) > time.time()


@lru_cache(maxsize=1024)
def _address_among(trail: str, proxies: int) -> str:
    hops = [hop.strip() for hop in trail.split(",") if hop.strip()] or [""]
    try:
        address = ipaddress.ip_address(hops[max(len(hops) - 1 - proxies, 0)])
    except ValueError:
        return hops[-1]
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
