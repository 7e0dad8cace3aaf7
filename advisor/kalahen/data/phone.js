// Shows answers that the solver wrote into the page. Nothing here works out odds or rules.
"use strict";
const answers = JSON.parse(document.getElementById("answers").textContent);
const colours = Object.keys(answers.colours);
const DICE = ["die1", "die2", "die3"];
const NEW_FIGHT = { spend: 0, throw: 0, die1: null, die2: null, die3: null };
const state = {
  tab: "fight", order: answers.order, sword: false, shield: false,
  power: 6, ...NEW_FIGHT,
  place: answers.placeNames[0][0], life: answers.lives[answers.lives.length - 1],
  ...Object.fromEntries(colours.map((colour) => [colour, 0])),
};

// A label as a list of its words and its fields, which may be drawn dice.
const filled = (key, fields) => answers.words[key].split(/\{(\w+)\}/).map((part, n) => (n % 2 ? fields[part] : part));
const say = (key, fields) => filled(key, fields).join("");
const upTo = (count) => [...Array(count).keys()];
const weapons = () => state.sword + 2 * state.shield;
const needs = () => answers.needs[state.order][weapons()];

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity));
  return node;
}

function die(face) {
  const name = face > 0 ? face : say("pips", { n: -face });
  const spots = { "-1": [50], "-2": [28, 72], "-3": [25, 50, 75] }[face];
  const marks = spots?.map((at) => element("i", { style: `left:${at}%;top:${100 - at}%` }));
  const attributes = { class: "die", role: "img", "aria-label": name, "data-face": face };
  return element("span", attributes, marks ?? face);
}

function button(id, content, change, { pressed, disabled = false } = {}) {
  const node = element("button", pressed === undefined ? { id } : { id, "aria-pressed": pressed }, content);
  node.disabled = disabled;
  node.onclick = () => {
    Object.assign(state, change);
    show();
    document.getElementById(id)?.focus({ preventScroll: true });
  };
  return node;
}

function row(id, name, buttons, across = buttons.length) {
  const attributes = { id, class: "choices", role: "group", "aria-label": name, style: `--across:${across}` };
  return element("div", attributes, buttons);
}

function choices(key, name, values, content = String, { across, barred = () => false } = {}) {
  const buttons = values.map((value) =>
    button(`${key}_${value}`, content(value), { [key]: value }, {
      pressed: state[key] === value, disabled: barred(value),
    }));
  return row(key, name, buttons, across);
}

const label = (...content) => element("div", { class: "label" }, content);
const line = (...parts) => element("div", { class: "line" }, parts);
const answer = (...parts) => element("div", { id: "answer", role: "status" }, parts);
const labelled = (key, word, ...rest) => [label(say(word)), choices(key, say(word), ...rest)];

function weaponRow() {
  const toggle = (key) =>
    button(key, (state[key] ? "✓ " : "") + say(key), { [key]: !state[key] }, { pressed: state[key] });
  return row("weapons", `${say("sword")}, ${say("shield")}`, ["sword", "shield"].map(toggle));
}

// The dice on the table, with those that `keep` does not hold set to null.
function held(keep) {
  const left = [...keep];
  return DICE.map((key) => (left.includes(state[key]) ? left.splice(left.indexOf(state[key]), 1)[0] : null));
}

function action(keep, roll, brief) {
  if (keep.length === DICE.length) return say("stop", { score: answers.scores[roll] });
  if (!keep.length) return say("all");
  const thrown = held(keep).flatMap((face, n) => (face === null ? [state[DICE[n]]] : []));
  const kept = element("span", { class: "kept" }, keep.map(die));
  return filled(brief ? "keep" : "keepAndReroll", { kept, thrown: thrown.map(die) });
}

function fightAnswer(need, roll, [best, second]) {
  const aim = need === 0 ? "anything" : need === answers.chances.length - 1 ? "hopeless" : "need";
  const chance = say("wins", { chance: best ? best[1] : answers.chances[need] });
  const runnerUp = second && filled(second[2] ? "equal" : "next", { deed: action(second[0], roll, true), chance: second[1] });
  // The chance before any throw would mislead once a throw has been made.
  const known = best || state.throw === 0;
  return answer(
    element("div", { id: "advice" }, best ? action(best[0], roll) : say("tap")),
    element("div", {}, known ? [element("span", { id: "chance" }, chance), " · "] : [], say(aim, { need })),
    element("div", { id: "runner-up" }, runnerUp ?? "\u00a0"),
  );
}

function fight() {
  const need = needs()[state.power][state.spend];
  const roll = answers.rolls[DICE.map((key) => state[key]).sort((a, b) => a - b).join()];
  const options = answers.keeps[need][state.throw][roll] ?? [];
  const keep = options[0]?.[0];
  const goesOn = keep !== undefined && keep.length < DICE.length;
  const next = Object.fromEntries(held(keep ?? []).map((face, n) => [DICE[n], face]));
  const spends = needs()[state.power];
  return [
    fightAnswer(need, roll, options),
    labelled("power", "power", upTo(needs().length), String, { across: 7 }),
    weaponRow(),
    labelled("spend", "spend", upTo(spends.length), (n) => [n, element("small", {}, `(${answers.chances[spends[n]]})`)]),
    line(labelled("throw", "throw", upTo(answers.keeps[need].length), (n) => say(`throw${n}`))),
    DICE.map((key, n) => choices(key, say("die", { n: n + 1 }), answers.faces, die)),
    row("moves", say("fight"), [
      button("reset", say("reset"), NEW_FIGHT),
      button("again", say("again"), { ...next, throw: state.throw + 1 }, { disabled: !goesOn }),
    ]),
  ];
}

function places() {
  const place = answers.places[state.order][weapons()][state.place];
  const kit = place.kits[colours.reduce((index, colour) => index * (answers.alike + 1) + state[colour], 0)];
  const figures = [...place.odds[kit], place.deaths[kit][answers.lives.indexOf(state.life)]];
  const names = new Map(answers.placeNames);
  const carried = colours.reduce((total, colour) => total + state[colour], 0);
  const rings = (colour) => line(
    element("div", {}, element("span", { class: `ring ${colour}` }), answers.colours[colour]),
    choices(colour, answers.colours[colour], upTo(answers.alike + 1), (n) => (n < answers.alike ? n : `${n}+`), {
      barred: (n) => carried - state[colour] + n > answers.mostRings,
    }),
  );
  return [
    answer(
      element("div", { class: "figures" }, ["pass", "voyage", "fail", "death"].map((id, n) =>
        element("div", {}, say(id), element("b", { id }, figures[n])))),
      element("div", { id: "best" }, say("best", place.best)),
    ),
    labelled("place", "place", [...names.keys()], (id) => (Number(id) ? `${id} ` : "") + names.get(id), { across: 3 }),
    weaponRow(),
    label(say("carried")),
    colours.map(rings),
    labelled("life", "life", answers.lives),
  ];
}

function show() {
  const view = { fight, places }[state.tab];
  const parts = [
    choices("tab", document.title, ["fight", "places", "tables"], say),
    view?.() ?? [],
    labelled("order", "order", Object.keys(answers.needs), say),
  ];
  document.getElementById("advisor").replaceChildren(...parts.flat(Infinity));
  for (const order of Object.keys(answers.needs)) {
    document.getElementById(`tables_${order}`).hidden = Boolean(view) || order !== state.order;
  }
}

show();
