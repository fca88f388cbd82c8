import { clearProblem, showProblem } from "./dom.js";
import { act } from "./page.js";

/** "Why this answer" for one turn. The server draws it each time that its <details> opens. */
class WhyPanel extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      event.stopPropagation();
      const values = new FormData(event.target, event.submitter);
      const url = event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action");
      if (event.target.method === "post") act(url, values);
      else this.load(values).then(() => this.querySelector("[name=find]")?.focus());
    });
  }

  async load(search = []) {
    clearProblem(this);
    const url = `${this.dataset.url}?${new URLSearchParams(search)}`;
    const response = await fetch(url, { redirect: "error" }).catch(() => null);
    if (!response?.ok) return showProblem(this, "This could not be loaded. Close it and try again.");
    this.innerHTML = await response.text();
    this.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("why-panel", WhyPanel);

// The event does not bubble.
document.addEventListener("toggle", ({ target }) => target.open && target.querySelector(":scope > why-panel")?.load(), true);
