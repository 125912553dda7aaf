name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  linux:
    name: ${{ matrix.name }}
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      # Debian 12 with Node.js 20. The agents' tests make namespaces, and the .deb's test mounts.
      image: node:20-bookworm
      options: --privileged --init
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: g++
            run: .ci/run
          - name: clang++
            run: |
              apt-get update && apt-get install -y --no-install-recommends clang-16
              CC=clang-16 CXX=clang++-16 scripts/test
          - name: asan
            run: scripts/test --asan
          - name: tsan
            run: scripts/test --tsan
          - name: fuzz
            run: scripts/test --fuzz 60
          - name: packages
            run: |
              scripts/test --packages
              OPENWOLF_WERROR=ON scripts/package
    env:
      CCACHE_DIR: /ccache
      CCACHE_MAXSIZE: 1G
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Let root use the runner's checkout
        run: |
          git config --system --add safe.directory '*'
          echo "CCACHE_BASEDIR=$PWD" >> "$GITHUB_ENV"
      # A release is built from its source alone.
      - if: github.ref_type != 'tag'
        uses: actions/cache@v4
        with:
          path: /ccache
          key: ${{ matrix.name }}-${{ github.sha }}
          restore-keys: ${{ matrix.name }}-
      - run: ${{ matrix.run }}
      - if: matrix.name == 'packages'
        uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages
          if-no-files-found: error

  # No one has seen this job pass yet, so it holds up nothing. See docs/install.md.
  macos:
    runs-on: macos-15
    timeout-minutes: 60
    continue-on-error: true
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install the libraries
        run: |
          brew install boost cli11 fmt libmd libuv minizip ninja pkgconf re2 sqlite tomlplusplus utf8proc xxhash
          echo "PKG_CONFIG_PATH=$(brew --prefix sqlite)/lib/pkgconfig" >> "$GITHUB_ENV"
          echo "CPLUS_INCLUDE_PATH=$(brew --prefix)/include" >> "$GITHUB_ENV"
      - name: Install openwolf into a new project
        run: |
          git init --quiet "$RUNNER_TEMP/project"
          echo 'function total() {}' > "$RUNNER_TEMP/project/cart.js"
          scripts/install --prefix "$RUNNER_TEMP/prefix" --init "$RUNNER_TEMP/project"
      - name: Find a function, and deny a command
        working-directory: ${{ runner.temp }}/project
        run: |
          export PATH=$RUNNER_TEMP/prefix/bin:$PATH
          openwolf find total | grep cart.js
          openwolf remember "Never force a push" --forbid-command "git push --force"
          jq -n --arg cwd "$PWD" '{session_id: "s", cwd: $cwd, hook_event_name: "PreToolUse",
            tool_name: "Bash", tool_input: {command: "git push --force"}}' |
            openwolf hook claude | grep '"deny"'

  release:
    if: github.ref_type == 'tag'
    needs: linux
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Check that the tag names the version that was built
        run: test -f openwolf-"${GITHUB_REF_NAME#v}"-linux-x86_64.tar.gz
      - uses: actions/attest-build-provenance@v2
        with:
          subject-path: |
            *.tar.gz
            *.deb
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*.tar.gz ./*.deb ./*.sha256
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
