// Presents a notebook whose cells have Jupyter's "slide types": see slides.py.
//
// The notebook is only read. Slides are drawn on a stage of their own, and code runs into outputs
// of their own, so no key can damage a deck, and what is typed for one class is not there for the next.

const typeOf = (cell) => cell.getMetadata("slideshow")?.slide_type;
const hasTag = (cell, tag) => Boolean(cell.getMetadata("tags")?.includes(tag));
const opensSlide = (cell) => ["slide", "subslide"].includes(typeOf(cell));

export const isDeck = (notebook) => [...notebook.cells].some(opensSlide);

// Each part of a slide comes at a step: the first at once, and the others at a key press.
function slidesOf(notebook) {
  const slides = [];
  for (const cell of notebook.cells) {
    const type = typeOf(cell);
    if (opensSlide(cell) || !slides.length) slides.push({ cells: [], parts: [], notes: [], lastStep: 0 });
    const slide = slides.at(-1);
    slide.cells.push(cell);
    if (type === "notes" && cell.type === "markdown") slide.notes.push(cell);
    if (type === "notes" || type === "skip" || cell.type === "raw") continue;
    if (type === "fragment") slide.lastStep += 1;
    slide.parts.push({ cell, step: slide.lastStep, showsCode: !hasTag(cell, "shown") || hasTag(cell, "exercise") });
  }
  const heading = ({ parts }) => parts[0]?.cell.sharedModel.source.split("\n")[0].replace(/^#+ /, "");
  return slides.filter(({ parts }) => parts.length).map((slide) => ({ ...slide, title: heading(slide) }));
}

export class Deck {
  constructor(panel, banner, { Runner, Stage, Notes, ...jupyter }) {
    Object.assign(this, { panel, newStage: () => new Stage(this, jupyter) });
    this.runner = new Runner(panel, jupyter, () => this.stage?.refresh());
    this.notes = new Notes(this);
    banner.addClass("vsm-present");
    banner.node.innerHTML =
      '<button class="jp-mod-styled jp-mod-accept">Present</button>' +
      "<span>From the slide of the selected cell. The code runs as the slides need it.</span>";
    banner.node.firstChild.onclick = () => this.present();
    const markParts = () => panel.content.widgets.forEach(({ node, model }) => (node.dataset.vsmPart = typeOf(model) ?? "-"));
    panel.content.activeCellChanged.connect(markParts);
    markParts();
    panel.disposed.connect(() => this.stage && this.stop());
    window.addEventListener("pagehide", () => this.remember());
    this.comeBack();
  }

  present() {
    const { model, content } = this.panel;
    const cells = [...model.cells];
    const selected = content.activeCellIndex;
    const place = slidesOf(model).findLastIndex((slide) => cells.indexOf(slide.cells[0]) <= selected);
    if (place > 0) this.runner.askAgain();
    else this.runner.startAfresh();
    this.start(place);
  }

  // The page was reloaded in the middle of a talk.
  async comeBack() {
    const stored = JSON.parse(sessionStorage.getItem(this.key));
    if (!stored) return;
    this.runner.typed = new Map(stored.typed);
    if (!stored.at) return;
    await this.panel.revealed;
    this.start(...stored.at);
    if (stored.hasNotes) this.notes.open();
  }

  start(place, step) {
    this.slides = slidesOf(this.panel.model);
    if (this.stage || !this.slides.length) return;
    this.isDense = ![...this.panel.model.cells].some((cell) => hasTag(cell, "slide"));
    this.stage = this.newStage();
    this.go(place, step);
  }

  stop() {
    this.stage.dispose();
    this.stage = undefined;
    this.runner.need(undefined);
    this.notes.close();
    this.remember();
    if (this.panel.isDisposed) return;
    const { content, model } = this.panel;
    content.activeCellIndex = [...model.cells].indexOf(this.slide.cells[0]);
    content.scrollToItem(content.activeCellIndex, "start").catch(() => {}); // a later scroll took over
    content.activate();
  }

  go(place, step = 0) {
    this.place = Math.max(0, Math.min(place, this.slides.length - 1));
    this.step = Math.min(step, this.slide.lastStep);
    this.stage.show(this.slide, this.step);
    this.notes.follow();
    this.remember();
    this.runWhatIsNeeded();
  }

  forward() {
    if (this.stage.scrollOn()) return;
    if (this.step < this.slide.lastStep) this.go(this.place, this.step + 1);
    else if (this.next) this.go(this.place + 1);
  }

  back() {
    if (this.step > 0) this.go(this.place, this.step - 1);
    else if (this.place > 0) this.go(this.place - 1, Infinity);
  }

  // Run up to this slide's result. If that needs no kernel to be worked, get the next one ready.
  // Further than that would finish a training that the room is to watch.
  async runWhatIsNeeded() {
    const { slide, runner } = this;
    const codeOf = ({ parts }) => parts.filter(({ cell }) => cell.type === "code");
    const shown = this.slides.flatMap(codeOf).map(({ cell }) => cell);
    const here = codeOf(slide).map(({ cell }) => cell);
    if (here.length) {
      await runner.need(here.at(-1), shown);
      if (slide !== this.slide || runner.goal !== here.at(-1)) return; // left, stopped or interrupted
    }
    if (here.some((cell) => hasTag(cell, "exercise") || runner.hasWidget(cell))) return;
    runner.need(this.slides.slice(this.place + 1).flatMap(codeOf)[0]?.cell ?? here.at(-1), shown);
  }

  runAgain(cell = this.slide.parts.findLast((part) => part.cell.type === "code")?.cell) {
    if (cell) this.runner.again(cell);
    this.runWhatIsNeeded();
  }

  remember() {
    const at = this.stage && [this.place, this.step];
    const talk = { at, hasNotes: this.notes.isOpen, typed: [...this.runner.typed] };
    sessionStorage.setItem(this.key, JSON.stringify(talk));
  }

  get slide() {
    return this.slides[this.place];
  }

  get next() {
    return this.slides[this.place + 1];
  }

  get key() {
    return `vsm-deck:${this.panel.context.path}`;
  }
}
