"""`python -m tests.benchmarks [--quick] [NAME…]` runs the benchmarks of this folder, one after the other."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("[!_]*.py"))

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"all by default: {', '.join(NAMES)}")
parser.add_argument("--quick", action="store_true", help="short runs, to try a change; too short to quote")
wanted = parser.parse_args()
if unknown := set(wanted.names) - set(NAMES):
    parser.error(f"no benchmark is called {', '.join(unknown)}")

print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
environment = os.environ | ({"BENCHMARK_QUICK": "1"} if wanted.quick else {})
failed = []
for name in wanted.names or NAMES:
    print(f"\n== {name} (load average {os.getloadavg()[0]:.1f})", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], env=environment).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
