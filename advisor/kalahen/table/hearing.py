"""One line typed at a real table, turned into the record's entries."""

from contextlib import suppress
from itertools import combinations

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.notation import action_text, outcome_text
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.cards import SHIELD
from advisor.kalahen.rules.deck import BACK_OF
from advisor.kalahen.rules.events import EVENTS, Fight
from advisor.kalahen.rules.places import CASTLE_NAMES, FOREST, TERRAIN_NAMES, TOWER
from advisor.kalahen.rules.rings import NO_RINGS, parse_rings
from advisor.kalahen.rules.special_dice import DICE, Roll, dice_text, parse_faces, without
from advisor.kalahen.table import table_text
from advisor.kalahen.table.card_lists import amended_cards
from advisor.kalahen.table.choosing import Adviser, choose, obvious, suggest_verb
from advisor.kalahen.table.clauses import (
    Clause,
    Line,
    castle_and_rest,
    parse_news,
    parse_place,
    reads_as,
    unlinked,
)
from advisor.kalahen.table.followed_game import ATTACKED, INVITED, WON, Due, Entry, FollowedGame
from advisor.kalahen.table.notes import Notes
from advisor.kalahen.table.player_record import PlayedEntry
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import parse_flag, whole_number
from advisor.reading.numbers import parse_whole
from advisor.wording import table as words

_NEXT_TURN = ("walk", "teleport", "levitate", "pass", "dragon", ATTACKED, INVITED)
_OPTIONAL = (Decision.END, Decision.SHOP, Decision.STAKE, Decision.TRAP, Decision.SEARCH)
"""Decisions that are taken as declined when the player goes straight on to the next turn."""
_VERBS_OF: dict[str, tuple[str, ...]] = {
    Luck.DICE: ("threw",),
    Luck.FOREST: ("wound", "lost"),
    Luck.MONSTER: ("monster", "power"),
    Luck.VOYAGE: ("voyage", "walk"),
    Due.SPENT: ("spend",),
    Due.TOTAL: ("total",),
    Due.LOST: ("lost", "take", "steal"),
    Due.JOINED: ("join", "yes"),
}
"""The verbs that may introduce an answer, where they differ from its kind."""


