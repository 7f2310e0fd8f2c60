import os
import statistics
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.server import MANAGE, RealServer

# The `manage.py` of another checkout, to measure its code under this load.
PROGRAM = [sys.executable, os.environ["BENCHMARK_CODE"]] if "BENCHMARK_CODE" in os.environ else MANAGE
WORKERS = os.environ.get("BENCHMARK_WORKERS")
QUICK = bool(os.environ.get("BENCHMARK_QUICK"))


@contextmanager
def benchmark_server(program=PROGRAM, workers=WORKERS, **environment):
    """Its folder is in the home directory, since /tmp may be memory, where syncing costs nothing."""
    settings = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.harness.settings", "TABLEE_DAILY_BACKUPS": "0"}
    options = {"program": program, "workers": workers, "empty": True}
    with scratch_folder() as data, RealServer(data, **options, **settings | environment) as server:
        yield server


def scratch_folder():
    return tempfile.TemporaryDirectory(prefix=".tablee-benchmark-", dir=Path.home())


def p95(values):
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def spread(values, digits=0):
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def verdict(label, value, *, at_most=None, at_least=None, unit="×"):
    met = value <= at_most if at_least is None else value >= at_least
    target = f"at most {at_most}" if at_least is None else f"at least {at_least}"
    print(f"{label}: {value:.2f}{unit} (target: {target}{unit}, {'met' if met else 'MISSED'})", flush=True)
