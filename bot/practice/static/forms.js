// Discord's modal forms. Each kind of field gives its element, and a function that reads its answer.

import { asUpload } from "./api.js";
import { cancelButton, openDialog } from "./dialogs.js";
import { element } from "./dom.js";

export const TYPES = {
  button: 2,
  select: 3,
  text: 4,
  note: 10,
  upload: 19,
  radios: 21,
  checkboxes: 22,
  checkbox: 23,
};
const LONG_TEXT = 2;

const FIELDS = {
  [TYPES.text]: textField,
  [TYPES.select]: (field, label) =>
    field.max_values > 1 ? groupField(field, label) : selectField(field, label),
  [TYPES.radios]: groupField,
  [TYPES.checkboxes]: groupField,
  [TYPES.checkbox]: checkboxField,
  [TYPES.upload]: uploadField,
  [TYPES.note]: (field) => ({ node: element("p", {}, field.content) }),
};

// Stays open, with what was typed, until `submit` succeeds.
export function openForm({ title, components }, submit) {
  const fields = components.map((row) => {
    const field = row.component ?? row.components?.[0] ?? row;
    const label = [row.label ?? field.label, row.description && element("small", {}, row.description)];
    return { id: field.custom_id, ...FIELDS[field.type]({ required: true, ...field }, label) };
  });
  const hint = element("p", { className: "hint", role: "alert" });
  const send = element("button", { className: "primary" }, "Submit");
  const form = element(
    "form",
    {},
    fields.map(({ node }) => node),
    hint,
    element("footer", {}, cancelButton(), send),
  );
  const dialog = openDialog("form", title, form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit(await answersOf(fields));
      dialog.close();
    } catch (error) {
      hint.textContent = error.message;
      send.disabled = false;
      if (!form.contains(document.activeElement)) send.focus(); // disabling it dropped the focus
    }
  };
}

async function answersOf(fields) {
  const answers = { values: {}, uploads: {} };
  for (const { id, read, files } of fields) {
    if (read) answers.values[id] = read(); // JSON leaves out an undefined answer
    if (files) answers.uploads[id] = await Promise.all(files().map(asUpload));
  }
  return answers;
}

function textField({ style, value, placeholder, required, min_length, max_length }, label) {
  const input = element(style === LONG_TEXT ? "textarea" : "input", {
    value: value ?? "",
    placeholder: placeholder ?? "",
    required,
    minLength: min_length ?? 0,
    maxLength: max_length ?? 4000,
  });
  return { node: element("label", {}, label, input), read: () => input.value };
}

function selectField({ options, placeholder, required }, label) {
  const choices = options.map((option) => new Option(option.label, option.value, false, option.default));
  const select = element("select", { required }, new Option(placeholder ?? "Choose", ""), choices);
  return { node: element("label", {}, label, select), read: () => (select.value ? [select.value] : []) };
}

function groupField({ type, custom_id, options, required, min_values, max_values }, label) {
  const isRadio = type === TYPES.radios;
  const inputs = options.map(({ value, default: checked }) =>
    element("input", { type: isRadio ? "radio" : "checkbox", name: custom_id, value, checked }),
  );
  const rows = options.map((option, index) =>
    element(
      "label",
      { className: "tick" },
      inputs[index],
      option.label,
      option.description && element("small", {}, option.description),
    ),
  );
  const chosen = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const check = () => {
    const [count, least, most] = [chosen().length, min_values || 1, max_values ?? options.length];
    const tooFew = count < least && (required || count > 0);
    inputs[0].setCustomValidity(
      tooFew ? `Choose at least ${least}.` : count > most ? `Choose at most ${most}.` : "",
    );
  };
  check();
  const node = element("fieldset", { onchange: check }, element("legend", {}, label), rows);
  return { node, read: () => (isRadio ? chosen()[0] : chosen()) };
}

function checkboxField({ default: checked }, label) {
  const input = element("input", { type: "checkbox", checked });
  return { node: element("label", { className: "tick" }, input, label), read: () => input.checked };
}

function uploadField({ required, max_values }, label) {
  const input = element("input", { type: "file", required, multiple: max_values > 1 });
  return { node: element("label", {}, label, input), files: () => [...input.files] };
}
