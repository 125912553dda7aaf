#!/bin/sh
# What git and the tests' shell scripts run as openwolf. Wine would replace HOME.
export WINEDEBUG=-all LANG=C.UTF-8 TEST_HOME="$HOME"
exec /usr/lib/wine/wine64 "$(dirname "$0")/../from_unix.exe" "$@"
