import { clearProblem, showProblem } from "./dom.js";
import { post } from "./requests.js";

/** A thumb up or down on one answer. Pressing the same one again takes it back. */
class TurnThumbs extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (button) this.#rate(button.ariaPressed === "true" ? "0" : button.value);
    });
  }

  async #rate(thumb) {
    const chat = this.closest("test-chat");
    clearProblem(chat);
    try {
      await post(this.dataset.url, { thumb });
    } catch (refusal) {
      return showProblem(chat, refusal.message);
    }
    for (const button of this.querySelectorAll("button")) button.ariaPressed = button.value === thumb;
    this.dispatchEvent(new Event("rated", { bubbles: true }));
  }
}

customElements.define("turn-thumbs", TurnThumbs);
