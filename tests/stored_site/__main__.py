"""`python -m tests.stored_site` stores a sample site of this version. Those of released versions never change."""

import subprocess
import tempfile
import tomllib
from pathlib import Path

from tests.server import MANAGE, site_environment

HERE = Path(__file__).resolve().parent
version = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text("utf-8"))["project"]["version"]
backup = HERE / f"{version}.zip"

with tempfile.TemporaryDirectory() as data:
    building = f"from tests.stored_site.building import build; build({str(backup)!r})"
    subprocess.run([*MANAGE, "shell", "-v0", "-c", building], env=site_environment(data, DATABASE_URL=""), check=True)
backup.chmod(0o644)
print(f"{backup.name}: {backup.stat().st_size // 1000} KB")
