# Each job adds its table of matches to the summary.
name: Strength gate

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  levels:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          # The Expert's opponent is built from an old commit.
          fetch-depth: 0
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v5
        with:
          path: target/revisions/quoridor-*
          key: frozen-expert-${{ runner.os }}-${{ hashFiles('fixtures/frozen-expert.txt') }}
      - run: cargo xtask ci regress

  # The example engine, gated as anybody's bot would be. To bless it, give these inputs to
  # `cargo xtask regress --bless`.
  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: ./
        with:
          bot: ugi:python3 examples/bare_ugi.py
          against: easy
          baselines: examples/baselines.json
          flags: --games 500
