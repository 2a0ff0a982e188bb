const moves = [...document.querySelectorAll("#moves li")];
const shots = [...document.querySelectorAll(".shot")];
// Before the first move and after each: the field of each piece.
const places = document.getElementById("moves").dataset.places.split(",");
let step = 0;

function go(to) {
  moves[step - 1]?.classList.remove("current");
  step = Math.max(0, Math.min(moves.length, to));
  const move = moves[step - 1];
  move?.classList.add("current");
  if (move) move.parentNode.scrollTop = move.offsetTop - move.parentNode.clientHeight / 2;
  document.getElementById("now").textContent = move?.textContent ?? "Before the first move";
  shots.forEach((shot, at) => {
    shot.classList.toggle("later", at >= step);
    shot.classList.toggle("current", at === step - 1);
  });
  document.querySelectorAll(".piece").forEach((piece, at) => {
    const field = places[step].split(" ")[at];
    piece.setAttribute("transform", `translate(${(380 * field) / piece.ownerSVGElement.dataset.last})`);
    piece.querySelector("text").textContent = field;
  });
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
document.querySelector("nav").hidden = false;
go(0);
