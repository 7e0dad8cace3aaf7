// What the player has tapped, and the steps that can be undone. Both outlive a reload.
const MOST_UNDOS = 40;
// A page made for the other bonus order must open on that one, so it has a memory of its own.
const MEMORY = `kalahen-phone-1-${answers.order}`;
const NO_DICE = Array(answers.dice).fill(null);
// `kept` is null while the player keeps the dice that are advised.
const NEW_CONTEST = { goal: null, rings: 0, throw: 0, dice: NO_DICE, kept: null };
const FIRST_STATE = {
  tab: "fight", role: "attack", order: answers.order, ties: "nobody", sword: false, shield: false,
  monster: NEW_CONTEST, attack: NEW_CONTEST, defence: NEW_CONTEST, satyrs: NEW_CONTEST,
  place: answers.places[0].id, life: answers.lives[answers.lives.length - 1],
  ...Object.fromEntries(Object.keys(answers.colours).map((colour) => [colour, 0])),
};
let state = FIRST_STATE;
let past = [];

// Some phones deny storage to a downloaded file; the tab's history still survives a reload.
const STORES = [
  { read: () => localStorage.getItem(MEMORY), write: (text) => localStorage.setItem(MEMORY, text) },
  { read: () => history.state, write: (text) => history.replaceState(text, "") },
];

function remember() {
  for (const store of STORES) {
    try {
      return store.write(JSON.stringify([...past, state]));
    } catch {
      continue;
    }
  }
}

// `check` throws on a state that the page cannot show, such as one that another version left.
function recall(check) {
  for (const store of STORES) {
    try {
      const states = JSON.parse(store.read());
      for (state of states) check();
      past = states.slice(0, -1);
      return;
    } catch {
      state = FIRST_STATE;
    }
  }
}

function moveTo(next) {
  state = next;
  remember();
  show();
}

function change(changes) {
  const next = { ...state, ...changes };
  if (JSON.stringify(next) === JSON.stringify(state)) return;
  past = [...past, state].slice(-MOST_UNDOS);
  moveTo(next);
}

const undo = () => moveTo(past.pop());
