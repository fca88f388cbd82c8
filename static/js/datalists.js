import { make } from "./dom.js";

// A <datalist> with a `data-url` is filled when a box needs it, so that no page carries thousands of names.
document.addEventListener("focusin", async ({ target: { list } }) => {
  if (!list?.dataset.url) return;
  const response = await fetch(list.dataset.url).catch(() => null);
  const names = await response?.json().catch(() => null);
  if (names) list.replaceChildren(...names.map((value) => make("option", { value })));
});

// Chromium's tab crashes once `moveBefore` has moved a <datalist> that a text box uses, as a morph does between
// two intents. An ordinary move is safe, and loses only the focus within what it moves.
const { moveBefore } = Element.prototype;

if (moveBefore) {
  Element.prototype.moveBefore = function (node, before) {
    if (node.localName === "datalist" || node.querySelector?.("datalist")) this.insertBefore(node, before);
    else moveBefore.call(this, node, before);
  };
}
