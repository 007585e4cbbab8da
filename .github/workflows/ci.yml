# Every push and pull request is tested. A version's tag, or a run by hand, also builds the release.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # New releases of Clippy add lints, so the toolchain is the one that Cargo.toml names.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: .ci/run
      - run: cargo xtask dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - run: |
          tar -czf ulpwise-site.tar.gz dist
          target/release/runner engine -o engine.wasm
      - uses: actions/upload-artifact@v4
        with:
          name: release-site
          path: ulpwise-site.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: engine
          path: engine.wasm

  aarch64:
    runs-on: ubuntu-latest
    env:
      CARGO_BUILD_TARGET: aarch64-unknown-linux-gnu
      CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER: aarch64-linux-gnu-gcc
      CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER: qemu-aarch64 -L /usr/aarch64-linux-gnu
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$CARGO_BUILD_TARGET"
      - run: sudo apt-get update && sudo apt-get install --yes gcc-aarch64-linux-gnu qemu-user
      - run: cargo check --locked --package ulpwise-core --features threads
      # Optimized, because the compiler's vectorizer writes much of the Neon code.
      - run: cargo test --locked --release --package ulpwise-num --package ulpwise-kernel

  installs:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: .ci/installs

  publish:
    if: github.event_name == 'push' && github.ref_type == 'branch'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  binaries:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x86_64 }
          - { os: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { os: macos-15-intel, platform: macos-x86_64 }
          - { os: macos-15, platform: macos-aarch64 }
          - { os: windows-2025, platform: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: engine
          path: native-runner
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build runner around the site's own engine
        run: cargo install --locked --path native-runner --root installed
        env:
          ULPWISE_ENGINE: ${{ github.workspace }}/native-runner/engine.wasm
      - name: Check its bits on this platform
        run: |
          installed/bin/runner test tests/mlir examples
          installed/bin/runner test examples --engine=wasm
      - name: Pack it
        run: |
          mkdir release
          cp LICENSE installed/bin/
          cp LICENSE python/
          tar -czf "release/runner-${{ matrix.platform }}.tar.gz" -C installed/bin .
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2_28"
          args: --locked --manifest-path python/Cargo.toml --out release
      - name: Try the wheel
        run: |
          python -m pip install release/*.whl
          python -Ic 'import ulpwise; assert ulpwise.run("%0 = arith.addf %a, %b : f16", 2048, 1) == 2048'
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.platform }}
          path: release

  sources:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cp LICENSE python/ && pipx run maturin sdist --manifest-path python/Cargo.toml --out release
      - uses: actions/download-artifact@v4
        with:
          name: engine
          path: native-runner
      # The installs job builds the same packages, so they are not built again here.
      - run: |
          cargo package --workspace --locked --allow-dirty --no-verify \
            --exclude ulpwise-engine --exclude ulpwise-fuzz --exclude ulpwise-python \
            --exclude ulpwise-web --exclude xtask
          tar -czf release/ulpwise-crates.tar.gz -C target/package --exclude 'tmp-*' .
      - uses: actions/upload-artifact@v4
        with:
          name: release-sources
          path: release

  release:
    if: github.ref_type == 'tag'
    needs: [aarch64, installs, binaries, sources]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
