// The frame of the page: its sections, the house rules, and drawing whatever the state asks for.
function houseRules() {
  const rule = (key, values) => choices(key, say(key), values, (value) => say(`${key}_${value}`), "halves");
  return screen("question", [headline(say("houseRules")), line("aim", say("rulesHint"))], [
    rule("order", Object.keys(answers.searches)),
    rule("ties", ["nobody", "defender"]),
  ]);
}

const SCREENS = {
  fight: () => contest("monster"),
  duel: () => contest(state.role),
  satyrs: () => contest("satyrs"),
  places,
  tables: () => [],
  rules: houseRules,
};

function tab(name, content) {
  const attributes = { "aria-current": state.tab === name ? "page" : undefined };
  return button(`tab_${name}`, content, () => moveTo({ ...state, tab: name }), attributes);
}

function show() {
  const focused = document.activeElement;
  const tabs = Object.keys(SCREENS).filter((name) => name !== "rules").map((name) => tab(name, [icon(name), say(name)]));
  patch(document.getElementById("tools"), [
    button("undo", [icon("undo"), say("undo")], undo, { "aria-disabled": !past.length || undefined }),
    tab("rules", say("rules")),
  ]);
  patch(document.getElementById("sections"), [element("nav", { "aria-label": say("sections") }, tabs)]);
  patch(document.getElementById("advisor"), SCREENS[state.tab]());
  for (const order of Object.keys(answers.searches)) {
    document.getElementById(`tables_${order}`).hidden = state.tab !== "tables" || order !== state.order;
  }
  // The button that was pressed went with its step: the next step is read from its start.
  if (!focused.isConnected) {
    scrollTo(0, 0);
    document.getElementById("answer")?.focus({ preventScroll: true });
  }
}

recall(() => [state.tab, "fight", "duel", "satyrs", "places"].forEach((name) => SCREENS[name]()));
show();
