// Draws rows of panels, each a plotly figure or some HTML. save.js is put before this file.

// plotly.js comes packed in one model that all views share, and is unpacked once for the page.
async function unpackPlotly(model) {
  const library = await model.widget_manager.get_model(model.get("library"));
  const stream = new Blob([library.get("packed")]).stream();
  const code = await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text();
  const module = { exports: {} };
  new Function("module", "exports", code)(module, module.exports);
  return module.exports;
}

// Keep the children that are there, so that a figure is updated in place and does not flicker.
function keepChildren(parent, count, className, onRemove) {
  while (parent.children.length > count) {
    onRemove(parent.lastChild);
    parent.lastChild.remove();
  }
  while (parent.children.length < count) {
    parent.append(Object.assign(document.createElement("div"), { className }));
  }
  return parent.children;
}

const sizeOf = (node) => ({ width: node.offsetWidth || 700, height: node.offsetHeight || 380 });

// A slide may have less room than a figure's names were placed for. One that would then cover an
// earlier name shows only on hovering.
function thinNames(node) {
  if (!node.closest(".vsm-slide")) return;
  const names = [".annotation text", ".textpoint text"].flatMap((kind) => [...node.querySelectorAll(kind)]);
  const kept = [];
  for (const [name, a] of names.map((name) => [name, name.getBoundingClientRect()])) {
    const leading = 0.3 * a.height;
    const covers = (b) => a.left < b.right && b.left < a.right && a.top + leading < b.bottom && b.top + leading < a.bottom;
    name.style.visibility = kept.some(covers) ? "hidden" : "";
    if (!name.style.visibility && name.textContent.trim()) kept.push(a);
  }
}

async function render({ model, el }) {
  const Plotly = await (globalThis.vsmPlotly ??= unpackPlotly(model));
  const feed = await model.widget_manager.get_model(model.get("feed"));
  const figures = (node) =>
    node.matches(".js-plotly-plot") ? [node] : [...node.querySelectorAll(".js-plotly-plot")];
  // A figure may be drawn while it is out of sight and has no width.
  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes.filter(({ target }) => target.offsetWidth)) {
      const size = sizeOf(target), { width, height } = target.layout;
      if (size.width !== width || size.height !== height) Plotly.relayout(target, size);
    }
  });
  const release = (node) => figures(node).forEach((figure) => (watcher.unobserve(figure), Plotly.purge(figure)));

  function drawPanel(node, panel) {
    if (!panel.figure) {
      release(node);
      node.className = "vsm-panel";
      node.role = node.ariaLabel = null;
      node.innerHTML = panel.html;
      return;
    }
    // The page decides a figure's height: its own in a notebook, and what is left on a slide.
    const { data, layout: { height = 380, ...layout } } = JSON.parse(panel.figure);
    if (!node.matches(".js-plotly-plot")) node.replaceChildren();
    node.classList.add("js-plotly-plot");
    node.style.setProperty("--vsm-height", `${height}px`);
    watcher.observe(node);
    return () => {
      const isNew = !node.layout;
      Plotly.react(node, data, { ...layout, ...sizeOf(node) }, model.get("config"));
      if (isNew) node.on("plotly_afterplot", () => thinNames(node));
      thinNames(node);
    };
  }

  const rowsNode = document.createElement("div");
  const save = saveMenu(rowsNode, feed, Plotly);

  function draw() {
    const rows = JSON.parse(feed.get("value"));
    const rowNodes = keepChildren(rowsNode, rows.length, "vsm-row", release);
    const plots = rows.flatMap((panels, row) => {
      const nodes = keepChildren(rowNodes[row], panels.length, "vsm-panel", release);
      return panels.map((panel, place) => drawPanel(nodes[place], panel));
    });
    plots.forEach((plot) => plot?.()); // now that the room of each is known
    save.hidden = !rowsNode.querySelector(SAVABLE);
  }

  el.classList.add("vsm-view");
  el.append(save, rowsNode);
  feed.on("change:value", draw);
  draw();
  return () => {
    feed.off("change:value", draw);
    release(el);
  };
}

export default { render };
