"""The advice as a simulated party takes it: the commands' own weighing, on quick odds."""

from fractions import Fraction
from functools import lru_cache, partial

import numpy as np

from advisor.sortileges import rules
from advisor.sortileges.bowl import Counts
from advisor.sortileges.find_choices import best_taker, choices, usual_fights
from advisor.sortileges.party import Act, Character, Order, Party, Position, toughest_first
from advisor.sortileges.points import met
from advisor.sortileges.quick_odds import QuickOdds
from advisor.sortileges.rounds import Fight, FightOdds, Phase, Stakes, at_least
from advisor.sortileges.rules import MONSTERS, Monster
from advisor.sortileges.simulator import Tactics
from advisor.sortileges.typed import USUAL_TREASURE_WORTH

_REMEMBERED = 50_000


def worth_waiting(deaths: float) -> bool:
    """Whether one more try at a statue saves more characters than the wait for it costs."""
    return deaths < at_least(rules.UNPETRIFY_ON)


class QuickAdviser:
    """The choices of a party that draws from one bowl."""

    def __init__(self, bowl: Counts) -> None:
        counters = np.array([bowl.get(name, 0) for name in MONSTERS])
        self._shares = counters / counters.sum()
        self._met = {point: float(met(point, bowl).mean(int)) for point in rules.POINTS}
        self._danger = lru_cache(_REMEMBERED)(self._mean_deaths)
        self._order = lru_cache(_REMEMBERED)(self._best_order)
        self._taker = lru_cache(_REMEMBERED)(self._best_taker)

    def tactics(
        self, party: Party, monsters: tuple[Monster, ...], treasures: int, landing: str
    ) -> Tactics:
        return partial(self._order, party, monsters, treasures, landing)

    def taker(self, find: str, party: Party, outdoors: bool) -> int | None:
        return self._taker(find, party, outdoors)

    def waits(self, party: Party) -> bool:
        monsters = rules.UNPETRIFY_TURNS * self._met[rules.WAITING_POINT]
        return worth_waiting(monsters * self.danger(party))

    def danger(self, party: Party) -> float:
        """The mean deaths in meeting one monster from the bowl."""
        return self._danger(tuple(one for one in party if one.life))

    def _mean_deaths(self, party: Party) -> float:
        if all(one.flying for one in party):
            return 0
        return float(QuickOdds(party).meeting() @ self._shares)

    def _best_taker(self, find: str, party: Party, outdoors: bool) -> int | None:
        def peril(character: Character) -> Fraction:
            return Fraction(self.danger((character,)))

        fights = usual_fights(find)
        taker = best_taker(find, party, self.danger, fights, outdoors)
        return taker if choices(find, party, taker, peril, fights, outdoors)[0].take else None

    def _best_order(
        self,
        party: Party,
        monsters: tuple[Monster, ...],
        treasures: int,
        landing: str,
        at: Position,
    ) -> Order:
        now = tuple(
            one if one.life == life else one._replace(life=life)
            for one, life in zip(party, at.lives, strict=True)
        )
        standing = tuple(toughest_first(now))
        fight = Fight(now, monsters[at.beaten], waiting=monsters[at.beaten + 1 :])
        away = float(fight.getaway(standing, Phase.of(at)))
        act: Act = "fight"
        if away and (not fight.armed(standing) or self._flees(fight, treasures, landing, at, away)):
            act = "flee"
        elif not (at.wait or at.ambush) and fight.wizard_among(standing) not in (None, at.sleeper):
            act = "fight" if _worse_waits(fight, at) else "sleep"
        return Order(act, standing[: rules.FRONT_RANK])

    def _flees(self, fight: Fight, treasures: int, landing: str, at: Position, away: float) -> bool:
        alive = tuple(one for one in fight.party if one.life)
        quick, monster = QuickOdds(alive), fight.monster._replace(life=at.monster_life)
        later = sum(quick.fighting(one, one.strikes_first) for one in fight.waiting)
        beatable = all(any(one.can_hurt(foe) for one in alive) for foe in fight.waiting)

        def odds(left: float, ambush: bool) -> FightOdds:
            deaths = min(quick.fighting(monster, ambush) + later, len(alive)) * (1 - left)
            through = 1 - left - deaths / len(alive)
            win = through if beatable else 0
            return FightOdds(win, left + through - win, len(alive) - deaths, 0)

        flying = all(one.flying for one in alive)
        price = 0 if flying or not self._met[landing] else self._met[landing] * self.danger(alive)
        fight = fight._replace(stakes=Stakes(treasures * float(USUAL_TREASURE_WORTH), price))
        return fight.worth(odds(away, True), at.opening) > fight.worth(odds(0, at.ambush))


def _worse_waits(fight: Fight, at: Position) -> bool:
    """Whether a more dangerous monster is still to come, for which the spell is kept."""
    if not fight.waiting:
        return False
    quick = QuickOdds(tuple(one for one in fight.party if one.life))
    now = quick.fighting(fight.monster._replace(life=at.monster_life), ambush=False)
    return any(quick.fighting(one, ambush=False) > now for one in fight.waiting)


def quick_adviser(bowl: Counts) -> QuickAdviser:
    """The adviser for a bowl, which remembers what it has worked out."""
    return _adviser(tuple(bowl.items()))


@lru_cache(maxsize=2)
def _adviser(bowl: tuple[tuple[str, int], ...]) -> QuickAdviser:
    return QuickAdviser(dict(bowl))
