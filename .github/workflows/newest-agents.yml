# The other tests run pinned agents. Users run the newest, so a failure here is an early warning.
name: Newest agents

on:
  schedule:
    - cron: "17 4 * * 1,4"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  agents:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    container:
      # The agents' tests make namespaces.
      image: node:22-bookworm
      options: --privileged --init
    env:
      CCACHE_DIR: /ccache
      AGENT_RIG_DIR: /agents
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Let root use the runner's checkout
        run: |
          git config --system --add safe.directory '*'
          echo "CCACHE_BASEDIR=$PWD" >> "$GITHUB_ENV"
      # Never saved: this job runs releases that nobody here has looked at.
      - uses: actions/cache/restore@v4
        with:
          path: /ccache
          key: g++-${{ github.sha }}
          restore-keys: g++-
      - name: Install the newest release of each agent
        run: |
          mkdir "$AGENT_RIG_DIR"
          sed -E '/gpt-tokenizer|modelcontextprotocol/! s/": "[0-9][^"]*"/": "latest"/' \
            tests/agents/package.json > "$AGENT_RIG_DIR/package.json"
          npm install --prefix "$AGENT_RIG_DIR" --ignore-scripts --no-audit --no-fund
          npm ls --prefix "$AGENT_RIG_DIR" --parseable --long | sed -n 's/^[^:]*:\(.*@.*\)/- \1/p' |
            tee -a "$GITHUB_STEP_SUMMARY"
      - run: scripts/test --agents
