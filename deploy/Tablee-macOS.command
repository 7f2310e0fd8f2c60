#!/bin/sh
# Double-click to serve Tablée on the local network. See docs/installing.md.
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
# Never a bare python3, which on macOS is too old, or offers to install Xcode.
for python in python3.13 python3.14 python3.12 python3.11; do
  if "$python" -c "" 2>/dev/null; then
    exec "$python" "$(dirname "$0")/launch.py" "$@"
  fi
done
echo "Tablée a besoin de Python. Installez la version 3.13 depuis la page qui s’ouvre, puis recommencez."
echo "Tablée needs Python. Install version 3.13 from the page that opens, then try again."
open https://www.python.org/downloads/macos/
exit 1
