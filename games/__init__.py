import config.compatibility  # noqa: F401
