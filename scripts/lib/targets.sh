# shellcheck shell=bash disable=SC2154
# Builds for another system than this one, with every library built in. Source setup.sh first.

# shellcheck disable=SC2034
targets=(linux-x64 linux-arm64 windows-x64 macos-arm64 macos-x64)
source_packages=(libmd libuv1 re2 snowball sqlite3 utf8proc xxhash zlib)
# The oldest that the Linux archives run on.
glibc=2.28

# Debian 12's sources, through a list of our own, so that the system's stays as it is.
fetch_sources() {
  local folder=$1 mirror=$2 package
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$folder/apt/lists" -o Dir::Cache="$folder/apt" -o APT::Sandbox::User="$(id -un)")
  rm -rf "$folder"
  mkdir -p "$folder/apt/lists/partial" "$folder/headers"
  echo "deb-src $mirror bookworm main" >"$folder/apt/sources.list"
  "${apt[@]}" update
  (cd "$folder/apt" && "${apt[@]}" source --download-only "${source_packages[@]}")
  for package in "${source_packages[@]}"; do
    dpkg-source --no-check -x "$folder/apt/${package}"_*.dsc "$folder/$package"
  done
  rm -r "$folder/apt"
  (cd "$folder/sqlite3" && ./configure --enable-fts5 --disable-tcl && make sqlite3.c)
  make -C "$folder/re2" REBUILD_TABLES=1 re2/{perl_groups,unicode_casefold,unicode_groups}.cc
  make -C "$folder/snowball" CFLAGS=-O0 libstemmer.a libstemmer/libstemmer_utf8.c libstemmer/modules_utf8.h
  # These are the same for every system. A folder of their own keeps this system's other headers out.
  ln -s /usr/include/{boost,CLI,catch2,fmt,toml++} /usr/include/"$(c++ -print-multiarch)"/curl "$folder/headers"
  mkdir "$folder/licences"
  (cd /usr/share/doc && cp --parents lib*-dev/copyright zlib1g-dev/copyright "$folder/licences")
  touch "$folder/.complete"
}

# Prints the folder of the libraries' sources.
library_sources() {
  local folder=$cache/sources mirror
  if [[ ! -f $folder/.complete ]]; then
    # shellcheck disable=SC2016 # apt fills it in.
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' 'Component: main' | sed -n 1p)
    [[ -n $mirror ]] ||
      fail "the libraries' sources are Debian 12's. Run this there, or copy that system's folder to $folder"
    require_build_tools >&2
    require 'dpkg-dev has_program dpkg-source' 'make has_program make' 'tcl has_program tclsh' \
      'python3 has_program python3' 'unicode-data has_file /usr/share/unicode/Scripts.txt' >&2
    mkdir -p "$cache"
    echo "Fetching the libraries' sources into $folder" >&2
    (fetch_sources "$folder" "$mirror") >"$cache/sources.log" 2>&1
    [[ -f $folder/.complete ]] || fail "could not prepare the libraries' sources; see $cache/sources.log"
  fi
  echo "$folder"
}

# linux_compilers CONDA-NAME: installs conda-forge's GCC for that processor, with an old glibc, and
# prints the start of its programs' names.
linux_compilers() {
  local folder=$cache/gcc-$1
  [[ $(uname -sm) == "Linux x86_64" ]] || fail "the Linux archives are built on Linux for x86-64"
  if [[ ! -d $folder/bin ]]; then
    has_program micromamba >/dev/null ||
      fail "the Linux archives are built with conda-forge's GCC; install micromamba, and run this again"
    micromamba create -q -y -p "$folder" --override-channels -c conda-forge \
      "gxx_impl_linux-$1>=13,<15" "sysroot_linux-$1=$glibc" >&2 || fail "micromamba could not install GCC"
  fi
  echo "$folder/bin/${1/#64/x86_64}-conda-linux-gnu-"
}

# Prints its folder. Installing it would remove any other version of libc++.
unpacked_libcxx() {
  local folder=$cache/libc++-16 package
  if [[ ! -d $folder/usr ]]; then
    mkdir -p "$folder"
    (cd "$folder" && apt-get -qq download libc++-16-dev libc++abi-16-dev) >&2
    for package in "$folder"/*.deb; do dpkg-deb -x "$package" "$folder"; done
  fi
  echo "$folder/usr/lib/llvm-16"
}

# configure_for TARGET FOLDER [CMAKE-OPTION...]
configure_for() {
  local tools sources options
  case $1 in
    linux-x64)
      tools=$(linux_compilers 64)
      options=(-DCMAKE_C_COMPILER="${tools}gcc" -DCMAKE_CXX_COMPILER="${tools}g++")
      ;;
    linux-arm64)
      require 'qemu-user has_program qemu-aarch64'
      tools=$(linux_compilers aarch64)
      options=(-DCMAKE_C_COMPILER="${tools}gcc" -DCMAKE_CXX_COMPILER="${tools}g++"
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        -DCMAKE_CROSSCOMPILING_EMULATOR="qemu-aarch64;-L;$("${tools}gcc" -print-sysroot)")
      ;;
    windows-x64)
      require 'g++-mingw-w64-x86-64-posix has_program x86_64-w64-mingw32-g++-posix'
      options=(-DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix
        -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64)
      ;;
    macos-*)
      [[ $(uname -sm) == "Darwin $(sed 's/macos-//; s/x64/x86_64/' <<<"$1")" ]] ||
        fail "$1 can be built only on a Mac with that processor"
      options=(-DCMAKE_OSX_DEPLOYMENT_TARGET=14)
      ;;
    # What macOS compiles with, as near as Linux gets.
    linux-libcxx)
      require 'clang-16 has_program clang++-16'
      tools=$(unpacked_libcxx)
      options=(-DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16
        -DCMAKE_CXX_FLAGS="-nostdinc++ -isystem $tools/include/c++/v1"
        -DCMAKE_CXX_STANDARD_LIBRARIES="-nostdlib++ $tools/lib/libc++.a $tools/lib/libc++abi.a")
      ;;
  esac
  require 'cmake has_program cmake' 'ninja-build has_program ninja' 'npm has_program npm'
  sources=$(library_sources)
  cmake -S "$root" -B "$2" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DOPENWOLF_SOURCES="$sources" -DOPENWOLF_TARGET="$1" "${options[@]}" "${@:3}" >/dev/null
}
