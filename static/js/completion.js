import { button, make } from "./dom.js";

const OPEN_BRACE = /(?<!\{)(?:\{\{)*\{([\p{L}\p{M}\p{N}_.-]*)$/u;

/** The slot names that could finish the `{` before the cursor of a text area. */
export class Completion {
  #box;
  #typed;
  #names;
  #place = 0;

  /** Null when there is nothing to finish. */
  static at(box) {
    const typed = box.value?.slice(0, box.selectionStart).match(OPEN_BRACE)?.[1];
    if (typed === undefined) return null;
    const slots = box.closest("[data-slots]")?.dataset.slots.split(" ") ?? [];
    const place = (name) => name.toLowerCase().indexOf(typed.toLowerCase());
    const names = slots.filter((name) => name && place(name) >= 0).sort((a, b) => place(a) - place(b));
    return names.length ? new Completion(box, typed, names) : null;
  }

  constructor(box, typed, names) {
    [this.#box, this.#typed, this.#names] = [box, typed, names];
  }

  draw() {
    const choices = this.#names.map((name, place) =>
      Object.assign(button(name, () => this.accept(name)), { tabIndex: -1, ariaCurrent: String(place === this.#place) }),
    );
    const help = make("span", { className: "muted push" }, make("kbd", {}, "Tab"), " completes");
    return make("p", { className: "row tight" }, ...choices, help);
  }

  step(by) {
    this.#place = (this.#place + by + this.#names.length) % this.#names.length;
  }

  accept(name = this.#names[this.#place]) {
    const cursor = this.#box.selectionStart;
    const rest = this.#box.value.slice(cursor).match(/^[^\s{}]*\}/)?.[0] ?? "";
    this.#box.setSelectionRange(cursor - this.#typed.length, cursor + rest.length);
    // Unlike setting the value, this keeps the browser's own undo and its change event.
    document.execCommand("insertText", false, `${name}}`);
  }
}
