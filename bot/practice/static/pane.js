// One seat's view of the channel, and what is done from it.

import { post } from "./api.js";
import { Composer } from "./composer.js";
import { button } from "./dom.js";
import { openForm } from "./forms.js";
import { Log } from "./log.js";
import { drawMessage } from "./message.js";

export class Pane {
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
    this.#hasLoaded = false;
  }

  show(messages) {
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
    this.log.awaitAnswer();
    await this.act(action, body).catch((error) => this.composer.showHint(error.message));
    await this.#passFocusOn();
    this.isPressing = this.node.ariaBusy = false;
  }

  // After a press, and any form that it opened, the focus goes to the answer unless its user has moved on.
  async #passFocusOn() {
    const dialog = document.querySelector("dialog[open]");
    if (dialog) return dialog.addEventListener("close", () => this.#passFocusOn(), { once: true });
    await this.log.settle();
    const focused = document.activeElement;
    const isWaiting = focused.matches("body, .offer") || this.log.node.contains(focused);
    if (isWaiting && this.isOnScreen) this.log.focusAnswer();
  }
}
