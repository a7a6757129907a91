name: Rust
description: Installs the Rust of .ci/versions, and puts that file's versions in the environment.

inputs:
  targets:
    description: More targets to install, with commas between them
    default: ""

runs:
  using: composite
  steps:
    - run: grep '^[A-Z]' .ci/versions >> "$GITHUB_ENV"
      shell: bash
    - uses: dtolnay/rust-toolchain@master
      with:
        toolchain: ${{ env.RUST }}
        components: clippy, rustfmt
        targets: ${{ inputs.targets }}
