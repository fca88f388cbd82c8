// The server draws every page. After a write or a link, the page is fetched and morphed into place, so
// focus, scroll and the chat stay. An element that is `unsaved` or `busy` is left exactly as it is.

import { post, settled } from "./requests.js";
import { toast } from "./toasts.js";

htmx.registerExtension("keep-work", {
  htmx_before_morph_node: (node) => !(node.unsaved || node.busy || node.matches("[type=search]:focus")),
  // What the reader opened stays open.
  htmx_before_morph_attr: (node, { attrName }) => !(attrName === "open" && node.matches("details[id]")),
});

let latest;

/** Draws the current address again. Resolves to false when the studio cannot be reached. */
export function refresh() {
  latest?.controller.abort();
  const controller = new AbortController();
  // Whoever waits for a refresh that is overtaken gets the newer one.
  const drawn = draw(controller.signal).catch(() => controller.signal.aborted && latest.drawn);
  latest = { controller, drawn };
  return drawn;
}

async function draw(signal) {
  await settled();
  const response = await fetch(location.href, { signal });
  const text = await response.text();
  if (response.status > 500) return false; // a proxy's answer, while the studio is down
  if (response.ok && !response.redirected) {
    const target = document.getElementById("page");
    const unsaved = unsavedWork();
    await htmx.swap({ text, target, sourceElement: target, select: "#page", swap: "outerMorph" });
    for (const { value } of unsaved.filter((field) => !field.isConnected && field.unsaved)) {
      toast(`This was not saved, and its place is no longer on the page: ${value}`, { failed: true, stays: true });
    }
  } else if (!hasUnsavedWork()) {
    location.reload(); // signed out, or the page is gone
  }
  return true;
}

export async function visit(url, { stay } = {}) {
  history.pushState(null, "", url);
  if (!(await refresh())) toast("The studio cannot be reached. Check your connection, then reload.", { failed: true });
  const anchor = location.hash && document.getElementById(location.hash.slice(1));
  if (anchor) anchor.scrollIntoView();
  else if (!stay) scrollTo(0, 0);
  if (document.activeElement === document.body) document.getElementById("main").focus({ preventScroll: true });
}

/** Follows the answer to a write: says what happened, offers Undo, and shows the result. */
export async function follow({ message, undo, location: next, focus }) {
  if (message) toast(message, { undo: undo && (() => act(undo)) });
  await (next ? visit(next) : refresh());
  if (focus) document.getElementById(focus)?.focus();
}

/** A write that has no field of its own to show a refusal in. */
export async function act(url, values) {
  try {
    await follow(await post(url, values));
  } catch (refusal) {
    toast(refusal.message, { failed: true });
  }
}

/** Drops the parameters that `resets` names, with spaces between them, and sets `values`. */
export function amendAddress(resets = "", values = []) {
  const url = new URL(location);
  for (const name of resets.split(" ")) url.searchParams.delete(name);
  for (const [name, value] of values) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, "", url);
}

const unsavedWork = () => [...document.querySelectorAll("auto-field, utterance-text")].filter((e) => e.unsaved);
const hasUnsavedWork = () => unsavedWork().length > 0;

document.addEventListener("click", async (event) => {
  const link = event.target.closest("#page a[href]:not([download], [target], [href^='#'])");
  if (link?.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  link.closest("[popover]")?.hidePopover();
  await settled();
  if (hasUnsavedWork() && !confirm("A change on this page could not be saved. Leave without it?")) return;
  visit(link.href, { stay: "stay" in link.dataset });
});

// A search form keeps its words in the address, so a refresh and a reload both keep them.
function search(event) {
  const form = event.target.closest("form[role=search]");
  if (!form) return;
  event.preventDefault();
  amendAddress(form.dataset.resets, new FormData(form));
  refresh();
}
document.addEventListener("input", search);
document.addEventListener("submit", search);

// A link to a part of the page scrolls there, and leaves the address to say what is shown.
document.addEventListener("click", (event) => {
  const part = document.getElementById(event.target.closest(".sections a")?.hash.slice(1));
  if (!part) return;
  event.preventDefault();
  part.scrollIntoView();
  if (!event.detail) part.querySelector(".composer :is(input, textarea), [type=checkbox]")?.focus();
});

addEventListener("popstate", refresh);
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
