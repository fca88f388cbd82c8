// The keys that templates/parts/dialogs.html lists.

import { stepIntent } from "./intent-list.js";

const TEXT_BOXES = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

const focus = (selector) => () => document.querySelector(selector)?.focus();

function open(id) {
  document.querySelector("dialog[open]")?.close();
  document.getElementById(id)?.showModal();
}

const OUTSIDE_TEXT = {
  "?": () => open("shortcuts"),
  j: () => stepIntent(1),
  k: () => stepIntent(-1),
  c: focus("test-chat [name=text]"),
  "Ctrl+z": () => [...document.querySelectorAll("#toasts .undo")].at(-1)?.click(),
  ...Object.fromEntries([..."/nusr"].map((key) => [key, focus(`[aria-keyshortcuts='${key}' i]`)])),
};
const ANYWHERE = { "Ctrl+k": () => open("jump") };

/** Up and down go through the box for a new utterance and the rows under it, where a text has one line. */
function stepUtterance(event) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by || event.shiftKey || event.target.offsetHeight > 45) return;
  const boxes = [...document.querySelectorAll("#utterances :is(.composer textarea, [role=textbox])")];
  const next = boxes.includes(event.target) && boxes[boxes.indexOf(event.target) + by];
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (!next.isContentEditable) return;
  getSelection().selectAllChildren(next);
  getSelection().collapseToEnd();
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.isComposing || event.altKey) return;
  const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key;
  const box = event.target.closest(TEXT_BOXES);
  const inDialog = event.target.closest("dialog");
  const shortcut = ANYWHERE[key] ?? (!box && !inDialog && OUTSIDE_TEXT[key]);
  if (shortcut) {
    event.preventDefault();
    shortcut();
  } else if (box && !inDialog) {
    if (key === "Escape") box.blur();
    else stepUtterance(event);
  }
});

document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-opens]")?.dataset.opens;
  if (id) open(id);
});
