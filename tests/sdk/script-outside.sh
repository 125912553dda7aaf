#!/bin/sh
# Usage: script-outside.sh BUILD_FOLDER (python | js)
# Writes a module as a script with an installation, and takes the next steps that it prints.
set -eux
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir home
cmake --install "$1" --prefix "$scratch/a prefix" >/dev/null

isolated() { env -i HOME="$scratch/home" PATH="$scratch/a prefix/bin:/usr/bin:/bin:$PATH" "$@"; }

isolated openwolf plugins new module my-module --lang "$2" >printed
grep '^  ' printed >steps
test "$(wc -l <steps)" -eq 2
isolated sh -e steps
test -f home/.openwolf/plugins/my-module/plugin.toml
