// The screen for the cursed places.
function ringsCarried(colour) {
  const others = Object.keys(answers.colours).reduce((total, each) => total + state[each], -state[colour]);
  const name = [element("span", { class: `ring ${colour}` }), answers.colours[colour]];
  return choices(colour, name, upTo(answers.alike + 1), (n) => (n < answers.alike ? n : `${n}+`), "thirds beside", (n) => ({
    "aria-label": n < answers.alike ? undefined : say("orMore", { n }),
    "aria-disabled": others + n > answers.mostRings || undefined,
  }));
}

function places() {
  const colours = Object.keys(answers.colours);
  const named = Object.fromEntries(answers.places.map((place) => [place.id, place]));
  const search = answers.searches[state.order][weaponSet()][state.place];
  const kit = search.kits[colours.reduce((index, colour) => index * (answers.alike + 1) + state[colour], 0)];
  const figures = [...search.odds[kit], search.deaths[kit][answers.lives.indexOf(state.life)]];
  const outcomes = ["pass", "voyage", "fail", "death"].map((id, n) =>
    element("div", { class: id }, element("dt", {}, say(id, state)), element("dd", { id }, figures[n])));
  const placeName = (id) => [element("b", {}, named[id].number || icon("places")), " ", element("small", {}, named[id].name)];
  return screen("search", [headline(named[state.place].label), element("dl", {}, outcomes)], [
    line("best", search.best),
    choices("place", say("place"), answers.places.map((place) => place.id), placeName, "names"),
    group("carried", say("carried"), colours.map(ringsCarried), "rows"),
    weapons(),
    choices("life", say("life"), answers.lives, String, "quarters"),
    note(ruling("order")),
  ]);
}
