import { clearProblem, drafts, isEnter, showProblem } from "./dom.js";
import { amendAddress, follow } from "./page.js";
import { post } from "./requests.js";

/**
 * Wraps a form that adds something. A refusal shows below it and what was typed stays. With `data-quick`,
 * its text box empties at once, so that the next entry can be typed while this one is on its way;
 * `data-quick="lines"` also sends several pasted lines without waiting for Enter, and "leaving" sends what
 * is in the box when the focus leaves it. `data-resets` names the filters and page numbers that would hide
 * the new entry.
 */
class SendForm extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.ariaBusy !== "true") this.#send(event.target);
    });
    this.addEventListener("input", (event) => {
      clearProblem(this);
      this.#keepDraft();
      const pastedLines = event.inputType === "insertFromPaste" && event.target.value.trim().includes("\n");
      if (pastedLines && this.dataset.quick === "lines") event.target.form.requestSubmit();
    });
    this.addEventListener("change", ({ target }) => {
      if (this.dataset.quick === "leaving" && target.value.trim()) target.form.requestSubmit();
    });
    this.addEventListener("keydown", (event) => {
      if (!isEnter(event) || event.target !== this.#box) return;
      event.preventDefault();
      if (event.target.value.trim()) event.target.form.requestSubmit();
    });
  }

  connectedCallback() {
    for (const control of this.#typed) control.value ||= drafts.get(control.id);
  }

  // Being moved by a morph is no new start.
  connectedMoveCallback() {}

  get busy() {
    return this.ariaBusy === "true" || this.querySelector(".problem") !== null;
  }

  get #typed() {
    return [...this.querySelectorAll("textarea[id], [type=text][id], [type=url][id]")];
  }

  get #box() {
    return "quick" in this.dataset ? this.#typed[0] : undefined;
  }

  #keepDraft() {
    for (const control of this.#typed) drafts.set(control.id, control.value);
  }

  async #send(form) {
    const values = new FormData(form);
    const box = this.#box;
    if (box) box.value = "";
    else this.ariaBusy = "true";
    clearProblem(this);
    try {
      const answer = await post(form.getAttribute("action"), values);
      if (!box) form.reset();
      amendAddress(this.dataset.resets);
      follow(answer);
    } catch (refusal) {
      const separator = box?.type === "textarea" ? "\n" : " ";
      if (box) box.value = [values.get(box.name), box.value].filter(Boolean).join(separator);
      showProblem(this, refusal.message);
    }
    this.ariaBusy = null;
    this.#keepDraft();
  }
}

customElements.define("send-form", SendForm);
