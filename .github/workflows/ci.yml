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
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      # The strength gate adds its table to the job's summary.
      - run: cargo xtask ci --skip python,workflows,semver,package,wasm,web
      - name: Lint the workflows
        if: runner.os == 'Linux' && !cancelled()
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
          PATH="$(go env GOPATH)/bin:$PATH" cargo xtask ci workflows
      - name: Check the example engine
        if: runner.os == 'Linux' && !cancelled()
        run: |
          pipx install ruff mypy
          cargo xtask ci python

  packages:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          # The commit in .ci/released may be any number of commits back.
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      # The newest, since it must read what the newest rustdoc writes.
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-semver-checks
      - run: cargo xtask ci semver package

  oldest-rust:
    runs-on: ubuntu-latest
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
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with:
          components: clippy
          targets: wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: target/wasm
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # The tests use the runner's own Chrome.
      - run: cargo xtask ci wasm web
      - name: Keep the pictures of failed tests
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: web-tests
          path: target/web-tests
