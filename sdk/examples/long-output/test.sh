#!/bin/sh
# CTest runs this in a scratch project, with the plugin installed.
set -eu

after_printing() {
  openwolf hook claude <<JSON
{"hook_event_name": "PostToolUse", "session_id": "test", "cwd": "$PWD", "tool_name": "Bash",
 "tool_input": {"command": "./report"}, "tool_response": {"stdout": "$1"}}
JSON
}

openwolf plugins check "$PLUGIN"

openwolf config set long-output.tokens 20
test -z "$(after_printing 'a few words')"
after_printing "$(seq -s ' ' 100)" | grep 'That printed about [0-9]* tokens'
test -z "$(after_printing "$(seq -s ' ' 100)")"
