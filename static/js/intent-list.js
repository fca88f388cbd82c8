// The editor's side list.

import { visit } from "./page.js";

const links = () => [...document.querySelectorAll("#intent-list :is(li a, .aside)")];

/** Opens the next intent, or with -1 the one before, and turns the list's page where it must. */
export async function stepIntent(by) {
  const all = links();
  const wanted = all[all.findIndex((link) => link.ariaCurrent) + by];
  const turner = document.querySelector(`#intent-list .pager [rel=${by > 0 ? "next" : "prev"}]`);
  if (!turner || wanted?.closest("li")) return wanted?.click();
  await visit(turner.href, { stay: true });
  const listed = links().filter((link) => link.closest("li"));
  listed.at(by > 0 ? 0 : -1)?.click();
}

let revealed;

/** Scrolls to an intent when it opens, and from then on leaves the list where the reader puts it. */
function reveal() {
  const current = links().find((link) => link.ariaCurrent);
  if (current?.pathname !== revealed) current?.scrollIntoView({ block: "nearest" });
  revealed = current?.pathname;
}

reveal();
document.addEventListener("htmx:after:swap", reveal);
