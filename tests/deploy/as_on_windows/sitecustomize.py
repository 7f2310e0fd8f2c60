"""With this folder on PYTHONPATH, the project's code finds Windows' Python in every process: no fork, flock or uvloop.

Libraries and the system stay those of this machine, so it runs our own branches and proves nothing about theirs.
"""

import builtins
import os
import signal
import sys
import time
import warnings

OURS = ("config", "cards", "scoring", "games")
MISSING_MODULES = {"fcntl", "resource", "pwd", "grp", "termios"}


class Without:
    def __init__(self, module, missing, **changed):
        vars(self).update(changed, _module=module, _missing=missing.split())

    def __getattr__(self, name):
        if name in self._missing:
            raise AttributeError(f"Windows has no {self._module.__name__}.{name}")
        return getattr(self._module, name)


STAND_INS = {
    "sys": Without(sys, "", platform="win32"),
    "os": Without(os, "nice fdatasync getuid geteuid killpg setsid getloadavg sysconf statvfs uname chown", name="nt"),
    "signal": Without(signal, "SIGKILL SIGHUP SIGALRM SIGUSR1 SIGCHLD alarm setitimer pthread_sigmask"),
    "time": Without(time, "tzset clock_gettime"),
}
usual_import = builtins.__import__


def windows_import(name, scope=None, *rest, **named):
    spec = (scope or {}).get("__spec__")
    if spec and spec.name.partition(".")[0] in OURS:
        if name in MISSING_MODULES:
            raise ModuleNotFoundError(f"Windows has no {name}")
        if name == "psutil":
            return Without(usual_import(name), "", BELOW_NORMAL_PRIORITY_CLASS=10)
        if name in STAND_INS:
            return STAND_INS[name]
    return usual_import(name, scope, *rest, **named)


builtins.__import__ = windows_import
sys.modules["uvloop"] = None
del os.fork, time.tzset
# There, the default encoding is not UTF-8. This needs PYTHONWARNDEFAULTENCODING.
warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module=rf"({'|'.join(OURS)})\.")
