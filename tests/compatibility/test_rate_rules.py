from config.guards import limits, rules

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


def test_each_route_keeps_its_limit():
    for method, listed in (("POST", POSTS), ("GET", GETS), ("HEAD", GETS)):
        expected = {(method, route): limit for limit, routes in listed.items() for route in routes}
        assert {key: rules.COUNTED.get(key) for key in expected} == expected
    assert ("POST", "clubs:league") not in rules.COUNTED


def test_the_routes_that_check_a_password():
    signed_in = {"admin:password_change", "accounts:password", "accounts:profile", "livre_dor:delete_account"}
    assert {"accounts:sign_in", "admin:login"} == rules.SIGN_IN_ROUTES
    assert rules.SIGN_IN_ROUTES | signed_in == rules.PASSWORD_ROUTES


def test_rates_are_read_as_the_settings_read_them():
    assert rules.read_rates("mail=1/2") == limits.DEFAULT_RATES | {"mail": rules.Rate(1, 2)}
