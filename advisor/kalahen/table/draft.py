"""Steps reported at a real table, turned into the record's entries with what they imply."""

from itertools import combinations
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.notation import action_text, outcome_text
from advisor.kalahen.engine.reports import Report
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.cards import SHIELD, card_label
from advisor.kalahen.rules.deck import BACK_OF
from advisor.kalahen.rules.events import EVENTS, Event, Fight
from advisor.kalahen.rules.places import FOREST, Place, Terrain, place_text
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.rules.special_dice import DICE, Roll, dice_text, without
from advisor.kalahen.table import steps
from advisor.kalahen.table.choices import Adviser, action_of, obvious
from advisor.kalahen.table.corrections import Corrections
from advisor.kalahen.table.entries import Entry, entry_of
from advisor.kalahen.table.followed_game import GAME_OVER, MOVES, FollowedGame
from advisor.kalahen.table.requests import request_of, request_text
from advisor.kalahen.table.rival_roads import move_of
from advisor.kalahen.table.steps import Choice, Correction, Due, FollowStep, Observation
from advisor.locale.figures import in_series
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located
from advisor.reading.numbers import parse_whole

OPTIONAL_DECISIONS = (Decision.END, Decision.SHOP, Decision.STAKE, Decision.TRAP, Decision.SEARCH)
"""Those that are taken as declined when the player goes straight on to the next turn."""
_BETWEEN_TURNS = (reports.RivalAttacks, reports.RivalInvites)


class Happening(NamedTuple):
    """An entry as it was played. An `assumed` one follows from what the player said next."""

    before: FollowedGame
    entry: Entry
    after: FollowedGame
    assumed: bool = False


