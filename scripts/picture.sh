#!/usr/bin/env bash
# Saves plots of a page of rollcast (--html) as a PNG, with a headless Chrome or Chromium.
# Only the plots whose caption matches the regular expression PATTERN are kept, COLUMNS in a row.
set -euo pipefail

fail() { echo "picture.sh: $*" >&2 && exit 1; }

if (($# < 2 || $# > 4)) || [[ ! -f $1 || $2 != *.png || ${4-1} != [1-9] ]]; then
    echo "usage: picture.sh PAGE.html PICTURE.png [PATTERN [COLUMNS]]" >&2
    exit 2
fi
pattern=${3-} columns=${4-2} width=1000
browser=$(type -P google-chrome google-chrome-stable chromium chromium-browser | sed -n 1p) || true
[[ $browser ]] || fail "cannot find Chrome or Chromium on PATH"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

flags=(--headless --disable-gpu --hide-scrollbars --disable-background-networking
    --disable-component-update --disable-sync --no-first-run --user-data-dir="$work/profile")
# Chromium's sandbox does not start as root.
((EUID != 0)) || flags+=(--no-sandbox)
browse() { "$browser" "${flags[@]}" "$@" "file://$work/page.html" 2>"$work/log" || fail "$(cat "$work/log")"; }

# The added script replaces the page by the chosen plots, and notes how tall they are.
pattern=${pattern//&/"&amp;"}
cat "$1" - >"$work/page.html" <<END
<textarea id="pattern">${pattern//</"&lt;"}</textarea><script>{
  const pattern = new RegExp(document.getElementById("pattern").value);
  const plots = [...document.querySelectorAll("figure")].filter((plot) => pattern.test(plot.querySelector("figcaption")?.textContent ?? ""));
  document.body.replaceChildren(...plots);
  // A lone plot is magnified, so that its caption and key grow with its axes.
  const columns = Math.min($columns, plots.length), zoom = columns === 1 ? 1.6 : 1;
  document.body.style = "box-sizing: border-box; max-width: none; margin: 0; padding: 16px; display: grid; gap: 24px;" +
    "zoom: " + zoom + "; width: " + $width / zoom + "px; grid-template-columns: repeat(" + columns + ", 1fr)";
  if (plots.length) document.body.dataset.height = Math.ceil(document.body.offsetHeight * zoom);
}</script>
END
[[ $(browse --window-size=$width,1000 --dump-dom) =~ data-height=\"([0-9]+) ]] || fail "$1 has no plot that matches '${3-}'"
browse --window-size="$width,${BASH_REMATCH[1]}" --screenshot="$work/picture.png" >/dev/null
cp "$work/picture.png" "$2"
