// What the room sees: one slide, laid out at a fixed size and scaled to the screen. And the keys.

const PAGE = `
  <div class="vsm-stage">
    <section class="vsm-slide" tabindex="-1"></section>
    <footer class="vsm-bar">
      <span role="status"></span>
      <button name="interrupt">Interrupt</button>
      <nav>
        <button name="notes">Notes (N)</button>
        <button name="fill">Full screen (F)</button>
        <button name="stop">Stop (Esc)</button>
        <button name="back" aria-label="Previous slide">←</button>
        <button name="forward" aria-label="Next slide">→</button>
      </nav>
      <span class="vsm-slide-number"></span>
    </footer>
  </div>`;

// A clicker sends these, so they turn the slides wherever the focus is.
const CLICKER = { PageDown: "forward", PageUp: "back", F5: "nothing" };
const KEYS = {
  ArrowRight: "forward", " ": "forward", ArrowLeft: "back", Home: "first", End: "last",
  Escape: "stop", n: "notes", f: "fill",
};
const KEEPS_KEYS = ".cm-editor, textarea, select, .noUi-handle, [contenteditable], input:not([type=checkbox])";
const PRESSED_BY_KEY = "button, summary, input, a";
const WORTH_SCROLLING = 24; // pixels

export class Stage {
  constructor(deck, jupyter) {
    Object.assign(this, { deck, jupyter, widgets: [], editors: new Map(), digits: "" });
    this.node = Object.assign(document.createElement("div"), { className: "vsm-deck", innerHTML: PAGE });
    this.node.classList.toggle("vsm-dense", deck.isDense);
    this.slideNode = this.find(".vsm-slide");
    this.actions = {
      forward: () => deck.forward(),
      back: () => deck.back(),
      first: () => deck.go(0),
      last: () => deck.go(Infinity),
      stop: () => deck.stop(),
      notes: () => deck.notes.open(),
      interrupt: () => deck.runner.interrupt(),
      fill: () => this.fillScreen(),
      nothing() {},
    };
    for (const button of this.node.querySelectorAll("button")) {
      button.onclick = () => (this.focus(), this.actions[button.name]());
    }
    this.listening = new AbortController();
    const { signal } = this.listening;
    window.addEventListener("keydown", (event) => this.onKey(event), { signal, capture: true });
    jupyter.keepFitted(this.slideNode, signal);
    window.addEventListener("resize", () => this.fit(), { signal });
    // JupyterLab listens further out, and would take a key for a shortcut.
    this.node.addEventListener("keydown", (event) => {
      event.stopPropagation();
      if (event.key === "Tab" && event.target.closest(".cm-editor")) event.preventDefault(); // it only indents
    });
    jupyter.shell.node.inert = true; // so nothing there can take the focus, as a save does
    document.body.append(this.node);
    this.fit();
  }

  dispose() {
    this.listening.abort();
    this.clear();
    this.node.remove();
    this.jupyter.shell.node.inert = false;
    if (document.fullscreenElement) document.exitFullscreen();
  }

  show(slide, step) {
    if (slide !== this.slide) {
      this.clear();
      this.slide = slide;
      this.parts = slide.parts.map((part) => (part.cell.type === "code" ? this.addCode(part) : this.addText(part)));
      this.slideNode.scrollTop = 0;
    }
    this.parts.forEach((node, place) => node.classList.toggle("vsm-to-come", slide.parts[place].step > step));
    if (step) this.parts[slide.parts.findIndex((part) => part.step === step)].scrollIntoView({ block: "nearest" });
    this.find(".vsm-slide-number").textContent = `${this.deck.place + 1} / ${this.deck.slides.length}`;
    this.focus();
    this.refresh();
  }

  refresh() {
    const { runner } = this.deck;
    const isWaiting = this.slide.parts.some(({ cell }) => runner.awaits(cell));
    const left = runner.due.length;
    const work = left ? `Running the code: ${left + 1} cells to go …` : "Running …";
    this.slideNode.ariaBusy = isWaiting;
    this.find(".vsm-bar [role=status]").textContent = isWaiting ? work : runner.notice || runner.problem;
    this.find(".vsm-bar [name=interrupt]").hidden = !isWaiting;
  }

