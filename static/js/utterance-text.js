import { isEnter } from "./dom.js";
import { act } from "./page.js";
import { SavedValue } from "./saved-value.js";
import "./tag-menu.js";

// JavaScript counts UTF-16 units; the server counts code points.
const codePoints = (text) => [...text].length;

/** An utterance that is edited in place, and tagged by selecting its words or clicking a tag. */
class UtteranceText extends SavedValue {
  constructor() {
    super();
    this.addEventListener("focusout", (event) => event.target === this.#box && this.save());
    this.addEventListener("input", () => this.#menu?.close());
    this.addEventListener("keydown", (event) => event.target === this.#box && this.#press(event));
    this.addEventListener("keyup", (event) => event.target === this.#box && event.key !== "Escape" && this.#offer());
    this.addEventListener("pointerdown", (event) => {
      if (!this.#box.contains(event.target)) return;
      // A drag often ends outside the text.
      const release = () => setTimeout(() => this.#offer(event.target.closest("mark")));
      document.addEventListener("pointerup", release, { once: true });
    });
    // A long press on a touch screen selects without a release.
    this.addEventListener("contextmenu", () => this.#offer());
  }

  get #box() {
    return this.querySelector("[role=textbox]");
  }

  get #menu() {
    return document.querySelector("tag-menu");
  }

  get value() {
    return this.#box?.textContent ?? this.dataset.saved;
  }

  set value(text) {
    this.#box.textContent = text;
  }

  #press(event) {
    if (event.isComposing) return;
    const choosing = this.#menu?.isOpen;
    if (isEnter(event) && (event.ctrlKey || event.metaKey)) {
      this.#tagAtCursor();
    } else if (choosing && (isEnter(event) || event.key === "ArrowDown" || (event.key === "Tab" && !event.shiftKey))) {
      this.#menu.enter();
    } else if (isEnter(event)) {
      this.save();
    } else if (event.key === "Escape" && (choosing || this.unsaved)) {
      if (choosing) this.#menu.close();
      else this.revert();
    } else if (event.altKey && !event.ctrlKey && event.code === "KeyT") {
      const was = this.dataset.testOnly;
      act(this.dataset.url, { field: "test_only", value: was !== "true", was });
    } else if (event.key === "Backspace" && !event.repeat && !this.value.trim()) {
      this.value = this.dataset.saved;
      this.closest("li").querySelector("button[data-post]").click();
    } else if (!(event.key === "Enter" && event.shiftKey)) {
      return;
    }
    event.preventDefault();
  }

  #tagAtCursor() {
    const selection = getSelection();
    const mark = selection.isCollapsed && selection.anchorNode?.parentElement.closest("mark");
    if (selection.isCollapsed && !mark) selectWordAtCursor(selection);
    this.#offer(mark);
    if (this.#menu?.isOpen) this.#menu.enter();
  }

  #offer(clickedMark) {
    if (!this.#menu) return; // out-of-scope examples have no slots
    const range = this.#selected() ?? (clickedMark && rangeOf(clickedMark));
    if (!range) return this.#menu.close();
    const before = rangeOf(this.#box);
    before.setEnd(range.startContainer, range.startOffset);
    // The server keeps the text without the spaces around it.
    const start = codePoints(before.toString().trimStart());
    const end = codePoints((before.toString() + range.toString()).trimStart());
    this.#menu.open({
      near: range.getBoundingClientRect(),
      words: range.toString().trim(),
      tagged: [...this.#box.children].some((mark) => range.intersectsNode(mark)),
      from: this.#box,
      choose: (slot) => this.#tag(start, end, slot),
    });
  }

  #selected() {
    const selection = getSelection();
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    return range?.toString().trim() && this.#box.contains(range.commonAncestorContainer) ? range : null;
  }

  async #tag(start, end, slot) {
    const was = this.value.trim();
    await this.save();
    if (!this.unsaved) await act(this.dataset.tagUrl, { start, end, slot, was });
  }
}

function selectWordAtCursor(selection) {
  const { anchorNode: node, anchorOffset: cursor } = selection;
  const text = node.nodeType === Node.TEXT_NODE ? node : (node.childNodes[cursor - 1] ?? node.firstChild);
  if (text?.nodeType !== Node.TEXT_NODE) return text && selection.selectAllChildren(text);
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(text.data)];
  const word = words.findLast((one) => one.isWordLike && (text !== node || one.index <= cursor));
  if (word) selection.setBaseAndExtent(text, word.index, text, word.index + word.segment.length);
}

function rangeOf(element) {
  const range = new Range();
  range.selectNodeContents(element);
  return range;
}

customElements.define("utterance-text", UtteranceText);
