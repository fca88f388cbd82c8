import { button, make } from "./dom.js";

const SHOWN_MILLISECONDS = 10_000;
const MOST = 3;

export function toast(message, { undo, failed, stays } = {}) {
  const shelf = document.getElementById("toasts");
  const element = make("div", { className: failed ? "toast failed" : "toast" }, make("span", { dir: "auto" }, message));
  const close = () => element.remove();
  const undoAndClose = () => {
    close();
    undo();
  };
  if (undo) element.append(button("Undo", undoAndClose, "undo"));
  element.append(Object.assign(button("×", close, "dismiss"), { ariaLabel: "Dismiss" }));
  shelf.append(element);
  if (stays) return element.classList.add("stays");
  const passing = shelf.querySelectorAll(".toast:not(.stays)");
  if (passing.length > MOST) passing[0].remove();

  const closeWhenLeft = () => (element.matches(":hover, :focus-within") ? setTimeout(closeWhenLeft, 1000) : close());
  setTimeout(closeWhenLeft, SHOWN_MILLISECONDS);
}
