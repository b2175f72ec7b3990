// Every element is made here. A string becomes a text node and never markup.

// Control codes and direction overrides are shown as U+FFFD, as in the report.
const controls = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0)
  .map((child) => (typeof child === "string" ? child.replace(controls, "\ufffd") : child));

// el makes an element. Attributes and children that are false or missing are left out.
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...nodes(children));
  return element;
}

export const byId = (id) => document.getElementById(id);

export const fill = (id, ...children) => byId(id).replaceChildren(...nodes(children));

// update is fill, but spares content that has not changed, with its focus and any open menu.
export function update(id, ...children) {
  const fresh = byId(id).cloneNode();
  fresh.append(...nodes(children));
  if (!fresh.isEqualNode(byId(id))) byId(id).replaceChildren(...fresh.childNodes);
}

// button runs the command of that name with value. See commands.js.
export function button(command, value, label, attributes = {}) {
  return el("button", { type: "button", class: "button", "data-command": command, "data-value": value, ...attributes }, label);
}

// menu runs the command with the value that is picked from [value, label] pairs.
export function menu(command, label, choices, picked) {
  return el("select", { "data-command": command, "aria-label": label },
    choices.map(([value, text]) => el("option", { value, selected: value === picked }, text)));
}
