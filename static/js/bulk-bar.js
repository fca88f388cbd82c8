import { isEnter } from "./dom.js";
import { follow } from "./page.js";
import { post } from "./requests.js";
import { toast } from "./toasts.js";

/** Changes many utterances at once. The ticked boxes are the selection, so it needs no state of its own. */
class BulkBar extends HTMLElement {
  #listening;
  #anchor;
  #scope;

  connectedCallback() {
    this.#listening = new AbortController();
    const on = (target, type, handle) => target.addEventListener(type, handle, { signal: this.#listening.signal });
    on(this.#section, "click", (event) => this.#pick(event));
    on(this.#section, "keydown", (event) => this.#press(event));
    on(this, "submit", (event) => this.#send(event));
    on(document, "htmx:after:swap", () => this.#show());
    this.#show();
  }

  disconnectedCallback() {
    this.#listening.abort();
  }

  get #section() {
    return this.closest("section");
  }

  get #boxes() {
    return [...this.#section.querySelectorAll("[data-pick]")];
  }

  get #picked() {
    return this.#boxes.filter((box) => box.checked).map((box) => box.dataset.pick);
  }

  get #fields() {
    return this.querySelector("form").elements;
  }

  #pick({ target, shiftKey }) {
    if (target.matches("[data-page]")) return this.#tick(this.#boxes, target.checked);
    if (target === this.#fields.all) return this.#tick(this.#boxes, true);
    if (!target.matches("[data-pick]")) return;
    const boxes = this.#boxes;
    const from = shiftKey && boxes.includes(this.#anchor) ? this.#anchor : target;
    const [first, last] = [boxes.indexOf(from), boxes.indexOf(target)].sort((a, b) => a - b);
    this.#anchor = target;
    this.#tick(boxes.slice(first, last + 1), target.checked);
  }

  #press(event) {
    const inBar = this.contains(event.target);
    if (event.key === "Escape" && (inBar || event.target.matches("[data-pick]"))) this.#tick(this.#boxes, false);
    if (!inBar || !isEnter(event) || !event.target.matches("input")) return;
    // Left alone, Enter would press the form's first button, whichever box it is typed in.
    event.preventDefault();
    event.target.closest(".inline-form")?.querySelector("button").click();
  }

  #tick(boxes, checked) {
    for (const box of boxes) box.checked = checked;
    this.#show();
  }

  #show() {
    const { all, total } = this.#fields;
    const count = this.#picked.length;
    const wholePage = count > 0 && count === this.#boxes.length;
    // "All that match" never carries over to other matches than the ones it was ticked for.
    const scope = [...this.querySelectorAll("[type=hidden]")].map((input) => input.value).join("\n");
    if (!wholePage || scope !== this.#scope) all.checked = false;
    this.#scope = scope;
    Object.assign(this.querySelector("[data-page]"), { checked: wholePage, indeterminate: count > 0 && !wholePage });
    const selected = all.checked ? Number(total.value) : count;
    this.querySelector("[role=status]").textContent = `${selected.toLocaleString("en")} selected`;
  }

  async #send(event) {
    event.preventDefault();
    if (this.ariaBusy === "true") return;
    const form = event.target;
    const values = new FormData(form, event.submitter);
    values.set("ids", this.#picked.join(","));
    this.ariaBusy = "true";
    try {
      const answer = await post(form.getAttribute("action"), values);
      form.reset();
      this.#tick(this.#boxes, false);
      await follow({ focus: "pick-page", ...answer });
    } catch (refusal) {
      toast(refusal.message, { failed: true });
    }
    this.ariaBusy = null;
  }
}

customElements.define("bulk-bar", BulkBar);
