import "./datalists.js";
import { isEnter } from "./dom.js";
import { SavedValue } from "./saved-value.js";

/** Wraps an input, a text area, a select, a checkbox or a set of radio buttons, and saves it when it changes. */
class AutoField extends SavedValue {
  static observedAttributes = ["data-saved"];

  constructor() {
    super();
    this.addEventListener("change", () => this.save());
    this.addEventListener("keydown", (event) => {
      if (event.target !== this.#control) return;
      if (event.key === "Escape" && !event.isComposing && this.unsaved) this.revert();
      if (isEnter(event) && event.target.matches("textarea:not([data-long])")) {
        event.preventDefault();
        this.save();
      }
    });
  }

  get #control() {
    return this.querySelector(":checked[type=radio]") ?? this.querySelector("input, textarea, select");
  }

  get value() {
    const control = this.#control;
    if (!control) return this.dataset.saved;
    return control.type === "checkbox" ? String(control.checked) : control.value;
  }

  set value(value) {
    const control = this.#control;
    if (control.type === "checkbox") control.checked = value === "true";
    else if (control.type === "radio") this.querySelector(`[value="${CSS.escape(value)}"]`).checked = true;
    else if (control.value !== value) control.value = value;
  }

  // A control that was touched no longer follows its attributes, so an undo has to be put into it.
  attributeChangedCallback(_name, before, saved) {
    if (before !== null && this.#control && this.value === before) queueMicrotask(() => (this.value = saved));
  }
}

customElements.define("auto-field", AutoField);
