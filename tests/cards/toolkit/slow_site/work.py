import os
import signal
import time
from pathlib import Path

from django.apps import apps

from cards.toolkit.jobs.manners import without_apps
from cards.toolkit.refusals import Conflict


def wait_for_gate(folder, name):
    """Leaves its process's number in `name`, then ends once there is a `gate`."""
    Path(folder, f"{name}.part").write_text(str(os.getpid()))
    Path(folder, f"{name}.part").replace(Path(folder, name))
    while not Path(folder, "gate").exists():
        time.sleep(0.02)
    return name.encode()


def take_memory():
    taken = []
    for _step in range(1000):
        taken.append(b"x" * 1024 * 1024)
        time.sleep(0.002)


def crash():
    os.kill(os.getpid(), signal.SIGTERM)


def refuse():
    raise Conflict("Non.", code="no")


@without_apps
def count_apps():
    return len(apps.app_configs)
