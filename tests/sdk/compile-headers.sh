#!/bin/sh
# Usage: compile-headers.sh INCLUDE_FOLDER C_COMPILER CXX_COMPILER
set -eu
cd "$1"
strictly() { "$@" -I. -fsyntax-only -Wall -Wextra -Werror -pedantic-errors -; }
for header in openwolf/abi.h openwolf/abi/*.h; do
  echo "#include <$header>" | strictly "$2" -x c -std=c99
  echo "#include <$header>" | strictly "$3" -x c++ -std=c++11
done
