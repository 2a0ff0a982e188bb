// Shows the values of the curves at the pointer, whether it hovers or taps.
for (const plot of document.querySelectorAll(".plot")) {
  const [svg, cursor, output] = ["svg", ".cursor", "output"].map((part) => plot.querySelector(part));
  // A curve lists its points as `pixel x y`, with commas between them.
  const points = [...svg.querySelectorAll("[data-points]")].flatMap(({ dataset }) =>
    dataset.points.split(",").map((point) => [dataset.name, ...point.split(" ")]),
  );
  svg.onpointerdown = svg.onpointermove = (event) => {
    const box = svg.getBoundingClientRect();
    const share = (event.clientX - box.left) / box.width;
    const distance = ([, pixel]) => Math.abs(pixel - share * svg.viewBox.baseVal.width);
    const [, pixel, x] = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
    const values = points.filter((point) => point[2] === x).map(([name, , , y]) => (name ? `${name}: ${y}` : y));
    output.textContent = [`${svg.dataset.axis} ${x}`, ...values].join("\n");
    output.className = share < 0.55 ? "right" : "left";
    cursor.setAttribute("transform", `translate(${pixel})`);
  };
  // A finger leaves at the end of every tap, so its values stay.
  svg.onpointerleave = (event) => {
    if (event.pointerType !== "touch") output.textContent = "";
  };
}
