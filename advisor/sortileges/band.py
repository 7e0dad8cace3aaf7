"""A party on the move, played die by die: what it meets, and what it finds."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Protocol

from advisor.sortileges import rules
from advisor.sortileges.party import Character, Party, first_position, toughest_first
from advisor.sortileges.rules import MONSTERS, Draw, Monster
from advisor.sortileges.simulator import (
    SimulatedFight,
    Tactics,
    arrive,
    draw_counters,
    roll,
    roll_gems,
    roll_on_table,
    spring_trap,
    with_rolled_life,
)


class Adviser(Protocol):
    """Makes a simulated party's choices."""

    def tactics(
        self, party: Party, monsters: tuple[Monster, ...], treasures: int, landing: str
    ) -> Tactics:
        """The orders for a fight from which a flight would lead to a `landing` point."""

    def taker(self, find: str, party: Party, outdoors: bool) -> int | None:
        """Who takes a find, if anyone does."""

    def waits(self, party: Party) -> bool:
        """Whether to stay for one more try at a statue."""


@dataclass(eq=False)
class _Member:
    sheet: Character
    suit: int
    strong_until: float
    flies_until: float

    def gain(self, life: int) -> None:
        total = max(min(self.sheet.life + life, self.sheet.full_life), 0)
        self.sheet = self.sheet._replace(life=total)

    def on(self, turn: float) -> Character:
        """The character, with the potions that still work."""
        potions = (turn < self.strong_until, turn < self.flies_until)
        if potions != (self.sheet.strong, self.sheet.flying):
            self.sheet = self.sheet._replace(strong=potions[0], flying=potions[1])
        return self.sheet


class Band:
    """The living characters, their statues, the gold that they have found, and the bowl."""

    def __init__(
        self, dice: Random, party: Party, bowl: Mapping[str, int], adviser: Adviser
    ) -> None:
        self._dice, self._adviser, turns = dice, adviser, rules.POTION_TURNS
        self._members = [
            _Member(with_rolled_life(dice, one), one.armour, turns * one.strong, turns * one.flying)
            for one in party
        ]
        self._statues: list[_Member] = []
        self._bowl = [name for name, count in bowl.items() for _ in range(count)]
        self.turn = self._spell_ready = 0.0
        self.gold = 0

    @property
    def party(self) -> Party:
        return tuple(member.on(self.turn) for member in self._members)

    @property
    def life(self) -> int:
        return sum(member.sheet.life for member in self._members)

    def has(self, role: str) -> bool:
        return any(member.sheet.role == role for member in self._members)

    def spring_trap(self) -> None:
        wounds = spring_trap(self._dice, self.party, toughest_first(self.party)[0])
        for member, lost in zip(self._members, wounds, strict=True):
            member.gain(-lost)
        self._remove_dead()

    def meet(self, draw: Draw, landing: str, indoors: bool) -> tuple[list[str], bool]:
        """The treasure won, and whether the party holds the place. Each flight costs a new roll."""
        barred, held = () if indoors else rules.CASTLE_TREASURES, True
        while self._members:
            counters = draw_counters(self._dice, self._bowl, draw)
            loot = [name for name in counters if name not in MONSTERS and name not in barred]
            monsters = tuple(MONSTERS[name] for name in counters if name in MONSTERS)
            won, ran = self._fight(monsters, len(loot), landing) if monsters else (True, False)
            if not ran:
                return (loot, held) if won else ([], False)
            draw, held = arrive(self._dice, landing)[0], False
        return [], False

    def may_free_statue(self) -> bool:
        return bool(self._statues) and self.has("cleric")

    def try_to_free_statue(self) -> None:
        if roll(self._dice) >= rules.UNPETRIFY_ON:
            self._members.append(self._statues.pop())

    def leave_statues(self) -> None:
        self._statues.clear()

    def take(self, treasure: str, indoors: bool) -> None:
        if not self._members:
            return
        if treasure == "flask" and indoors:
            self.drink(None)
        elif treasure == "flask":
            drinker = self._taker(treasure, outdoors=True)
            if drinker and roll_on_table(self._dice, rules.DRINKS) == "healing":
                drinker.gain(roll(self._dice))
        else:
            self._bowl.remove(treasure)
            if treasure == "gems":
                self.gold += roll_gems(self._dice)
            elif treasure == "armour":
                self._wear_armour(roll_on_table(self._dice, rules.ARMOURS))
            elif treasure == "weapon":
                self._wield(*roll_on_table(self._dice, rules.MAGIC_WEAPONS))
            elif wearer := self._taker(treasure):
                self._wear_jewel(wearer)

    def drink(self, drink: str | None) -> str | None:
        """Share a drink, once it has been tasted; say what it is, if anyone knows."""
        if drink is None:
            if not (taster := self._taker("fountain")):
                return None
            drink = roll_on_table(self._dice, rules.DRINKS)
            if drink == "poison" and not taster.sheet.poison_proof:
                taster.gain(-roll(self._dice))
                self._remove_dead()
        for member in self._members:
            if drink == "healing":
                member.gain(roll(self._dice))
            elif drink == "strength":
                member.strong_until = self.turn + rules.POTION_TURNS
            elif drink == "flight":
                member.flies_until = self.turn + rules.POTION_TURNS
        return drink

    def _taker(self, find: str, outdoors: bool = False) -> _Member | None:
        index = self._adviser.taker(find, self.party, outdoors)
        return None if index is None else self._members[index]

    def _remove_dead(self) -> None:
        self._members = [member for member in self._members if member.sheet.life]

    def _fight(
        self, monsters: tuple[Monster, ...], treasures: int, landing: str
    ) -> tuple[bool, bool]:
        """Whether the party wins, and whether it ran."""
        members, party = self._members, self.party
        wait = max(round(self._spell_ready - self.turn), 0)
        start = first_position(party, monsters[0])._replace(wait=wait, sleeper=None)
        played = SimulatedFight(self._dice, party, monsters, start)
        won = played.play(self._adviser.tactics(party, monsters, treasures, landing)) == "won"
        self.turn += played.rounds
        self._spell_ready = self.turn + played.wait
        for index, member in enumerate(members):
            member.sheet = member.sheet._replace(
                life=played.stone.get(index, played.lives[index]),
                full_life=member.sheet.full_life - played.drained[index],
            )
        self._members = [m for m, life in zip(members, played.lives, strict=True) if life]
        if played.ran or not won:
            self.leave_statues()
        if won:
            self._statues += [members[index] for index in played.stone]
        if won and self.has("cleric"):
            for member in self._members:
                if roll(self._dice) >= rules.HEAL_ON:
                    member.gain(roll(self._dice))
        return won, played.ran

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
            self.turn += rules.RING_SLEEP_TURNS

    def _wield(self, weapon: str, bonus: int) -> None:
        if not (holder := self._taker(f"{weapon}+{bonus}")):
            return
        holder.sheet = holder.sheet._replace(weapon=weapon, bonus=bonus)
        companions = [member for member in self._members if member is not holder]
        if roll_on_table(self._dice, rules.CURSES) and companions:
            victim = self._dice.choice(companions)
            if roll(self._dice) + holder.sheet.strong >= victim.sheet.hit_on:
                victim.gain(-max(roll(self._dice, holder.sheet.damage) - victim.sheet.armour, 0))
                self._remove_dead()
