"""Rough odds of a fight, thousands of times quicker than the solvers. No answer shows them.

They split a fight in two: how many times the monster strikes before it dies, and how many
characters each strike kills if the toughest stand in front. The fallen are taken to strike on,
so a party's long fights look a little safer than they are.
"""

from functools import cache, lru_cache
from math import prod

import numpy as np
from numpy.typing import NDArray

from advisor.sortileges import rules
from advisor.sortileges.party import Character, Party, recruit, toughest_first
from advisor.sortileges.rounds import at_least, dealt, flight_chance, suffered
from advisor.sortileges.rules import MONSTERS, Monster

Floats = NDArray[np.floating]
_Guard = tuple[str, int, int]
"""A role, its armour, and the most life that is looked at."""

_STRIKES = 14
_MOST_LIFE = {
    name: sum(dice.sides + dice.plus for dice in role.life) for name, role in rules.ROLES.items()
}
_AMPLE_LIFE = max(_MOST_LIFE.values())
# Monsters that strike alike share their tables.
_STYLE_OF = {name: (one.blows, one.power == "petrifies") for name, one in MONSTERS.items()}
_STYLES = {style: MONSTERS[name] for name, style in _STYLE_OF.items()}
_ROW_OF = {name: list(_STYLES).index(style) for name, style in _STYLE_OF.items()}
_ROWS = np.array(list(_ROW_OF.values()))


class QuickOdds:
    """The mean deaths in a party whose characters all stand."""

    def __init__(self, party: Party) -> None:
        lives = [min(one.life, _AMPLE_LIFE) for one in party]
        guards = tuple(
            (one.role, one.armour, max(_MOST_LIFE[one.role], life))
            for one, life in zip(party, lives, strict=True)
        )
        self._deaths = _deaths(guards)[tuple(lives)]
        self._strikers = tuple(_striker(party[index]) for index in toughest_first(party))

    def fighting(self, monster: Monster, ambush: bool) -> float:
        """In a fight to the end, or in running from a monster that nobody can hurt."""
        strikes = _strikes(self._strikers, monster, ambush)
        return float(strikes @ self._deaths[_ROW_OF[monster.name]])

    def meeting(self) -> Floats:
        """Against each of the monsters, in fighting or fleeing, whichever is safer."""
        return np.asarray((_meetings(self._strikers) * self._deaths[_ROWS]).sum(axis=2).min(axis=0))


def _striker(one: Character) -> Character:
    """A character without what makes no difference to his blows, which would spoil the caches."""
    role = "wizard" if one.role == "wizard" else "warrior"
    weapon = "sword" if rules.WEAPONS[one.weapon] == rules.D6 else "dagger"
    return Character(role, 1, 1, weapon, one.bonus, strong=one.strong)


@lru_cache(maxsize=2_000)
def _meetings(strikers: Party) -> Floats:
    """The strikes in fighting and in fleeing: [choice, monster, strike]."""

    def fleeing(monster: Monster) -> Floats:
        armed = any(one.can_hurt(monster) for one in strikers)
        caught = 1 - flight_chance(monster.speed) if armed else 1
        return float(caught) * _strikes(strikers, monster, True)

    fighting = [_strikes(strikers, one, one.strikes_first) for one in MONSTERS.values()]
    return np.array([fighting, list(map(fleeing, MONSTERS.values()))])


@lru_cache(maxsize=50_000)
def _strikes(strikers: Party, monster: Monster, ambush: bool) -> Floats:
    """The chance that the monster strikes a first time, a second, and so on."""
    if not any(one.can_hurt(monster) for one in strikers):
        return float(1 - flight_chance(monster.speed)) ** np.arange(1.0, _STRIKES + 1)
    if ambush:
        return np.concatenate(([1], _strikes(strikers, monster, False)[:-1]))
    alive = _wounded(strikers, monster.hit_on, monster.power == "needs magic")[:, monster.life - 1]
    sleeps = float(at_least(rules.SLEEP_ON)) * any(one.role == "wizard" for one in strikers)
    return (1 - sleeps) * alive[:-2] + sleeps * alive[2:]


@lru_cache(maxsize=10_000)
def _wounded(strikers: Party, hit_on: int, needs_magic: bool) -> Floats:
    """The chance of so many wounds or fewer when the monster's turn comes: [round, wounds]."""
    monster = Monster("", 1, (), hit_on, 0, 0, power="needs magic" if needs_magic else None)
    most = max(one.life for one in MONSTERS.values())

    def after(wounds: Floats, rank: Party) -> Floats:
        for character in rank:
            wounds = np.convolve(wounds, _blow(character, monster))[:most]
        return wounds

    nothing = np.eye(most)[0]
    rounds, each = [after(nothing, strikers[: rules.FRONT_RANK])], after(nothing, strikers)
    while len(rounds) < _STRIKES + 2:
        rounds.append(np.convolve(rounds[-1], each)[:most])
    return np.cumsum(rounds, axis=1)


@cache
def _blow(character: Character, monster: Monster) -> Floats:
    blow = dealt(character, monster)
    return np.bincount(list(blow.weights), list(blow.weights.values())) / blow.total


@lru_cache(maxsize=250)
def _deaths(guards: tuple[_Guard, ...]) -> Floats:
    """The chance that each strike kills someone: [each character's life..., style, strike]."""
    shares, falls = _shares(guards), list(map(_falls, guards))
    shape = shares[0].shape
    dead = np.zeros((_STRIKES + 1, len(_STYLES), *shape), np.float32)
    dead[0] = (np.indices(shape) == 0).sum(axis=0)
    for strike in range(_STRIKES):
        for victim, share in enumerate(shares):
            around = (len(_STYLES), -1, shape[victim], prod(shape[victim + 1 :]))
            struck = falls[victim][:, None] @ dead[strike].reshape(around)
            dead[strike + 1] += share * struck.reshape(-1, *shape)
    return np.moveaxis(np.diff(dead, axis=0), (0, 1), (-1, -2))


def _shares(guards: tuple[_Guard, ...]) -> Floats:
    """Each character's chance of being the victim, by everyone's life."""
    by_life = (
        [0] + [recruit(role, n)._replace(armour=armour).toughness for n in range(1, most + 1)]
        for role, armour, most in guards
    )
    toughness = np.stack(np.meshgrid(*by_life, indexing="ij"))
    places = np.argsort(np.argsort(-toughness, axis=0, kind="stable"), axis=0)
    # Once all are dead the first is struck, to no effect.
    in_front = (places < rules.FRONT_RANK) & ((toughness > 0) | (places == 0))
    return np.asarray(in_front / in_front.sum(axis=0), np.float32)


@cache
def _falls(guard: _Guard) -> Floats:
    """One strike at a character: [style, life before, life after]."""
    role, armour, most = guard
    victim, lives = recruit(role)._replace(armour=armour), np.arange(most + 1)
    falls = np.zeros((len(_STYLES), most + 1, most + 1), np.float32)
    for table, monster in zip(falls, _STYLES.values(), strict=True):
        for (wounds, spellbound), chance in suffered(victim, monster).items():
            lost = most if spellbound and monster.power == "petrifies" else wounds
            table[lives, np.maximum(lives - lost, 0)] += float(chance)
    return falls
