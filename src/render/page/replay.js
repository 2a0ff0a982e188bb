const list = document.getElementById("moves");
const moves = [...list.children];
const [shots, pieces, heatCells] = [".board .shot", ".piece", "#heat g"].map((all) => document.querySelectorAll(all));
// Before the first move and after each: the field of each piece.
const places = list.dataset.places.split(",");
let step = 0;

// Scrolls only the box around the element, so that the page and its buttons stay in place.
function follow(element) {
  const box = element.closest(".scroll");
  const [inner, outer] = [element, box].map((one) => one.getBoundingClientRect());
  const toMiddle = (from, to) =>
    inner[from] < outer[from] + 20 || inner[to] > outer[to] - 20 ? (inner[from] + inner[to] - outer[from] - outer[to]) / 2 : 0;
  box.scrollBy(toMiddle("left", "right"), toMiddle("top", "bottom"));
}

function go(to) {
  moves[step - 1]?.classList.remove("current");
  step = Math.max(0, Math.min(moves.length, to));
  const [move, shot] = [moves[step - 1], shots[step - 1]];
  move?.classList.add("current");
  document.getElementById("now").textContent = move?.textContent ?? "Before the first move";
  shots.forEach((one, at) => {
    one.classList.toggle("later", at >= step);
    one.classList.toggle("current", one === shot);
  });
  const heat = shot?.dataset.heat?.split(" ") ?? [];
  heatCells.forEach(({ children: [rect, text] }, at) => {
    rect.setAttribute("fill-opacity", (0.6 * (heat[at] ?? 0)) / 99);
    text.textContent = heat[at] ?? "";
  });
  pieces.forEach((piece, at) => {
    const field = places[step].split(" ")[at];
    const { last } = piece.ownerSVGElement.dataset;
    piece.setAttribute("transform", `translate(${380 * Math.min(1, field / last)})`);
    piece.querySelector("text").textContent = field;
  });
  [move ?? moves[0], shot].filter(Boolean).forEach(follow);
}

const actions = { first: () => go(0), back: () => go(step - 1), next: () => go(step + 1), last: () => go(moves.length) };
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
for (const [id, action] of Object.entries(actions)) document.getElementById(id).onclick = action;
moves.forEach((move, at) => (move.onclick = () => go(at + 1)));
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
};
onresize = () => go(step);
// Paper gets the end of the game.
onbeforeprint = () => {
  const shown = step;
  go(moves.length);
  onafterprint = () => go(shown);
};
document.querySelector("nav").hidden = false;
go(0);
