// The page as a whole: a pane for each person on one channel, the guide, and starting afresh.

import { get, post } from "./api.js";
import { askFirst } from "./dialogs.js";
import { Guide } from "./guide.js";
import { Pane } from "./pane.js";

const IDLE_POLL_MS = 2000;
const BUSY_POLL_MS = 400;

class Table {
  // Choices are kept in the address, so that a reload brings them back.
  #chosen = new URLSearchParams(location.hash.slice(1));
  #player; // the pane beside the referee's, which also plays the players' steps
  #current;
  #holder; // the pane of whoever has the campaign's seat
  #asked = 0; // counts requests for messages, so that a late answer is dropped
  #shown = 0;

  constructor({ people: [referee, ...players], channels, guide }) {
    this.channel = document.getElementById("channel");
    this.channel.append(
      ...channels.map(({ id, name, is_thread }) => new Option(`${is_thread ? "Thread:" : "#"} ${name}`, id)),
    );
    this.channel.selectedIndex = Math.max(
      0,
      channels.findIndex(({ id }) => id === this.#chosen.get("channel")),
    );
    this.channel.onchange = () => {
      this.keep("channel", this.channel.value);
      this.#reset();
    };

    const playerPanes = players.map(
      (person, index) => new Pane(index ? `player-${index + 1}` : "player", "player", person, this),
    );
    const chosenId = this.#chosen.get("player");
    this.#player = playerPanes.find(({ person }) => person.id === chosenId) ?? playerPanes[0];
    this.panes = [new Pane("referee", "referee", referee, this), ...playerPanes];
    document.getElementById("panes").append(...this.panes.map(({ node }) => node));
    document.getElementById("tabs").append(...this.panes.map(({ tab }) => tab));
    document.getElementById("afresh").onclick = () => this.#askToStartAfresh();

    const more = document.getElementById("more");
    more.onclick = () => this.#showMasthead(more.ariaExpanded !== "true");

    this.guide = new Guide(this, this.#chosen.get("steps") === "hidden");
    this.#showGuide(guide);
    const seat = this.#chosen.get("tab") ?? (guide.is_solo ? "holder" : "referee");
    this.showPane(this.paneOf(seat));
    this.#reset();
    addEventListener("resize", () => this.panes.forEach((pane) => pane.updateTab()));
    // The focus moves on to the next buttons, so a key that is held down would play the game by itself.
    addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    });
    setInterval(() => document.hidden || this.#refresh(), IDLE_POLL_MS);
  }

  // A wide screen shows the referee's pane and the chosen player's. A phone, or solo play, shows only this one.
  showPane(current) {
    this.#current = current;
    if (current.seat === "player") this.#player = current;
    for (const pane of this.panes) {
      pane.node.classList.toggle("current", pane === current);
      pane.node.classList.toggle("chosen", pane === this.#player);
    }
    for (const pane of this.panes) pane.updateTab();
    this.keep("tab", current.seat);
    this.keep("player", this.#player.person.id);
  }

  // A slow action shows "thinking…" and its progress before it ends.
  async whileWatching(action) {
    const watching = setInterval(() => this.#refresh(), BUSY_POLL_MS);
    try {
      return await action;
    } finally {
      clearInterval(watching);
      await this.#refresh();
    }
  }

  showFirstChannel() {
    if (this.channel.selectedIndex === 0) return;
    this.channel.selectedIndex = 0;
    this.channel.onchange();
  }

  paneOf(seat) {
    if (seat === "holder") return this.#holder ?? this.#player;
    return seat === "player" ? this.#player : this.panes[0];
  }

  keep(key, value) {
    this.#chosen.set(key, value);
    // Once for several changes, and only if there are any: to a browser each is a navigation.
    queueMicrotask(() => {
      if (location.hash !== `#${this.#chosen}`) history.replaceState(null, "", `#${this.#chosen}`);
    });
  }

  #askToStartAfresh() {
    const text =
      "This clears the campaign and the conversation. A copy of the old database is kept in the backups folder beside it.";
    askFirst("Start afresh?", text, "Start afresh", async () => {
      try {
        await post("afresh");
      } catch (error) {
        for (const pane of this.panes) pane.composer.showHint(error.message);
        return;
      }
      this.showFirstChannel();
      await this.#refresh();
      this.showPane(this.panes[0]);
      for (const { tab } of this.panes) tab.classList.remove("unread");
      this.#showMasthead(false);
      this.guide.fold(false);
      this.guide.focusChoice();
    });
  }

  #reset() {
    for (const pane of this.panes) pane.reset();
    this.#shown = this.#asked;
    return this.#refresh();
  }

  async #refresh() {
    const asked = ++this.#asked;
    const answer = await get(`channels/${this.channel.value}`).catch(() => null);
    if (!answer || asked <= this.#shown) return;
    this.#shown = asked;
    if (this.#showGuide(answer.guide)) {
      // If two views were on screen and only one stays, it is the one in use.
      this.showPane(this.panes.find(({ node }) => node.contains(document.activeElement)) ?? this.#current);
    }
    for (const pane of this.panes) pane.show(answer.messages[pane.person.id]);
  }

  #showGuide(guide) {
    this.#holder = this.panes.find(({ person }) => person.id === guide.holder);
    document.body.classList.toggle("solo", guide.is_solo);
    this.panes[0].tab.classList.toggle("vacant", this.#holder !== this.panes[0]);
    return this.guide.show(guide);
  }

  // On a phone, solo play keeps the masthead behind a button.
  #showMasthead(isShown) {
    document.getElementById("more").ariaExpanded = isShown;
  }
}

new Table(await get("table"));
