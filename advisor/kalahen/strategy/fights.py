"""Rings and rerolls, priced by what winning and losing would do to the quest."""

from functools import cached_property

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.odds import duels as duel_odds
from advisor.kalahen.odds.duels import Side
from advisor.kalahen.odds.fights import satyrs_solver, score_needed, target_solver, win_chance
from advisor.kalahen.position import Foe, Goods
from advisor.kalahen.rings import Rings
from advisor.kalahen.special_dice import DICE, Roll, score
from advisor.kalahen.strategy.appraisal import Appraisal
from advisor.kalahen.strategy.arrivals import satyrs_gains
from advisor.kalahen.strategy.duels import Duels, Outcomes, rival_side
from advisor.kalahen.strategy.moves import Moves
from advisor.kalahen.strategy.outlook import KIT_NUMBERS

DUELLISTS = (Foe.DEFENDER, Foe.ATTACKER)


class Fights:
    """The fight that a position has pending."""

    def __init__(self, now: Appraisal, moves: Moves, duels: Duels) -> None:
        self._now, self._moves, self._duels = now, moves, duels
        self._position, self._pending = now.position, now.position.pending

    def chance(self, spent: int) -> float:
        """The chance of beating the pending monster, before the first throw."""
        position = self._position
        return float(
            win_chance(self._pending.power or 0, spent, position.bonus, position.rules.bonus_order)
        )

    def spending(self, spent: Rings) -> complex:
        """The value of committing these rings."""
        position, pending = self._position, self._pending
        if pending.foe in DUELLISTS:
            rival, attacking = position.rival(pending.rival), pending.foe is Foe.DEFENDER
            return self._duels.fight(
                rival, position.at, position.rings, spent, position.life, attacking
            )
        won, _, lost = self.outcomes(position.rings.minus(spent))
        return lost + self.chance(spent.size) * (won - lost)

    def keeping(self, keep: Roll) -> complex:
        """The value of throwing all the other dice again."""
        pending = self._pending
        if pending.foe is Foe.SATYRS:
            target = pending.power or 0
            finals = satyrs_solver(target).final_rolls(keep, self._rerolls_after(keep))
            gains = finals.map(lambda roll: rules.satyrs_gain(score(roll), target))
            return self._staked(pending.stake or Goods.GOLD, pending.staked, gains)
        return self._ends.mean(self.keep_chances(keep))

    def keep_chances(self, keep: Roll) -> tuple[float, ...]:
        """The chances of a win, a tie and a loss."""
        position, pending, house = self._position, self._pending, self._position.rules
        mine, left = Side(pending.spent, position.bonus), self._rerolls_after(keep)
        if pending.foe is Foe.ATTACKER:
            return tuple(
                map(float, duel_odds.defence_odds(pending.power or 0, mine, house, keep, left))
            )
        if pending.foe is Foe.DEFENDER:
            theirs = rival_side(position.rival(pending.rival), pending.rival_spent)
            return tuple(map(float, duel_odds.duel_odds(mine, theirs, house, keep, left)))
        return (self._wins[keep], 0, 1 - self._wins[keep])

    def staking(self, goods: Goods, ring: Rings) -> complex:
        """The value of playing the Satyrs' game."""
        return self._staked(goods, ring, satyrs_gains())

    def outcomes(self, rings: Rings) -> Outcomes:
        """The values of the fight's ends, with the rings that are left."""
        position, pending, outlook = self._position, self._pending, self._now.outlook
        at, life, gold = position.at, position.life, position.gold
        if pending.foe in DUELLISTS:
            rival = position.rival(pending.rival)
            return self._duels.outcomes(rival, at, rings, life, pending.foe is Foe.DEFENDER)
        if pending.monster and pending.toward:
            won, lost = self._moves.past_monster(pending.toward, pending.monster, rings)
        elif pending.foe is Foe.DRAGON:
            won, lost = outlook.won, outlook.value(at, rings, life - rules.DRAGON_WOUND, gold)
        else:
            won, lost = (
                outlook.value(at, rings, life, gold, opened=True),
                self._wounded[KIT_NUMBERS[rings]],
            )
        return Outcomes(won, lost, lost)

    def _rerolls_after(self, keep: Roll) -> int:
        return 0 if len(keep) == DICE else self._pending.rerolls_left - 1

    @cached_property
    def _ends(self) -> Outcomes:
        return self.outcomes(self._position.rings)

    @cached_property
    def _wounded(self) -> list[complex]:
        position, now = self._position, self._now
        by_kit = now.arrivals.wounded(position.at, position.life, position.gold)
        return list(now.outlook.every_kit(by_kit).tolist())

    @cached_property
    def _wins(self) -> dict[Roll, float]:
        position, pending = self._position, self._pending
        need = score_needed(
            pending.power or 0, pending.spent, position.bonus, position.rules.bonus_order
        )
        options = target_solver(need).options(pending.dice, pending.rerolls_left)
        return {option.keep: float(option.value) for option in options}

    def _staked(self, goods: Goods, ring: Rings, gains: Distribution[int]) -> complex:
        position, now = self._position, self._now
        state = (position.at, position.life, position.gold)
        total = complex(0)
        for gain, chance in gains.items():
            if gain < 0 and goods is Goods.RING:
                value = now.outlook.value(position.at, position.rings.minus(ring), *state[1:])
            else:
                by_kit = now.outlook.every_kit(now.arrivals.gaining(goods, gain, *state))
                value = complex(by_kit[KIT_NUMBERS[position.rings]])
            total += float(chance) * value
        return total
