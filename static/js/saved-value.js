import { button, clearProblem, make, showProblem } from "./dom.js";
import { follow, refresh } from "./page.js";
import { post } from "./requests.js";

/**
 * One stored value that saves itself to `data-url`. `data-saved` is the value as last seen on the server,
 * and goes along with each save so that the server can tell a stale page. Subclasses supply `value`.
 */
export class SavedValue extends HTMLElement {
  #sending = null;

  get unsaved() {
    return this.value !== this.dataset.saved;
  }

  async save() {
    // One at a time, so that each save knows what the one before left on the server.
    while (this.#sending) await this.#sending;
    if (!this.unsaved) return clearProblem(this);
    this.#sending = this.#send(this.value);
    await this.#sending;
    this.#sending = null;
  }

  async #send(value) {
    try {
      const answer = await post(this.dataset.url, { field: this.dataset.field, value, was: this.dataset.saved });
      this.dataset.saved = value;
      clearProblem(this);
      follow(answer);
    } catch (refusal) {
      this.#explain(refusal);
    }
  }

  revert() {
    this.value = this.dataset.saved;
    clearProblem(this);
    refresh();
  }

  #explain({ message, stored }) {
    const settle = (choice) => () => {
      this.dataset.saved = stored ?? this.dataset.saved;
      choice.call(this);
    };
    const conflict = stored !== undefined;
    showProblem(
      this,
      make("span", {}, message),
      conflict && make("q", { dir: "auto" }, stored),
      button(conflict ? "Keep mine" : "Try again", settle(this.save)),
      button(conflict ? "Use theirs" : "Discard", settle(this.revert)),
    );
  }
}
