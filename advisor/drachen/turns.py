"""A quest's rules in odds: the actions open in a position, and where each may lead."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.drachen import rules
from advisor.drachen.position import BEREAVED, MOVED, NEW_TURN, SCROLL, Action, Position, Quest
from advisor.drachen.skills import pass_chance, showing


class Cost(NamedTuple):
    turns: float = 0
    life_lost: float = 0
    deaths: float = 0


class Outcome(NamedTuple):
    chance: float
    position: Position
    cost: Cost = Cost()


class Turns:
    """The steps of which turns are made. A tile that the map lacks is met on any free space."""

    def __init__(self, quest: Quest) -> None:
        self._board, self._hero = quest.board, quest.hero
        self._weapon = rules.WEAPONS[quest.weapon]
        self._colour = rules.SKILLS.index(self._weapon.skill)
        self._missing, self._free = quest.missing, set(quest.board.free)

    def choices(self, at: Position) -> Iterator[tuple[Action, list[Outcome]]]:
        """Every action and its outcomes, in the order that settles ties."""
        if at.steps == BEREAVED:
            yield from self._bequests(at)
        elif at.offered:
            for face in at.offered:
                to = self._board.teleporter[face - 1]
                yield Action("land", to), [Outcome(1, at._replace(place=to, offered=()))]
        elif at.seeking:
            yield Action("go", at.seeking), self._second_search(at)
        else:
            yield from self._actions(at)
            yield from self._moves(at)
            yield Action("stop"), [self._end_turn(1, at)]

    def _bequests(self, at: Position) -> Iterator[tuple[Action, list[Outcome]]]:
        heir = at._replace(steps=NEW_TURN, items=frozenset())
        if at.done:
            yield Action("keep", SCROLL), [Outcome(1, heir)]
        for item in sorted(at.items):
            yield Action("keep", item), [Outcome(1, heir._replace(done=0, items=frozenset([item])))]

    def _moves(self, at: Position) -> Iterator[tuple[Action, list[Outcome]]]:
        board, steps = self._board, self._hero.move if at.steps == NEW_TURN else at.steps
        if steps == MOVED:
            return
        walled = board.labyrinth if at.place in board.labyrinth and "map" not in at.items else ()
        for to in board.exits[at.place] if steps else ():
            if to not in walled and (outcomes := self._step(at, to, steps)):
                yield Action("go", to), outcomes
        if at.place in board.teleporter[1:]:
            moved = at._replace(steps=MOVED)
            offers = _offers(1 + at.cubes[0])
            yield Action("teleport"), [Outcome(p, moved._replace(offered=o)) for o, p in offers]
        if at.place in board.labyrinth:
            yield (
                Action("roll labyrinth"),
                [Outcome(1 / 6, at._replace(place=p, steps=MOVED)) for p in board.labyrinth],
            )
        if at.steps == NEW_TURN and "camel" in at.items:
            stalls = float(showing(rules.CAMEL_STALLS))
            riding, stalled = at._replace(steps=steps + rules.CAMEL_MOVE), at._replace(steps=MOVED)
            yield Action("ride"), [Outcome(1 - stalls, riding), Outcome(stalls, stalled)]

    def _step(self, at: Position, to: str, steps: int) -> list[Outcome]:
        there = Position(to, at.life, at.gold, at.cubes, at.done, at.items, at.seasoned, steps - 1)
        if (to in self._board.island) != (at.place in self._board.island):
            # One fare pays for the way back too. Using the ferry is an action, so it ends the move.
            gold = at.gold - rules.FEE if to in self._board.island else at.gold
            return [Outcome(1, there._replace(gold=gold, steps=MOVED))] if gold >= 0 else []
        if to in self._board.hidden and "map" not in at.items:
            found = _passes(rules.FEWEST_DICE, self._board.hidden[to])
            return [Outcome(found, there), self._end_turn(1 - found, at._replace(seeking=to))]
        return [Outcome(1, there)]

    def _second_search(self, at: Position) -> list[Outcome]:
        found = _passes(rules.FEWEST_DICE, self._board.hidden[at.seeking])
        there = at._replace(place=at.seeking, seeking="", steps=self._hero.move - 1)
        return [Outcome(found, there), Outcome(1 - found, there._replace(steps=MOVED))]

    def _actions(self, at: Position) -> Iterator[tuple[Action, list[Outcome]]]:
        tile, full = self._board.tiles.get(at.place), self._hero.full_life
        due = self._weapon.visits[at.done]
        if tile == due or (due in self._missing and at.place in self._free):
            yield Action("visit"), self._visit(at)
        if at.life == full:
            return
        if at.place == self._board.home and at.steps == NEW_TURN:
            yield Action("rest"), [self._end_turn(1, at._replace(life=full))]
        if tile == "healer" or (tile == "herbalist" and at.gold >= rules.FEE):
            paid = at._replace(gold=at.gold - rules.FEE) if tile == "herbalist" else at
            yield Action("heal"), self._cure(paid, tile, full)
        if tile is None and self._hero.kind == "paladin":
            yield Action("heal self"), self._cure(at, "paladin", at.life + 1)

    def _cure(self, at: Position, healer: str, life: int) -> list[Outcome]:
        works = float(showing(rules.CURES[healer]))
        return [self._end_turn(works, at._replace(life=life)), self._end_turn(1 - works, at)]

    def _visit(self, at: Position) -> list[Outcome]:
        done = at._replace(done=at.done + 1)
        if at.done == len(self._weapon.forfeits):
            return [self._end_turn(1, done)]
        skill = self._hero.skills[self._weapon.skill]
        value = skill.value if at.seasoned else skill.value - skill.gained
        passes = _passes(rules.dice_for(at.cubes[self._colour], skill.thresholds), value)
        forfeit = self._weapon.forfeits[at.done]
        others = [colour for colour in range(len(at.cubes)) if colour != self._colour]
        colours = {"own cube": [self._colour], "any cube": [*others, self._colour]}.get(forfeit, [])
        given = next((colour for colour in colours if at.cubes[colour]), None)
        cubes = tuple(count - (colour == given) for colour, count in enumerate(at.cubes))
        wounds = int(forfeit != "nothing" and given is None)
        failed = self._end_turn(1 - passes, at._replace(cubes=cubes), wounds)
        return [self._end_turn(passes, done), failed]

    def _end_turn(self, chance: float, at: Position, wounds: int = 0) -> Outcome:
        desert = self._board.desert
        thirst = (at.place in desert or at.seeking in desert) and not at.items & rules.WATER
        wounds = min(wounds + thirst, at.life)
        if wounds < at.life:
            life = at.life - wounds
            rested = Position(
                at.place,
                life,
                at.gold,
                at.cubes,
                at.done,
                at.items,
                at.seasoned,
                NEW_TURN,
                at.seeking,
            )
            return Outcome(chance, rested, Cost(1, wounds))
        # The heir keeps one item. A material is no use without its scroll, so it is never kept.
        hero, scroll = self._hero, min(at.done, 1)
        steps = BEREAVED if len(at.items) + scroll > 1 else NEW_TURN
        life, gold = hero.full_life, hero.starting_gold
        heir = Position(self._board.home, life, gold, (0, 0, 0), scroll, at.items, False, steps)
        return Outcome(chance, heir, Cost(1, wounds, 1))


@cache
def _passes(dice: int, target: int) -> float:
    return float(pass_chance(dice, target))


@cache
def _offers(dice: int) -> list[tuple[tuple[int, ...], float]]:
    """Each set of faces that so many dice may show, with its chance."""
    faces: Distribution[tuple[int, ...]] = Distribution([()])
    for _ in range(dice):
        faces = faces.combine(die(6), lambda shown, face: tuple(sorted({*shown, face})))
    return [(shown, float(chance)) for shown, chance in faces.items()]
