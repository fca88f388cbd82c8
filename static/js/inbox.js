import { clearProblem, showProblem } from "./dom.js";
import { follow, refresh } from "./page.js";
import { post } from "./requests.js";
import { toast } from "./toasts.js";
import "./why-panel.js";

const TEXT_BOXES = "input:not([type=checkbox]), textarea, select, dialog";
const STEPS = { j: 1, k: -1 };
const STEPS_IN_THE_LIST = { ...STEPS, ArrowDown: 1, ArrowUp: -1 };

/** The piles of messages. The keys act on the pile that has the focus, which moves on after a decision. */
class InboxList extends HTMLElement {
  #asked = null; // the pile that the open dialog is about
  #deciding = false;

  constructor() {
    super();
    this.addEventListener("click", (event) => {
      const button = event.target.closest("button[type=button]");
      // The second click of a double click would land on the next pile.
      if (!button || event.detail > 1) return;
      const pile = button.closest(".pile");
      if (button.dataset.asks) this.#ask(pile, document.getElementById(button.dataset.asks));
      else if (button.dataset.do) this.#decide(pile, { do: button.dataset.do }).catch(this.#refused);
      else button.closest("dialog").close();
    });
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      const form = event.target;
      if (!form.dataset.do) return;
      const values = { do: form.dataset.do, intent: form.elements.intent.value };
      this.#decide(this.#asked, values).catch((refusal) => showProblem(form, refusal.message));
    });
    this.addEventListener("input", ({ target }) => "finds" in target.dataset && narrow(target));
    this.addEventListener("dblclick", ({ target }) => target.closest("select")?.form.requestSubmit());
    this.addEventListener("keydown", pickByKey);
  }

  /** While a dialog is open, the page is not drawn anew under it. */
  get busy() {
    return this.querySelector("dialog[open]") !== null;
  }

  get #piles() {
    return [...this.querySelectorAll(".pile")];
  }

  /** Whether the key was one of the list's. */
  press({ key, repeat, target }) {
    const pile = target.closest(".pile");
    const step = (pile ? STEPS_IN_THE_LIST : STEPS)[key];
    const button = pile && this.#buttonFor(pile, key);
    if (step) this.#focus(pile ? this.#piles[this.#piles.indexOf(pile) + step] : this.#piles[0]);
    else if (key === "Enter" && target === pile) pile.querySelector("summary").click();
    else if (button && !repeat) button.click();
    else return false;
    return true;
  }

  #buttonFor(pile, key) {
    return [...pile.querySelectorAll("[data-key]")].find((button) => button.dataset.key === key.toLowerCase());
  }

  #focus(pile) {
    pile?.focus({ preventScroll: true });
    pile?.scrollIntoView({ block: "nearest" });
  }

  #ask(pile, dialog) {
    const form = dialog.querySelector("form");
    this.#asked = pile;
    form.reset();
    clearProblem(form);
    form.querySelector("[data-about]").textContent = pile.querySelector(".words").textContent;
    form.querySelectorAll("[data-finds]").forEach(narrow);
    dialog.showModal();
  }

  async #decide(pile, choice) {
    if (this.#deciding) return;
    this.#deciding = true;
    try {
      const values = new FormData(pile.querySelector("form"));
      for (const [name, value] of Object.entries(choice)) values.set(name, value);
      const place = this.#piles.indexOf(pile);
      const answer = await post(this.dataset.url, values);
      this.querySelector("dialog[open]")?.close();
      await follow(answer);
      // What was left unticked comes back as a pile of its own, to be decided on whole.
      for (const box of this.querySelectorAll(".pile :not(:checked)[type=checkbox]")) {
        if (box.closest(".pile") === pile || !pile.isConnected) box.checked = true;
      }
      this.#focus(this.#piles[place] ?? this.#piles.at(-1));
    } finally {
      this.#deciding = false;
    }
  }

  #refused({ message }) {
    toast(message, { failed: true });
    refresh();
  }
}

/** Leaves the intents whose names have all the typed words, and picks the first. */
function narrow(box) {
  const words = box.value.toLowerCase().split(/\s+/);
  const select = box.form.elements.intent;
  for (const option of select) option.hidden = !words.every((word) => option.value.toLowerCase().includes(word));
  const options = [...select];
  const exact = options.findIndex((option) => option.value.toLowerCase() === box.value.trim().toLowerCase());
  select.selectedIndex = exact < 0 ? options.findIndex((option) => !option.hidden) : exact;
}

function pickByKey(event) {
  const { target, key } = event;
  if (key === "Enter" && target.matches("select")) {
    event.preventDefault();
    target.form.requestSubmit();
  } else if (target.matches("[data-finds]") && key.match(/^Arrow(Up|Down)$/)) {
    event.preventDefault();
    const options = [...target.form.elements.intent].filter((option) => !option.hidden);
    const next = options[options.findIndex((option) => option.selected) + STEPS_IN_THE_LIST[key]];
    if (next) next.selected = true;
  }
}

customElements.define("inbox-list", InboxList);

// Captured, to come before the studio's own shortcuts.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest(TEXT_BOXES)) return;
    if (document.querySelector("inbox-list")?.press(event)) event.preventDefault();
  },
  true,
);
