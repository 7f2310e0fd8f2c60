"""Which requests each rate limit counts. The settings import this, so it imports no model."""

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
    "accounts": Rate(80, HOUR),
    "tables": Rate(150, HOUR),
    "seats": Rate(600, HOUR),
    "creations": Rate(300, HOUR),
    "additions": Rate(1000, HOUR),
    "documents": Rate(400, HOUR),
    "mail": Rate(60, HOUR),
}

SIGN_IN_ROUTES = {"accounts:sign_in", "admin:login"}
# These check a password, and redirect when it is right. Only failures count.
PASSWORD_ROUTES = {
    *(*SIGN_IN_ROUTES, "admin:password_change"),
    *("accounts:password", "accounts:profile", "livre_dor:delete_account"),
}
POSTS = {
    "accounts": ["accounts:sign_up"],
    "tables": ["api:games", "games:new", "games:practice", "clubs:open_table"],
    "seats": ["api:seats", "games:join", "games:rematch"],
    "creations": [
        *("scoring:home", "cards:propose", "livre_dor:paper", "livre_dor:recueils", "livre_dor:report"),
        *("clubs:home", "clubs:open_sheet", "clubs:plan_night", "clubs:import", "clubs:new_league"),
        *("clubs:new_deck", "clubs:new_category", "clubs:new_building", "cards:import", "notices:by_push"),
    ],
    "additions": ["cards:new_card", "clubs:record", "clubs:add_players", "clubs:new_season"],
    "mail": ["notices:by_mail", "notices:forgotten_password"],
}
GETS = {
    "documents": [
        *("workshop:deck_pdf", "workshop:board_pdf", "clubs:print_deck", "cards:export", "scoring:picture"),
        *("livre_dor:download", "livre_dor:keepsake", "livre_dor:download_notebook", "livre_dor:download_data"),
        *("livre_dor:preview", "clubs:export", "clubs:export_results"),
    ],
}
COUNTED = {
    (method, route): limit
    for method, limits in (("POST", POSTS), ("GET", GETS), ("HEAD", GETS))
    for limit, routes in limits.items()
    for route in routes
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
