import { clearProblem, drafts, make, showProblem } from "./dom.js";
import { post } from "./requests.js";
import "./turn-thumbs.js";

const MOST_TURNS = 50;

/**
 * One conversation a domain and tab, which lasts across pages and reloads. The server draws each turn.
 * The public chat uses it too, so it imports nothing that needs the studio's page.
 */
class TestChat extends HTMLElement {
  #sent = Promise.resolve();
  #unanswered = null; // its answer may only have been lost on the way, so sending it again keeps its key

  constructor() {
    super();
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.#input.value.trim();
      this.#input.value = "";
      if (text) this.#say(text);
    });
    this.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (button?.matches("[data-say]")) this.#say(button.textContent);
      else if (button?.matches("[data-reset]")) this.#reset();
      else return;
      this.#input.focus();
    });
    this.addEventListener("rated", () => this.#keepTurns());
  }

  connectedCallback() {
    // When a morph makes this element, its children follow.
    queueMicrotask(() => {
      if (!this.#log.children.length) this.#log.innerHTML = drafts.get(`${this.id}:turns`);
      this.#scroll();
    });
  }

  get #input() {
    return this.querySelector("[name=text]");
  }

  get #log() {
    return this.querySelector("[role=log]");
  }

  #say(text) {
    const waiting = make("div", { className: "turn waiting" }, make("p", { className: "said", dir: "auto" }, text));
    this.#log.append(waiting);
    this.#scroll();
    // In turn, since the first answer names the conversation.
    this.#sent = this.#sent.then(() => this.#send(text, waiting));
  }

  async #send(text, waiting) {
    clearProblem(this);
    const key = this.#unanswered?.text === text ? this.#unanswered.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.#unanswered = null;
    try {
      const answer = await post(this.dataset.url, {
        text,
        key,
        version: this.querySelector("[name=version]")?.value ?? "",
        conversation: drafts.get(`${this.id}:conversation`),
      });
      if (!waiting.parentNode) return; // reset meanwhile
      waiting.outerHTML = answer.html;
      this.#keep(answer.conversation);
    } catch (refusal) {
      this.#unanswered = { text, key };
      waiting.remove();
      this.#input.value ||= text;
      showProblem(this, refusal.message);
    }
    this.#scroll();
  }

  #reset() {
    this.#unanswered = null;
    this.#log.replaceChildren();
    clearProblem(this);
    this.#keep("");
  }

  #keep(conversation) {
    drafts.set(`${this.id}:conversation`, conversation);
    this.#keepTurns();
  }

  #keepTurns() {
    const turns = [...this.#log.querySelectorAll(".turn:not(.waiting)")].slice(-MOST_TURNS);
    const copies = turns.map((turn) => turn.cloneNode(true));
    for (const why of copies.flatMap((turn) => [...turn.querySelectorAll(".why")])) {
      why.open = false;
      why.querySelector("why-panel").replaceChildren();
    }
    drafts.set(`${this.id}:turns`, copies.map((turn) => turn.outerHTML).join(""));
  }

  #scroll() {
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}

customElements.define("test-chat", TestChat);
