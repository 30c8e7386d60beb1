// A widget manager for one frame of frames.html, with the interface of Colab's, on the scripts of
// ipywidgets 7 and anywidget that the notebook server has.

async function load(extension, ...imports) {
  let exports;
  const define = (...parts) => (exports = parts.at(-1)(...imports));
  new Function("define", await (await fetch(`/nbextensions/${extension}.js`)).text())(define);
  return exports;
}

// What ipywidgets asks of Notebook 6. It adds its style sheets as it starts.
const nothing = new Proxy(() => {}, { get: () => nothing, apply: () => nothing });
const notebook = { container: nothing, keyboard_manager: nothing };
window.Jupyter = { version: "6.5.7" };
window.requirejs = Object.assign((_, start) => start({ notebook }, nothing, nothing), { config() {} });
const widgets = await load("jupyter-js-widgets/extension");
await widgets.load_ipython_extension();
const classes = { ...widgets, ...(await load("anywidget/index", widgets)) };

// As in Colab's, only these follow the page's colours.
document.head.insertAdjacentHTML("beforeend", `<style>:root {
  --jp-widgets-color: var(--colab-primary-text-color);
  --jp-ui-font-color1: var(--colab-primary-text-color);
  --jp-layout-color2: var(--colab-secondary-surface-color);
  --jp-widgets-input-background-color: var(--colab-secondary-surface-color);
}</style>`);

const classicComm = (comm_id, comm) => ({
  comm_id,
  on_close() {},
  async on_msg(receive) {
    for await (const { data, buffers } of comm.messages) {
      receive({ content: { comm_id, data }, buffers: buffers.map((buffer) => new DataView(buffer)) });
    }
  },
  async send(data, callbacks, _, buffers) {
    await comm.send(data, { buffers });
    callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
  },
});

export function createWidgetManager(environment) {
  const manager = new widgets.ManagerBase(), models = {};
  async function newModel(model_id) {
    const { modelName, modelModule, modelModuleVersion, state, comm } = await environment.getModelState(model_id);
    const kind = { model_name: modelName, model_module: modelModule, model_module_version: modelModuleVersion };
    return manager.new_model({ ...kind, model_id, comm: classicComm(model_id, comm) }, state);
  }
  return Object.assign(manager, {
    loadClass: async (name) => classes[name],
    get_model: (id) => (models[id] ??= newModel(id)),
    async render(id, place) {
      const { pWidget } = await manager.create_view(await manager.get_model(id));
      pWidget.constructor.attach(pWidget, place);
    },
  });
}
