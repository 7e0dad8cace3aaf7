"""A recorded game told in words, a turn to a paragraph."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.describing import describe_done
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import HUMAN, Record, Step, replay_step
from advisor.kalahen.engine.state import Ending, State, Warrior
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rules import fight_total
from advisor.kalahen.rules.cards import fight_bonus
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Fight
from advisor.kalahen.rules.places import NUMBERED, TERRAINS, Place, place_text, terrain_text
from advisor.kalahen.rules.special_dice import DICE, Roll, dice_text, score
from advisor.locale.figures import labelled
from advisor.locale.messages import tr, trc, trn

_NOT_WORTH_TELLING = (Decision.END, Decision.SHOP, Decision.TRAP, Decision.STAKE)


class ToldTurn(NamedTuple):
    """Round 0 is the set-up."""

    round: int
    seat: int
    sentences: list[str]


def tell(record: Record) -> tuple[list[ToldTurn], Game]:
    """Every turn, and the game as the record leaves it."""
    game, turns = record.start.copy(), []
    current = None
    for step in record.steps:
        if current != (game.turns, game.turn):
            current = game.turns, game.turn
            turns.append(ToldTurn(game.round, game.turn, []))
        before = game.copy()
        replay_step(game, step)
        turns[-1].sentences.extend(narrate(before, step, game))
    return turns, game


def narrate(before: Game, step: Step, after: Game) -> Iterator[str]:
    """The sentences for one step. They hide nothing, not even a card taken face down."""
    was, now = before.state, after.state
    if isinstance(step, Action):
        if not (step == act.Decline() and was.pending.decision in _NOT_WORTH_TELLING):
            yield _with_actor(was, describe_done(step, before.view(was.actor).position()) + ".")
        if isinstance(step, act.Keep) and len(step.dice) == DICE:
            yield _last_throw(was, step.dice)
    else:
        yield _with_actor(was, _outcome(was, step, now))
        if was.chance and was.chance.luck is Luck.DICE and not was.pending.rerolls_left:
            yield _last_throw(was, _on_the_table(was, step))
    for seat, (old, new) in enumerate(zip(was.warriors, now.warriors, strict=True)):
        if old.life != new.life:
            yield _new_life(new, own_turn=seat == was.turn)


def _with_actor(state: State, sentence: str) -> str:
    """Whoever acts on another's turn is named."""
    actor = state.warriors[state.actor]
    return sentence if state.actor == state.turn else labelled(actor.name or actor.castle, sentence)


def _new_life(warrior: Warrior, own_turn: bool) -> str:
    name = warrior.name or warrior.castle
    if not warrior.life:
        return tr("The warrior of {name} dies.", name=name)
    if own_turn:
        return tr("Life {life}.", life=warrior.life)
    return tr("{name}'s life {life}.", name=name, life=warrior.life)


def _on_the_table(state: State, thrown: Outcome) -> Roll:
    assert isinstance(thrown, tuple)
    return (*state.pending.dice, *thrown)


def _outcome(was: State, outcome: Outcome, now: State) -> str:
    if isinstance(outcome, Monster):
        return tr("A wandering monster of power {power}.", power=outcome.power)
    if isinstance(outcome, frozenset):
        terrains = ", ".join(terrain_text(terrain) for terrain in TERRAINS if terrain in outcome)
        return (
            tr("Dangerous: {terrains}.", terrains=terrains)
            if terrains
            else tr("Dangerous: nothing.")
        )
    if isinstance(outcome, tuple):
        return tr("Dice {dice}.", dice=dice_text(_on_the_table(was, outcome)))
    return _face(was, outcome, now)


def _face(was: State, face: int, now: State) -> str:
    assert was.chance
    match was.chance.luck:
        case Luck.EVENT:
            return _event(was.warriors[was.actor].at, face)
        case Luck.FIRST:
            return tr("Castle {castle} starts.", castle=now.warriors[now.turn].castle)
        case Luck.GOLD:
            gold = now.warriors[was.actor].gold
            return trn(
                "Earn {count} gold, making {gold}.",
                "Earn {count} gold, making {gold}.",
                face,
                gold=gold,
            )
        case Luck.VOYAGE:
            return tr("Carried to {place}.", place=place_text(NUMBERED[face - 1]))
        case Luck.POWER:
            power = now.pending.power
            return tr("Its power is {power}.", power=power) if power else tr("It flees.")
        case Luck.TARGET:
            return tr("The Satyrs ask for {target}.", target=face)
        case Luck.HEALING:
            return tr("The healing die shows {face}.", face=face)
        case Luck.FOREST:
            return tr("The forest die shows {face}.", face=face)
    return tr("The wound die shows {face}.", face=face)


def _event(place: Place, row: int) -> str:
    event = EVENTS[place][row - 1]
    if event is CLEAR:
        return tr("Event {row}: all clear.", row=row)
    if event is VOYAGE:
        return tr("Event {row}: a voyage.", row=row)
    if isinstance(event, Fight):
        return tr("Event {row}: a monster.", row=row)
    return tr("Event {row}: a spell.", row=row)


def _last_throw(state: State, dice: Roll) -> str:
    pending, warrior = state.pending, state.warriors[state.actor]
    if pending.foe is Foe.SATYRS:
        return tr(
            "Score {score} for a target of {target}.", score=score(dice), target=pending.power
        )
    bonus = fight_bonus(warrior.cards, warrior.experience)
    total = fight_total(score(dice), pending.spent, bonus, state.rules.bonus_order)
    if pending.power is None:
        return tr("Total {total}.", total=total)
    if pending.foe is Foe.ATTACKER:
        return tr("Total {total} against {attack}.", total=total, attack=pending.power)
    foe = tr("the dragon") if pending.foe is Foe.DRAGON else tr("the monster")
    if total >= pending.power:
        return tr("Total {total} beats {foe}.", total=total, foe=foe)
    return tr("Total {total} loses to {foe}.", total=total, foe=foe)


def player_text(name: str) -> str:
    """A player's name in a record, as it is shown."""
    return trc("the person among bots", "you") if name == HUMAN else name


def outcome_of(game: Game, players: tuple[str, ...]) -> str:
    """How the game ended, in one sentence."""
    if game.winner is not None:
        return tr(
            "Castle {castle} ({player}) wins in round {round}.",
            castle=game.state.warriors[game.winner].castle,
            player=player_text(players[game.winner]),
            round=game.round,
        )
    if game.ending is Ending.ALL_DEAD:
        return tr("Nobody wins: the last warrior dies in round {round}.", round=game.round)
    if game.ending:
        return trn(
            "Nobody has won after {count} round.",
            "Nobody has won after {count} rounds.",
            game.round,
        )
    return tr("The record stops in round {round}, before the end of the game.", round=game.round)
