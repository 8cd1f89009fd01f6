// One seat's view of the channel, and what is done from it.

import { get, post } from "./api.js";
import { Composer } from "./composer.js";
import { button } from "./dom.js";
import { openForm } from "./forms.js";
import { Log } from "./log.js";
import { drawMessage } from "./message.js";

export class Pane {
  #asked = 0; // counts requests for messages, so that a late answer is dropped
  #shown = 0;
  #hasLoaded = false;
  isPressing = false;

  constructor(seat, people, table) {
    this.seat = seat;
    this.people = people;
    this.table = table;
    this.node = document.getElementById("pane").content.firstElementChild.cloneNode(true);
    this.node.id = seat;
    this.tab = button("", () => table.showPane(this));
    this.log = new Log(this.node.querySelector(".log"), (message) => drawMessage(message, this));
    this.composer = new Composer(this.node.querySelector(".composer"), this);
    this.node.querySelector(".skip").onclick = () => this.composer.input.focus();

    this.picker = this.node.querySelector(".person");
    this.picker.append(...people.map(({ id, name }) => new Option(name, id)));
    this.picker.hidden = people.length < 2;
    table.remember(seat, this.picker, () => this.reset());
  }

  get path() {
    return `${this.picker.value}/${this.table.channel.value}`;
  }

  // Begins again, for another person or channel.
  reset() {
    const { name } = this.people[this.picker.selectedIndex];
    this.node.querySelector("h2").textContent = this.node.ariaLabel = `${name}'s view`;
    this.tab.textContent = name;
    this.composer.input.ariaLabel = `Command as ${name}`;
    this.composer.input.placeholder = `Type / as ${name}`;
    this.composer.showHint("");
    this.log.node.ariaLabel = `Messages that ${name} sees`;
    this.log.node.ariaBusy = true;
    this.log.clear();
    this.#shown = this.#asked;
    this.#hasLoaded = false;
    return this.refresh();
  }

  async refresh() {
    const asked = ++this.#asked;
    const messages = await get(`${this.path}/messages`).catch(() => null);
    if (!messages || asked <= this.#shown) return;
    this.#shown = asked;
    const isUnseen = this.#hasLoaded && !this.node.classList.contains("current");
    if (this.log.show(messages) && isUnseen) this.tab.classList.add("unread");
    this.#hasLoaded = true;
    this.log.node.ariaBusy = false;
  }

  async act(action, body) {
    this.composer.showHint("");
    const { form } = await this.table.whileWatching(post(`${this.path}/${action}`, body));
    if (form) openForm(form, (answers) => this.act("forms", { custom_id: form.custom_id, ...answers }));
  }

  use(message, custom_id, values) {
    return this.press(`messages/${message}`, { custom_id, values });
  }

  // As in Discord, nothing more can be pressed until a press has been answered.
  async press(action, body) {
    if (this.isPressing) return;
    this.isPressing = this.node.ariaBusy = true;
    await this.act(action, body).catch((error) => this.composer.showHint(error.message));
    this.isPressing = this.node.ariaBusy = false;
  }
}
