#!/bin/sh
# CTest runs this in a scratch project, with the plugin installed.
set -eu

openwolf plugins check "$PLUGIN"

openwolf adapters enable @NAME@
grep 'openwolf hook @NAME@' .@NAME@/hooks.json

# The bundled modules work through the adapter.
openwolf remember 'Log through the logger.' --forbid console.log
openwolf hook @NAME@ <"$PLUGIN/samples/start.json" | grep '"context".*Log through the logger'
openwolf hook @NAME@ <"$PLUGIN/samples/write.json" | grep '"deny".*Log through the logger'
test -z "$(openwolf hook @NAME@ <"$PLUGIN/samples/shell.json")"

openwolf adapters disable @NAME@
test ! -e .@NAME@/hooks.json
