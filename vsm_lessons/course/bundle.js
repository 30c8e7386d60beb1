// The buttons of bundle.py.

const PIECE = 2_000_000; // Jupyter drops the connection at a message of 10 MB

// The course's extension to JupyterLab saves the open notebooks first, and reloads them after.
async function prepare(asker) {
  await globalThis.vsmLessons?.saveAll();
  return { asker, managed: Boolean(globalThis.vsmLessons) };
}

// The button rests until the kernel has replied, so that a second press does not ask again.
function askOnPress(line, button, asker) {
  button.onclick = async () => {
    button.disabled = true;
    const request = await prepare(asker).catch(() => void (button.disabled = false)); // the save was cancelled
    if (request) line.send(request, {});
  };
  line.on("msg:custom", (reply) => reply.asker === asker && (button.disabled = false));
}

function offerDownload(line, button, asker) {
  button.textContent = "Download my work";
  askOnPress(line, button, asker);
  line.on("msg:custom", (reply, content) => {
    if (reply.asker === asker && reply.name) download(reply.name, addressOf(content, "application/zip"));
  });
}

function offerRestore(line, button, asker, maxBytes) {
  const input = make("input", { type: "file", accept: ".zip" });
  button.textContent = "Restore my work";
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    const request = await prepare(asker);
    let start = 0;
    do {
      const piece = await file.slice(start, start + PIECE).arrayBuffer();
      line.send({ ...request, name: file.name, size: file.size, start }, {}, [piece]);
      start += PIECE;
    } while (start < file.size && file.size <= maxBytes);
    input.value = "";
  };
}

function offerUpdate(line, button, asker) {
  button.textContent = "Update my lessons";
  askOnPress(line, button, asker);
}

async function render({ model, el }) {
  const line = await lineOf(model);
  const button = make("button", { className: "jupyter-button mod-primary" });
  const asker = Math.random(); // one widget may be on show twice
  const offers = { download: offerDownload, restore: offerRestore, update: offerUpdate };
  offers[model.get("direction")](line, button, asker, model.get("max_bytes"));
  line.on("msg:custom", (reply) => {
    if (reply.asker === asker && reply.outcome) globalThis.vsmLessons?.reloadAll(reply.outcome);
  });
  el.append(button);
}

export default { render };
