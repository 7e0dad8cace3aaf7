"""Searches for traps, secret doors and treasure."""

from advisor.heroquest.cards import GOLD_A_PIP, HAZARDS, POTIONS
from advisor.heroquest.quest.board import ROOM_OF, Squares
from advisor.heroquest.quest.engine.fighting import strike, wound
from advisor.heroquest.quest.engine.revealing import free_squares, meet_goal, open_door, put
from advisor.heroquest.quest.engine.state import State
from advisor.heroquest.quest.engine.table import Piece, Turn
from advisor.heroquest.quest.engine.walking import find_trap
from advisor.heroquest.quest.quest import Hoard

LOST_TURN = "lost-turn"


def search(state: State, turn: Turn, kind: str) -> None:
    """Search the hero's room, or as much of his corridor as he sees."""
    table, hero = state.table, turn.piece
    area = table.views[hero.square]
    state.tell("searches", hero, None, kind, ROOM_OF[hero.square])
    table.searched[kind] |= area
    if kind == "treasure":
        table.looted.add((hero, ROOM_OF[hero.square]))
        _treasure(state, turn, area)
        return
    if kind == "traps":
        for square in [it for it in state.traps if area >> it & 1 and it not in table.traps]:
            state.tell("finds-trap", hero, None, state.traps[square].kind, square)
            find_trap(state, square)
    if kind == "secret-doors" or not table.cards.american:
        table.searched["secret-doors"] |= area
        for door in [it for it in state.secret_doors if area >> it[0] & 1 or area >> it[1] & 1]:
            state.secret_doors.remove(door)
            state.tell("finds-door", hero, None, "", door[0])
            table.closed_doors.append(door)
            if not table.cards.american:
                open_door(state, door)


def _treasure(state: State, turn: Turn, area: Squares) -> None:
    hero = turn.piece
    remains = [it for it in state.remains if area >> it.hero.square & 1]
    hoards = [it for it in state.hoards if area >> it.square & 1]
    for dead in remains:
        state.remains.remove(dead)
        state.tell("recovers", hero, dead.hero)
        hero.gold += dead.hero.gold
        potions = [card for card in dead.hero.hand if card in POTIONS]
        for item in (*potions, *(piece.name for piece in dead.hero.figure.equipment)):
            _give(state, hero, item)
    for hoard in hoards:
        _open_hoard(state, turn, hoard)
    if not remains and not hoards and state.deck:
        _draw(state, turn, area)


def _open_hoard(state: State, turn: Turn, hoard: Hoard) -> None:
    hero = turn.piece
    if hoard.trap and hero.body and not state.table.searched["traps"] >> hoard.square & 1:
        state.tell("trapped-chest", hero)
        turn.over = True
        wound(state, hero, hoard.trap, ROOM_OF[hoard.square])
    if not hero.body:
        state.table.searched["treasure"] &= ~state.table.views[hero.square]
        state.hoards[state.hoards.index(hoard)] = hoard._replace(trap=0)
        return
    state.hoards.remove(hoard)
    _find_gold(state, hero, hoard.gold)
    for item in hoard.items:
        state.tell("finds", hero, None, item)
        _give(state, hero, item)
    if hoard.wanted and not any(other.wanted for other in state.hoards):
        meet_goal(state)


def _draw(state: State, turn: Turn, area: Squares) -> None:
    hero, card = turn.piece, state.dice.card(state.deck)
    if card not in HAZARDS:
        state.deck.remove(card)
    if isinstance(card, int):
        _find_gold(state, hero, card)
    elif card == "dice-gold":
        _find_gold(state, hero, GOLD_A_PIP * sum(state.dice.red(1)))
        hero.under.add(LOST_TURN)
    elif card == "trap":
        state.tell("trap-card", hero)
        turn.over = True
        wound(state, hero, 1, ROOM_OF[hero.square])
    elif card == "wandering-monster":
        _wander_in(state, hero, area)
    elif card in POTIONS:
        state.tell("finds", hero, None, card)
        hero.hand.append(card)
    else:
        state.tell("finds-nothing")


def _wander_in(state: State, hero: Piece, area: Squares) -> None:
    """It attacks at once, if there is room for it beside the searcher."""
    table = state.table
    squares = free_squares(table, hero.square, area)
    for figure, square in zip(state.quest.wandering, squares, strict=False):
        monster = Piece(figure, square, home=ROOM_OF[hero.square])
        put(table, monster)
        state.tell("wanders", monster, None, "", square)
        if hero.body and table.ways.joins(square, hero.square):
            strike(state, monster, hero, figure.attack)


def _find_gold(state: State, hero: Piece, gold: int) -> None:
    if gold:
        hero.gold += gold
        state.tell("finds-gold", hero, None, "", gold)


def _give(state: State, finder: Piece, item: str) -> None:
    """Equipment goes to the finder, or to the first hero who can add it to what he has."""
    if item in POTIONS:
        finder.hand.append(item)
        return
    new = state.table.cards.equipment[item]
    for hero in (finder, *state.table.heroes):
        clashes = [old for old in hero.figure.equipment if new.displaces(old)]
        better = all(old.slot == new.slot and old.dice < new.dice for old in clashes)
        if new.suits(hero.figure.name) and better and not hero.figure.has(item):
            hero.carry((*(old for old in hero.figure.equipment if old not in clashes), new))
            return
