"""Jumping a pit, or going round it."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.chains import Chain
from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import SKULL, Figure
from advisor.heroquest.combat import showing
from advisor.heroquest.moves import one_move, turns_to_cover
from advisor.heroquest.text import turns_text
from advisor.locale.figures import chance_text, decimal, ranked
from advisor.locale.messages import tr, trc
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns


class JumpOdds(NamedTuple):
    """The mean turns until a hero arrives or dies, and his chances of falling and of dying."""

    turns: Fraction
    fall: Fraction
    death: Fraction


class JumpAdvice(NamedTuple):
    """`detour_turns` is None with no way round. `body_turns` is what 1 Body is worth."""

    jumps: bool
    tied: bool
    odds: JumpOdds
    detour_turns: Fraction | None
    body_turns: Fraction

    def lines(self, exact: bool = False) -> list[str]:
        jump_cost = self._jump_cost_text(exact)
        if self.detour_turns is None:
            return [
                tr("Jumping takes {cost}", cost=jump_cost),
                tr("Give --detour to weigh it against going round."),
            ]
        jump = trc("a pit", "jump"), jump_cost
        detour = (
            trc("a pit", "go round"),
            tr("{turns}, no risk", turns=turns_text(self.detour_turns, exact)),
        )
        ways = [jump, detour] if self.jumps else [detour, jump]
        rows = [(ranked(deed, rank, self.tied), cost) for rank, (deed, cost) in enumerate(ways)]
        return [*columns(rows), self._reason_text(self.detour_turns - self.odds.turns)]

    def as_json(self) -> dict[str, object]:
        return {
            "action": "jump" if self.jumps else "detour",
            "fall": self.odds.fall,
            "death": self.odds.death,
            "jump_turns": self.odds.turns,
            "detour_turns": self.detour_turns,
        }

    def _jump_cost_text(self, exact: bool) -> str:
        turns, chance = turns_text(self.odds.turns, exact), chance_text(self.odds.fall, exact)
        if self.odds.death:
            return tr("{turns}, falls and dies {chance}", turns=turns, chance=chance)
        return tr("{turns}, falls and loses 1 Body {chance}", turns=turns, chance=chance)

    def _reason_text(self, turns_saved: Fraction) -> str:
        if self.odds.death:
            return tr("A fall would kill him.")
        if turns_saved <= 0:
            return tr("Jumping saves no time.")
        return tr(
            "Jumping pays if 1 Body is worth under {turns}; taken as {worth} (--body-turns).",
            turns=turns_text(turns_saved / self.odds.fall),
            worth=decimal(self.body_turns),
        )


def advise_jump(
    hero: Figure, pit: int, goal: int | None, detour: int | None, body_turns: Fraction
) -> JumpAdvice:
    """Distances are in squares from the hero. With no goal, he only has to clear the pit."""
    if goal is not None and goal <= pit:
        raise BadInput(
            tr("{goal} is not beyond the pit; use {least} or more", goal=goal, least=pit + 1)
        )
    odds = jump_odds(hero, pit, goal or pit + 1)
    if detour is None:
        return JumpAdvice(True, False, odds, None, body_turns)
    around = turns_to_cover(hero, detour).mean(int)
    if odds.death:
        return JumpAdvice(False, False, odds, around, body_turns)
    over = odds.turns + odds.fall * body_turns
    return JumpAdvice(over < around, over == around, odds, around, body_turns)


def jump_wounds() -> Distribution[int]:
    """A skull drops the jumper into the pit."""
    return showing(SKULL, 1)


def jump_odds(hero: Figure, pit: int, goal: int) -> JumpOdds:
    """The way to a goal over a pit, both counted in squares from the hero."""
    first, later = one_move(hero, first=True), one_move(hero)

    def turn(state: tuple[int, bool, bool]) -> Distribution[tuple[int, bool, bool]] | None:
        at, fallen, is_first = state
        if at == goal or (fallen and hero.body == 1):
            return None

        def moved(roll: int) -> Distribution[tuple[int, bool, bool]]:
            end = min(at + roll, goal)
            if at < pit < end:
                return jump_wounds().map(lambda fell: (pit if fell else end, bool(fell), False))
            # A move that would end in the pit stops at its edge.
            return Distribution([(pit - 1 if end == pit else end, fallen, False)])

        return (first if is_first else later).then(moved)

    chain = Chain((0, False, True), turn)
    assert chain.mean_steps is not None
    fall = chain.chance(lambda state: state[1])
    return JumpOdds(chain.mean_steps, fall, fall if hero.body == 1 else Fraction(0))
