import { make } from "./dom.js";

/**
 * Shows what a threshold would do. It holds, as JSON, how many outcomes of each kind reach each percent.
 * Sliding saves nothing, since the live bot would follow at once: the button with `data-values` does.
 */
class ThresholdSlider extends HTMLElement {
  busy = true; // the server draws another one when there is news, so a refresh must leave this one alone

  constructor() {
    super();
    this.addEventListener("input", () => this.#show());
  }

  connectedCallback() {
    this.#show();
  }

  #show() {
    const { right, wrong, out_of_scope: strays } = JSON.parse(this.querySelector("script").textContent);
    const { value: at, defaultValue: saved } = this.querySelector("[type=range]");
    const total = right.total + wrong.total;
    const share = (count) => [
      `${((100 * count) / total).toFixed(1)}% `,
      make("span", { className: "hint" }, count.toLocaleString("en")),
    ];
    const shown = {
      percent: [`${at}%`],
      right: share(right.accepted[at]),
      wrong: share(wrong.accepted[at]),
      declined: share(total - right.accepted[at] - wrong.accepted[at]),
      strays: [strays.accepted[at].toLocaleString("en")],
    };
    for (const place of this.querySelectorAll("[data-shows]")) place.replaceChildren(...shown[place.dataset.shows]);
    const use = this.querySelector("[data-values]");
    if (!use) return;
    use.dataset.values = `percent=${at}`;
    use.hidden = at === saved;
  }
}

customElements.define("threshold-slider", ThresholdSlider);
