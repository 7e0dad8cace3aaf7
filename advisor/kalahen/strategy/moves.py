"""What each way of spending a turn is worth."""

from collections import Counter

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.cards import TELEPORT
from advisor.kalahen.deck import Monster
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.places import FOREST, Place
from advisor.kalahen.position import Trap
from advisor.kalahen.rings import NO_RINGS, Rings, handfuls
from advisor.kalahen.rules import D6, TOLL
from advisor.kalahen.strategy.appraisal import Appraisal
from advisor.kalahen.strategy.duels import Duels
from advisor.kalahen.strategy.judgement import JUDGEMENT as J
from advisor.kalahen.strategy.outlook import KIT_NUMBERS
from advisor.kalahen.strategy.stages import RESTED


class Moves:
    """Values from the start of a turn, which they count."""

    def __init__(self, now: Appraisal, duels: Duels) -> None:
        self._now, self._position, self._duels = now, now.position, duels
        self._card_played: Appraisal | None = None

    def value(self, action: Action) -> complex | None:
        """The value of an action that uses up the turn; None for any other."""
        position, now = self._position, self._now
        rings, life, gold = position.rings, position.life, position.gold
        match action:
            case act.Teleport(to, fare) | act.Levitate(to, fare) if fare != NO_RINGS:
                return 1 + self._reach(to, rings.minus(fare), life)
            case act.Teleport(to):
                self._card_played = self._card_played or now.lacking(TELEPORT)
                arrival = self._card_played.arrivals.value(to, rings, life, gold)
                return 1 + arrival - self._duels.opening(to, rings, life)
            case act.Walk(to):
                return 1 + self._walk(to)
            case act.FaceDragon():
                attempt = now.outlook.every_kit(now.arrivals.dragon(life, gold))
                return 1 + complex(attempt[KIT_NUMBERS[rings]])
            case act.Pass() if self.heals:
                healed = [now.outlook.value(RESTED, rings, life + n, gold) for n in D6.weights]
                return 1 + sum(healed) / len(healed)
            case act.Pass():
                return 1 + now.rest
        return None

    @property
    def heals(self) -> bool:
        """Whether passing brings the magician's care."""
        position = self._position
        return (
            position.at == position.castle
            and not position.rested
            and position.life < rules.MAX_LIFE
        )

    def past_monster(self, to: Place, monster: Monster, rings: Rings) -> tuple[complex, complex]:
        """The values of beating a wandering monster and of losing to it, with the rings left."""
        position, outlook = self._position, self._now.outlook
        learnt = J.experience * outlook.stance.thrift * monster.experience
        lost = outlook.value(position.at, rings, position.life - monster.wound, position.gold)
        return self._along_road(to, rings) - learnt, lost

    def _reach(self, to: Place, rings: Rings, life: int) -> complex:
        arrival = self._now.arrivals.value(to, rings, life, self._position.gold)
        return arrival - self._duels.opening(to, rings, life)

    def _along_road(self, to: Place, rings: Rings) -> complex:
        position = self._position
        toll = TOLL * (position.board.exits[position.at][to].terrain in position.dangerous)
        return self._reach(to, rings, position.life - toll)

    def _walk(self, to: Place) -> complex:
        position = self._position
        if to == FOREST:
            return self._reach(to, position.rings, position.life)
        monsters = position.deck.monsters
        if not monsters or Trap(position.board.exits[position.at][to].ends) not in position.traps:
            return self._along_road(to, position.rings)
        fights = (n * self._best_fight(to, monster) for monster, n in Counter(monsters).items())
        return sum(fights) / len(monsters)

    def _best_fight(self, to: Place, monster: Monster) -> complex:
        position, values = self._position, []
        for size in range(rules.MAX_FIGHT_RINGS + 1):
            wins = float(
                win_chance(monster.power, size, position.bonus, position.rules.bonus_order)
            )
            for spent in handfuls(position.rings, size):
                won, lost = self.past_monster(to, monster, position.rings.minus(spent))
                values.append(wins * won + (1 - wins) * lost)
        return min(values, key=lambda value: value.real)
