# Looks for advisories against the dependencies. A new one can appear without any change of ours, so
# this runs every week, and apart from the checks of a change.
name: Audit

on:
  schedule:
    - cron: "17 5 * * 1"
  pull_request:
    paths: ["Cargo.lock", "deny.toml"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-deny@${{ env.CARGO_DENY }}
      - run: cargo deny --locked check advisories licenses sources
