import { refresh } from "./page.js";

const INTERVAL_MILLISECONDS = 700;

/** Keeps the page fresh for as long as the server draws this element, which is while a job is active. */
class PagePoll extends HTMLElement {
  #timer;

  connectedCallback() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      if (!document.hidden) this.hidden = await refresh();
      if (this.isConnected) this.connectedCallback();
    }, INTERVAL_MILLISECONDS);
  }

  disconnectedCallback() {
    clearTimeout(this.#timer);
  }
}

customElements.define("page-poll", PagePoll);
