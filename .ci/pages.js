// The checks of pages.sh. Each frame is a phone with one page. The faults go to the console.

function checkLayout(page, check) {
  check(page.documentElement.scrollWidth <= 360, "the page is too wide");
  check(page.querySelector(".verdict").textContent && page.querySelector("figure"), "there is no verdict or no figure");
  check(page.defaultView.performance.getEntriesByType("resource").length === 0, "the page loads a file");
  check(!page.querySelector("img"), "a title or a bot's line has become markup");
}

function checkValues(plot, check) {
  const svg = plot.querySelector("svg");
  const { left, width } = svg.getBoundingClientRect();
  const [pixel, x, y] = svg.querySelector("[data-points]").dataset.points.split(",")[3].split(" ");
  svg.dispatchEvent(new PointerEvent("pointerdown", { clientX: left + (width * pixel) / svg.viewBox.baseVal.width }));
  const [place, value] = plot.querySelector("output").textContent.split("\n");
  check(place.endsWith(` ${x}`) && value.endsWith(y), "a tap does not show the point's value");
}

function isInView(element) {
  const [inner, outer] = [element, element.closest(".scroll")].map((one) => one.getBoundingClientRect());
  return inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1 && inner.left > outer.left - 1 && inner.right < outer.right + 1;
}

function checkGame(page, check) {
  const press = (key) => page.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const click = (id) => page.getElementById(id).click();
  const [moves, shots, heat] = ["#moves li", ".board .shot", "#heat text"].map((all) => [...page.querySelectorAll(all)]);
  const shows = (at) =>
    page.getElementById("now").textContent === moves.at(at).textContent &&
    isInView(moves.at(at)) &&
    (shots.length === 0 ||
      (isInView(shots.at(at)) &&
        page.querySelector(".shot.current") === shots.at(at) &&
        heat.map((cell) => cell.textContent).join(" ") === shots.at(at).dataset.heat));
  ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"].forEach(press);
  check(shows(1) && page.querySelectorAll(".later").length === Math.max(0, shots.length - 2), "the arrow keys fail");
  ["next", "next", "back"].forEach(click);
  check(shows(2), "the next and back buttons fail");
  click("last");
  check(shows(-1) && !page.querySelector(".later"), "the last button fails");
  press("Home");
  check(isInView(moves[0]) && !page.querySelector(".current"), "the Home key fails");
  press("End");
  check(shows(-1), "the End key fails");
  moves[3].click();
  check(shows(3), "a click on a move fails");
  click("first");
  check(!page.querySelector(".current"), "the first button fails");
}

onload = () => {
  const faults = [];
  for (const { contentDocument: page, src } of document.querySelectorAll("iframe")) {
    const check = (holds, fault) => holds || faults.push(`Fault in ${src.split("/").pop()}: ${fault}`);
    try {
      checkLayout(page, check);
      page.querySelectorAll(".plot").forEach((plot) => checkValues(plot, check));
      if (src.includes("game-")) checkGame(page, check);
    } catch (error) {
      check(false, error);
    }
  }
  console.log(faults.join("\n") || "All pages work");
};
