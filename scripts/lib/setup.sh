# shellcheck shell=bash
# What the scripts share: where things are, and how missing tools get installed.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/openwolf

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# A requirement is "DEBIAN-PACKAGE PROBE ARGUMENT". Probing for the thing itself, not for its
# package, accepts a copy that came from elsewhere.
build_requirements=(
  'g++ has_program c++'
  'cmake has_program cmake'
  'ninja-build has_program ninja'
  'npm has_program npm'
  'pkg-config has_program pkg-config'
  'libboost1.81-dev has_boost 108100'
  'libcli11-dev has_library CLI11'
  'libcurl4-openssl-dev has_library libcurl'
  'libfmt-dev has_library fmt'
  'libmd-dev has_library libmd'
  'libminizip-dev has_library minizip'
  'libre2-dev has_library re2'
  'libsqlite3-dev has_library sqlite3'
  'libstemmer-dev has_header libstemmer.h'
  'libtomlplusplus-dev has_library tomlplusplus'
  'libutf8proc-dev has_library libutf8proc'
  'libuv1-dev has_library libuv'
  'libxxhash-dev has_library libxxhash'
  'zlib1g-dev has_library zlib'
)
test_requirements=(
  'catch2 has_library catch2'
  'ccache has_program ccache'
  'git has_program git'
  'make has_program make' # The SDK's tests build as its docs say, with CMake's default generator.
  'python3 has_program python3'
)

# Homebrew keeps these where no compiler looks.
if command -v brew >/dev/null && ! command -v apt-get >/dev/null; then
  brew=$(brew --prefix)
  export CPLUS_INCLUDE_PATH=${CPLUS_INCLUDE_PATH:+$CPLUS_INCLUDE_PATH:}$brew/include
  export PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$brew/opt/sqlite/lib/pkgconfig:$brew/opt/curl/lib/pkgconfig:$brew/opt/zlib/lib/pkgconfig
fi

has_program() { PATH=$PATH:/usr/sbin:/sbin command -v "$1"; }
has_file() { [[ -e $1 ]]; }
has_library() { pkg-config --exists "$1"; }
has_header() { echo "#include <$1>" | c++ -E -x c++ -; }
has_boost() {
  printf '#include <boost/version.hpp>\n#if BOOST_VERSION < %s\n#error\n#endif\n' "$1" |
    c++ -E -x c++ -
}

apt_install() {
  local packages=("$@") apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  if ((EUID != 0)); then
    has_program sudo >/dev/null || fail "as root, run: apt-get install $*"
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing system packages: $*"
  "${apt[@]}" update
  # Debian 12 needs Boost by its version; on later systems the default one is new enough.
  if ! apt-cache show libboost1.81-dev >/dev/null 2>&1; then
    packages=("${packages[@]/libboost1.81-dev/libboost-dev}")
  fi
  "${apt[@]}" install -y --no-install-recommends --no-remove "${packages[@]}" ||
    fail "apt could not install these without removing others, or at all." \
      "To decide for yourself, run: apt-get install ${packages[*]}"
}

# Fails with the command that installs these Debian packages' counterparts on this system.
name_packages() {
  local column=1 command='' names
  if has_program dnf >/dev/null; then
    column=2 command='sudo dnf install'
  elif has_program pacman >/dev/null; then
    column=3 command='sudo pacman -S --needed'
  elif has_program brew >/dev/null; then
    column=4 command='brew install'
  fi
  names=$(awk -v column=$column -v wanted="$*" '
    { name[$1] = $column }
    END {
      count = split(wanted, packages, " ")
      for (n = 1; n <= count; n++) printf " %s", packages[n] in name ? name[packages[n]] : packages[n]
    }' "$root/scripts/lib/package-names.txt")
  [[ -n $command ]] || fail "install what your system calls these Debian packages, and run this again:$names"
  fail "packages are missing. Install them, and run this again: $command${names//,/ }"
}

# require REQUIREMENT...: installs the missing ones. With none missing it touches no network.
require() {
  local requirement package probe argument missing=()
  for requirement; do
    read -r package probe argument <<<"$requirement"
    "$probe" "$argument" >/dev/null 2>&1 || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  has_program apt-get >/dev/null || name_packages "${missing[@]}"
  apt_install "${missing[@]}"
}

require_build_tools() { require "${build_requirements[@]}"; }
require_test_tools() { require "${build_requirements[@]}" "${test_requirements[@]}"; }

require_node() {
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null ||
    fail "this needs Node.js 20 or later, with npm (the product itself does not)"
}

configure() { cmake -S "$root" --preset "$1" --log-level=WARNING >/dev/null; }

# build PRESET
build() {
  configure "$1"
  cmake --build "$root/build/$1"
}

# npm_install FOLDER: makes FOLDER/node_modules match the lock file there.
npm_install() {
  local stamp=$1/node_modules/.installed-lock.json
  cmp -s "$1/package-lock.json" "$stamp" && return
  npm ci --prefix "$1" --ignore-scripts --no-audit --no-fund >&2 || fail "npm ci failed in $1"
  cp "$1/package-lock.json" "$stamp"
}

require_python_linters() {
  require 'mypy has_program mypy'
  npm_install "$root/scripts/linters" # For ruff.
}

# cached_packages FOLDER: installs FOLDER's locked packages outside the checkout, where every clone
# shares them, and prints the place.
cached_packages() {
  local key target
  key=$(sha256sum <"$1/package-lock.json")
  target=$cache/${1##*/}-${key:0:16}
  mkdir -p "$target"
  cp "$1/package.json" "$1/package-lock.json" "$target"
  npm_install "$target"
  echo "$target"
}
