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
      - run: cargo xtask ci --skip workflows
      - name: Lint the workflows
        if: runner.os == 'Linux' && !cancelled()
        run: |
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
          PATH="$(go env GOPATH)/bin:$PATH" cargo xtask ci workflows
