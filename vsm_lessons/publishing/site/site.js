// Draws each figure from the data that the page holds for it.
const NARROW = 520; // pixels

// On a phone the legend goes below the axes, a title wraps, and a finger scrolls the page.
function squeeze(layout, node) {
  layout.dragmode = false;
  layout.legend = { ...layout.legend, orientation: "h", x: 0, yref: "container", y: 0, yanchor: "bottom" };
  if (layout.showlegend) layout.height += 50;
  const lines = layout.title?.text?.match(new RegExp(`.{1,${Math.floor(node.offsetWidth / 8)}}(?: |$)|\\S+`, "g"));
  if (lines?.length > 1) {
    layout.title.text = lines.join("<br>");
    layout.margin = { ...layout.margin, t: 30 + 22 * lines.length };
  }
}

for (const node of document.querySelectorAll(".vsm-figure")) {
  const { data, layout, frames, config } = JSON.parse(node.textContent);
  layout.height ??= node.offsetHeight;
  delete layout.width;
  if (innerWidth < NARROW) {
    squeeze(layout, node);
    config.displayModeBar = false;
    if (data.some((trace) => trace.type === "heatmap")) { // its cells need the width: let it scroll
      layout.width = NARROW;
      node.style.overflowX = "auto";
    }
  }
  config.responsive = !layout.width;
  node.style.height = layout.width ? "auto" : `${layout.height}px`;
  node.replaceChildren();
  Plotly.newPlot(node, { data, layout, frames, config });
}

// A stepper shows one step at a time.
for (const stepper of document.querySelectorAll(".vsm-stepper")) {
  const steps = [...stepper.querySelectorAll(".vsm-step")];
  let place = 0;
  const turn = (by) => {
    const { scrollLeft } = steps[place].firstElementChild; // on a phone, the picture scrolls
    place = Math.max(0, Math.min(steps.length - 1, place + by));
    steps.forEach((step, at) => (step.hidden = at !== place));
    steps[place].firstElementChild.scrollLeft = scrollLeft;
  };
  stepper.querySelectorAll("button").forEach((button) => (button.onclick = () => turn(+button.value)));
  stepper.querySelector(".vsm-turn").hidden = false;
  turn(0);
}

// Browsers do not break a formula into lines. So cut it into equations at its wide spaces, and those
// into pieces before each relation, plus or times sign. They wrap as words do.
const box = (className) => Object.assign(document.createElement("div"), { className });

for (const math of document.querySelectorAll("math[display=block]")) {
  const formula = box("vsm-formula");
  let equation, piece;
  for (const part of [...math.children]) {
    if (part.matches("mspace[width='1em'], mspace[width='2em']")) {
      equation = piece = null;
      continue;
    }
    equation ??= formula.appendChild(box("vsm-equation"));
    if (!piece || (part.matches("mo") && "=≈∝+×".includes(part.textContent))) {
      piece = document.createElementNS(math.namespaceURI, "mrow"); // which Firefox keeps on one line
      if (equation.hasChildNodes()) piece.innerHTML = "<mi></mi>"; // a left side, for the sign's spacing
      equation.appendChild(math.cloneNode()).append(piece);
    }
    piece.append(part);
  }
  math.replaceWith(formula);
}

// What is still too wide says so, since a phone shows no scroll bar.
// All are measured again when the page changes its size, as it does when a hint unfolds.
function markWide() {
  const scrollers = [...document.querySelectorAll("main *")].filter((node) => getComputedStyle(node).overflowX === "auto");
  const areWide = scrollers.map((node) => node.scrollWidth > node.clientWidth + 1);
  scrollers.forEach((node, place) => node.classList.toggle("vsm-wide", areWide[place]));
}

addEventListener("load", () => new ResizeObserver(() => requestAnimationFrame(markWide)).observe(document.body));
