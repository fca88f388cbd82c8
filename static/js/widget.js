// Runs on other people's pages: a button that opens the chat in a frame. It reads nothing from the page,
// and the chat loads only once the button is pressed.
(() => {
  const address = new URL("frame", document.currentScript.src);
  const label = document.currentScript.dataset.label ?? "Chat";
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { all: initial; }
    button, iframe { position: fixed; right: 20px; z-index: 2147483000; border: 0; box-shadow: 0 6px 24px #0004; }
    button { bottom: 20px; min-width: 64px; height: 48px; padding: 0 20px; border-radius: 24px; background: #4f55d8;
      color: #fff; font: 600 15px system-ui, sans-serif; cursor: pointer; }
    button:focus-visible { outline: 3px solid #4f55d8; outline-offset: 2px; }
    iframe { bottom: 80px; width: min(380px, 100vw - 40px); height: min(600px, 100dvh - 100px); border-radius: 12px; }
  `);

  const host = document.createElement("intent-studio-chat");
  const root = host.attachShadow({ mode: "open" });
  const button = document.createElement("button");
  const frame = Object.assign(document.createElement("iframe"), { title: label });
  root.adoptedStyleSheets = [styles];
  root.append(button, frame);

  function show(open) {
    frame.hidden = !open;
    button.ariaExpanded = open;
    button.ariaLabel = label;
    button.textContent = open ? "✕" : label;
    if (!open) return;
    if (!frame.src) frame.src = address;
    frame.focus();
  }

  button.addEventListener("click", () => show(frame.hidden));
  addEventListener("message", (event) => {
    if (event.source !== frame.contentWindow || event.data !== "close") return;
    show(false);
    button.focus();
  });
  show(false);
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
