// The editor's side list.

const links = () => [...document.querySelectorAll("#intent-list :is(li a, .aside)")];

export function stepIntent(by) {
  const all = links();
  all[all.findIndex((link) => link.ariaCurrent) + by]?.click();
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
