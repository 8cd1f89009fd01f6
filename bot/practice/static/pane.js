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

  constructor(id, seat, person, table) {
    this.seat = seat; // "referee" or "player"
    this.person = person;
    this.table = table;
    this.node = document.getElementById("pane").content.firstElementChild.cloneNode(true);
    this.node.id = id;
    this.node.classList.add(seat);
    this.tab = button(seat, () => table.showPane(this), person.name);
    this.tab.setAttribute("aria-controls", id);
    this.log = new Log(this.node.querySelector(".log"), (message) => drawMessage(message, this));
    this.composer = new Composer(this.node.querySelector(".composer"), this);
    this.node.querySelector(".skip").onclick = () => this.composer.input.focus();

    this.node.querySelector("h2").textContent = this.node.ariaLabel = `${person.name}'s view`;
    this.composer.input.ariaLabel = `Command as ${person.name}`;
    this.composer.input.placeholder = `Type / as ${person.name}`;
    this.log.node.ariaLabel = `Messages that ${person.name} sees`;
  }

  get path() {
    return `${this.person.id}/${this.table.channel.value}`;
  }

  // The style sheet decides, by the window's width.
  get isOnScreen() {
    return this.node.offsetParent !== null;
  }

  updateTab() {
    this.tab.ariaPressed = this.isOnScreen;
    if (this.isOnScreen) this.tab.classList.remove("unread");
  }

  // Begins again, for another channel.
  reset() {
    this.composer.showHint("");
    this.tab.classList.remove("unread");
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
    if (this.log.show(messages) && this.#hasLoaded && !this.isOnScreen) this.tab.classList.add("unread");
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
