// The parts that every screen is made of. No script here works out odds or rules.
const answers = JSON.parse(document.getElementById("answers").textContent);

// A label as a list of its words and its fields, which may be drawn dice.
const filled = (key, fields) =>
  answers.words[key].split(/\{(\w+)\}/).map((part, n) => (n % 2 ? fields[part] : part));
const say = (key, fields) => filled(key, fields).join("");
const upTo = (count) => [...Array(count).keys()];

function element(tag, attributes, ...children) {
  const node = ["svg", "use"].includes(tag)
    ? document.createElementNS(document.getElementById("drawings").namespaceURI, tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity));
  return node;
}

// Changes only what differs, so that the focus and a screen reader's place stay where they are.
function patch(parent, children) {
  for (const [n, child] of children.entries()) {
    const old = parent.childNodes[n];
    if (!old) parent.append(child);
    else if (old.nodeName !== child.nodeName || old.id !== child.id) old.replaceWith(child);
    else if (old instanceof Text) old.data === child.data || (old.data = child.data);
    else {
      for (const { name } of [...old.attributes]) child.hasAttribute(name) || old.removeAttribute(name);
      for (const { name, value } of child.attributes) old.getAttribute(name) === value || old.setAttribute(name, value);
      old.onclick = child.onclick;
      patch(old, [...child.childNodes]);
    }
  }
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

const drawing = (name, attributes) => element("svg", attributes, element("use", { href: `#${name}` }));
const icon = (name) => drawing(`icon-${name}`, { class: "icon", "aria-hidden": true });
const faceName = (face) => (face > 0 ? face : say("pips", { n: -face }));
const die = (face) =>
  drawing(`face${face}`, { class: "die", role: "img", "aria-label": faceName(face), "data-face": face });
const line = (id, ...content) => element("p", { id }, content);
const note = (...content) => element("p", { class: "note" }, content);

function button(id, content, onclick, attributes = {}) {
  const node = element("button", { id, type: "button", ...attributes }, content);
  node.onclick = attributes["aria-disabled"] ? null : onclick;
  return node;
}

function group(id, name, buttons, kind) {
  const attributes = { id, class: `group ${kind}`, role: "group", "aria-labelledby": `${id}_name` };
  return element("div", attributes,
    element("div", { id: `${id}_name`, class: "label" }, name),
    element("div", { class: "buttons" }, buttons));
}

// One of `values`, kept in the state under `key`.
function choices(key, name, values, content, kind, attributesOf = () => ({})) {
  const buttons = values.map((value) =>
    button(`${key}_${value}`, content(value), () => change({ [key]: value }), {
      "aria-pressed": state[key] === value, ...attributesOf(value),
    }));
  return group(key, name, buttons, kind);
}

const weaponSet = () =>
  answers.weapons.findIndex(({ sword, shield }) => sword === state.sword && shield === state.shield);

function weapons() {
  const toggle = (key) =>
    button(key, [icon(state[key] ? "tick" : key), say(key)], () => change({ [key]: !state[key] }), {
      "aria-pressed": state[key],
    });
  return group("weapons", say("weapons"), ["sword", "shield"].map(toggle), "halves");
}

const ruling = (key) => say("ruling", { rule: say(key), choice: say(`${key}_${state[key]}`) });

// The answer is always the first part of a screen, so that it stays one live region.
const screen = (tone, answer, controls) => [
  element("div", { id: "answer", class: tone, role: "status", tabindex: -1 }, answer),
  element("div", { id: "controls" }, controls),
];
const headline = (...content) => element("h2", { id: "advice" }, content);
