// An explorer's "Save" button, and its menu of the figures and tables that are on show.

// On white paper, in dark ink, and as the learner has zoomed it.
async function figureAs(format, node) {
  const Plotly = await globalThis.vsmPlotly;
  const font = { ...node.layout.font, color: "#1f2328" };
  const layout = { ...node.layout, paper_bgcolor: "white", font };
  const size = { width: node.offsetWidth, height: node.offsetHeight };
  return Plotly.toImage({ data: node.data, layout }, { format, ...size, scale: format === "png" ? 2 : 1 });
}

function drawingAs(format, image) {
  if (format === "svg") return image.src;
  const canvas = make("canvas", { width: 2 * image.naturalWidth, height: 2 * image.naturalHeight });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL();
}

// The kernel writes the file. It has the whole of a DataFrame; of any other table, it needs the cells.
async function tableAsCsv(table, view, feed) {
  function value(cell) {
    const copy = cell.cloneNode(true); // a name that was cut short has the whole name as its title
    copy.querySelectorAll("[title]").forEach((name) => (name.textContent = name.title));
    const text = copy.textContent.replace(/\s+/g, " ").trim();
    return /^-?\d[\d,]*\.\d+$/.test(text) ? Number(text.replaceAll(",", "")) : text;
  }
  const { buffers } = await ask(feed, {
    want: "csv",
    panel: [...view.querySelectorAll(".vsm-row > .vsm-panel")].indexOf(table.closest(".vsm-row > .vsm-panel")),
    cells: [...table.rows].map((row) => [...row.cells].map(value)),
    decimal: (0.5).toLocaleString().includes(",") ? "," : ".",
  });
  return addressOf(buffers, "text/csv");
}

const SAVABLE = ".js-plotly-plot, img, table";

function saveMenu(view, feed) {
  const menu = make("div", { className: "vsm-save-menu", popover: "auto" });
  const button = make("button", { popoverTargetElement: menu, title: "Save a figure or a table" }, "Save…");

  function line(node, name) {
    const isTable = node.matches("table");
    const about = isTable ? [...node.rows[0]?.cells ?? []].map((cell) => cell.textContent.trim()).filter(Boolean).join(", ")
      : node.ariaLabel ?? node.alt;
    const choice = (format) => {
      async function onclick() {
        menu.hidePopover();
        const title = view.closest(".vsm-explorer")?.querySelector(".vsm-title").textContent ?? "";
        const file = `${title} ${name}`.toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-");
        const content = isTable ? tableAsCsv(node, view, feed)
          : node.matches("img") ? drawingAs(format, node) : figureAs(format, node);
        download(`${file}.${format}`, await content);
      }
      const kind = format.toUpperCase();
      return make("button", { onclick, ariaLabel: `Save ${name} as ${kind}` }, kind);
    };
    const words = make("span", {}, make("b", {}, name), ` ${about}`);
    return make("div", {}, words, ...(isTable ? ["csv"] : ["svg", "png"]).map(choice));
  }

  menu.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    const counts = { Figure: 0, Table: 0 };
    menu.replaceChildren(...[...view.querySelectorAll(SAVABLE)].map((node) => {
      const kind = node.matches("table") ? "Table" : "Figure";
      return line(node, `${kind} ${++counts[kind]}`);
    }));
    const { bottom, right } = button.getBoundingClientRect();
    const top = Math.max(0, Math.min(bottom + 4, innerHeight - 36 * menu.children.length - 20));
    menu.style.inset = `${top}px ${innerWidth - right}px auto auto`;
  });
  const corner = make("div", { className: "vsm-save" }, button, menu);
  corner.addEventListener("keydown", (event) => {
    if (event.key === "Escape") menu.hidePopover(); // JupyterLab takes this key from the browser
  });
  return corner;
}
