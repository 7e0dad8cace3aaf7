"""Which weapon and shield to wear or buy, for the fights ahead."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.names import split_words
from advisor.reading.numbers import parse_whole
from advisor.slohar.fights import fight_odds
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import MAX_LEVEL, SPOILS, Gear, Item

MAX_FIGHTS = 50
MAX_WORK = 40_000


class Enemy(NamedTuple):
    level: int
    barrier: bool = False


class GearOption(NamedTuple):
    """A weapon and a shield through all the fights. `gain` is in gold, net of their price."""

    weapon: Item
    shield: Item
    survival: Fraction
    wins: Fraction
    life_lost: Fraction
    gain: Fraction

    @property
    def cost(self) -> int:
        return self.weapon.price + self.shield.price


def parse_enemies(text: str) -> list[Enemy]:
    """Levels in the order met; `b3` is a barrier of level 3."""
    words = split_words(text)
    if not 1 <= len(words) <= MAX_FIGHTS:
        raise BadInput(
            tr(
                "{count} fights is outside the limit of 1 to {limit}",
                count=len(words),
                limit=MAX_FIGHTS,
            )
        )
    return [Enemy(parse_whole(w.strip("b") or w, 1, MAX_LEVEL), "b" in w) for w in words]


def ranked_gear(
    weapons: Sequence[Item],
    shields: Sequence[Item],
    enemies: Sequence[Enemy],
    life: int,
    gold: int,
    values: GoldValues,
) -> list[GearOption]:
    """Every pair that the gold can buy, best first. Equals: the cheaper, then the first listed."""
    per_pair = life * len(enemies) + life**2 * len({enemy for enemy in enemies if enemy.barrier})
    if len(weapons) * len(shields) * per_pair > MAX_WORK:
        raise BadInput(
            tr(
                "too much to compare; the limit is {limit:,} for "
                "weapons x shields x life x (fights + life x barriers)",
                limit=MAX_WORK,
            )
        )
    options = [
        _gear_option(weapon, shield, enemies, life, values)
        for weapon, shield in product(weapons, shields)
        if weapon.price + shield.price <= gold
    ]
    return sorted(options, key=lambda option: (-option.gain, option.cost))


def _gear_option(
    weapon: Item, shield: Item, enemies: Sequence[Enemy], life: int, values: GoldValues
) -> GearOption:
    gear, lives = Gear(weapon.faces, shield.faces), {life: Fraction(1)}
    wins = life_lost = retries = Fraction(0)
    for level, barrier in enemies:
        after: dict[int, Fraction] = defaultdict(Fraction)
        for left, chance in lives.items():
            fight = fight_odds(gear, level, left, barrier=barrier)
            wins += chance * fight.win
            life_lost += chance * fight.life_lost
            retries += chance * ((fight.fights or 1) - 1)
            for end, ending in fight.endings.items():
                if end.life:
                    after[end.life] += chance * ending
        lives = after
    # Being held at a barrier for ever loses the race as surely as dying.
    survival = sum(lives.values(), Fraction(0))
    gain = wins * (SPOILS + values.card) - weapon.price - shield.price
    gain -= life_lost * values.life + retries * values.turn + (1 - survival) * values.death
    return GearOption(weapon, shield, survival, wins, life_lost, gain)
