// <button data-post="URL"> is a write with nothing to type: delete, train, publish. `data-values` is a
// query string to send along.

import { act } from "./page.js";

const pressed = new WeakSet();

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button[data-post]");
  // The second click of a double click would land on what the first one left there, such as Cancel.
  if (!button || pressed.has(button) || event.detail === 2) return;
  const row = button.closest("li, tr");
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
  const chips = button.closest(".chips")?.querySelector("[type=text]");
  button.closest("[popover]")?.hidePopover();
  pressed.add(button);
  await act(button.dataset.post, button.dataset.values);
  pressed.delete(button);
  // The keyboard keeps its place when its row goes.
  if (document.activeElement === document.body) (chips ?? neighbour?.querySelector("button[data-post]"))?.focus();
});
