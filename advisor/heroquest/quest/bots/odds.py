"""The exact odds that the bots go by, as floats, and the exact solver's choice of target."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from math import inf
from typing import NamedTuple

from advisor.heroquest.best_play import BestPlay
from advisor.heroquest.cards import EUROPEAN, Blast, Figure
from advisor.heroquest.combat import blast_wounds, wounds
from advisor.heroquest.fight_state import Monster, Party, Setting
from advisor.heroquest.figures import Sides
from advisor.heroquest.quest.engine.table import Piece
from advisor.heroquest.rounds import FightRules

_BODY_PRICE = Fraction(1, 10)
# Beyond these, a solution would take longer than the rest of a game.
_MOST_MONSTERS = 3
_MOST_BODY = 9


class Blow(NamedTuple):
    """The mean Body that it takes, and its chance of taking all."""

    wounds: float
    kills: float


@cache
def blow(attack: int, defence: int, shield: str, body: int) -> Blow:
    roll = wounds(attack, defence, shield)
    return Blow(float(roll.mean(lambda n: min(n, body))), float(roll.chance(body.__le__)))


@cache
def burn(blast: Blast, shield: str, body: int) -> Blow:
    roll = blast_wounds(blast, shield)
    return Blow(float(roll.mean(lambda n: min(n, body))), float(roll.chance(body.__le__)))


def solvers_target(hero: Piece, dice: int, monsters: Sequence[Piece]) -> Piece | None:
    """Whom the exact solver hits, when one hero faces these alone. None if it does not apply."""
    sizes = (hero.figure.full_body, sum(monster.figure.body for monster in monsters))
    if len(monsters) > _MOST_MONSTERS or max(sizes) > _MOST_BODY:
        return None
    if any(monster.under or monster.figure.name == "chaos-sorcerer" for monster in monsters):
        return None
    fighter = Figure("", 0, dice, hero.armour, sizes[0], 0, is_hero=True, full_body=sizes[0])
    figures = [monster.figure._replace(magic=()) for monster in monsters]
    best_play = _solver(fighter, tuple(sorted(figures)))
    kinds = map(best_play.rules.kinds.index, figures)
    states = [Monster(kind, it.body) for kind, it in zip(kinds, monsters, strict=True)]
    position = Party((hero.body,)), tuple(sorted(states))
    best_play.risks(position)
    target = best_play.plans[position][0].target
    return monsters[states.index(target)] if isinstance(target, Monster) else None


@lru_cache(maxsize=512)
def _solver(hero: Figure, monsters: tuple[Figure, ...]) -> BestPlay:
    # With no card in play, the edition makes no difference.
    setting = Setting(EUROPEAN, body_price=_BODY_PRICE)
    return BestPlay(FightRules(Sides((hero,), monsters), setting, float, fixed_order=False), inf)
