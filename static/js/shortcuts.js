// Keys that work anywhere outside a text box.

const SHORTCUTS = {
  "/": () => document.querySelector("[aria-keyshortcuts='/']")?.focus(),
  "Ctrl+z": () => [...document.querySelectorAll("#toasts .undo")].at(-1)?.click(),
};

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input, textarea, select, [contenteditable]")) return;
  const shortcut = SHORTCUTS[(event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});
