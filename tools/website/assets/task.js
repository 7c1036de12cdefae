// One cell that the reader may change and run: an exercise, a question, or a step of a lab.

const SECONDS = 30; // A check ends by itself. This is for a loop outside the function, or in compiled code.
const SOON = 400; // ms of running, after which the cell says so and offers to stop
const SEARCHING = "Looking for the place of the slip…";
const CHANGED = "The course has changed this cell since you wrote in it. “Start again” shows the new one, and keeps what you wrote.";
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,14})(\.\d+)?( ?\/ ?[1-9]\d{0,14})?$/;

/** The cell of the notebook that `text` makes. */
function sourceOf({ kind, name, function: checked, before, after, blank }, text) {
  if (kind === "letter" || kind === "number") {
    // Of a pasted call, or a text in quotes, only the answer counts.
    const given = text.trim().replace(/^[\w.]*answer\([^,]*,\s*(.*)\)$/, "$1").replace(/^(["'])(.*)\1$/, "$2");
    if (!given) return blank;
    // The checker reads it from a string, unless Python is sure to read it alike.
    return before + (kind === "number" && PLAIN_NUMBER.test(given) ? given : JSON.stringify(given)) + after;
  }
  if (!after) return text;
  // A pasted solution has the exercise's own name, or my_ and that, and a pasted cell has its own check.
  const defines = (what) => new RegExp(`^(def +${what} *\\(|${what} *=)`, "m").test(text);
  const pasted = checked && !defines(checked) && ["", "my_"].map((start) => start + name.replace(/\W/g, "_")).find(defines);
  const alias = pasted ? `\n\n\n${checked} = ${pasted}` : "";
  const last = text.trimEnd().split("\n").at(-1);
  return text.trimEnd() + alias + (/^[\w.]*check\(/.test(last) && !alias ? "" : after);
}

class Task {
  #abort; // while it runs
  #running; // the text that was last sent to run

  /** `above()` gives the cells before this one, and `changed()` is called when a verdict is saved. */
  constructor(box, { python, above, changed }) {
    Object.assign(this, JSON.parse(box.dataset.task), { box, python, above, changed });
    const [field, actions, outputs, go] = ["textarea, input", ".actions", ".outputs", ".go"].map((s) => box.querySelector(s));
    Object.assign(this, { field, outputs, shipped: field.defaultValue, stored: [...outputs.childNodes] });
    this.answer = new Answer(document.body.dataset.notebook, this.key);

    const button = (label, onclick) => element("button", { type: "button", hidden: true, onclick }, label);
    this.stop = button("Stop", () => (this.#abort.abort(new Error("You stopped it.")), go.focus()));
    this.again = button("Start again", () => (this.replace(this.shipped), go.focus()));
    this.doing = element("span", { className: "doing" });
    this.notes = element("div", { role: "status" });
    this.kept = element("details", { hidden: true });
    actions.append(this.stop, this.doing, this.again);
    box.append(this.notes, this.kept);

    go.onclick = () => this.run();
    field.oninput = () => this.edited();
    box.addEventListener("keydown", (event) => {
      const runs = event.target.matches("input") || (event.target.closest(".sheet") && (event.shiftKey || event.ctrlKey || event.metaKey));
      if (event.key !== "Enter" || event.isComposing || !runs) return;
      event.preventDefault();
      this.run();
    });
    python.addEventListener("progress", () => this.showDoing());
    if (this.text === this.shipped) this.load();
    else this.save({}, { keep: [this.answer.record.text] }); // It was typed before the scripts came.
  }

  get text() {
    return this.field.value;
  }

  get source() {
    return sourceOf(this, this.text);
  }

  /** The outputs of the last run, if the text is as it was then. */
  get result() {
    const { run } = this.answer.record;
    return run?.text === this.text ? run.outputs : null;
  }

  /** Show the stored answer. One that is only the old stub gives way to the new stub. */
  load() {
    this.answer.refresh();
    const { text, shipped } = this.answer.record;
    const wanted = text === undefined || text === shipped ? this.shipped : text;
    if (wanted !== this.text) this.field.value = wanted;
    this.show();
  }

  save(changes, options) {
    const { text, shipped } = this.answer.record;
    this.answer.save({ text: this.text, shipped: text === shipped ? this.shipped : shipped, ...changes }, options);
    this.show();
  }

  edited() {
    this.save({});
  }

  replace(text) {
    const keep = [this.text];
    this.field.value = text;
    this.save({ shipped: this.shipped, run: undefined }, { keep });
    this.changed();
  }

  useEditor() {
    if (this.field.matches?.("textarea")) this.field = Editor.replace(this.field, () => this.edited());
  }

  async run() {
    if (this.field.reportValidity?.() === false) return;
    if (this.#abort && this.#running === this.text) return;
    this.#abort?.abort(new Error("It was run again."));
    const abort = (this.#abort = new AbortController());
    const [text, outputs] = [(this.#running = this.text), []];
    const timer = setTimeout(() => ((this.stop.hidden = false), this.showDoing()), SOON);
    this.outputs.replaceChildren();
    this.showDoing();
    try {
      const output = (one) => (one.early ? this.outputs.replaceChildren(outputElement(one), note(SEARCHING)) : gather(outputs, one));
      const options = { seconds: SECONDS, signal: abort.signal, output };
      await this.python.run({ above: this.above(), source: this.source }, options);
    } catch (error) {
      if (error.cause) console.warn(error.cause);
      outputs.push({ kind: "stopped", text: error.message });
    }
    clearTimeout(timer);
    if (this.#abort !== abort) return;
    [this.#abort, this.stop.hidden] = [undefined, true];
    this.showDoing();
    if (!outputs.length) outputs.push({ kind: "note", text: "It ran, and printed nothing." });
    this.save({ shipped: this.shipped, run: { text, state: stateOf(outputs), outputs } });
    this.changed();
  }

  showDoing() {
    const { share } = this.python;
    this.box.classList.toggle("running", Boolean(this.#abort));
    if (share === null) return this.doing.replaceChildren(this.stop.hidden ? "" : "Running…");
    const words = share < 1 ? `Loading Python… ${Math.floor(100 * share)}%` : "Starting Python…";
    if (words !== this.doing.textContent) this.doing.replaceChildren(element("progress", { value: share, ariaLabel: "Python" }), words);
  }

  show() {
    const { record, trouble } = this.answer;
    const isOwn = this.text !== this.shipped;
    this.again.hidden = !isOwn || this.box.matches(".question");
    this.box.classList.toggle("stale", record.run ? !this.result : isOwn);
    if (!this.#abort) {
      try {
        update(this.outputs, record.run?.outputs.map(outputElement) ?? this.stored);
      } catch {
        update(this.outputs, []); // The stored outputs are damaged, and another run will mend them.
      }
    }
    const notes = [trouble, isOwn && record.shipped !== this.shipped && CHANGED];
    update(this.notes, notes.filter(Boolean).map(note));
    this.kept.hidden = !record.kept.length;
    const summary = element("summary", {}, `Your other versions (${record.kept.length})`);
    update(this.kept, [summary, ...record.kept.map((text) => this.version(text))]);
  }

  version(text) {
    const button = (label, act) => element("button", { type: "button", onclick: () => (act(), this.box.querySelector(".go").focus()) }, label);
    const buttons = [button("Use this one", () => this.replace(text)), button("Delete", () => this.save({}, { forget: text }))];
    return element("div", {}, element("pre", { className: "code" }, text), element("div", { className: "actions" }, ...buttons));
  }
}

/** Leave alone what has not changed, or a screen reader would read it out at every key. */
function update(parent, children) {
  const old = parent.childNodes;
  if (old.length !== children.length || children.some((child, i) => !child.isEqualNode(old[i]))) parent.replaceChildren(...children);
}
