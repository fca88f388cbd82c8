import "./test-chat.js";

const focus = () => document.querySelector("[name=text]").focus();

// In the widget, Escape hands the keyboard back to the page around it.
addEventListener("keydown", (event) => event.key === "Escape" && parent.postMessage("close", "*"));
addEventListener("focus", () => document.activeElement === document.body && focus());
focus();
