# Plays one run on eight machines and joins their shards.
name: Sharded match

on:
  workflow_dispatch:
    inputs:
      bots:
        description: The bots, with spaces between them
        default: hard medium
        required: true
      games:
        description: Games in all
        default: "100000"
        required: true
      options:
        description: More flags of `cargo xtask sim`, such as --seed 7 --sprt 0,10
        default: --book fixtures/openings.txt

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  play:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
      - name: Play this shard
        env:
          WORDS: ${{ inputs.bots }} ${{ inputs.options }}
          GAMES: ${{ inputs.games }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          read -ra words <<< "$WORDS"
          cargo xtask sim "${words[@]}" --games "$GAMES" --shard "$SHARD" --out shard
      # A shard with a forfeit fails its job, but its games still count.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard
          overwrite: true

  merge:
    needs: play
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: Swatinem/rust-cache@v2
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: cargo xtask merge shards/* --out report | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: report
          overwrite: true
