name: Quoridor strength gate
description: Plays your Quoridor bot against fixed opponents, and fails if it has got weaker.
branding:
  icon: trending-up
  color: orange

inputs:
  bot:
    description: Your bot, such as `ugi:python3 engine.py` or `qtp:./engine`
    required: true
  against:
    description: The opponents, one on each line
    required: true
  baselines:
    description: The file that `quoridor regress --bless` wrote
    required: true
  book:
    description: A file of openings
    default: ""
  flags:
    description: More flags of `quoridor regress`, such as `--games 2000 --nodes 5000`. They are split at spaces, and quotes have no meaning.
    default: ""
  working-directory:
    description: The folder in which the bots run, and from which paths count
    default: .

runs:
  using: composite
  steps:
    - name: Identify this version of quoridor
      id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        hash=$(find Cargo.toml Cargo.lock crates -name target -prune -o -type f -print0 |
          LC_ALL=C sort -z | xargs -0 cat | git hash-object --stdin)
        echo "key=quoridor-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-}-$hash" >> "$GITHUB_OUTPUT"

    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/quoridor/bin
        key: ${{ steps.source.outputs.key }}

    # With the runner's own Rust, so that the job's toolchain stays as it is.
    - name: Install quoridor
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        cargo install --locked --force --path crates/cli \
          --root "$RUNNER_TEMP/quoridor" --target-dir "$RUNNER_TEMP/quoridor/build"

    # Saved now, since a gate that fails would save nothing at the end of the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/quoridor/bin
        key: ${{ steps.source.outputs.key }}

    # The program adds its table, or why it has none, to the job's summary.
    - name: Play the matches
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GATE_BOT: ${{ inputs.bot }}
        GATE_AGAINST: ${{ inputs.against }}
        GATE_BASELINES: ${{ inputs.baselines }}
        GATE_BOOK: ${{ inputs.book }}
        GATE_FLAGS: ${{ inputs.flags }}
      run: |
        arguments=("--baselines=$GATE_BASELINES")
        while read -r opponent; do
          if [[ -n "$opponent" ]]; then
            arguments+=("--against=$opponent")
          fi
        done <<< "${GATE_AGAINST//$'\r'/}"
        if [[ -n "$GATE_BOOK" ]]; then
          arguments+=("--book=$GATE_BOOK")
        fi
        read -ra flags <<< "${GATE_FLAGS//[$'\r\n']/ }"

        echo "$RUNNER_TEMP/quoridor/bin" >> "$GITHUB_PATH"
        "$RUNNER_TEMP/quoridor/bin/quoridor" regress "${arguments[@]}" "${flags[@]}" -- "$GATE_BOT"
