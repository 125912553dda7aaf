name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # Set this variable of the repository to a name that you own, and the npm packages are built too.
  NPM_NAME: ${{ vars.NPM_NAME }}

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
          - name: libc++
            run: scripts/test --libcxx
          - name: wine
            run: scripts/test --wine
          - name: packages-deb
            run: |
              scripts/test --packages
              OPENWOLF_WERROR=ON scripts/package
              rm build/packages/*.tar.gz*
          - name: packages-linux
            run: |
              scripts/test --archives
              rm -r build/packages
              scripts/package --target linux-x64 ${NPM_NAME:+--npm "$NPM_NAME"}
              scripts/package --target linux-arm64 ${NPM_NAME:+--npm "$NPM_NAME"}
          - name: packages-windows
            run: |
              scripts/test --wine-agents
              scripts/package --target windows-x64 ${NPM_NAME:+--npm "$NPM_NAME"}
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
      - if: startsWith(matrix.name, 'packages')
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ${{ matrix.run }}
      - if: startsWith(matrix.name, 'packages')
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: build/packages
          if-no-files-found: error

  # The libraries that the archives for macOS have built in.
  sources:
    runs-on: ubuntu-24.04
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - shell: bash
        run: |
          source scripts/lib/setup.sh
          source scripts/lib/targets.sh
          require_test_tools
          tar -czhf sources.tar.gz -C "$(library_sources)/.." sources
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: sources.tar.gz

  # No one has seen this job pass yet, so it holds up nothing. See docs/install.md.
  macos:
    needs: sources
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: macos-arm64, runner: macos-15 }
          - { target: macos-x64, runner: macos-15-intel }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    continue-on-error: true
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: sources
      - name: Package, and set a new project up with the archive
        run: |
          brew install ninja
          mkdir -p ~/.cache/openwolf "$RUNNER_TEMP/prefix"
          tar -xf sources.tar.gz -C ~/.cache/openwolf
          scripts/package --target ${{ matrix.target }} ${NPM_NAME:+--npm "$NPM_NAME"}
          tar -xf build/packages/*.tar.gz -C "$RUNNER_TEMP/prefix" --strip-components 1
          git init --quiet "$RUNNER_TEMP/project"
          cd "$RUNNER_TEMP/project"
          echo 'function total() {}' > cart.js
          ../prefix/bin/openwolf init
      - name: Find a function, and deny a command
        working-directory: ${{ runner.temp }}/project
        run: |
          export PATH=$RUNNER_TEMP/prefix/bin:$PATH
          openwolf find total | grep cart.js
          openwolf remember "Never force a push" --forbid-command "git push --force"
          jq -n --arg cwd "$PWD" '{session_id: "s", cwd: $cwd, hook_event_name: "PreToolUse",
            tool_name: "Bash", tool_input: {command: "git push --force"}}' |
            openwolf hook claude | grep '"deny"'
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.target }}
          path: build/packages
      - name: Run the tests, on Homebrew's libraries
        run: |
          brew install boost catch2 ccache cli11 curl fmt libmd libuv minizip pkgconf re2 snowball sqlite \
            tomlplusplus utf8proc xxhash zlib
          scripts/test

  release:
    if: github.ref_type == 'tag'
    needs: [linux, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
      - name: Check that the tag names the version that was built
        run: test -f openwolf-"${GITHUB_REF_NAME#v}"-linux-x64.tar.gz
      - uses: actions/checkout@v4
        with:
          path: checkout
          persist-credentials: false
      - name: Add the source, and the Homebrew formula that builds it
        run: |
          source=openwolf-${GITHUB_REF_NAME#v}.tar.gz
          home=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY
          git -C checkout archive --prefix openwolf/ --output "$PWD/$source" HEAD
          sha256sum "$source" > "$source.sha256"
          sed -e 1d -e "s|@HOMEPAGE@|$home|" -e "s|@URL@|$home/releases/download/$GITHUB_REF_NAME/$source|" \
            -e "s|@SHA256@|$(cut -d ' ' -f 1 "$source.sha256")|" checkout/packaging/homebrew/openwolf.rb > openwolf.rb
          rm -rf checkout
          sha256sum --check ./*.sha256
      - uses: actions/attest-build-provenance@v2
        with:
          subject-path: |
            *.tar.gz
            *.zip
            *.tgz
            *.deb
            *.rb
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
