/** Wraps a file input: files that are chosen or dropped on it are sent with its form at once. */
class FileDrop extends HTMLElement {
  constructor() {
    super();
    this.addEventListener("dragover", (event) => {
      event.preventDefault();
      this.classList.add("over");
    });
    this.addEventListener("dragleave", () => this.classList.remove("over"));
    this.addEventListener("drop", (event) => {
      event.preventDefault();
      this.classList.remove("over");
      this.#input.files = event.dataTransfer.files;
      this.#send();
    });
    this.addEventListener("change", () => this.#send());
  }

  get #input() {
    return this.querySelector("input");
  }

  #send() {
    if (this.#input.files.length) this.#input.form.requestSubmit();
    // Else choosing the same file again, once it is mended, would do nothing.
    this.#input.value = "";
  }
}

customElements.define("file-drop", FileDrop);
