from config import compatibility  # noqa: F401
