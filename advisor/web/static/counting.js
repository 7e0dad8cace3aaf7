// Counts taps within a form: on steppers, on cards and on dice. Nothing counts until it is sent.
"use strict";

function redraw(form) {
  let total = 0;
  for (const tile of form.querySelectorAll(".tile")) {
    const count = Number(tile.querySelector("input").value);
    const output = tile.querySelector("output");
    if (output.value !== String(count)) output.value = count;
    tile.classList.toggle("held", count > 0);
    total += count;
  }
  for (const output of form.querySelectorAll("[data-total]")) output.value = total;
}

function step(button) {
  const input = button.closest("[data-counter]").querySelector("input");
  const count = Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Math.max(count, input.min), input.max);
  input.dispatchEvent(new Event("input", { bubbles: true }));
  input.dispatchEvent(new Event("change", { bubbles: true }));
  // A tile's minus goes with its last card, and must not take the keyboard with it.
  if (!button.offsetParent) button.parentElement.querySelector("button").focus();
}

function fillSlot(key) {
  const slots = [...key.form.querySelectorAll("[data-slot]")];
  const slot = slots.find((it) => it.disabled);
  if (slot) {
    slot.append(key.firstElementChild.cloneNode(true));
    Object.assign(slot, { disabled: false, value: key.dataset.face });
  }
  if (slots.every((it) => !it.disabled)) {
    key.form.elements.dice.value = slots.map((it) => it.value).join(" ");
    key.form.requestSubmit();
  }
}

function emptySlot(slot) {
  slot.lastElementChild.remove();
  slot.disabled = true;
  slot.form.querySelector("[data-face]").focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button);
  else if (button?.dataset.face) fillSlot(button);
  else if (button?.hasAttribute("data-slot")) emptySlot(button);
});

// Another foe after a whole throw is another fight: the last one's rings and dice must not count.
document.addEventListener("input", ({ target: { form, name } }) => {
  if (!form?.dataset.startsAnew?.split(" ").includes(name)) return;
  if (form.querySelector("[data-dice] [role=radiogroup]:not(:has(:checked))")) return;
  for (const radio of form.querySelectorAll("[data-usual] input")) {
    radio.checked = radio.value === radio.closest("[data-usual]").dataset.usual;
  }
});

// What has been entered but not sent outlasts a reload, for as long as the game stands still.
const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), select")];
const keyOf = (form) => `${location.pathname} ${form.getAttribute("id")}`;
const version = () => document.getElementById("page").dataset.version;

function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // A browser may forbid storage.
  }
}

function keep(form) {
  const values = fieldsOf(form).map((field) => [field.name, field.value, field.checked]);
  stored((storage) => storage.setItem(keyOf(form), JSON.stringify({ version: version(), values })));
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form) return;
  redraw(form);
  if (form.hasAttribute("data-keep")) keep(form);
});

// A correction sent from a panel makes a new version, but leaves the page's question as it was.
let corrected = null;

// Sent to the part of the page whose forms have been taken, or closed.
document.addEventListener("done", ({ target, detail }) => {
  if (detail.sent && target.matches("dialog")) corrected = version();
  for (const form of target.querySelectorAll("form")) stored((storage) => storage.removeItem(keyOf(form)));
});

document.addEventListener("arrived", () => {
  for (const form of document.forms) {
    const [kept, fields] = [stored((storage) => JSON.parse(storage.getItem(keyOf(form)))), fieldsOf(form)];
    const current = kept && [version(), corrected].includes(kept.version);
    if (current && fields.every((it, n) => it.name === kept.values[n]?.[0])) {
      fields.forEach((field, n) => ([, field.value, field.checked] = kept.values[n]));
      keep(form);
    }
    redraw(form);
  }
  corrected = null;
});
