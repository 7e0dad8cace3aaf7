"""Attacks, wounds, potions and death."""

from advisor.heroquest.cards import DOUBLE_MOVES, SKULL
from advisor.heroquest.quest.engine.revealing import meet_goal, take_off
from advisor.heroquest.quest.engine.state import Ending, Remains, State
from advisor.heroquest.quest.engine.table import Piece, Turn


def attack(state: State, turn: Turn, target: Piece, name: str) -> None:
    """The attack of the figure whose turn it is, which may earn it a second one."""
    piece, second = turn.piece, bool(turn.again)
    turn.again = ""
    if name == "holy-water":
        piece.hand.remove(name)
        state.tell("holy-water", piece, target)
        wound(state, target, target.body, piece.home)
        return
    weapon = piece.weapons[name]
    manner = state.table.manner(piece, piece.square, target, weapon)
    strike(state, piece, target, state.table.attack_dice(piece, target, weapon), manner)
    if manner == "throw":
        piece.lose(weapon)
    piece.under -= {"strength", "courage"} if state.table.cards.american else {"strength"}
    if second:
        return
    if "heroic-brew" in piece.under:
        piece.under.remove("heroic-brew")
        turn.again = "attack"
    elif weapon.strikes_twice(target.figure):
        turn.again = "orc"


def strike(state: State, piece: Piece, target: Piece, dice: int, manner: str = "strike") -> None:
    skulls = state.dice.combat(dice).count(SKULL)
    shields = 0
    if skulls:
        shields = state.dice.combat(state.table.defence_dice(target)).count(target.figure.shield)
    target.under.discard("resilience")
    disturb(state, target)
    state.tell("attacks", piece, target, manner, skulls, shields)
    wound(state, target, skulls - shields, piece.home)


def disturb(state: State, target: Piece) -> None:
    """A European sleeper is woken by any attack."""
    if not state.table.cards.american:
        target.under.discard("sleep")


def wound(state: State, piece: Piece, wounds: int, room: int) -> None:
    """Take Body from a figure. A hero's loss is charged to `room`."""
    lost = min(wounds, piece.body)
    if lost <= 0:
        return
    piece.body -= lost
    piece.under.discard("rock-skin")
    if piece.figure.is_hero:
        state.wounds[room] += lost
    if piece.body:
        state.tell("wounded", piece, None, "", piece.body)
    elif state.table.cards.american and "healing" in piece.hand:
        drink(state, piece, "healing")
    if not piece.body:
        _die(state, piece, room)


def kill(state: State, piece: Piece, room: int) -> None:
    """A death from which no potion saves."""
    if piece.figure.is_hero:
        state.wounds[room] += piece.body
    piece.body = 0
    _die(state, piece, room)


def drink(state: State, hero: Piece, potion: str) -> None:
    hero.hand.remove(potion)
    state.tell("drinks", hero, None, potion)
    cards = state.table.cards
    if potion == "healing":
        heal(state, hero, sum(state.dice.red(1)) if cards.healing_die else cards.magic[potion])
    else:
        enchant(state, hero, potion)


def heal(state: State, hero: Piece, body: int) -> None:
    hero.body = min(hero.body + body, hero.figure.full_body)
    state.tell("healed", hero, None, "", hero.body)


def enchant(state: State, piece: Piece, card: str) -> None:
    """A lasting effect. Haste that comes before a hero's own move adds its dice at once."""
    turn = state.table.turn
    hastens = card in DOUBLE_MOVES and piece.under.isdisjoint(DOUBLE_MOVES)
    if hastens and turn and turn.piece is piece and not turn.moved:
        turn.steps += sum(state.dice.red(piece.figure.move_dice))
    piece.under.add(card)


def _die(state: State, piece: Piece, room: int) -> None:
    table = state.table
    take_off(table, piece)
    state.tell("dies", piece)
    if piece.figure.is_hero:
        state.deaths[room] += 1
        place = table.views[piece.square]
        state.remains.append(Remains(piece, place, table.round + table.morcars_turn))
        if not table.heroes:
            state.ending = Ending.KILLED
    elif piece in state.wanted and not any(monster.body for monster in state.wanted):
        meet_goal(state)
