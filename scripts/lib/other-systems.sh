# shellcheck shell=bash disable=SC2154 # root and cache are set by setup.sh.
# The suites of scripts/test that build for another system, or with another C++ library.

# Sets `work` to a folder that is deleted at the end.
start_scratch_run() {
  require_sandbox
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  AGENT_RIG_DIR=${AGENT_RIG_DIR:-$(cached_packages "$root/tests/agents")}
  export AGENT_RIG_DIR
}

run_libcxx() {
  start_scratch_run
  configure_for linux-libcxx "$root/build/linux-libcxx" -DCMAKE_BUILD_TYPE=None -DOPENWOLF_WERROR=ON
  cmake --build "$root/build/linux-libcxx"
  cmake --install "$root/build/linux-libcxx" --prefix "$work" >/dev/null
  OPENWOLF_TEST_PREFIX=$work node --test tests/agents/scenario.test.mjs
}

run_archives() {
  local target isolate=(--net)
  ((EUID == 0)) || isolate+=(--map-root-user)
  start_scratch_run
  for target in linux-x64 linux-arm64; do
    rm -f "$root"/build/packages/*openwolf-*$target* # Those of other versions.
    "$root/scripts/package" --target $target --npm @test/openwolf
    mkdir "$work/$target"
    tar -xf "$root"/build/packages/openwolf-*-$target.tar.gz -C "$work/$target" --strip-components 1
  done
  mv "$root"/build/packages/test-openwolf-* "$work"
  REGISTRY_RIG_DIR=$(cached_packages "$root/tests/packages")
  ARM_SYSROOT=$("$(linux_compilers aarch64)gcc" -print-sysroot)
  export REGISTRY_RIG_DIR ARM_SYSROOT OPENWOLF_TEST_ARCHIVE=$work OPENWOLF_TEST_PREFIX=$work/linux-x64
  node --test tests/packages/{contents,arm64}.test.mjs tests/agents/scenario.test.mjs
  # shellcheck disable=SC2016
  unshare "${isolate[@]}" sh -c 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"' sh \
    node --test tests/packages/npm.test.mjs
}

run_wine() {
  require_node
  require_test_tools
  require 'wine64 has_file /usr/lib/wine/wine64' 'bsdutils has_program script'
  configure_for windows-x64 "$root/build/windows-x64" -DOPENWOLF_TESTS=ON -DOPENWOLF_WERROR=ON
  cmake --build "$root/build/windows-x64"
  node tests/wine/run.mjs "$root/build/windows-x64" "$@"
}

# Claude Code needs a newer Wine than Debian 12 has, so that runs in a root of Debian 13.
run_wine_agents() {
  local folder=$cache/wine-agents claude
  ((EUID == 0)) || fail "--wine-agents needs root, for chroot"
  start_scratch_run
  require 'mmdebstrap has_program mmdebstrap'
  mkdir -p "$folder"
  [[ -x $folder/root/usr/lib/wine/wine64 ]] ||
    mmdebstrap --quiet --variant=essential --include=wine64 trixie "$folder/root"
  [[ -f $folder/programs/node.exe ]] ||
    micromamba create -q -y -p "$folder/programs" --platform win-64 --override-channels -c conda-forge \
      nodejs=22 powershell
  claude=$(node -p 'require("./tests/agents/package.json").dependencies["@anthropic-ai/claude-code"]')
  if [[ ! -d $folder/claude-$claude ]]; then
    (cd "$work" && tar -xf "$(npm pack --silent "@anthropic-ai/claude-code-win32-x64@$claude")")
    mv "$work/package" "$folder/claude-$claude"
  fi
  rm -f "$root"/build/packages/openwolf-*-windows-x64.zip
  "$root/scripts/package" --target windows-x64
  (cd "$work" && cmake -E tar xf "$root"/build/packages/openwolf-*-windows-x64.zip)
  OPENWOLF_TEST_PREFIX=$(echo "$work"/openwolf-*) WINE_RIG_DIR=$folder CLAUDE_FOR_WINDOWS=$folder/claude-$claude \
    unshare --mount --net --pid --fork --kill-child --mount-proc node --test tests/wine/agents.test.mjs
}
