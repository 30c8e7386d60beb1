// Gives a screen reader and a keyboard what plotly and ipywidgets leave out.
(() => {
  if (globalThis.vsmAccess) return;
  const set = (node, name, value) => node.getAttribute(name) === value || node.setAttribute(name, value);
  const words = ({ title } = {}) =>
    new DOMParser().parseFromString((title?.text ?? "").replaceAll("<br>", " "), "text/html").body.textContent.trim();

  function describe({ data, layout }) {
    const kinds = { bar: "Bar chart", heatmap: "Heatmap", histogram: "Histogram" };
    const parts = [
      words(layout),
      kinds[data[0]?.type] ?? "Chart",
      words(layout.xaxis) && `Horizontal axis: ${words(layout.xaxis)}`,
      words(layout.yaxis) && `Vertical axis: ${words(layout.yaxis)}`,
    ];
    return parts.filter(Boolean).join(". ");
  }

  function mend() {
    const each = (selector, act) => document.querySelectorAll(selector).forEach(act);
    each(".js-plotly-plot", (figure) => {
      if (!figure.layout) return;
      set(figure, "role", "figure");
      set(figure, "aria-label", describe(figure));
    });
    each(".vsm-explorer .widget-slider", (slider) => {
      const label = slider.querySelector(".widget-label").textContent;
      slider.querySelectorAll(".noUi-handle, .ui-slider-handle").forEach((handle) => set(handle, "aria-label", label));
    });
    each(".vsm-question .widget-radio-box", (options) => {
      set(options, "role", "radiogroup");
      set(options, "aria-label", "Your prediction");
    });
  }

  let due;
  globalThis.vsmAccess = new MutationObserver(() => {
    due ??= setTimeout(() => ((due = undefined), mend()), 200);
  });
  globalThis.vsmAccess.observe(document.body, { childList: true, subtree: true });
  mend();
})();
