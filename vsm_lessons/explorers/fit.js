// On a slide, a table's type gets smaller, down to the least that we allow. Then it loses rows.
const TABLE_SIZES = [19, 17, 15, 14, 13];

function fitTables(view) {
  const panels = [...view.querySelectorAll(".vsm-row > .vsm-panel:has(table)")];
  const tooTall = (node) => node.scrollHeight > node.clientHeight + 1;
  const tooWide = (node) => node.scrollWidth > node.clientWidth + 1;
  const lacksRoom = (panel) => tooTall(panel) || [panel, ...panel.children].some(tooWide);
  for (const table of view.querySelectorAll(".vsm-cut")) {
    table.classList.remove("vsm-cut");
    for (const row of table.rows) row.hidden = false;
  }
  // An explorer's table shares the slide with its figures, and is no larger than its other text.
  for (const size of TABLE_SIZES.slice(view.closest(".vsm-explorer") ? 2 : 0)) {
    view.style.setProperty("--vsm-table-size", `${size}px`);
    if (!panels.some(lacksRoom)) return;
  }
  for (const panel of panels) {
    const rows = [...panel.querySelectorAll("tr")];
    while (tooTall(panel) && rows.length > 2) {
      const row = rows.pop();
      row.hidden = true;
      row.closest("table").classList.add("vsm-cut");
    }
  }
}
