// Draws one message. `pane` is told of presses, choices and tapped commands.

import { openMenu, openPicture } from "./dialogs.js";
import { button, element } from "./dom.js";
import { TYPES, openForm } from "./forms.js";
import { whenSent, wordTimes } from "./times.js";

const BUTTON_STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger" };

let lastClicked = "";

export function drawMessage(message, pane) {
  const { cause } = message;
  const use = (item, values) => pane.use(message.id, item.custom_id, values);
  const article = element(
    "article",
    { className: message.is_private ? "message private" : "message", tabIndex: -1 },
    cause &&
      element("p", { className: "cause" }, `${cause.who} ${cause.verb} `, element("b", {}, cause.what)),
    element(
      "header",
      {},
      element("b", {}, message.author),
      element("time", { dateTime: message.time }, whenSent(new Date(message.time))),
      message.is_private && element("span", { className: "only-you" }, "Only you can see this"),
    ),
    message.is_thinking
      ? element("p", { className: "thinking" }, `${message.author} is thinking…`)
      : drawText(message, pane),
    message.files.map(drawFile),
    element(
      "div",
      { className: "controls" },
      message.components.map((row) => drawRow(row, use)),
    ),
  );
  article.dataset.id = message.id;
  article.addEventListener("click", ignoreIfSlidUnder, { capture: true });
  return article;
}

// A reply comes so fast that the second half of a double click can land on another button.
function ignoreIfSlidUnder(event) {
  const clicked = `${event.currentTarget.dataset.id} ${event.target.textContent}`;
  if (event.detail > 1 && clicked !== lastClicked) event.stopPropagation();
  else lastClicked = clicked;
}

function drawText(message, pane) {
  // The page's only HTML from outside itself. The server made it, with all of the text escaped.
  const text = element("div", { className: "text", innerHTML: message.html });
  for (const mention of text.querySelectorAll("button"))
    mention.onclick = () => pane.composer.begin(`${mention.textContent} `);
  for (const link of text.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  wordTimes(text);
  return text;
}

function drawFile(file) {
  if (file.is_picture) {
    const picture = element("img", { src: file.url, alt: file.description ?? file.name });
    return Object.assign(
      button("thumbnail", () => openPicture(file), picture),
      { title: "Open at full size" },
    );
  }
  const size = element("small", {}, `${Math.ceil(file.size / 1024).toLocaleString()} KiB`);
  return element("a", { className: "file", href: file.url, download: file.name }, file.name, size);
}

function drawRow({ components }, use) {
  const items = components.map((item) => drawItem(item, use));
  return element("div", { className: "row" }, items);
}

function drawItem(item, use) {
  const label = [item.emoji?.name, item.label].filter(Boolean).join(" ");
  const drawn =
    item.type === TYPES.button
      ? button(BUTTON_STYLES[item.style] ?? "secondary", () => use(item), label)
      : Object.assign(
          button("select", () => choose(item, use), item.placeholder ?? "Choose"),
          { ariaHasPopup: "dialog" },
        );
  drawn.disabled = Boolean(item.disabled);
  return drawn;
}

function choose(menu, use) {
  if (!(menu.max_values > 1)) return openMenu(menu, (values) => use(menu, values));
  const form = { title: menu.placeholder ?? "Choose", components: [menu] };
  openForm(form, ({ values }) => use(menu, values[menu.custom_id]));
}
