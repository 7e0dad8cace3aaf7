"""The rules played die by die. Nothing here knows a probability."""

from collections.abc import Callable
from random import Random

from advisor.drachen import rules
from advisor.drachen.position import (
    BEREAVED,
    MOVED,
    NEW_TURN,
    SCROLL,
    VISITS,
    Action,
    Position,
    Quest,
)


def roll(dice: Random, count: int = 1) -> list[int]:
    return [int(dice.random() * 6) + 1 for _ in range(count)]


def shows(dice: Random, faces: tuple[int, ...], count: int = 1) -> bool:
    """Whether any of so many dice shows one of these faces."""
    return any(face in faces for face in roll(dice, count))


def passes(dice: Random, count: int, target: int) -> bool:
    """One skill test."""
    return sum(sorted(roll(dice, count))[:2]) <= target


def face_dragon(dice: Random, count: int, value: int, life: int, dragon_life: int) -> bool:
    """Whether the hero wins."""
    while life and dragon_life:
        if passes(dice, count, value + rules.DRAGON_MODIFIER):
            dragon_life -= 1
        else:
            life -= 1
    return life > 0


class SimulatedQuest:
    """One quest for a weapon, by a hero who does as `advice` says. A forbidden action raises."""

    def __init__(self, dice: Random, quest: Quest, advice: Callable[[Position], Action]) -> None:
        self._dice, self._advice = dice, advice
        self._board, self._hero, self._weapon = quest.board, quest.hero, rules.WEAPONS[quest.weapon]
        self._at = quest.start
        self.turns = self.life_lost = self.deaths = 0
        while self._at.done < VISITS:
            self._turn()

    def _turn(self) -> None:
        self.turns += 1
        while self._carry_out(self._advice(self._at)):
            pass
        in_desert = {self._at.place, self._at.seeking} & self._board.desert
        if in_desert and self._at.life and not self._at.items & rules.WATER:
            self._wound()
        self._at = self._at._replace(steps=NEW_TURN)
        if not self._at.life:
            self.deaths += 1
            self._inherit()

    def _inherit(self) -> None:
        hero, items, scroll = self._hero, self._at.items, int(self._at.done > 0)
        life, gold = hero.full_life, hero.starting_gold
        heir = Position(self._board.home, life, gold, (0, 0, 0), scroll, items, seasoned=False)
        estate = items | {SCROLL} if scroll else items
        if len(estate) > 1:
            verb, kept = self._advice(heir._replace(steps=BEREAVED))
            _require(verb == "keep" and kept in estate, "one of the dead hero's items")
            heir = heir._replace(done=int(kept == SCROLL), items=items & {kept})
        self._at = heir

    def _wound(self) -> None:
        self.life_lost += 1
        self._at = self._at._replace(life=self._at.life - 1)

    def _carry_out(self, action: Action) -> bool:
        """Do one thing, and say whether the turn goes on."""
        if action.verb == "go":
            return self._go(action.to)
        if action.verb == "visit":
            self._visit()
        elif action.verb in ("heal", "heal self", "rest"):
            self._recover(action.verb)
        elif action.verb != "stop":
            self._at = self._be_carried(action)
            return True
        return False

    def _be_carried(self, action: Action) -> Position:
        at, board = self._at, self._board
        if action.verb == "land":
            _require(board.teleporter.index(action.to) + 1 in at.offered, "a face that was rolled")
            return at._replace(place=action.to, offered=())
        _require(at.steps != MOVED, "a move that is not over")
        if action.verb == "teleport":
            _require(at.place in board.teleporter[1:], "a teleporter")
            faces = sorted(set(roll(self._dice, 1 + at.cubes[0])))
            return at._replace(steps=MOVED, offered=tuple(faces))
        if action.verb == "roll labyrinth":
            _require(at.place in board.labyrinth, "the labyrinth")
            return at._replace(steps=MOVED, place=board.labyrinth[roll(self._dice)[0] - 1])
        _require(at.steps == NEW_TURN and "camel" in at.items, "a fresh camel")
        stalls = shows(self._dice, rules.CAMEL_STALLS)
        return at._replace(steps=MOVED if stalls else self._hero.move + rules.CAMEL_MOVE)

    def _go(self, to: str) -> bool:
        at, board, has_map = self._at, self._board, "map" in self._at.items
        steps, gold = self._hero.move if at.steps == NEW_TURN else at.steps, at.gold
        _require(steps > 0 and to in board.exits[at.place], "a step along a path")
        _require(has_map or not {at.place, to} <= set(board.labyrinth), "the labyrinth's map")
        steps -= 1
        if len({at.place, to} & board.island) == 1:
            steps, gold = MOVED, gold - (rules.FEE if to in board.island else 0)
            _require(gold >= 0, "the fare")
        elif to in board.hidden and not has_map and sum(roll(self._dice, 2)) > board.hidden[to]:
            if not at.seeking:
                self._at = at._replace(seeking=to)
                return False
            steps = MOVED
        self._at = at._replace(place=to, steps=steps, gold=gold, seeking="")
        return True

    def _visit(self) -> None:
        at, weapon = self._at, self._weapon
        _require(self._board.tiles.get(at.place) == weapon.visits[at.done], "the right tile")
        skill, own = self._hero.skills[weapon.skill], rules.SKILLS.index(weapon.skill)
        count = rules.dice_for(at.cubes[own], skill.thresholds)
        value = skill.value - (0 if at.seasoned else skill.gained)
        if at.done == VISITS - 1 or passes(self._dice, count, value):
            self._at = at._replace(done=at.done + 1)
            return
        forfeit, cubes = weapon.forfeits[at.done], list(at.cubes)
        spare = [colour for colour, held in enumerate(cubes) if held and colour != own]
        if forfeit == "any cube" and spare:
            cubes[spare[0]] -= 1
        elif forfeit in ("any cube", "own cube") and cubes[own]:
            cubes[own] -= 1
        elif forfeit != "nothing":
            self._wound()
        self._at = self._at._replace(cubes=tuple(cubes))

    def _recover(self, verb: str) -> None:
        at, full = self._at, self._hero.full_life
        tile = self._board.tiles.get(at.place, "")
        if verb == "rest":
            _require(at.place == self._board.home and at.steps == NEW_TURN, "a whole turn at home")
            self._at = at._replace(life=full)
        elif verb == "heal self":
            _require(self._hero.kind == "paladin" and not tile, "a paladin on an empty space")
            life = at.life + shows(self._dice, rules.CURES["paladin"])
            self._at = at._replace(life=min(life, full))
        else:
            gold = at.gold - (rules.FEE if tile == "herbalist" else 0)
            _require(tile in rules.CURES and gold >= 0, "a healer and the fee")
            cured = shows(self._dice, rules.CURES[tile])
            self._at = at._replace(gold=gold, life=full if cured else at.life)


def _require(allowed: bool, what: str) -> None:
    if not allowed:
        raise ValueError(f"this action needs {what}")
