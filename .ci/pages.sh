#!/usr/bin/env bash
# Open a page of every kind in headless Chromium, at a phone's width, and step through the games.
# With a second argument, screenshots are left in that folder.
set -euo pipefail

if [[ $# -lt 1 || ! -x $1 ]]; then
    echo "usage: $0 ROLLCAST_BINARY [SCREENSHOTS]" >&2
    exit 2
fi
binary=$(realpath "$1")
screenshots=${2:+$(realpath "$2")}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

page() { "$binary" "${@:2}" --html "$1.html" >/dev/null; }
browse() { chromium --headless --no-sandbox --disable-gpu --user-data-dir="$work/profile" --allow-file-access-from-files "$@" 2>/dev/null; }

classic=(battleships --rules classic)
page ludo run ludo -n 20k --seed 1
page sweep run pix --length 5..50 --legs 4,12 --sixes chain,once -n 2k --seed 1
page compare compare "${classic[@]}" -n 5k --seed 1 --heatmap /dev/null
page matrix compare "${classic[@]}" --strategy parity,robust,density --placement uniform,human,edge -n 2k --seed 1
page exact exact battleships --size 6 --fleet 3,2,2 --heatmap /dev/null
page worst worst "${classic[@]}" -n 5k --keep 2 --seed 1
page review review "${classic[@]}" --strategy hunt,density -n 50 --seed 1
page advise advise "${classic[@]}" --shots 'e5 miss, f6 hit'
page game-battleships replay "${classic[@]}" --strategy density --seed 1
page game-ludo replay ludo --seed 1
page game-pix replay pix --seed 1

# Each frame is a phone. A page must not be wider, and a game must follow the keys and the buttons.
cat >check.htm <<EOF
<body>$(printf '<iframe width=360 height=700 src=%s></iframe>' ./*.html)<script>
onload = () => {
  const faults = [];
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, check = (holds, what) => holds || faults.push(frame.src + ": " + what);
    check(page.documentElement.scrollWidth <= 360, "too wide");
    check(page.querySelector(".verdict").textContent && page.querySelector("svg"), "no verdict or plot");
    check(frame.contentWindow.performance.getEntriesByType("resource").length == 0, "loads a file");
    if (!frame.src.includes("game-")) continue;
    const press = (key) => page.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const shows = (at) => page.getElementById("now").textContent == [...page.querySelectorAll("#moves li")].at(at).textContent;
    ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"].forEach(press);
    check(shows(1) && [0, 2].includes(page.querySelectorAll(".shot:not(.later)").length), "keys");
    page.getElementById("last").click();
    check(shows(-1) && !page.querySelector(".later"), "buttons");
  }
  document.body.textContent = faults.join("; ") || "all well";
};
</script>
EOF
result=$(browse --dump-dom "file://$work/check.htm")
[[ $result == *"<body>all well"* ]] || { echo "pages: $result" >&2 && exit 1; }

for file in *.html; do
    [[ -n $screenshots ]] || break
    browse --window-size=1000,1500 --screenshot="$screenshots/${file%.html}.png" "file://$work/$file"
    cp "$file" "$screenshots"
done
echo "pages: ok"
