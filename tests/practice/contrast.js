// Measures WCAG contrast from computed styles. Gives the kinds of thing measured, and those that fall short.
() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const known = new Map();
  // The luminance of some colours, painted one over another.
  const light = (layers) => {
    const key = layers.join();
    if (known.has(key)) return known.get(key);
    for (const colour of ["#fff", ...layers]) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((each) => each / 255)
      .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4));
    known.set(key, 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    return known.get(key);
  };
  const behind = (it) => (it ? [...behind(it.parentElement), getComputedStyle(it).backgroundColor] : []);
  const ratio = (colour, layers) => {
    const pair = [light(layers), light([...layers, colour])];
    return Math.max(...pair) / Math.min(...pair);
  };

  const found = [];
  const measure = (it, state) => {
    if (it.closest(":disabled")) return;
    const note = (kind, value, least) => found.push({ kind: state + kind, it, value, least });
    const style = getComputedStyle(it);
    const [inside, outside] = [behind(it), behind(it.parentElement)];
    // These would change what is seen without changing any computed colour.
    if (style.filter !== "none" || style.opacity !== "1") note("filter or opacity", 0, 1);

    note("text", ratio(style.color, inside), 4.5);
    const parts = [
      ...["::before", "::after"].filter((part) => getComputedStyle(it, part).content !== "none"),
      ...(it.placeholder ? ["::placeholder"] : []),
      ...(it.type === "file" ? ["::file-selector-button"] : []),
    ];
    for (const part of parts) {
      const { color, backgroundColor } = getComputedStyle(it, part);
      note(part, ratio(color, [...inside, backgroundColor]), 4.5);
    }

    // A link in a sentence has no edge, and the command box has one for all its parts.
    if (it.matches("[type=checkbox], [type=radio]")) note("tick", ratio(style.accentColor, outside), 3);
    else if (it.matches(":is(button, select, input, textarea, .box, .file):not(.mention, .box *)")) {
      note("edge", parseFloat(style.borderBottomWidth) ? ratio(style.borderBottomColor, outside) : 1, 3);
    }
    if (it.matches(":focus-visible")) {
      const ringed = it.matches(".box input") ? it.parentElement : it;
      const { outlineStyle, outlineWidth, outlineColor, outlineOffset } = getComputedStyle(ringed);
      const around = behind(parseFloat(outlineOffset) < 0 ? ringed : ringed.parentElement);
      note("ring", outlineStyle !== "none" && parseFloat(outlineWidth) >= 2 ? ratio(outlineColor, around) : 1, 3);
    }
  };

  // An open dialog or list of completions is measured alone.
  const root = document.querySelector("dialog[open]") ?? document.querySelector(".composer:has([role=option])");
  const everything = [...(root ?? document.body).querySelectorAll("*")].filter((it) => it.checkVisibility());
  for (const it of everything) measure(it, "");

  // Everything is hovered at once, by making the style sheets' rules for that apply to all.
  const rules = (group) => [...(group.cssRules ?? [])].flatMap((rule) => [rule, ...rules(rule)]);
  const hovers = [...document.styleSheets].flatMap(rules).filter((it) => it.selectorText?.includes(":hover"));
  const selectors = hovers.map((rule) => rule.selectorText);
  for (const rule of hovers) rule.selectorText = rule.selectorText.replaceAll(":hover", ":not(.none)");
  for (const it of everything) measure(it, "hovered ");
  hovers.forEach((rule, place) => (rule.selectorText = selectors[place]));

  const focused = document.activeElement;
  // Or the command box would close its list.
  const holdBlur = (event) => event.stopPropagation();
  addEventListener("blur", holdBlur, { capture: true });
  for (const it of everything.filter((it) => it.matches("button, select, input, textarea, a, [tabindex]:not(ul)"))) {
    it.focus({ preventScroll: true, focusVisible: true });
    if (it === document.activeElement) measure(it, "focused ");
  }
  focused.focus({ preventScroll: true });
  removeEventListener("blur", holdBlur, { capture: true });

  const faults = found.filter(({ value, least }) => value < least);
  return {
    kinds: [...new Set(found.map(({ kind }) => kind))],
    faults: faults.map(({ kind, it, value }) => `${kind} ${value.toFixed(2)}: ${it.outerHTML.slice(0, 90)}`),
  };
}
