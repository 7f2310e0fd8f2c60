"""Rights are decided in each app's `access.py`, which pages, the API and the admin all ask."""

import ast
from pathlib import Path

import cards

ROOT = Path(cards.__file__).parent.parent
# Accounts give the permissions, the last administrator cannot leave, and `may_found` is a released name.
ELSEWHERE = ("games/accounts/", "games/livre_dor/services/accounts.py", "games/clubs/services/clubs.py")


def asks_for_a_permission(path):
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    return any(isinstance(node, ast.Attribute) and node.attr in {"has_perm", "is_superuser"} for node in nodes)


def test_only_access_modules_read_the_permissions_of_a_user():
    sources = [path for app in ("cards", "scoring", "games") for path in (ROOT / app).rglob("*.py")]
    asking = {path.relative_to(ROOT).as_posix() for path in sources if asks_for_a_permission(path)}
    assert {path for path in asking if not path.endswith("/access.py") and not path.startswith(ELSEWHERE)} == set()
    assert "cards/decks/access.py" in asking
