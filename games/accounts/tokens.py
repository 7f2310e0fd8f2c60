import hashlib
import re
import secrets

TOKEN = re.compile("[A-Za-z0-9_-]{32}")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    """Tokens are long and random, so a fast hash protects them."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
