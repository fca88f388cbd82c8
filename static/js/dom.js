/** Strings among the children become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export const button = (label, onclick, className = "small") =>
  make("button", { type: "button", className, onclick }, label);

/** Shows a refusal at the end of `host`, in place of the one before. */
export function showProblem(host, ...children) {
  clearProblem(host);
  host.append(make("div", { className: "problem", role: "alert" }, ...children));
}

export const clearProblem = (host) => host.querySelector(":scope > .problem")?.remove();

/** Enter, but not Shift+Enter, nor the Enter that picks a word in an input method. */
export const isEnter = (event) =>
  event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;

const storage = (() => {
  try {
    return sessionStorage;
  } catch {
    // A browser may deny it to the widget's frame.
    const kept = new Map();
    return { getItem: (key) => kept.get(key), setItem: (key, text) => kept.set(key, text) };
  }
})();

/** Text that was typed but not yet sent outlives a reload, for this tab and this user. */
export const drafts = {
  key: (name) => `${document.body.dataset.user}:${name}`,
  get: (name) => storage.getItem(drafts.key(name)) ?? "",
  set(name, text) {
    try {
      storage.setItem(drafts.key(name), text);
    } catch {
      // Too long to keep; it is still on the page.
      storage.removeItem(drafts.key(name));
    }
  },
};
