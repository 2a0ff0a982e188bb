# On a tag such as v2.0.0: builds wheels and binaries, tests each wheel, and attaches them all to a
# draft release. It uploads nothing to PyPI or crates.io.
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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - name: Build the binary, and check that the tag is its version
        run: |
          cargo install --locked --path . --root installed
          test "$(installed/bin/rollcast --version)" = "rollcast ${GITHUB_REF_NAME#v}"
          name="rollcast-$GITHUB_REF_NAME-$TARGET"
          mkdir dist "$name"
          cp installed/bin/rollcast* README.md LICENSE-* "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      # On Linux this builds in a manylinux container, so that the wheel suits old systems too.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          args: --release --out wheels
          rust-toolchain: 1.95.0
          manylinux: auto
      - name: Test the wheel on the oldest Python that it supports
        run: |
          python -m pip install wheels/*.whl gymnasium matplotlib pytest
          python -m pytest -p no:cacheprovider
          cp wheels/*.whl dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/*

  release:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: pipx run maturin sdist --out dist
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "rollcast $GITHUB_REF_NAME" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
