// A widget's line to the kernel: see page.py.

const lineOf = (model) => model.widget_manager.get_model(model.get("line").replace("IPY_MODEL_", ""));

// Gives the kernel's reply, with its `buffers`. Other views of the widget hear that reply too.
function ask(line, request) {
  const asker = Math.random();
  return new Promise((resolve) => {
    line.on("msg:custom", function receive(reply, buffers) {
      if (reply.asker !== asker) return;
      line.off("msg:custom", receive);
      resolve({ ...reply, buffers });
    });
    line.send({ ...request, asker }, {});
  });
}

function make(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function addressOf(buffers, type) {
  const address = URL.createObjectURL(new Blob(buffers, { type }));
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
  return address;
}

const download = (name, href) => make("a", { download: name, href }).click();
