// The command box, with its completions, its attached file and its hint. The server reads the line.

import { asUpload, post } from "./api.js";
import { element } from "./dom.js";

export class Composer {
  #file = null;
  #rows = [];
  #active = -1;
  #asked = 0; // counts requests for completions, so that a late answer is dropped
  #sent = "";

  constructor(form, pane) {
    this.pane = pane;
    this.input = form.querySelector("[role=combobox]");
    this.popup = form.querySelector(".completions");
    this.list = form.querySelector("[role=listbox]");
    this.hint = form.querySelector(".hint");
    this.chooser = form.querySelector("[type=file]");
    this.attached = form.querySelector(".attached");

    this.list.id = `${pane.node.id}-completions`;
    this.input.setAttribute("aria-controls", this.list.id);
    this.input.oninput = () => this.#complete();
    this.input.onkeydown = (event) => this.#onKey(event);
    this.input.onblur = () => this.#close();
    this.popup.onmousedown = (event) => event.preventDefault(); // the box keeps the focus
    form.querySelector(".attach").onclick = () => this.chooser.click();
    this.chooser.onchange = () => this.#attach(this.chooser.files[0]);
    this.attached.onclick = () => this.#attach(null);
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  begin(line) {
    this.input.value = line;
    this.input.focus();
    this.input.scrollLeft = this.input.scrollWidth;
    this.#complete();
  }

  showHint(text) {
    this.hint.textContent = text;
  }

  async #send() {
    const [line, file] = [this.input.value, this.#file];
    if (!line.trim()) return;
    this.#close();
    // Emptied at once, so that a second Enter sends nothing and the next command can be typed.
    this.input.value = "";
    this.#attach(null);
    try {
      await this.pane.act("commands", { line, upload: file && (await asUpload(file)) });
      this.#sent = line;
    } catch (error) {
      if (!this.input.value) {
        this.input.value = line;
        this.#attach(file);
      }
      this.showHint(error.message);
    }
  }

  #attach(file) {
    this.#file = file;
    this.chooser.value = "";
    this.attached.hidden = !file;
    this.attached.textContent = file?.name ?? "";
    this.attached.ariaLabel = file && `Remove ${file.name}`;
    this.showHint("");
    this.input.focus();
  }

  async #complete() {
    const { value: line, selectionStart } = this.input;
    this.showHint("");
    if (!line || selectionStart < line.length) return this.#close();
    const asked = ++this.#asked;
    this.#activate(-1);
    this.#rows = [];
    const found = await post(`${this.pane.path}/completions`, { line }).catch(() => ({ rows: [] }));
    if (asked === this.#asked) this.#show(found);
  }

  #show({ rows, heading = "", pick_first = false }) {
    this.#rows = rows;
    this.popup.firstElementChild.textContent = heading;
    this.list.replaceChildren(
      ...rows.map((row, index) => {
        const properties = { id: `${this.list.id}-${index}`, role: "option", onclick: () => this.#pick(row) };
        return element("li", properties, element("b", {}, row.label), element("span", {}, row.note));
      }),
    );
    this.list.scrollTop = 0;
    this.popup.hidden = !rows.length && !heading;
    this.input.ariaExpanded = rows.length > 0;
    this.#activate(pick_first && rows.length ? 0 : -1);
  }

  #close() {
    this.#asked++;
    this.#show({ rows: [] });
  }

  #activate(index) {
    this.#active = index;
    [...this.list.children].forEach((row, each) => (row.ariaSelected = each === index));
    const row = this.list.children[index];
    row?.scrollIntoView({ block: "nearest" });
    this.input.setAttribute("aria-activedescendant", row?.id ?? "");
  }

  #pick(row) {
    if (row.wants_file) this.chooser.click();
    else this.begin(row.line);
  }

  #onKey(event) {
    const { key } = event;
    const count = this.#rows.length;
    if (event.isComposing) return;
    if (key === "Escape") this.#close();
    else if (key === "ArrowDown" && count) this.#activate((this.#active + 1) % count);
    else if (key === "ArrowUp" && count) this.#activate(this.#active > 0 ? this.#active - 1 : count - 1);
    else if (key === "ArrowUp" && !this.input.value) this.begin(this.#sent);
    else if (key === "Enter" && this.#active >= 0) this.#pick(this.#rows[this.#active]);
    else if (key === "Tab" && count && !event.shiftKey) this.#pick(this.#rows[Math.max(this.#active, 0)]);
    else return;
    event.preventDefault();
  }
}
