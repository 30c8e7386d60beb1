// Runs a deck's code for a talk: each cell once, in order, and no further than is needed.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const OUTPUTS = ["execute_result", "display_data", "stream", "error"];

// A cell that the presenter has since changed in the notebook counts as a new one.
const keyOf = (cell) => `${cell.id} ${cell.sharedModel.source}`;

export class Runner {
  constructor(panel, { OutputAreaModel, NotebookActions }, onChange) {
    Object.assign(this, { panel, session: panel.sessionContext, OutputAreaModel, onChange });
    this.outputs = new Map();
    this.startAfresh();
    this.session.statusChanged.connect((_, status) => {
      if (["restarting", "autorestarting", "dead"].includes(status)) this.lose();
    });
    this.session.kernelChanged.connect((_, { oldValue }) => oldValue && this.lose());
    // A cell that is run in the notebook may give a name another value than the slides expect.
    NotebookActions.executionScheduled.connect((_, { notebook }) => notebook === panel.content && this.forget(), panel);
  }

  startAfresh() {
    this.typed = new Map();
    this.forget();
  }

  forget() {
    this.done = new Set();
    this.goal = this.work = this.running = undefined;
    this.problem = this.notice = ""; // a notice lasts until the next slide
    this.outputs.forEach((outputs) => outputs.clear());
  }

  // Nothing runs again by itself, since it may have been one of these cells that killed the kernel.
  lose() {
    this.forget();
    this.halt("Python was restarted.");
  }

  halt(why) {
    this.goal = undefined;
    this.notice = `${why} Press Ctrl + Enter to run this slide again.`;
    this.onChange();
  }

  askAgain() {
    this.cells.filter((cell) => cell.sharedModel.source.includes("lesson.ask(")).forEach((cell) => this.again(cell));
  }

  again(cell) {
    this.done.delete(keyOf(cell));
    this.outputsOf(cell).clear();
  }

  // Run the cells up to `goal`, in place of any earlier goal. Only those in `shown` keep a result.
  need(goal, shown) {
    Object.assign(this, { goal, shown, notice: "" });
    if (this.due.length) this.work ??= this.workOn(this.done);
    this.onChange();
    return this.work;
  }

  // `done` is replaced when all is forgotten, which ends this turn of work.
  async workOn(done) {
    try {
      await this.session.ready;
      if (this.session.hasNoKernel) await this.session.startKernel();
      while (done === this.done && this.due.length) await this.run(this.due[0], done);
    } catch (error) {
      if (done === this.done) this.halt(`The code could not run (${error.message}).`);
    }
    if (done === this.done) this.work = this.running = undefined;
    this.onChange();
  }

  async run(cell, done) {
    const isShown = this.shown.includes(cell);
    const request = { code: this.codeOf(cell), silent: !isShown, stop_on_error: false, allow_stdin: false };
    const future = this.session.session.kernel.requestExecute(request);
    const outputs = this.outputsOf(cell);
    outputs.clear();
    future.onIOPub = ({ header: { msg_type: type }, content }) => {
      if (!isShown || done !== this.done) return;
      if (type === "clear_output") outputs.clear(content.wait);
      if (OUTPUTS.includes(type)) outputs.add({ ...content, output_type: type });
    };
    done.add(keyOf(cell));
    this.running = cell;
    this.onChange();
    const { ename, evalue } = (await future.done).content;
    if (!ename || done !== this.done) return;
    if (ename === "KeyboardInterrupt") this.halt("Interrupted.");
    if (isShown) return;
    if (ename === "KeyboardInterrupt") done.delete(keyOf(cell)); // later cells need its names
    else this.problem ||= `Code that is not shown failed. ${ename}: ${evalue}`;
  }

  interrupt() {
    return this.session.session?.kernel?.interrupt();
  }

  awaits(cell) {
    return Boolean(this.work) && (cell === this.running || this.due.includes(cell));
  }

  hasWidget(cell) {
    return this.outputsOf(cell).toJSON().some((output) => output.data?.[WIDGET]);
  }

  outputsOf({ id }) {
    if (!this.outputs.has(id)) this.outputs.set(id, new this.OutputAreaModel({ trusted: true }));
    return this.outputs.get(id);
  }

  codeOf(cell) {
    return this.typed.get(keyOf(cell)) ?? cell.sharedModel.source;
  }

  type(cell, code) {
    this.typed.set(keyOf(cell), code);
  }

  get due() {
    const { cells } = this;
    return cells.slice(0, cells.indexOf(this.goal) + 1).filter((cell) => !this.done.has(keyOf(cell)));
  }

  get cells() {
    return [...(this.panel.model?.cells ?? [])].filter((cell) => cell.type === "code");
  }
}
