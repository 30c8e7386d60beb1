// Keeps an open lesson and its file alike, in both directions.

const PAUSE_MS = 2000;

export class Saver {
  constructor(app, context, onReload) {
    Object.assign(this, { contents: app.serviceManager.contents, context });
    this.queue = Promise.resolve();
    this.textInFile = this.text();
    const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
    this.write = async () => {
      if (await this.takeUpFile()) return;
      const [snapshot, text] = [this.snapshot(), this.text()];
      await save();
      [this.saved, this.textInFile] = [snapshot, text];
    };
    // Ctrl+S waits its turn too: of two saves at once, one takes the other for a stranger's change.
    context.save = () => this.inTurn(this.write);
    context.revert = async () => {
      await revert();
      [this.saved, this.textInFile] = [undefined, this.text()];
      onReload();
    };
    context.model.contentChanged.connect(() => (this.timer ??= setTimeout(() => this.save(), PAUSE_MS)));
  }

  save() {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.inTurn(async ({ context }) => {
      if (!context.contentsModel.writable || this.saved === this.snapshot()) return;
      if (this.saved !== undefined || context.model.dirty) await this.write();
    }).catch(console.warn); // JupyterLab has told the learner already
  }

  reloadIfChanged() {
    return this.inTurn(() => this.takeUpFile()).catch(console.warn);
  }

  // Take up a file that Restore or an update has replaced, unless something new was typed here.
  // New outputs are no reason to stay: cells go on running while the button waits for the kernel.
  async takeUpFile() {
    const { context } = this;
    const file = await this.contents.get(context.path, { content: false, hash: true }).catch(() => {}); // deleted
    if (!file || file.hash === context.contentsModel.hash || this.text() !== this.textInFile) return false;
    await context.revert();
    return true;
  }

  // JupyterLab calls a notebook clean when a save ends, even if it changed during that save.
  snapshot() {
    return this.context.model.toString();
  }

  text() {
    return JSON.stringify([...this.context.model.cells].map((cell) => cell.sharedModel.source));
  }

  inTurn(job) {
    const result = this.queue.then(() => !this.context.isDisposed && job(this));
    this.queue = result.catch(() => {});
    return result;
  }
}
