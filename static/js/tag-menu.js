import { isEnter } from "./dom.js";

const GAP_PIXELS = 6;

/** Offers the intent's slots, or a new one, for the words that are selected in an utterance. */
class TagMenu extends HTMLElement {
  #offer;

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const choice = event.target.closest("button");
      if (choice) this.#choose(choice.value);
    });
    this.addEventListener("input", () => this.#filter());
    this.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      const stops = [this.#input, ...this.querySelectorAll("button:not([hidden])")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
      else if (event.key === "Escape") this.#leave();
      else if (isEnter(event) && event.target === this.#input) stops[1]?.click();
      else return;
      event.preventDefault();
    });
  }

  connectedCallback() {
    document.addEventListener("pointerdown", this.#closeUnlessInside);
    document.addEventListener("focusin", this.#closeUnlessInside);
  }

  disconnectedCallback() {
    document.removeEventListener("pointerdown", this.#closeUnlessInside);
    document.removeEventListener("focusin", this.#closeUnlessInside);
  }

  #closeUnlessInside = (event) => this.contains(event.target) || this.close();

  get #input() {
    return this.querySelector("input");
  }

  get isOpen() {
    return this.matches(":popover-open");
  }

  get busy() {
    return this.isOpen;
  }

  open(offer) {
    this.#offer = offer;
    this.querySelector("q").textContent = offer.words;
    this.#input.value = "";
    this.#filter();
    this.togglePopover(true);
    const { left, top, bottom } = offer.near;
    const fitsBelow = bottom + GAP_PIXELS + this.offsetHeight < innerHeight;
    this.style.left = `${Math.max(0, Math.min(left, innerWidth - this.offsetWidth - GAP_PIXELS))}px`;
    this.style.top = `${fitsBelow ? bottom + GAP_PIXELS : Math.max(0, top - GAP_PIXELS - this.offsetHeight)}px`;
  }

  enter() {
    this.#input.focus();
  }

  close() {
    this.togglePopover(false);
  }

  #filter() {
    const typed = this.#input.value.trim();
    const slots = [...this.querySelectorAll("[data-slot]")];
    for (const slot of slots) slot.hidden = !slot.value.toLowerCase().includes(typed.toLowerCase());
    const create = this.querySelector("[data-create]");
    create.value = create.querySelector("b").textContent = typed;
    create.hidden = !typed || slots.some((slot) => slot.value === typed);
    this.querySelector("[data-remove]").hidden = Boolean(typed) || !this.#offer.tagged;
  }

  #leave() {
    this.close();
    this.#offer.from.focus();
    getSelection().collapseToEnd();
  }

  #choose(slot) {
    this.#leave();
    this.#offer.choose(slot);
  }
}

customElements.define("tag-menu", TagMenu);
