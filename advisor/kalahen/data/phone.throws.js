// The screens for the special dice. A contest is a monster, an attack, a defence or the Satyrs.
const rulings = () => `${state.order} ${state.ties}`;
const bonus = () => answers.weapons[weaponSet()].bonus;
const plansByRings = (kind) => answers.contests[rulings()][bonus()].map((contests) => contests[kind]);
const play = (kind, changes) => change({ [kind]: { ...state[kind], ...changes } });
const ringsName = (count) => say(`rings${count}`);

// For each die on the table, whether `keep` holds it.
function holding(dice, keep) {
  const left = [...keep];
  return dice.map((face) => left.includes(face) && Boolean(left.splice(left.indexOf(face), 1)));
}

// All that the answers hold about the dice on the table.
function lookUp(kind) {
  const now = state[kind];
  const plan = answers.plans[plansByRings(kind)[now.rings][now.goal]];
  if (now.dice.includes(null)) return { ...now, plan };
  const roll = answers.rolls[[...now.dice].sort((a, b) => a - b).join()];
  const [first, second, equal] = plan.ranks[now.throw]?.[roll] ?? [];
  const [best, runnerUp] = [first, second].map((keep) => keep === undefined ? undefined : {
    keep: answers.keeps[keep], figure: answers.figures[plan.worths[now.throw][keep]],
  });
  const kept = now.kept ?? holding(now.dice, best?.keep ?? now.dice);
  return { ...now, plan, score: answers.scores[roll], best, runnerUp, equal, kept, over: kept.every(Boolean) };
}

function deed(keep, score) {
  if (keep.length === answers.dice) return say("stop", { score });
  return keep.length ? filled("keep", { kept: handful("kept", keep) }) : say("all");
}

const handful = (kind, faces) => element("span", { class: `handful ${kind}` }, faces.map(die));
const alternative = (key, { keep, figure }, score) =>
  line("runner-up", filled(key, { deed: deed(keep, score), figure }));

function situation(kind, now) {
  const rival = answers.rivals[now.goal];
  const goal = kind === "attack" ? { rings: ringsName(rival.rings), bonus: rival.bonus } : now;
  const mine = {
    monster: [ringsName(now.rings), say("bonus", { bonus: bonus() })],
    satyrs: [],
  }[kind] ?? [say("mine", { rings: ringsName(now.rings), bonus: bonus() })];
  const parts = [say(`${kind}_goal`, goal), ...mine, say("throw", { n: now.throw + 1, throws: answers.throws })];
  return line("situation", parts.map((part, n) => [element("span", {}, part, n < parts.length - 1 ? " ·" : ""), " "]));
}

function waiting(kind, now) {
  const missing = now.dice.filter((face) => face === null).length;
  const aim = line("aim", now.plan.aim);
  // The chance before any throw would mislead once a die has landed.
  if (missing < answers.dice) return [headline(say(`missing${missing}`)), aim];
  return [headline(say(kind === "satyrs" ? "start" : "startRings")), line("chance", answers.figures[now.plan.opening]), aim];
}

function advice({ dice, best, runnerUp, equal, score, plan }) {
  const held = holding(dice, best.keep);
  const thrown = handful("thrown", dice.filter((_, n) => !held[n]));
  const both = best.keep.length && best.keep.length < answers.dice;
  return [
    headline(deed(best.keep, score), both ? [", ", element("span", { class: "clause" }, filled("reroll", { thrown }))] : []),
    line("chance", best.figure),
    line("aim", plan.aim),
    alternative(equal ? "equal" : "next", runnerUp, score),
  ];
}

function ending(kind, { score, rings, best, plan }) {
  const [tone, words] = plan.endings[score];
  const total = answers.totals[rulings()][bonus()][rings][score];
  const advised = best?.keep.length === answers.dice;
  const result = (kind === "satyrs" ? "score" : "total") + (advised ? "Stop" : "");
  return [
    tone === "open" ? [headline(say("announce", { total })), line("chance", words)] : headline(words),
    line("result", say(result, { score, total })),
    tone === "lost" ? line("aim", plan.aim) : [],
    best && !advised ? alternative("better", best, score) : [],
  ];
}

