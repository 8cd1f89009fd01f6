// The page as a whole: a pane for each person on one channel, the suggested commands, and starting afresh.

import { get, post } from "./api.js";
import { askFirst } from "./dialogs.js";
import { button, element } from "./dom.js";
import { Pane } from "./pane.js";

const IDLE_POLL_MS = 2000;
const BUSY_POLL_MS = 400;

class Table {
  // Choices are kept in the address, so that a reload brings them back.
  #chosen = new URLSearchParams(location.hash.slice(1));
  #player; // the pane beside the referee's, which also plays the players' steps

  constructor({ people: [referee, ...players], channels, welcome, steps }) {
    this.welcome = welcome;
    this.advice = document.getElementById("advice");
    this.advice.textContent = welcome;

    this.channel = document.getElementById("channel");
    this.channel.append(
      ...channels.map(({ id, name, is_thread }) => new Option(`${is_thread ? "Thread:" : "#"} ${name}`, id)),
    );
    this.channel.selectedIndex = Math.max(
      0,
      channels.findIndex(({ id }) => id === this.#chosen.get("channel")),
    );
    this.channel.onchange = () => {
      this.#keep("channel", this.channel.value);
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
    document.getElementById("steps").append(...steps.map((step) => this.#drawStep(step)));
    document.getElementById("afresh").onclick = () => this.#askToStartAfresh();

    const [fold, tour] = [document.getElementById("fold"), document.getElementById("tour")];
    const showTour = (isShown) => {
      tour.hidden = !isShown;
      fold.ariaExpanded = isShown;
      this.#keep("steps", isShown ? "shown" : "hidden");
    };
    fold.onclick = () => showTour(tour.hidden);
    showTour(this.#chosen.get("steps") !== "hidden");

    this.showPane(this.#paneOf(this.#chosen.get("tab")));
    this.#reset();
    addEventListener("resize", () => this.panes.forEach((pane) => pane.updateTab()));
    setInterval(() => document.hidden || this.#refresh(), IDLE_POLL_MS);
  }

  // A phone shows only the current pane. A wide screen shows the referee's and the chosen player's.
  showPane(current) {
    if (current.seat === "player") this.#player = current;
    for (const pane of this.panes) {
      pane.node.classList.toggle("current", pane === current);
      pane.node.classList.toggle("chosen", pane === this.#player);
    }
    for (const pane of this.panes) pane.updateTab();
    this.#keep("tab", current.seat);
    this.#keep("player", this.#player.person.id);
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

  #drawStep({ seat, line, title, advice }) {
    const take = async (event) => {
      const pane = this.#paneOf(seat);
      if (pane.isPressing || event.detail > 1) return; // a double click is one tap
      this.showPane(pane);
      this.advice.textContent = advice;
      step.classList.add("taken");
      await pane.press("commands", { line });
    };
    const step = element("li", {}, button(seat, take, element("b", {}, title), element("code", {}, line)));
    return step;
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
      this.advice.textContent = this.welcome;
      for (const step of document.querySelectorAll(".taken")) step.classList.remove("taken");
      this.channel.selectedIndex = 0;
      this.channel.onchange();
      this.showPane(this.panes[0]);
    });
  }

  #paneOf(seat) {
    return seat === "player" ? this.#player : this.panes[0];
  }

  #keep(key, value) {
    this.#chosen.set(key, value);
    history.replaceState(null, "", `#${this.#chosen}`);
  }

  #reset() {
    return Promise.all(this.panes.map((pane) => pane.reset()));
  }

  #refresh() {
    return Promise.all(this.panes.map((pane) => pane.refresh()));
  }
}

new Table(await get("table"));
