// Makes an element. Children that are strings become text, never markup; empty ones are left out.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}
