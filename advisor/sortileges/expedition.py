"""A whole expedition played die by die, from the village to the castle and back."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from advisor.sortileges import rules
from advisor.sortileges.board import Board
from advisor.sortileges.party import Character, Party, first_position
from advisor.sortileges.rules import MONSTERS, Draw, Monster
from advisor.sortileges.rules_of_thumb import mean_damage, toughness, usual_order
from advisor.sortileges.simulator import (
    SimulatedFight,
    arrive,
    draw_counters,
    roll,
    roll_gems,
    roll_on_table,
    spring_trap,
    with_rolled_life,
)

_UNPETRIFY_TRIES = 3
"""The tries that a cleric makes before leaving a statue behind."""


class Itinerary(NamedTuple):
    """A walk through `rooms` from its first place, and the next step home from every place."""

    walk: tuple[str, ...]
    homeward: Mapping[str, str]
    rooms: frozenset[str]


class Plan(NamedTuple):
    """Turn home after so many rooms, or once the party is below a percentage of its full life."""

    rooms: int
    life_percent: int = 0


class Setup(NamedTuple):
    """Everything that is settled before the first die."""

    board: Board
    itinerary: Itinerary
    party: Party
    bowl: Mapping[str, int]
    gold: int = 0


class Result(NamedTuple):
    """Gold counts only if someone brings it home."""

    survivors: int
    gold: int
    turns: float


@dataclass(eq=False)
class _Member:
    sheet: Character
    suit: int
    strong_until: float = 0
    flies_until: float = 0

    def gain(self, life: int) -> None:
        total = max(min(self.sheet.life + life, self.sheet.full_life), 0)
        self.sheet = self.sheet._replace(life=total)


class Expedition:
    """One party's journey. `play` runs it to the end."""

    def __init__(self, dice: Random, setup: Setup) -> None:
        self._dice, self._board, self._itinerary = dice, setup.board, setup.itinerary
        self._members = [
            _Member(
                with_rolled_life(dice, one), one.armour, rules.POTION_TURNS if one.strong else 0
            )
            for one in setup.party
        ]
        self._full_life = sum(member.sheet.full_life for member in self._members)
        self._petrified: list[_Member] = []
        self._bowl = [name for name, count in setup.bowl.items() for _ in range(count)]
        self._gold = setup.gold
        self._place = setup.itinerary.walk[0]
        self._turn = self._spell_ready = 0.0
        self._sprung: set[str] = set()
        self._looted: set[str] = set()
        self._fountains: dict[str, str | None] = {}

    def play(self, plan: Plan) -> Result:
        """Follow the itinerary until the plan says to turn, then take the safest way home."""
        for place in self._itinerary.walk[1:]:
            life = sum(member.sheet.life for member in self._members)
            weary = not life or 100 * life < plan.life_percent * self._full_life
            if weary or len(self._looted) >= plan.rooms:
                break
            # A party that failed to open the secret door is already where the walk comes out.
            if place != self._place and self._may_enter(place):
                self._step(place)
        while self._members and self._place != self._board.village:
            self._step(self._itinerary.homeward[self._place])
        return Result(len(self._members), self._gold if self._members else 0, self._turn)

    def _has(self, role: str) -> bool:
        return any(member.sheet.role == role for member in self._members)

    def _toughest(self) -> _Member:
        return max(self._members, key=lambda member: toughness(member.sheet, member.sheet.life))

    def _remove_dead(self) -> None:
        self._members = [member for member in self._members if member.sheet.life]

    def _may_enter(self, place: str) -> bool:
        if self._board.points[place] != "magic room":
            return True
        while self._has("thief"):
            if roll(self._dice) >= rules.OPEN_ON:
                return True
            self._wait(1)
            self._free_petrified()
        return False

    def _wait(self, turns: int) -> None:
        for _ in range(turns):
            self._turn += 1
            self._meet(arrive(self._dice, "triangle")[0])

    def _step(self, place: str) -> None:
        self._place = place
        self._turn += 1 if place in self._board.indoors else 1 / rules.OUTDOOR_PACE
        if place in self._itinerary.rooms:
            self._looted.add(place)
        draw, trap = arrive(self._dice, self._board.points[place])
        if trap and place not in self._sprung:
            self._sprung.add(place)
            self._trap()
        if self._meet(draw) and place in self._board.fountains:
            self._fountains[place] = self._drink(self._fountains.get(place))
        self._free_petrified()

    def _trap(self) -> None:
        sheets = [member.sheet for member in self._members]
        wounds = spring_trap(self._dice, sheets, self._members.index(self._toughest()))
        for member, lost in zip(self._members, wounds, strict=True):
            member.gain(-lost)
        self._remove_dead()

    def _meet(self, draw: Draw) -> bool:
        """Fight what is drawn and take its treasure; say whether the party holds the place."""
        counters = draw_counters(self._dice, self._bowl, draw)
        indoors = self._place in self._board.indoors
        barred = () if indoors else rules.CASTLE_TREASURES
        loot = [name for name in counters if name not in MONSTERS and name not in barred]
        for name in counters:
            if name in MONSTERS and not (self._members and self._fight(MONSTERS[name], bool(loot))):
                return False
        for name in loot:
            if self._members:
                self._take(name, indoors)
        return bool(self._members)

    def _fight(self, monster: Monster, loot: bool) -> bool:
        members = self._members
        party = tuple(m.sheet._replace(strong=self._turn < m.strong_until) for m in members)
        if not loot and all(self._turn < member.flies_until for member in members):
            return False
        wait = max(round(self._spell_ready - self._turn), 0)
        start = first_position(party, monster)._replace(wait=wait, sleeper=None)
        played = SimulatedFight(self._dice, party, monster, start)
        won = played.play(partial(usual_order, party, monster, loot)) == "won"
        self._turn += played.rounds
        self._spell_ready = self._turn + played.wait
        for index, member in enumerate(members):
            member.sheet = member.sheet._replace(
                life=played.stone.get(index, played.lives[index]),
                full_life=member.sheet.full_life - played.drained[index],
            )
        self._members = [m for m, life in zip(members, played.lives, strict=True) if life]
        self._petrified = (
            self._petrified + [members[index] for index in played.stone] if won else []
        )
        if won and self._has("cleric"):
            for member in self._members:
                if roll(self._dice) >= rules.HEAL_ON:
                    member.gain(roll(self._dice))
        return won

    def _free_petrified(self) -> None:
        for attempt in range(_UNPETRIFY_TRIES):
            if attempt and self._petrified and self._has("cleric"):
                self._wait(rules.UNPETRIFY_TURNS)
            if self._petrified and self._has("cleric") and roll(self._dice) >= rules.UNPETRIFY_ON:
                self._members.append(self._petrified.pop())
        self._petrified.clear()

    def _take(self, treasure: str, indoors: bool) -> None:
        if treasure == "flask" and indoors:
            self._drink(None)
        elif treasure == "flask":
            if roll_on_table(self._dice, rules.DRINKS) == "healing":
                neediest = max(self._members, key=lambda m: m.sheet.full_life - m.sheet.life)
                neediest.gain(roll(self._dice))
        else:
            self._bowl.remove(treasure)
            if treasure == "gems":
                self._gold += roll_gems(self._dice)
            elif treasure == "armour":
                self._wear_armour(roll_on_table(self._dice, rules.ARMOURS))
            elif treasure == "weapon":
                self._wield(*roll_on_table(self._dice, rules.MAGIC_WEAPONS))
            else:
                self._wear_jewel(self._toughest())

    def _wear_armour(self, suit: int) -> None:
        for member in self._members:
            gain = max(suit - member.suit, 0)
            member.sheet = member.sheet._replace(armour=member.sheet.armour + gain)
            member.suit += gain

    def _wear_jewel(self, wearer: _Member) -> None:
        effect = roll_on_table(self._dice, rules.JEWELS)
        if effect == "protection":
            wearer.sheet = wearer.sheet._replace(armour=wearer.sheet.armour + 1)
        elif effect == "poison-proof":
            wearer.sheet = wearer.sheet._replace(poison_proof=True)
        else:
            self._turn += rules.RING_SLEEP_TURNS

    def _wield(self, weapon: str, bonus: int) -> None:
        holder = min(self._members, key=lambda member: mean_damage(member.sheet.damage))
        holder.sheet = holder.sheet._replace(weapon=weapon, bonus=bonus)
        companions = [member for member in self._members if member is not holder]
        if roll_on_table(self._dice, rules.CURSES) and companions:
            victim = self._dice.choice(companions)
            if roll(self._dice) >= victim.sheet.hit_on:
                victim.gain(-max(roll(self._dice, holder.sheet.damage) - victim.sheet.armour, 0))
                self._remove_dead()

    def _drink(self, drink: str | None) -> str | None:
        """Share a drink, once someone whom poison cannot kill has tasted it; say what it is."""
        if drink is None:
            hardy = [
                m for m in self._members if m.sheet.poison_proof or m.sheet.life > rules.D6.sides
            ]
            if not hardy:
                return None
            drink = roll_on_table(self._dice, rules.DRINKS)
            if drink == "poison" and not any(member.sheet.poison_proof for member in hardy):
                hardy[0].gain(-roll(self._dice))
        for member in self._members:
            if drink == "healing":
                member.gain(roll(self._dice))
            elif drink == "strength":
                member.strong_until = self._turn + rules.POTION_TURNS
            elif drink == "flight":
                member.flies_until = self._turn + rules.POTION_TURNS
        return drink
