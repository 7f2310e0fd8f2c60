import atexit
import os
import shutil
import sys
import tempfile

# Where the environment forbids bytecode, each worker and each command would compile the project again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["TABLEE_DATA"] = tempfile.mkdtemp(prefix="tablee-tests-")
os.environ.setdefault("TABLEE_RATE_LIMITS", "off")
# Playwright keeps an event loop on the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
atexit.register(shutil.rmtree, os.environ["TABLEE_DATA"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATABASES
from config.translations.compiling import compile_if_stale

compile_if_stale()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"] == "config.sqlite":
    DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
