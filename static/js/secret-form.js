import { button, clearProblem, make, showProblem } from "./dom.js";
import { refresh } from "./page.js";
import { post } from "./requests.js";

/**
 * Wraps a form that is answered with a `secret`, its `title` and a line `about` it. They show outside the page,
 * which is never drawn with a secret. `data-confirm` asks first.
 */
class SecretForm extends HTMLElement {
  #sending = false;

  constructor() {
    super();
    this.addEventListener("input", () => clearProblem(this));
    this.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#sending || (this.dataset.confirm && !confirm(this.dataset.confirm))) return;
      this.#sending = true;
      clearProblem(this);
      try {
        const answer = await post(event.target.getAttribute("action"), new FormData(event.target));
        event.target.reset();
        this.closest("[popover]")?.hidePopover();
        reveal(answer);
      } catch (refusal) {
        showProblem(this, refusal.message);
      }
      this.#sending = false;
      refresh();
    });
  }

  get busy() {
    return this.querySelector(".problem") !== null;
  }
}

function reveal({ secret, title, about }) {
  const box = make("input", { id: "secret", type: "text", readOnly: true, value: secret, ariaLabel: "Secret" });
  const copy = make("button", { type: "button", className: "primary" }, "Copy");
  copy.dataset.copies = box.id;
  const dialog = make(
    "dialog",
    { className: "secret stack", ariaLabel: title, onclose: () => dialog.remove() },
    make("h2", {}, title),
    make("p", {}, about),
    box,
    make("div", { className: "row" }, copy, button("Done", () => dialog.close(), "push")),
  );
  document.body.append(dialog);
  dialog.showModal();
  box.select();
}

customElements.define("secret-form", SecretForm);