class Draft:
    """Steps that are kept or dropped together. After a refusal, drop it."""

    def __init__(self, now: FollowedGame, adviser: Adviser) -> None:
        self.start = self.now = now
        self.happenings: list[Happening] = []
        self.unasked: tuple[Position, Action] | None = None
        """The obvious action that was just played without a question, and where."""
        self._adviser = adviser
        self._flipped: Terrain | None = None

    def take(self, step: FollowStep) -> None:
        now = self.now
        if now.due is Due.NOTHING:
            raise BadInput(GAME_OVER())
        if isinstance(step, Correction):
            self._correct(step)
        elif isinstance(step, steps.RivalWalks):
            self._correct(steps.ListRival(step.castle))
            self.take(move_of(step, self.now))
        elif isinstance(step, act.Invite) and not now.position.rivals:
            raise BadInput(tr("no rival is listed; before crossing, name them, like rivals A C"))
        elif implied := self._implied(step):
            self._act(implied, assumed=not isinstance(implied, act.Search))
            self.take(step)
        elif isinstance(step, Choice):
            self._decide(step)
        else:
            self._observe(step)

    def confirms(self, choice: Choice) -> bool:
        """Whether a choice only spells out the unasked action, which it may do once."""
        if not self.unasked or action_of(choice, self.unasked[0], self._adviser) != self.unasked[1]:
            return False
        self.unasked = None
        return True

    def out_of_turn(self) -> BadInput:
        """The refusal of a step that is not the one due."""
        request = request_text(request_of(self.now))
        return BadInput(in_series([tr("that does not fit here"), request]))

    def _enter(self, entry: Entry, *, assumed: bool = False) -> None:
        """Play an entry, and then whatever is not worth a question."""
        before = self.now
        self.now, self.unasked = before.after(entry), None
        self.happenings.append(Happening(before, entry, self.now, assumed))
        if entry == entry_of(reports.RivalAnswers(True)) or before.step_of(entry) == act.Join():
            self._enter_forest(str(before.opponent))
        now = self.now
        # What can be stolen rests on notes that may be stale, so that is always asked.
        asked = now.decision in (None, Decision.STEAL)
        if not asked and (action := obvious(now.position, now.game.actions())):
            self._act(action)
            self.unasked = now.position, action

    def _enter_forest(self, partner: Place) -> None:
        """A partner in the Forest is taken to draw a card there, if fit to search."""
        if self.now.position.rival(partner).life >= rules.LIFE_TO_FIGHT:
            notes = Corrections(self.now)
            notes.rival(partner).gain_face_down(BACK_OF[FOREST])
            self._keep(notes)

    def _act(self, action: Action, *, assumed: bool = False) -> None:
        self._enter(Entry(Due.ACTION, action_text(action)), assumed=assumed)

    def _keep(self, notes: Corrections) -> None:
        if entry := notes.entry():
            self._enter(entry)

    def _correct(self, step: Correction) -> None:
        named = [rival.castle for rival in self.now.position.rivals if rival.name]
        if isinstance(step, steps.RivalAt) and step.castle in named:
            self._observe(reports.RivalMoves(step.castle, step.place))
        elif step == steps.FlipMarkers(frozenset([self._flipped or ""])):
            self._flipped = None  # The rival's move, reported just before, has flipped it.
        else:
            notes = Corrections(self.now)
            notes.correct(step)
            self._keep(notes)

    def _implied(self, step: Choice | Observation) -> Action | None:
        """The decision that must have been made, if the step tells what came after it."""
        decision = self.now.decision
        kind = step.kind if isinstance(step, steps.BestOf) else type(step)
        luck = step.luck if isinstance(step, steps.Rolled) else Luck.DICE
        if issubclass(kind, (*MOVES, *_BETWEEN_TURNS)) and decision in OPTIONAL_DECISIONS:
            return act.Decline()
        of_event = luck in (None, Luck.EVENT) or kind in (steps.EventMet, steps.MonsterMet)
        if of_event and decision is Decision.SEARCH:
            return act.Search()
        if kind in (steps.Thrown, reports.RivalTotals) and decision is Decision.FIGHT:
            # Advice that was never on the screen cannot have been followed.
            shown = self._adviser(self.now.position).options[0] if self.now is self.start else None
            spends = shown and isinstance(shown.action, act.Spend)
            return shown.action if shown and spends else act.Spend(NO_RINGS)
        if isinstance(step, steps.Thrown) and decision is Decision.THROW:
            return act.Keep(self._kept(step.dice))
        after_fight = luck is Luck.WOUND or kind in (steps.CardsSeen, reports.RivalTotals)
        if after_fight and decision is Decision.THROW:
            return act.Keep(self.now.position.pending.dice)
        return act.Decline() if (luck, decision) == (Luck.WOUND, Decision.SPELL) else None

    def _kept(self, thrown: Roll) -> Roll:
        """The best keep that the dice reported allow: they are the new ones, or all three."""
        if not self.now.position.pending.rerolls_left:
            raise BadInput(
                tr("no reroll is left; say stop, or correct the throw, like set dice 3 3 2")
            )
        ranked = (option.action for option in self._adviser(self.now.position).options)
        keeps = [action.dice for action in ranked if isinstance(action, act.Keep)]
        if len(thrown) == DICE:
            return next(k for k in keeps if len(k) < DICE and k in combinations(thrown, len(k)))
        if not thrown or len(keeps[0]) + len(thrown) != DICE:
            raise BadInput(
                tr(
                    "the advice rerolls {advised} of the dice, not {given}; "
                    "give all three as they lie, or say what you kept first, like keep 3 2",
                    advised=DICE - len(keeps[0]),
                    given=len(thrown),
                )
            )
        return keeps[0]

    def _decide(self, choice: Choice) -> None:
        now = self.now
        if (
            isinstance(choice, act.Take)
            and now.position.pending.decision is Decision.CARD
            and now.due is Due.SAW
        ):
            self._take_unlisted(choice)
            return
        if now.due is not Due.ACTION:
            raise self.out_of_turn()
        action, notes = action_of(choice, now.position, self._adviser), None
        # The player sees the table, so notes on a rival give way to what is reported.
        if isinstance(choice, act.Attack | act.Invite):
            notes = Corrections(now)
            (notes.face if isinstance(choice, act.Attack) else notes.rival)(choice.rival)
        elif isinstance(action, act.StealRing) and now.decision is Decision.STEAL:
            notes = Corrections(now)
            rival = notes.rival(str(now.opponent)).values
            if not set(action.ring.colours()) <= set(rival["rings"]):
                rival["rings"] = rival["rings"][1:] + action.ring.colours()
        elif action == act.Pass() and _has_attacked_before_moving(now):
            # An attack reported between two turns is taken to open the second, which may be wrong.
            raise BadInput(
                tr("a pass allows no attack; if yours ended the last turn, say skip first")
            )
        if notes:
            self._keep(notes)
        self._act(action)

    def _take_unlisted(self, take: act.Take) -> None:
        """A card is taken from a chest whose cards were not listed, so nothing more is learnt."""
        place = self.now.position.at
        known = self.now.position.chest(place)
        cards = known.cards if take.card in known.cards else (*known.cards, take.card)
        self._enter(entry_of(reports.CardsShown(cards)), assumed=True)
        self._act(take)
        if self.now.due is not Due.NOTHING:
            notes = Corrections(self.now)
            left = without_card(cards, take.card)
            notes.know_chest(
                place, known._replace(cards=left, seen=known.seen and cards == known.cards)
            )
            self._keep(notes)

    def _observe(self, step: Observation) -> None:
        now, due = self.now, self.now.kind_due
        match step:
            case steps.Rolled(face, luck) if now.due is Due.ROLL and luck in (None, due):
                self._roll(str(face))
            case steps.Thrown(dice) if due is Luck.DICE:
                self._roll(outcome_text(_new_dice(dice, now.position.pending.dice)))
            case steps.EventMet(event) if due is Luck.EVENT:
                self._enter(Entry(due, str(_row_of(event, now.position.at))), assumed=True)
            case steps.MonsterMet() if due in (Luck.EVENT, Luck.POWER, Luck.MONSTER):
                self._meet_monster(step)
            case steps.CardsSeen(change) if due is Due.SAW:
                cards = change.applied(now.expected_cards, card_label)
                self._report(reports.CardsShown(tuple(cards)))
            case _ if isinstance(step, Report):
                self._report(step)
            case _:
                raise self.out_of_turn()

    def _roll(self, text: str) -> None:
        outcome = self.now.step_of(Entry(self.now.kind_due, text))
        assert outcome is not None and not isinstance(outcome, Action)
        self._enter(Entry(self.now.kind_due, outcome_text(outcome)))

    def _meet_monster(self, monster: steps.MonsterMet) -> None:
        power, wound = monster.power, monster.wound
        if self.now.kind_due is Luck.MONSTER:
            card = f"{power} {wound} experience" if monster.experience else f"{power} {wound}"
            self._roll(str(power) if wound is None else card)
            return
        # All the monsters of one place have the same dice for their power.
        fight = next(event for event in EVENTS[self.now.position.at] if isinstance(event, Fight))
        if self.now.kind_due is Luck.EVENT:
            self._observe(steps.EventMet(fight))
        if fight.base:
            with located(tr("the power, with the {base} added", base=fight.base)):
                parse_whole(power, min(fight.powers.weights), max(fight.powers.weights))
        self._roll(str(power - fight.base))

    def _report(self, report: Report) -> None:
        now, entry = self.now, entry_of(report)
        if isinstance(report, (reports.RivalMoves, reports.RivalWins, *_BETWEEN_TURNS)):
            self._correct(steps.ListRival(report.castle))
        elif entry.kind != now.due and not (entry.kind == Due.TOTAL and now.takes_total):
            raise self.out_of_turn()
        elif report == reports.RivalAnswers(True):
            self._correct(steps.RivalShows(str(now.opponent), (SHIELD,)))
        self._enter(entry)
        self._flipped = report.terrain if isinstance(report, reports.RivalMoves) else None


def _has_attacked_before_moving(now: FollowedGame) -> bool:
    pending = now.position.pending
    return bool(pending.acted and pending.duelled) and act.Pass() not in now.game.actions()


def _row_of(event: Event, at: Place) -> int:
    if event not in EVENTS[at]:
        raise BadInput(tr("no such event happens at {place}", place=place_text(at)))
    return EVENTS[at].index(event) + 1


def _new_dice(faces: Roll, kept: Roll) -> Roll:
    if not kept or len(faces) != DICE:
        return faces
    if kept not in combinations(faces, len(kept)):
        about = {"dice": dice_text(faces), "kept": dice_text(kept)}
        raise BadInput(tr("{dice} lacks the {kept} that you kept", **about))
    return without(faces, kept)
