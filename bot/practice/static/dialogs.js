// What opens over the page: a question, a menu's choices or a picture.

import { button, element } from "./dom.js";

export function openDialog(className, title, ...children) {
  const dialog = element("dialog", { className, ariaLabel: title }, element("h2", {}, title), ...children);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function cancelButton(label = "Cancel") {
  return button("quiet", (event) => event.target.closest("dialog").close(), label);
}

export function askFirst(title, text, label, proceed) {
  const agree = button(
    "danger",
    () => {
      dialog.close();
      proceed();
    },
    label,
  );
  const dialog = openDialog(
    "question",
    title,
    element("p", {}, text),
    element("footer", {}, cancelButton(), agree),
  );
}

// Not a <select>, which would send a choice at every arrow key.
export function openMenu(menu, choose) {
  const rows = menu.options.map(({ label, description, value }) =>
    button(
      "",
      () => {
        dialog.close();
        choose([value]);
      },
      label,
      description && element("small", {}, description),
    ),
  );
  const list = element("div", { className: "rows" }, rows);
  list.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    rows.at((rows.indexOf(event.target) + step) % rows.length).focus();
  };
  const dialog = openDialog(
    "menu",
    menu.placeholder ?? "Choose",
    list,
    element("footer", {}, cancelButton()),
  );
  closeOnBackdrop(dialog);
}

export function openPicture({ name, url, description }) {
  const picture = element("img", { src: url, alt: description ?? name });
  const frame = element("div", { className: "frame", tabIndex: 0 }, picture);
  const centre = () => picture.scrollIntoView({ block: "center", inline: "center" });
  const toggleFit = () => {
    fit.textContent = frame.classList.toggle("fitted") ? "Full size" : "Fit to screen";
    centre();
  };
  const fit = button("quiet", toggleFit, "Fit to screen");
  Object.assign(picture, { onload: centre, onclick: toggleFit });
  const footer = element(
    "footer",
    {},
    element("a", { href: url, download: name }, "Download"),
    fit,
    cancelButton("Close"),
  );
  closeOnBackdrop(openDialog("picture", name, frame, footer));
}

function closeOnBackdrop(dialog) {
  dialog.onclick = (event) => event.target === dialog && dialog.close();
}
