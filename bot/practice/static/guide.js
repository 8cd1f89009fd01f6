// What is offered above the conversation: the first choice, advice and numbered steps.

import { button, element } from "./dom.js";

const byId = (id) => document.getElementById(id);

export class Guide {
  #json = "";
  #isEmpty = true;
  #isFolded;

  constructor(table, isFolded) {
    this.table = table;
    this.#isFolded = isFolded;
    byId("fold").onclick = () => this.fold(!this.#isFolded);
  }

  // Gives whether it has changed.
  show(guide) {
    const json = JSON.stringify(guide);
    if (json === this.#json) return false;
    this.#json = json;
    const { advice, choices, steps } = guide;
    byId("choice").hidden = !choices.length;
    byId("choices").replaceChildren(...choices.map((each) => this.#drawShortcut(each)));
    byId("advice").textContent = advice;
    byId("steps").replaceChildren(...steps.map((each) => this.#drawStep(each)));
    this.#isEmpty = !advice;
    this.fold(this.#isFolded);
    return true;
  }

  fold(isFolded) {
    this.#isFolded = isFolded;
    byId("tour").hidden = isFolded || this.#isEmpty;
    Object.assign(byId("fold"), { hidden: this.#isEmpty, ariaExpanded: !isFolded });
    this.table.keep("steps", isFolded ? "hidden" : "shown");
  }

  focusChoice() {
    byId("choices").firstElementChild?.focus();
  }

  #drawShortcut({ seat, title, note }) {
    const take = this.#fromSeat(seat, (pane) => {
      this.table.showFirstChannel();
      return pane.press("shortcuts", { title });
    });
    return button(`offer ${seat}`, take, element("b", {}, title), element("small", {}, note));
  }

  #drawStep({ seat, line, title, advice }) {
    const take = this.#fromSeat(seat, (pane) => {
      byId("advice").textContent = advice;
      step.classList.add("taken");
      return pane.press("commands", { line });
    });
    const label = [element("b", {}, title), element("code", {}, line)];
    const step = element("li", {}, button(`offer ${seat}`, take, label));
    return step;
  }

  #fromSeat(seat, act) {
    return (event) => {
      const pane = this.table.paneOf(seat);
      if (pane.isPressing || event.detail > 1) return; // a double click is one tap
      this.table.showPane(pane);
      act(pane);
    };
  }
}
