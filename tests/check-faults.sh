#!/bin/sh
# Usage: check-faults.sh SOURCE_FOLDER
# The kinds that docs/testing.md numbers must be just those that CTest's tests are tagged with.
set -eu
cd "$1"
listed=$(sed -n 's/^| \([0-9][0-9]*\) |.*/\1/p' docs/testing.md | sort -n)
tagged=$(grep -rhoE '\[fault[0-9]+\]' tests/unit tests/e2e | tr -cd '0-9\n' | sort -nu)
[ -n "$listed" ] && [ "$listed" = "$tagged" ] && exit
echo "Listed without a test, or tagged without a row:"
printf '%s\n' "$listed" "$tagged" | sort -n | uniq -u
exit 1
