"""A recorded game told in words, a turn to a paragraph."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import outcome_text
from advisor.kalahen.engine.record import Record, Step, replay_step
from advisor.kalahen.engine.state import Ending, State
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rules import fight_total
from advisor.kalahen.rules.cards import fight_bonus
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import CLEAR, EVENTS, Fight, Peaceful
from advisor.kalahen.rules.places import place_text
from advisor.kalahen.rules.special_dice import DICE, Roll, dice_text, score
from advisor.wording.figures import counted

_NOT_WORTH_TELLING = (Decision.END, Decision.SHOP, Decision.TRAP, Decision.STAKE)


class Turn(NamedTuple):
    """Round 0 is the set-up."""

    round: int
    seat: int
    sentences: list[str]


def tell(record: Record) -> tuple[list[Turn], Game]:
    """Every turn, and the game as the record leaves it."""
    game, turns = record.start.copy(), []
    current = None
    for step in record.steps:
        if current != (game.turns, game.turn):
            current = game.turns, game.turn
            turns.append(Turn(game.round, game.turn, []))
        before = game.copy()
        replay_step(game, step)
        turns[-1].sentences.extend(narrate(before, step, game))
    return turns, game


def narrate(before: Game, step: Step, after: Game) -> Iterator[str]:
    """The sentences for one step. They hide nothing, not even a card taken face down."""
    was, now = before.state, after.state
    actor = "" if was.actor == was.turn else f"{was.warriors[was.actor].castle}: "
    if isinstance(step, Action):
        if not (step == act.Decline() and was.pending.decision in _NOT_WORTH_TELLING):
            yield f"{actor}{describe(step, before.view(was.actor).position())}."
        if isinstance(step, act.Keep) and len(step.dice) == DICE:
            yield _verdict(was, step.dice)
    else:
        yield f"{actor}{_luck(was, step, now)}."
        if was.chance and was.chance.luck is Luck.DICE and not was.pending.rerolls_left:
            yield _verdict(was, _on_the_table(was, step))
    for seat, (old, new) in enumerate(zip(was.warriors, now.warriors, strict=True)):
        if old.life != new.life:
            whose = "Life" if seat == was.turn else f"{new.castle}'s life"
            yield f"{whose} {new.life}." if new.life else f"The warrior of {new.castle} dies."


def _on_the_table(state: State, thrown: Outcome) -> Roll:
    assert isinstance(thrown, tuple)
    return (*state.pending.dice, *thrown)


def _luck(was: State, outcome: Outcome, now: State) -> str:
    assert was.chance
    face, at = outcome_text(outcome), was.warriors[was.actor].at
    if isinstance(outcome, Monster):
        return f"A wandering monster of power {outcome.power}"
    if was.chance.luck is Luck.EVENT:
        event = EVENTS[at][int(face) - 1]
        if isinstance(event, Peaceful):
            return f"Event {face}: {'all clear' if event is CLEAR else 'a voyage'}"
        return f"Event {face}: {'a monster' if isinstance(event, Fight) else 'a spell'}"
    match was.chance.luck:
        case Luck.FIRST:
            return f"Castle {now.warriors[now.turn].castle} starts"
        case Luck.MARKERS:
            return f"Dangerous: {face or 'nothing'}"
        case Luck.GOLD:
            return f"Earn {face} gold, making {now.warriors[was.actor].gold}"
        case Luck.VOYAGE:
            return f"Carried to {place_text(face)}"
        case Luck.POWER:
            return f"Its power is {now.pending.power}" if now.pending.power else "It flees"
        case Luck.TARGET:
            return f"The Satyrs ask for {face}"
        case Luck.DICE:
            return f"Dice {dice_text(_on_the_table(was, outcome))}"
    return f"The {was.chance.luck} die shows {face}"


def _verdict(state: State, dice: Roll) -> str:
    pending, warrior = state.pending, state.warriors[state.actor]
    if pending.foe is Foe.SATYRS:
        return f"Score {score(dice)} for a target of {pending.power}."
    bonus = fight_bonus(warrior.cards, warrior.experience)
    total = fight_total(score(dice), pending.spent, bonus, state.rules.bonus_order)
    if pending.power is None:
        return f"Total {total}."
    if pending.foe is Foe.ATTACKER:
        return f"Total {total} against {pending.power}."
    foe = "the dragon" if pending.foe is Foe.DRAGON else "the monster"
    return f"Total {total} {'beats' if total >= pending.power else 'loses to'} {foe}."


def outcome_of(game: Game, players: tuple[str, ...]) -> str:
    """How the game ended, in one sentence."""
    if game.winner is not None:
        castle = game.state.warriors[game.winner].castle
        return f"Castle {castle} ({players[game.winner]}) wins in round {game.round}."
    if game.ending is Ending.ALL_DEAD:
        return f"Nobody wins: the last warrior dies in round {game.round}."
    if game.ending:
        return f"Nobody has won after {counted(game.round, 'round')}."
    return f"The record stops in round {game.round}, before the end of the game."
