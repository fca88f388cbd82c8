import { button, clearProblem, make, showProblem } from "./dom.js";
import { refresh } from "./page.js";
import { post } from "./requests.js";

/** Wraps a form that is answered with a secret. It shows outside the page, which is never drawn with it. */
class WebhookSecret extends HTMLElement {
  #sending = false;

  constructor() {
    super();
    this.addEventListener("input", () => clearProblem(this));
    this.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (this.#sending || (this.dataset.confirm && !confirm(this.dataset.confirm))) return;
      this.#sending = true;
      try {
        const { secret } = await post(event.target.getAttribute("action"), new FormData(event.target));
        event.target.reset();
        reveal(secret);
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

function reveal(secret) {
  const box = make("input", { type: "text", readOnly: true, value: secret, ariaLabel: "Secret" });
  const copy = button("Copy", async () => {
    box.select();
    if (!navigator.clipboard) return; // without TLS
    await navigator.clipboard.writeText(secret);
    copy.textContent = "Copied";
  }, "");
  const dialog = make(
    "dialog",
    { className: "secret stack", ariaLabel: "The webhook’s secret", onclose: () => dialog.remove() },
    make("h2", {}, "Copy the secret now"),
    make("p", {}, "Each call is signed with it, so that your system can tell it came from this bot. It is never shown again."),
    box,
    make("div", { className: "row" }, copy, button("Done", () => dialog.close(), "primary push")),
  );
  document.body.append(dialog);
  dialog.showModal();
  box.select();
}

customElements.define("webhook-secret", WebhookSecret);
