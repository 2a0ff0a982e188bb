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
          # `cargo install --git` cannot clone a shallow checkout.
          fetch-depth: 0
      - run: bash .ci/run