function ringChoices(kind, now) {
  const opening = (plans) => answers.plans[plans[now.goal]].chance;
  const buttons = plansByRings(kind).map((plans, rings) =>
    button(`spend_${rings}`, [ringsName(rings), kind === "monster" ? [" ", element("small", {}, opening(plans))] : []],
      () => play(kind, { rings, kept: null }), { "aria-pressed": now.rings === rings }));
  return group("spend", say(kind === "monster" ? "spendChances" : "spend"), buttons, "thirds");
}

function tray(kind, { dice, kept, best }) {
  const slot = (face, n) => {
    if (face === null) return element("span", { class: "slot" }, element("span", { class: "die blank", role: "img", "aria-label": say("blank") }));
    if (!best) return element("span", { class: "slot" }, die(face));
    const swapped = kept.map((held, other) => held !== (other === n));
    return button(`die_${n}`, [die(face), element("small", {}, say(kept[n] ? "kept" : "thrown"))],
      () => play(kind, { kept: swapped }),
      { class: "slot", "aria-pressed": kept[n], "aria-label": say("keepDie", { die: faceName(face) }) });
  };
  return group("tray", say(best ? "swap" : "tray"), dice.map(slot), "thirds");
}

// A face fills the first empty place. On a whole throw, it starts the next with the dice kept.
function pad(kind, now) {
  const next = now.kept
    ? { throw: now.throw + 1, dice: now.dice.map((face, n) => (now.kept[n] ? face : null)) }
    : { throw: now.throw, dice: now.dice };
  const withFace = (face) => next.dice.map((old, n) => (n === next.dice.indexOf(null) ? face : old));
  const buttons = answers.faces.map((face) =>
    button(`face_${face}`, die(face), () => {
      play(kind, { throw: next.throw, dice: withFace(face), kept: null });
      if (!state[kind].dice.includes(null)) document.getElementById("answer").scrollIntoView({ block: "nearest" });
    }));
  return group("pad", say(next.throw ? "padAgain" : "pad", { n: next.throw + 1 }), buttons, "asking");
}

// A new goal always starts afresh: no ring, first throw.
function goalChoices(kind, name) {
  const pick = (goal, content) => button(`${kind}_${goal}`, content, () => play(kind, { ...NEW_CONTEST, goal }));
  const goals = upTo(plansByRings(kind)[0].length);
  if (kind !== "attack") return group("goals", name, goals.map((goal) => pick(goal, goal)), `numbers asking ${kind}`);
  const rows = [...new Set(answers.rivals.map((rival) => rival.bonus))].map((armed) => {
    const theirs = goals.filter((goal) => answers.rivals[goal].bonus === armed);
    return group(`rival${armed}`, say(`rival${armed}`), theirs.map((goal) => pick(goal, ringsName(answers.rivals[goal].rings))), "thirds");
  });
  return group("goals", name, rows, "rows asking");
}

// Changing sides starts a new duel, lest an old one come back.
function roleChoices() {
  const buttons = ["attack", "defence"].map((role) =>
    button(`role_${role}`, say(role), () => change({ role, [role]: NEW_CONTEST }), { "aria-pressed": state.role === role }));
  return group("role", say("role"), buttons, "halves");
}

function contest(kind) {
  const duel = kind === state.role;
  const role = duel ? roleChoices() : [];
  const arms = kind === "satyrs" ? [] : weapons();
  const rules = kind === "satyrs" ? [] : note(ruling("order"), duel ? [" ", ruling("ties")] : []);
  if (state[kind].goal === null) {
    const question = say(`${kind}_ask`);
    return screen("question", [headline(question), line("aim", say(`${kind}_hint`))], [role, goalChoices(kind, question), arms, rules]);
  }
  const now = lookUp(kind);
  const said = now.over ? ending(kind, now) : now.best ? advice(now) : waiting(kind, now);
  return screen(now.over ? now.plan.endings[now.score][0] : "open", [situation(kind, now), said], [
    kind === "satyrs" ? [] : ringChoices(kind, now),
    tray(kind, now),
    now.over ? [role, goalChoices(kind, say(`${kind}_next`))] : pad(kind, now),
    button("reset", say(`${kind}_new`), () => play(kind, NEW_CONTEST)),
    arms,
    rules,
  ]);
}
