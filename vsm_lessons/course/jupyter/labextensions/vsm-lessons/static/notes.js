// The speaker's notes, in a second window that follows the slides. Its keys turn them too.

const STYLE = `
  :root { color-scheme: light; font: 20px/1.5 system-ui, sans-serif; }
  body { margin: 0; height: 100vh; display: flex; flex-direction: column; }
  header, footer { padding: 8px 20px; background: #eee; font-weight: bold; }
  main { flex: 1; padding: 0 20px; overflow-y: auto; outline: none; }
  :is(h1, h2, h3) { font-size: 1.1em; }
  img { display: block; max-width: min(100%, 480px); }
  :is(td, th) { padding: 0 0.5em; }
  [mathvariant^="bold"] { font-weight: bold; text-transform: none; }
  .jp-InternalAnchorLink { display: none; }`;

export class Notes {
  constructor(deck) {
    this.deck = deck;
  }

  // A window of this name that a reload has left behind is taken over.
  open() {
    this.window = window.open("", "vsm-notes", "popup,width=760,height=720");
    this.deck.runner.notice = this.window ? "" : "The browser blocked the notes' window. Allow pop-ups for this page.";
    this.deck.stage.refresh();
    if (!this.window) return;
    const page = this.window.document;
    page.head.innerHTML = `<title>Speaker's notes</title><style>${STYLE}</style>`;
    page.body.innerHTML = '<header></header><main tabindex="-1"></main><footer></footer>';
    page.onkeydown = (event) => this.deck.stage?.onKey(event);
    page.onclick = (event) => event.target.closest("a") && event.preventDefault(); // it would leave the notes
    this.follow();
  }

  close() {
    this.window?.close();
  }

  async follow() {
    if (!this.isOpen) return;
    const { slide, next, place, slides } = this.deck;
    const [title, coming, ...notes] = await Promise.all([
      this.html(`${place + 1} / ${slides.length} · ${slide.title}`),
      this.html(next ? `Next: ${next.title}` : "This is the last slide."),
      ...slide.notes.map((cell) => this.html(cell.sharedModel.source, cell.attachments)),
    ]);
    if (!this.isOpen || slide !== this.deck.slide) return;
    const [header, main, footer] = this.window.document.body.children;
    header.replaceChildren(...title.firstChild.childNodes);
    footer.replaceChildren(...coming.firstChild.childNodes);
    main.replaceChildren(...notes);
    main.scrollTop = 0;
    main.focus();
  }

  // MathJax's own drawing needs this page's styles. The MathML beside it needs nothing.
  async html(source, attachments) {
    const { text, drawn } = this.deck.stage.markdown(source, attachments);
    await drawn;
    const node = Object.assign(document.createElement("div"), { innerHTML: text.node.innerHTML });
    text.dispose();
    node.style.cssText = "position: fixed; visibility: hidden";
    document.body.append(node);
    await this.deck.panel.content.rendermime.latexTypesetter.typeset(node);
    node.remove();
    node.style.cssText = "";
    node.querySelectorAll("mjx-container").forEach((drawing) => drawing.replaceWith(drawing.querySelector("math")));
    return node;
  }

  get isOpen() {
    return this.window?.closed === false;
  }
}
