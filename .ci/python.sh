#!/usr/bin/env bash
# Builds the Python wheel, installs it in a fresh venv, and tests and lints it there.
#
# Usage: .ci/python.sh [WHEEL]
# Without a wheel it lints the native module, and builds the wheel as `pip install .` would.
set -euo pipefail
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3 -m venv "$scratch/venv"
export PATH="$scratch/venv/bin:$PATH"
install() { pip install --quiet --disable-pip-version-check --no-compile "$@"; }
install -r .ci/requirements.txt -r python/requirements.txt

if [ $# = 0 ]; then
  cargo clippy --locked -p rollcast-python -- -D warnings
  cargo fmt --check -p rollcast-python
  maturin build --quiet --release --out "$scratch"
  set -- "$scratch"/rollcast-*.whl
fi
install "$1"

pytest --quiet -p no:cacheprovider
ruff check python
ruff format --check python
mypy --strict python/rollcast python/examples python/benches
(cd "$scratch" && python -m mypy.stubtest rollcast._native)
