// A pane's scrolling list of messages. It redraws only what changed, and keeps the newest in view.

import { wordTimes } from "./times.js";

const MARGIN = 8;
const LEAST_PICTURE = 64; // px high: enough to see that it is there, and to tap it
const CONTROLS = ".row button:enabled";

export class Log {
  #drawn = new Map(); // by message id: its JSON and its element
  #followed = null; // the message to keep in view
  #answer = null; // the newest message that has come or changed since the last press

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
      if (article.contains(document.activeElement)) this.node.focus({ preventScroll: true });
      article.remove();
      this.#drawn.delete(id);
    }
    const isFirstSight = this.#drawn.size === 0;
    const changed = messages.map((message) => this.#update(message)).filter(Boolean);
    wordTimes(this.node);
    if (!changed.length) return false;
    if (!isFirstSight) for (const article of changed) article.classList.add("fresh");
    // A reply may be followed by an edit to the card before it, which must not take the view back.
    this.#followed = later(this.#followed, changed.at(-1));
    this.#answer = later(this.#answer, changed.at(-1));
    this.#follow();
    return true;
  }

  awaitAnswer() {
    this.#answer = this.#followed = null;
  }

  // Waits for the answer's pictures, which move its buttons.
  async settle() {
    const pictures = [...(this.#answer?.querySelectorAll("img") ?? [])];
    await Promise.allSettled(pictures.map((picture) => picture.decode()));
    this.#follow();
  }

  // Focuses the most useful control that is in view. With none, Tab goes on from the answer itself.
  focusAnswer() {
    const answer = this.#answer?.isConnected ? this.#answer : null;
    const focused = document.activeElement;
    const pressed = focused.matches(CONTROLS) ? focused : null;
    const newest = [...this.node.children].findLast((article) => article.querySelector(CONTROLS));
    const wanted = [
      answer?.contains(pressed) && pressed,
      firstControl(answer),
      answer?.querySelector(CONTROLS),
      pressed,
      firstControl(newest),
    ];
    const target = wanted.find((control) => control && this.#isInView(control)) ?? answer ?? this.node;
    target.focus({ preventScroll: true });
  }

  #isInView(control) {
    const [inner, outer] = [control.getBoundingClientRect(), this.node.getBoundingClientRect()];
    return inner.top >= outer.top && inner.bottom <= outer.bottom;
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
    const article = this.#followed;
    if (!article?.isConnected || !this.node.clientHeight) return;
    const room = this.node.clientHeight - MARGIN;
    fitPictures(article, room);
    const { offsetTop, offsetHeight } = article;
    const toShowEnd = offsetTop + offsetHeight - room;
    // The first line wins if the whole message does not fit. Only the heading over it may scroll away.
    const firstLine = Math.max(offsetTop, (article.querySelector(".text")?.offsetTop ?? 0) - 1);
    this.node.scrollTop =
      offsetHeight > room
        ? Math.min(toShowEnd, firstLine)
        : Math.min(Math.max(this.node.scrollTop, toShowEnd), offsetTop);
  }
}

// Shrinks a message's pictures until it is no taller than the room, or they are as small as they may be.
function fitPictures(article, room) {
  const pictures = [...article.querySelectorAll(".thumbnail img")];
  for (const { style } of pictures) style.maxHeight = "";
  const excess = article.offsetHeight - room;
  if (excess <= 0) return;
  for (const { style, height } of pictures) {
    style.maxHeight = `${Math.max(LEAST_PICTURE, Math.floor(height - excess / pictures.length) - 1)}px`;
  }
}

// The button that a message makes most of, or else its first.
function firstControl(article) {
  return article?.querySelector(".row .primary:enabled") ?? article?.querySelector(CONTROLS);
}

function later(old, article) {
  const isAfter = old?.isConnected && article.compareDocumentPosition(old) & Node.DOCUMENT_POSITION_FOLLOWING;
  return isAfter ? old : article;
}

function replaceKeepingFocus(old, article) {
  const focused = document.activeElement;
  const hadFocus = old.contains(focused);
  const place = [...old.querySelectorAll(CONTROLS)].indexOf(focused);
  old.replaceWith(article);
  if (!hadFocus) return;
  const controls = [...article.querySelectorAll(CONTROLS)];
  const same = controls.find(({ textContent }) => textContent === focused.textContent);
  (same ?? controls[place] ?? controls[0] ?? article).focus({ preventScroll: true });
}
