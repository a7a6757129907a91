# Builds `quoridor`, the server with its page, and the packages for Python and JavaScript when a version
# is tagged, and drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - name: Compare the tag with the version
        run: |
          id=$(cargo pkgid quoridor-cli)
          version=${id##*@}
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "error: the tag is $GITHUB_REF_NAME, but Cargo.toml has version $version" >&2
            exit 1
          fi
      - name: Build each crate from its package
        run: cargo publish --workspace --locked --dry-run

  build:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      NAME: quoridor-${{ github.ref_name }}-${{ matrix.target }}
      EXE: ${{ contains(matrix.target, 'windows') && '.exe' || '' }}
      # So that the program runs without Visual C++'s libraries.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          targets: ${{ matrix.target }}
      - if: contains(matrix.target, 'musl')
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          echo CC=musl-gcc >> "$GITHUB_ENV"
      - name: Build
        run: cargo build --package quoridor-cli --release --locked --target "$TARGET"
      - name: Gather the files
        run: |
          mkdir -p "$NAME/completions"
          cp "target/$TARGET/release/quoridor$EXE" LICENSE-APACHE LICENSE-MIT "$NAME"
          cp crates/README.md "$NAME"
          cd "$NAME"
          ./quoridor man > quoridor.1
          ./quoridor completions bash > completions/quoridor.bash
          ./quoridor completions elvish > completions/quoridor.elv
          ./quoridor completions fish > completions/quoridor.fish
          ./quoridor completions powershell > completions/_quoridor.ps1
          ./quoridor completions zsh > completions/_quoridor
      - name: Play a move against the Expert
        run: |
          game=$(echo e2 | "$NAME/quoridor" play --no-save --level expert --first 1)
          grep "Orange plays" <<< "$game"
      - name: Pack
        run: |
          mkdir archives
          if [[ $EXE ]]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives
          overwrite: true

  wheels:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - run: sed -n 's/^maturin==/MATURIN=/p' .ci/requirements.txt >> "$GITHUB_ENV"
      # On Linux it builds in an old system's container, so that the wheel runs on most.
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: v${{ env.MATURIN }}
          rust-toolchain: ${{ env.RUST }}
          manylinux: auto
          args: >-
            --release --manifest-path crates/python/Cargo.toml --out archives
            ${{ matrix.os == 'ubuntu-24.04' && '--sdist' || '' }}
      - name: Play a move with the wheel
        run: |
          python -m zipfile --extract archives/*.whl unpacked
          cd unpacked
          python -c "import quoridor_rs as q; print(q.Bot().choose(q.Position()))"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: archives
          overwrite: true

  npm:
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run javascript
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: target/npm/*.tgz
          overwrite: true

  page:
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: .ci/run web
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: target/web
          overwrite: true

  server:
    needs: page
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      NAME: quoridor-server-${{ github.ref_name }}-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/rust
        with:
          targets: ${{ matrix.target }}
      - uses: actions/download-artifact@v8
        with:
          name: page
          path: site
      - run: sudo apt-get update && sudo apt-get install --yes musl-tools
      - name: Build
        run: CC=musl-gcc cargo build --package quoridor-server --release --locked --target "$TARGET"
      - name: Pack it with the page
        run: |
          mkdir "$NAME" archives
          cp "target/$TARGET/release/quoridor-server" LICENSE-APACHE LICENSE-MIT docs/server.md "$NAME"
          mv site "$NAME"
          tar -czf "archives/$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: server-${{ matrix.target }}
          path: archives
          overwrite: true

  draft:
    needs: [build, server, wheels, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: "!page"
          path: archives
          merge-multiple: true
      - name: Write the checksums
        run: cd archives && sha256sum quoridor* > SHA256SUMS
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" archives/* --draft --verify-tag --generate-notes
