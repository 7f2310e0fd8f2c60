"""`python -m tests.deploy.resolving`: every dependency has a wheel for each system, so that no compiler is needed."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).parents[2]
SYSTEMS = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-apple-darwin", "aarch64-manylinux_2_36")
PYTHONS = ("3.11", "3.13", "3.14")
# Published as source only, and pure Python.
FROM_SOURCE = "http-ece"


def fault(system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--constraints", "constraints.txt"]
    command += ["--python-platform", system, "--python-version", python, "--python", sys.executable, "--quiet"]
    command += ["--only-binary", ":all:", "--no-binary", FROM_SOURCE]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "11.0"}
    result = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    return f"{system}, Python {python}:\n{result.stderr}" if result.returncode else ""


if __name__ == "__main__":
    with ThreadPoolExecutor(4) as pool:
        faults = list(filter(None, pool.map(lambda target: fault(*target), product(SYSTEMS, PYTHONS))))
    if faults:
        sys.exit("\n".join(faults))
    print(f"Every dependency resolves for {', '.join(SYSTEMS)}, on Python {', '.join(PYTHONS)}.")