class Hearing:
    """`pages` and `told` gather what a line brings about, for the caller to keep or to drop."""

    def __init__(self, moment: FollowedGame, counsel: Adviser) -> None:
        self._first = self.now = moment
        self._counsel = counsel
        self.entries: list[PlayedEntry] = []
        self.told: list[str] = []
        self._unasked: tuple[Position, Action] | None = None

    def hear(self, text: str) -> None:
        line = Line(text)
        if not line:
            self._default()
        while line:
            now = self.now
            dice_due = now.kind_due == Luck.DICE or now.decision in (Decision.THROW, Decision.FIGHT)
            card_due = now.due is Due.LOST or now.decision in (Decision.CARD, Decision.STEAL)
            clause = line.take(
                now.position, cards_due=now.due is Due.SAW, card_due=card_due, dice_due=dice_due
            )
            if line or self.entries:
                with located(quoted(line.last)):
                    self._clause(clause)
            else:
                self._clause(clause)
        if (
            self.entries
            and self.entries[-1].entry.kind == Luck.DICE
            and self.now.position.pending.dice
        ):
            self.told.pop()  # The next question shows these dice.

    def enter(self, entry: Entry, remark: str = "") -> None:
        """Play an entry, and then whatever is not worth a question."""
        before, step = self.now, self.now.step_of(entry)
        self.now = before.after(entry)
        self.entries.append(PlayedEntry(entry, self.now))
        if step is None:
            self.told += table_text.consequences(before, entry, self.now)
        else:
            told = table_text.actors_story(before.game, step, self.now.game)
            self.told += [told[0][:-1] + f" ({remark}).", *told[1:]] if remark and told else told
        self._unasked = None
        if step == act.Join():
            self._enter_forest(str(before.position.pending.rival))
        elif entry == (Due.JOINED, "yes"):
            self._enter_forest(before.game.state.warriors[before.game.actor].castle)
        now = self.now
        # What can be stolen rests on notes that may be stale, so that is always asked.
        asked = now.decision in (None, Decision.STEAL)
        if not asked and (action := obvious(now.position, now.game.actions())):
            self._act(action)
            self._unasked = now.position, action

    def _enter_forest(self, partner: str) -> None:
        """A partner in the Forest is taken to draw a card there, if fit to search."""
        if self.now.position.rival(partner).life >= rules.LIFE_TO_FIGHT:
            notes = Notes(self.now)
            notes.rival(partner).gain_face_down(BACK_OF[FOREST])
            self._keep(notes)

    def _act(self, action: Action, remark: str = "") -> None:
        self.enter(Entry(Due.ACTION, action_text(action)), remark)

    def _default(self) -> None:
        now = self.now
        if now.due is Due.ACTION:
            self._act(self._advised())
        elif now.due is Due.SAW and table_text.is_unchanged_likely(now):
            self.enter(Entry(Due.SAW, ", ".join(map(str, table_text.expected_cards(now)))))
        else:
            raise BadInput(f"there is no advice to take; {table_text.request(now)}")

    def _advised(self) -> Action:
        return self._counsel(self.now.position).options[0].action

    def _clause(self, clause: Clause) -> None:
        clause = self._in_context(clause)
        now, verb = self.now, clause.verb
        if verb in words.COMMANDS:
            raise BadInput(f"{verb} takes a line of its own")
        if self._is_done_already(clause):
            self._unasked = None
        elif verb == WON:
            self._meet(clause.rest, here=False)
            self.enter(Entry(WON, CASTLE_NAMES.parse(clause.rest)))
        elif verb == "total" and now.takes_total:
            self.enter(Entry(Due.TOTAL, self._reported(clause)))
        elif self._answers(clause):
            self._report(clause)
        elif self._is_note(clause):
            notes = Notes(now)
            notes.note(clause)
            self._keep(notes)
        elif now.due is Due.NOTHING:
            raise BadInput("the game is over; undo takes the last line back")
        elif verb == "invite" and not now.position.rivals:
            raise BadInput("no rival is listed; before crossing, name them, like rivals A C")
        elif now.due is not Due.ACTION:
            raise BadInput(f"{verb} does not fit here; {table_text.request(now)}")
        elif implied := self._implied(clause):
            self._act(implied, "" if isinstance(implied, act.Search) else "assumed")
            self._clause(clause)
        elif verb in (ATTACKED, INVITED):
            self._meet(clause.rest, here=False)
            self.enter(Entry(verb, CASTLE_NAMES.parse(clause.rest)))
        else:
            self._decide(clause)

    def _is_done_already(self, clause: Clause) -> bool:
        """Whether the clause spells out the obvious action that was just played unasked."""
        if self._unasked and clause.verb in ("stop", "keep", "spend", "no"):
            position, action = self._unasked
            with suppress(BadInput):
                return choose(clause, position, self._counsel) == action
        return False

    def _in_context(self, clause: Clause) -> Clause:
        """Supply the verb that a bare answer stands for here, where that is not the decision's."""
        now, (verb, rest) = self.now, clause
        if verb == "power" and now.decision in (Decision.FIGHT, Decision.THROW):
            return Clause("set", f"{verb} {rest}")
        castle, news = castle_and_rest(rest)
        if verb == "rival" and castle and parse_news(news) == ("won", ""):
            return Clause(WON, castle)
        if not verb and now.takes_total and (whole_number(rest) or 0) > rules.MAX_FIGHT_RINGS:
            return Clause("total", rest)
        if verb or now.due is not Due.ACTION:
            return clause
        if all(map(TERRAIN_NAMES.find, rest.split())):
            may_cross = now.position.at == TOWER and SHIELD in now.position.cards
            if may_cross and TERRAIN_NAMES.find(rest) == "forest":
                raise BadInput("the Forest, or the marker? Say walk forest, or flip forest")
            return Clause("flip", rest)
        if now.decision is Decision.SEARCH and rest.isdigit():
            return Clause("event", rest)
        if now.decision is Decision.THROW or (
            now.decision is Decision.FIGHT and reads_as(lambda t: len(parse_faces(t)) == DICE, rest)
        ):
            return Clause("threw", rest)
        if now.decision is Decision.END and CASTLE_NAMES.find(rest) in (None, now.position.castle):
            return Clause("walk", rest)
        return clause

    def _answers(self, clause: Clause) -> bool:
        now = self.now
        if now.due in (Due.ACTION, Due.NOTHING):
            return False
        if clause.verb == "gold":
            return now.kind_due == Luck.GOLD and clause.rest.lstrip("+").isdigit()
        general = "rolled" if now.due is Due.ROLL else "no"
        return clause.verb in ("", general, now.kind_due, *_VERBS_OF.get(now.kind_due, ()))

    def _is_note(self, clause: Clause) -> bool:
        decision, (verb, rest) = self.now.decision, clause
        if verb == "trap":
            return decision is not Decision.TRAP
        if verb == "rings" and decision is Decision.RINGS:
            return rest[:1] in ("+", "-", "=")
        return verb in words.NOTES

    def _keep(self, notes: Notes) -> None:
        if entry := notes.entry():
            self.enter(entry)

    def _implied(self, clause: Clause) -> Action | None:
        """The decision that must have been made, if the clause tells what came after it."""
        decision, verb = self.now.decision, clause.verb
        if verb in _NEXT_TURN and decision in _OPTIONAL:
            return act.Decline()
        if verb in ("event", "rolled") and decision is Decision.SEARCH:
            return act.Search()
        if verb in ("threw", "rolled", "total") and decision is Decision.FIGHT:
            # Advice that was never on the screen cannot have been followed.
            advised = self._advised() if self.now is self._first else None
            return advised if isinstance(advised, act.Spend) else act.Spend(NO_RINGS)
        if verb in ("threw", "rolled") and decision is Decision.THROW:
            return act.Keep(self._kept(parse_faces(clause.rest)))
        if verb in ("saw", "wound", "total") and decision is Decision.THROW:
            return act.Keep(self.now.position.pending.dice)
        return act.Decline() if (verb, decision) == ("wound", Decision.SPELL) else None

    def _kept(self, thrown: Roll) -> Roll:
        """The best keep that the dice reported allow: they are the new ones, or all three."""
        if not self.now.position.pending.rerolls_left:
            raise BadInput("no reroll is left; say stop, or correct the throw, like set dice 3 3 2")
        keeps = [
            option.action.dice
            for option in self._counsel(self.now.position).options
            if isinstance(option.action, act.Keep)
        ]
        if len(thrown) == DICE:
            return next(k for k in keeps if len(k) < DICE and k in combinations(thrown, len(k)))
        if not thrown or len(keeps[0]) + len(thrown) != DICE:
            raise BadInput(
                f"the advice rerolls {DICE - len(keeps[0])} of the dice, not {len(thrown)}; "
                "give all three as they lie, or say what you kept first, like keep 3 2"
            )
        return keeps[0]

    def _meet(self, castle: str, *, here: bool) -> None:
        notes = Notes(self.now)
        (notes.face if here else notes.rival)(castle)
        self._keep(notes)

    def _decide(self, clause: Clause) -> None:
        action = choose(clause, self.now.position, self._counsel)
        # The player sees the table, so notes on a rival give way to what is reported.
        if isinstance(action, act.Attack | act.Invite):
            self._meet(action.rival, here=isinstance(action, act.Attack))
        elif isinstance(action, act.StealRing) and self.now.decision is Decision.STEAL:
            notes = Notes(self.now)
            rival = notes.rival(str(self.now.position.pending.rival)).values
            if not set(action.ring.colours()) <= set(rival["rings"]):
                rival["rings"] = rival["rings"][1:] + action.ring.colours()
            self._keep(notes)
        elif action == act.Pass() and self._has_attacked_before_moving():
            # An attack reported between two turns is taken to open the second, which may be wrong.
            raise BadInput("a pass allows no attack; if yours ended the last turn, say skip first")
        self._act(action)

    def _has_attacked_before_moving(self) -> bool:
        pending = self.now.position.pending
        return bool(pending.acted and pending.duelled) and act.Pass() not in self.now.game.actions()

    def _report(self, clause: Clause) -> None:
        try:
            entry = Entry(self.now.kind_due, self._reported(clause))
            if entry == (Due.JOINED, "yes"):
                notes = Notes(self.now)
                helper = self.now.game.state.warriors[self.now.game.actor]
                notes.rival(helper.castle).show([str(SHIELD)])
                self._keep(notes)
            self.enter(entry)
        except BadInput:
            if not clause.verb:
                suggest_verb(clause.rest)
            raise

    def _reported(self, clause: Clause) -> str:
        """An answer in the form that the record stores."""
        now, (verb, text) = self.now, clause
        position = now.position
        if verb in ("no", "yes", "join"):
            clause.require_bare()
        elif not text:
            raise BadInput(f"{verb} needs a value; {table_text.request(now)}")
        match now.kind_due:
            case Due.SAW:
                cards = amended_cards(table_text.expected_cards(now), text, position)
                return ", ".join(cards)
            case Due.LOST:
                rings = reads_as(lambda colour: parse_rings(colour).size == 1, text)
                return parse_rings(text).colours()[0] if rings else text
            case Due.JOINED:
                return "yes" if verb in ("yes", "join") or parse_flag(text) else "no"
            case Due.SPENT | Due.TOTAL:
                return text or "0"
            case Luck.POWER if verb != "rolled":
                text = self._face_of_power(text)
            case Luck.VOYAGE:
                text = parse_place(unlinked(text), position)
            case Luck.DICE:
                text = self._new_dice(text)
        step = now.step_of(Entry(now.kind_due, text))
        assert step is not None and not isinstance(step, Action)
        return outcome_text(step)

    def _face_of_power(self, text: str) -> str:
        position = self.now.position
        fight = EVENTS[position.at][(position.pending.event or 0) - 1]
        assert isinstance(fight, Fight)
        if not fight.base:
            return text
        with located(f"the power, with the {fight.base} added"):
            powers = fight.powers.weights
            return str(parse_whole(text, min(powers), max(powers)) - fight.base)

    def _new_dice(self, text: str) -> str:
        kept, faces = self.now.position.pending.dice, parse_faces(text)
        if not kept or len(faces) != DICE:
            return text
        if kept not in combinations(faces, len(kept)):
            raise BadInput(f"{dice_text(faces)} lacks the {dice_text(kept)} that you kept")
        return outcome_text(without(faces, kept))
