name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0  # cargo cannot install from a shallow clone
      # Each release of clippy and rustfmt has new complaints, so the lints keep to one.
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: bash .ci/run

  wine:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/windows.sh

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked
      - run: cargo build --locked --release
      - run: .ci/same-files.sh '' target/release/rollcast
      - run: target/release/rollcast compare battleships --bot 'mine=python3 scripts/bot.py' -n 50
