import { showProblem } from "./dom.js";

const MOST_FILES = 1000; // as the server takes in one request
// What tools leave in a project's folder: hidden files, libraries and trained models.
const CLUTTER = /(^|\/)(\.|~\$|(node_modules|__pycache__|__MACOSX|site-packages)(\/|$))|\.tar\.gz$/;

/** The files in a dropped folder and below, each as [path, file]. */
async function* contents(entry) {
  const path = entry.fullPath.slice(1);
  if (CLUTTER.test(path)) return;
  if (entry.isFile) {
    yield [path, await new Promise((resolve, reject) => entry.file(resolve, reject))];
    return;
  }
  const reader = entry.createReader();
  const more = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await more(); batch.length; batch = await more()) {
    for (const child of batch) yield* contents(child);
  }
}

/**
 * Wraps a file input: files that are chosen or dropped on it are sent with its form at once. A folder,
 * dropped or chosen with a second input, stands for the files in it. An input named `paths` gets their paths.
 */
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
      this.#drop(event.dataTransfer).catch(() => this.#refuse("That folder cannot be read. Zip it, and drop the zip."));
    });
    this.addEventListener("change", ({ target }) => {
      const found = [...target.files].map((file) => [file.webkitRelativePath || file.name, file]);
      // Else choosing the same file again, once it is mended, would do nothing.
      target.value = "";
      this.#send(target.webkitdirectory ? this.#wanted(found) : found);
    });
  }

  get #input() {
    return this.querySelector("input");
  }

  async #drop({ items, files }) {
    const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    if (!entries.some((entry) => entry.isDirectory)) return this.#send([...files].map((file) => [file.name, file]));
    const found = [];
    for (const entry of entries) for await (const pair of contents(entry)) found.push(pair);
    this.#send(this.#wanted(found));
  }

  #wanted(found) {
    const suffixes = this.#input.accept.split(",");
    const fits = (path) => !CLUTTER.test(path) && suffixes.some((suffix) => path.toLowerCase().endsWith(suffix.trim()));
    return found.filter(([path]) => fits(path)).sort(([one], [other]) => (one < other ? -1 : 1));
  }

  #send(found) {
    if (!found.length) return this.#refuse("There is no file in that which can be read here.");
    if (found.length > MOST_FILES) return this.#refuse("That is more than 1,000 files. Zip them, and drop the zip.");
    const transfer = new DataTransfer();
    for (const [, file] of found) transfer.items.add(file);
    const paths = this.querySelector("[name=paths]");
    if (paths) paths.value = found.map(([path]) => path).join("\n");
    this.#input.files = transfer.files;
    this.#input.form.requestSubmit();
    this.#input.value = "";
  }

  #refuse(message) {
    showProblem(this.closest("send-form"), message);
  }
}

customElements.define("file-drop", FileDrop);
