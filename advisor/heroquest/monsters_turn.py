"""The monsters' turn in the exact solver: who strikes whom, and what may come of it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import BLASTS, WHITE, Figure, blast
from advisor.heroquest.combat import blast_wounds, wounds
from advisor.heroquest.fight_state import (
    Blow,
    Monsters,
    Number,
    Outcome,
    Party,
    Position,
    Setting,
    replaced,
    with_body,
)

DYING = "dying"
"""An American hero at no Body, who must drink. He is held at 1 so that he keeps his cards."""
GUARDING_POTIONS = ("healing", "resilience")


class MonstersTurn:
    """A caster throws his spells that wound, strongest first, before he fights."""

    def __init__(
        self,
        heroes: Sequence[Figure],
        kinds: Sequence[Figure],
        setting: Setting,
        number: Callable[..., Number],
    ) -> None:
        self._heroes, self._kinds, self._setting, self._number = heroes, kinds, setting, number
        self._one = number(1)
        self._defence = [hero.defence_dice for hero in heroes]
        self._spells = [[spell for spell in BLASTS if spell in kind.magic] for kind in kinds]
        # The same blows recur in thousands of positions.
        self.chances = cache(self._capped_chances)
        self._woken = cache(self._wake)
        self._defended = cache(self._defend)

    def outcomes(self, position: Position) -> list[Outcome]:
        party, monsters = position
        if party.blows is None:
            starts = self._woken(monsters)
        else:
            starts = [(self._one, monsters, party.blows)]
            party = party._replace(blows=None)
        return [
            (waking * chance, (hurt, awake), 0 if hurt.blows is None else len(self._heroes))
            for waking, awake, blows in starts
            for hurt, chance in self._defended(party, blows).items()
        ]

    def front(self, party: Party) -> list[int]:
        """The heroes who can strike and be struck."""
        standing = [hero for hero, body in enumerate(party.bodies) if body]
        return standing[: self._setting.heroes_at_once]

    def victim(self, party: Party) -> int:
        """The hero whom the next monster attacks."""
        front = self.front(party)
        if self._setting.victim == "first":
            return front[0]
        return min(front, key=party.bodies.__getitem__)

    def _capped_chances(self, roll: Distribution[int], most: int) -> list[tuple[int, Number]]:
        return [(n, self._number(p)) for n, p in roll.map(lambda n: min(n, most)).items()]

    def _wake(self, monsters: Monsters) -> list[tuple[Number, Monsters, tuple[Blow, ...]]]:
        """How the monsters stand after their turn, and the blows that they deal in it."""
        sleeper = next((m for m in monsters if m.spell == "sleep"), None)
        cases = [(self._one, monsters)]
        if sleeper:
            dice = self._setting.cards.waking_dice(self._kinds[sleeper.kind])
            sleeps = self._number(Fraction(5, 6) ** dice)
            woken = replaced(monsters, sleeper, sleeper._replace(spell=""))
            cases = [(sleeps, monsters), (1 - sleeps, woken)]
        return [(chance, *self._blows(living)) for chance, living in cases if chance]

    def _blows(self, monsters: Monsters) -> tuple[Monsters, tuple[Blow, ...]]:
        after, dice = [], []
        spells: list[Blow] = []
        for monster in monsters:
            left = self._spells[monster.kind][monster.cast :]
            if monster.spell == "tempest":
                monster = monster._replace(spell="")
            elif left and not monster.spell:
                spells.append(left[0])
                monster = monster._replace(cast=monster.cast + 1)
            elif not monster.spell:
                dice.append(self._kinds[monster.kind].attack_dice)
            after.append(monster)
        return tuple(sorted(after)), (*spells, *sorted(dice, reverse=True)[: self._setting.at_once])

    def _defend(self, party: Party, blows: tuple[Blow, ...]) -> dict[Party, Number]:
        """The party after these blows, or after the first wound if a potion could then be drunk."""
        if not blows or not any(party.bodies):
            return {party: self._one}
        after: dict[Party, Number] = defaultdict(int)
        for hurt, chance in self._hit(party, blows[0]).items():
            may_drink = hurt.bodies != party.bodies and any(
                card in GUARDING_POTIONS for _, card in hurt.hands
            )
            if (may_drink and blows[1:]) or any(effect == DYING for _, effect in hurt.effects):
                after[hurt._replace(blows=blows[1:])] += chance
                continue
            for final, further in self._defended(hurt, blows[1:]).items():
                after[final] += chance * further
        return after

    def _hit(self, party: Party, blow: Blow) -> dict[Party, Number]:
        cards, hero = self._setting.cards, self.victim(party)
        if isinstance(blow, int):
            wards = [card for card in ("rock-skin", "resilience") if (hero, card) in party.effects]
            dice = self._defence[hero] + sum(cards.magic[card] for card in wards)
            if "resilience" in wards:
                party = party._replace(effects=party.effects - {(hero, "resilience")})
            return self._wounded({party: self._one}, hero, wounds(blow, dice, WHITE))
        parties = {party: self._one}
        for burnt in self.front(party) if blow == "firestorm" else [hero]:
            parties = self._wounded(parties, burnt, blast_wounds(blast(blow, cards), WHITE))
        return parties

    def _wounded(
        self, parties: dict[Party, Number], hero: int, roll: Distribution[int]
    ) -> dict[Party, Number]:
        after: dict[Party, Number] = defaultdict(int)
        for party, before in parties.items():
            for lost, chance in self.chances(roll, party.bodies[hero]):
                hurt, left = party, party.bodies[hero] - lost
                if lost and party.effects:
                    hurt = hurt._replace(effects=hurt.effects - {(hero, "rock-skin")})
                if not left and self._setting.cards.american and (hero, "healing") in party.hands:
                    hurt, left = hurt._replace(effects=hurt.effects | {(hero, DYING)}), 1
                after[with_body(hurt, hero, left)] += before * chance
        return after
