import { isEnter } from "./dom.js";

/** A dialog that lists the places whose names hold what is typed. */
class JumpBox extends HTMLElement {
  #request;
  #listed = Promise.resolve();

  constructor() {
    super();
    this.addEventListener("input", () => (this.#listed = this.#list()));
    this.addEventListener("focusin", ({ target, relatedTarget }) => {
      if (target !== this.#input || this.contains(relatedTarget)) return;
      this.#input.value = "";
      this.#listed = this.#list();
    });
    this.addEventListener("click", ({ target }) => target.closest("a") && this.querySelector("dialog").close());
    this.addEventListener("keydown", async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step && !isEnter(event)) return;
      event.preventDefault();
      await this.#listed;
      const options = [...this.querySelectorAll("a")];
      const chosen = this.querySelector("[aria-selected=true]");
      if (step) this.#select(options.at((options.indexOf(chosen) + step) % options.length));
      else chosen?.click();
    });
  }

  get #input() {
    return this.querySelector("input");
  }

  async #list() {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    const q = this.#input.value.trim();
    const html = await fetch(`${this.dataset.url}?${new URLSearchParams({ q })}`, { signal, redirect: "error" })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (signal.aborted) return;
    const found = [...document.createRange().createContextualFragment(html).children];
    const rank = (option) => {
      if ("last" in option.dataset) return 2;
      return option.textContent.toLowerCase().startsWith(q.toLowerCase()) ? 0 : 1;
    };
    const options = found.sort((a, b) => rank(a) - rank(b));
    options.forEach((option, n) => Object.assign(option, { id: `jump-choice-${n}`, role: "option", tabIndex: -1 }));
    this.querySelector("[role=listbox]").replaceChildren(...options);
    this.#select(options[0]);
  }

  #select(chosen) {
    for (const option of this.querySelectorAll("a")) option.ariaSelected = String(option === chosen);
    this.#input.setAttribute("aria-activedescendant", chosen?.id ?? "");
    chosen?.scrollIntoView({ block: "nearest" });
  }
}

customElements.define("jump-box", JumpBox);