  // A slide that is too tall is never shrunk. A clicker shows the rest of it before the next.
  scrollOn() {
    const { scrollHeight, scrollTop, clientHeight } = this.slideNode;
    const hasMore = scrollHeight - scrollTop - clientHeight > WORTH_SCROLLING;
    if (hasMore) this.slideNode.scrollBy(0, 0.8 * clientHeight);
    return hasMore;
  }

  addText({ cell }) {
    const { text } = this.markdown(cell.sharedModel.source, cell.attachments);
    text.addClass("vsm-slide-text");
    return this.attach(text, this.slideNode).node;
  }

  addCode({ cell, showsCode }) {
    const { CodeEditor, CodeEditorWrapper, SimplifiedOutputArea } = this.jupyter;
    const { runner, panel: { content } } = this.deck;
    const node = Object.assign(document.createElement("div"), { className: "vsm-slide-cell" });
    this.slideNode.append(node);
    if (showsCode) {
      const model = new CodeEditor.Model({ mimeType: "text/x-python" });
      model.sharedModel.setSource(runner.codeOf(cell));
      model.sharedModel.clearUndoHistory();
      model.sharedModel.changed.connect(({ source }) => runner.type(cell, source));
      const editorOptions = { config: { lineNumbers: false, lineWrap: true } };
      const code = new CodeEditorWrapper({ model, factory: content.contentFactory.editorFactory, editorOptions });
      code.addClass("vsm-slide-code");
      this.editors.set(this.attach(code, node), cell);
    }
    this.attach(new SimplifiedOutputArea({ model: runner.outputsOf(cell), rendermime: content.rendermime }), node);
    return node;
  }

  markdown(source, attachments) {
    const { rendermime } = this.deck.panel.content;
    const resolver = attachments && new this.jupyter.AttachmentsResolver({ parent: rendermime.resolver, model: attachments });
    const text = rendermime.clone({ resolver }).createRenderer("text/markdown");
    return { text, drawn: text.renderModel(rendermime.createModel({ data: { "text/markdown": source } })) };
  }

  attach(widget, parent) {
    this.jupyter.Widget.attach(widget, parent);
    this.widgets.push(widget);
    return widget;
  }

  clear() {
    this.widgets.splice(0).forEach((widget) => widget.dispose());
    this.editors.clear();
    this.slideNode.replaceChildren();
  }

  onKey(event) {
    const { target } = event;
    if (target.closest?.(".jp-Dialog")) return;
    const action = this.actionFor(event);
    if (action || !this.node.contains(target)) event.stopPropagation();
    if (!action) return;
    event.preventDefault();
    action();
  }

  actionFor({ key, target, ctrlKey, metaKey, shiftKey, altKey }) {
    const command = ctrlKey || metaKey;
    const [code, cell] = [...this.editors].find(([{ node }]) => node.contains(target)) ?? [];
    if (key === "Enter" && (command || shiftKey)) return () => this.deck.runAgain(cell);
    if (command && key === "s") return this.actions.nothing; // the browser would offer to save the page
    if (command && code && key.toLowerCase() === "z") return () => code.editor[shiftKey ? "redo" : "undo"]();
    if (command || altKey) return;
    if (key in CLICKER) return this.actions[CLICKER[key]];
    const isInControl = target !== this.slideNode && this.slideNode.contains(target);
    if (isInControl && key === "Escape") return () => this.focus();
    if (target.closest?.(KEEPS_KEYS)) return;
    if ([" ", "Enter"].includes(key) && target.closest?.(PRESSED_BY_KEY)) return;
    const { digits } = this;
    this.digits = /^\d$/.test(key) ? digits + key : "";
    if (key === "Enter" && digits) return () => this.deck.go(digits - 1);
    return this.actions[KEYS[key] ?? KEYS[key.toLowerCase()]];
  }

  async fillScreen() {
    if (document.fullscreenElement) return document.exitFullscreen();
    await document.documentElement.requestFullscreen();
    await navigator.keyboard?.lock(["Escape"]); // in Chromium, Esc then still leaves an exercise
  }

  fit() {
    const { offsetWidth, offsetHeight, style } = this.find(".vsm-stage");
    style.transform = `translate(-50%, -50%) scale(${Math.min(innerWidth / offsetWidth, innerHeight / offsetHeight)})`;
  }

  focus() {
    this.slideNode.focus({ preventScroll: true });
  }

  find(selector) {
    return this.node.querySelector(selector);
  }
}
