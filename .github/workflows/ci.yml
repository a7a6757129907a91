name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
      # The other jobs run the rest, and the strength gate has a workflow of its own.
      - run: cargo xtask ci --skip workflows,licences,python,regress,package,wasm,web,browsers,javascript

  scripts:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run workflows package licences python

  oldest-rust:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Read the declared version
        id: declared
        run: sed -n 's/^rust-version = "\(.*\)"$/version=\1/p' Cargo.toml >> "$GITHUB_OUTPUT"
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ steps.declared.outputs.version }}
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --workspace --all-targets --all-features --locked

  browser:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: target/wasm
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # The runner has Chrome and Firefox already.
      - run: sudo apt-get update && sudo apt-get satisfy --yes "webkitgtk-webdriver | webkit2gtk-driver"
      - run: .ci/run wasm web browsers javascript
      - name: Keep the pictures of failed tests
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: web-tests
          path: target/web-tests*
