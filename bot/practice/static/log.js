// A pane's scrolling list of messages. It redraws only what changed, and keeps the newest in view.

import { wordTimes } from "./times.js";

const MARGIN = 8;

export class Log {
  #drawn = new Map(); // by message id: its JSON and its element
  #followed = null; // the message to keep in view

  constructor(node, draw) {
    this.node = node;
    this.draw = draw;
    // A hidden tab has no size, and a hint or a phone's keyboard takes some away.
    new ResizeObserver(() => this.#follow()).observe(node);
    node.addEventListener("load", () => this.#follow(), { capture: true });
    // Or it would light up again at every return to this seat.
    for (const ending of ["animationend", "animationcancel"]) {
      node.addEventListener(ending, ({ target }) => target.classList.remove("fresh"));
    }
    for (const scrolling of ["wheel", "touchmove", "keydown", "pointerdown"]) {
      node.addEventListener(scrolling, () => (this.#followed = null), { passive: true });
    }
  }

  clear() {
    this.#drawn.clear();
    this.node.replaceChildren();
  }

  // Gives whether anything is new or changed.
  show(messages) {
    const ids = new Set(messages.map(({ id }) => id));
    for (const [id, { article }] of this.#drawn) {
      if (ids.has(id)) continue;
      article.remove();
      this.#drawn.delete(id);
    }
    const isFirstSight = this.#drawn.size === 0;
    const changed = messages.map((message) => this.#update(message)).filter(Boolean);
    wordTimes(this.node);
    if (!changed.length) return false;
    if (!isFirstSight) for (const article of changed) article.classList.add("fresh");
    this.#followed = changed.at(-1);
    this.#follow();
    return true;
  }

  #update(message) {
    const json = JSON.stringify(message);
    const old = this.#drawn.get(message.id);
    if (old?.json === json) return null;
    const article = this.draw(message);
    this.#drawn.set(message.id, { json, article });
    if (old) replaceKeepingFocus(old.article, article);
    else this.node.append(article);
    return article;
  }

  #follow() {
    if (!this.#followed?.isConnected) return;
    const { offsetTop, offsetHeight } = this.#followed;
    const toShowEnd = offsetTop + offsetHeight + MARGIN - this.node.clientHeight;
    // The first line wins if the whole message does not fit.
    this.node.scrollTop = Math.min(Math.max(this.node.scrollTop, toShowEnd), offsetTop);
  }
}

function replaceKeepingFocus(old, article) {
  const place = [...old.querySelectorAll("button")].indexOf(document.activeElement);
  old.replaceWith(article);
  if (place < 0) return;
  const buttons = [...article.querySelectorAll("button")];
  (buttons[place] ?? buttons.at(-1) ?? article.parentElement).focus({ preventScroll: true });
}
