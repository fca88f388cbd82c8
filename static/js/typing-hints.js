import { Completion } from "./completion.js";
import { isEnter } from "./dom.js";
import { send } from "./requests.js";

const PAUSE_MILLISECONDS = 120;

/**
 * Floats under whichever box inside a `data-hints` element has the focus, and shows what that address says
 * of its text: a warning, values that will be tagged, or a preview. Floating, it never moves the page.
 */
class TypingHints extends HTMLElement {
  #box = null;
  #completion = null;
  #timer;
  #asked = 0;
  #declined = [];
  #literal = false;

  connectedCallback() {
    document.addEventListener("focusin", ({ target }) => this.#attend(target));
    document.addEventListener("focusout", () => this.#hide());
    document.addEventListener("input", ({ target }) => target === this.#box && this.#update());
    document.addEventListener("keydown", (event) => event.target === this.#box && this.#press(event), true);
    document.addEventListener("formdata", (event) => this.#sign(event), true);
    document.addEventListener("scroll", () => this.#place(), true);
    this.addEventListener("pointerdown", (event) => event.preventDefault()); // the box keeps the focus
    this.addEventListener("click", ({ target }) => this.#decline(target.closest("[data-decline], [data-literal]")));
  }

  get #text() {
    return this.#box.value ?? this.#box.textContent;
  }

  #attend(target) {
    const box = target.matches("[data-hints] :is(textarea, [role=textbox])") ? target : null;
    if (!box) return;
    if (box !== this.#box) [this.#declined, this.#literal] = [[], false];
    this.#box = box;
    // A stored utterance is left alone until it is edited, so that a click can tag it.
    if (box.matches("textarea")) this.#update();
  }

  #update(pause = PAUSE_MILLISECONDS) {
    this.#cancel();
    const wasCompleting = this.#completion;
    this.#completion = Completion.at(this.#box);
    if (this.#completion) return this.#show(this.#completion.draw());
    if (wasCompleting || !this.#text.trim()) this.#hide();
    if (this.#text.trim()) this.#timer = setTimeout(() => this.#ask(), pause);
    else [this.#declined, this.#literal] = [[], false];
  }

  async #ask() {
    const asked = this.#asked;
    const values = new FormData();
    values.set("text", this.#text);
    values.set("row", this.#box.closest("[data-row]")?.dataset.row ?? "");
    this.#addChoices(values);
    // Hints are a courtesy: it is the save that reports a lost connection.
    const { html } = await send(this.#box.closest("[data-hints]")?.dataset.hints, values).catch(() => ({}));
    if (asked !== this.#asked) return;
    if (html && !this.#box.closest("send-form, [data-url]").querySelector(".problem")) {
      this.#show(document.createRange().createContextualFragment(html));
    } else {
      this.#hide();
    }
  }

  #addChoices(values) {
    for (const value of this.#declined) values.append("declined", value);
    if (this.#literal) values.set("literal", "");
  }

  #sign({ target, formData }) {
    if (!target.closest("[data-hints]") || target !== this.#box?.form) return;
    formData.set("suggest", "");
    this.#addChoices(formData);
    [this.#declined, this.#literal] = [[], false];
    this.#hide();
  }

  #press(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (this.#completion && step) {
      this.#completion.step(step);
      this.#show(this.#completion.draw());
    } else if (this.#completion && (isEnter(event) || (event.key === "Tab" && !event.shiftKey))) {
      this.#completion.accept();
    } else if (this.#completion && event.key === "Escape") {
      this.#hide();
    } else if (event.key === "Escape" && this.querySelector("[data-decline], [data-literal]")) {
      this.#decline([...this.querySelectorAll("[data-decline], [data-literal]")].at(-1));
    } else {
      if (event.key === "Escape" || (isEnter(event) && !this.#box.form)) this.#hide();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  #decline(choice) {
    if (!choice) return;
    if ("literal" in choice.dataset) this.#literal = true;
    else this.#declined.push(choice.dataset.decline);
    choice.remove();
    this.#update(0);
  }

  #show(content) {
    this.togglePopover(true);
    this.replaceChildren(content);
    this.#place();
  }

  #place() {
    if (!this.matches(":popover-open")) return;
    const { left, top, bottom, width } = this.#box.getBoundingClientRect();
    Object.assign(this.style, { left: `${left}px`, width: `${width}px` });
    const fitsBelow = bottom + this.offsetHeight + 4 < innerHeight;
    this.style.top = `${fitsBelow ? bottom + 4 : top - this.offsetHeight - 4}px`;
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#asked += 1;
  }

  #hide() {
    this.#cancel();
    this.#completion = null;
    this.replaceChildren();
    this.togglePopover(false);
  }
}

customElements.define("typing-hints", TypingHints);
