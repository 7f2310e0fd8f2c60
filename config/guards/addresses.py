"""Where a request comes from."""

import ipaddress
from collections.abc import Mapping
from typing import Any

from django.conf import settings


def client_address(meta: Mapping[str, Any]) -> str:
    """Only what our own proxies wrote is believed. An IPv6 household or school counts as its /64 network."""
    hops: list[str] = [*meta.get("HTTP_X_FORWARDED_FOR", "").split(","), meta.get("REMOTE_ADDR", "")]
    hops = [hop.strip() for hop in hops if hop.strip()] or [""]
    try:
        address = ipaddress.ip_address(hops[max(len(hops) - 1 - settings.PROXIES, 0)])
    except ValueError:
        return hops[-1]
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
