#!/bin/sh
# CTest runs this in a scratch project, with the plugin installed.
set -eu

# Prints what Claude Code would be told before it writes $1 into app.js.
before_writing() {
  openwolf hook claude <<JSON
{"hook_event_name": "PreToolUse", "session_id": "test", "cwd": "$PWD", "tool_name": "Write",
 "tool_input": {"file_path": "app.js", "content": "$1"}}
JSON
}

openwolf plugins check "$PLUGIN"

before_writing '// TODO: handle errors' | grep 'app.js gains a TODO'
test -z "$(before_writing '// Finished.')"

openwolf config set @NAME@.marker FIXME
test "$(openwolf @NAME@ marker)" = FIXME
before_writing '// FIXME' | grep 'app.js gains a FIXME'
