// <button data-post="URL"> is a write with nothing to type: delete, train, publish.

import { act } from "./page.js";

const pressed = new WeakSet();

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button[data-post]");
  // The second click of a double click would land on what the first one left there, such as Cancel.
  if (!button || pressed.has(button) || event.detail === 2) return;
  const row = button.closest("li, tr");
  const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
  pressed.add(button);
  await act(button.dataset.post);
  pressed.delete(button);
  // The keyboard keeps its place when its row goes.
  if (document.activeElement === document.body) neighbour?.querySelector("button[data-post]")?.focus();
});
