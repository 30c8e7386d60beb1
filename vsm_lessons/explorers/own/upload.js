// Buttons that send files to the kernel. The server hangs up on a message that is too long, and
// the kernel would never hear of it. So past the limit, only the size is sent.
async function render({ model, el }) {
  const inbox = await lineOf(model);
  const input = make("input", { type: "file", multiple: true });
  let add = false;
  const button = (textContent, title, adds) => {
    const className = "jupyter-button widget-button widget-upload";
    const onclick = () => {
      add = adds;
      input.click();
    };
    return make("button", { className, textContent, title, onclick });
  };
  input.onchange = async () => {
    const files = [...input.files];
    const names = files.map((file) => file.name);
    const size = new Blob([JSON.stringify(names), ...files]).size + 8 * files.length;
    if (size > model.get("limit")) inbox.send({ size }, {});
    else if (files.length) {
      inbox.send({ names, add }, {}, await Promise.all(files.map((file) => file.arrayBuffer())));
    }
    input.value = ""; // so that a file can be mended and chosen again
  };
  el.append(
    button("Upload files…", "Begin a new corpus. Earlier uploads stay in your folder.", false),
    button("Add files…", "Add to the corpus that is in use.", true),
  );
}

export default { render };
