#!/bin/sh
# Usage: run-test.sh OPENWOLF PLUGIN_FOLDER SCRIPT. See OpenwolfTest.cmake.
set -eu
programs=$(dirname "$1")
plugin=$2
script=$3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/home" "$scratch/project/.wolf"
cd "$scratch/project"

isolated() {
  env -i HOME="$scratch/home" PATH="$programs:/usr/bin:/bin" PLUGIN="$plugin" "$@"
}
isolated openwolf init
isolated openwolf plugins install "$plugin"
isolated sh -eux "$script"
