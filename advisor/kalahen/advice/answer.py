"""A piece of advice in words and as JSON, for every command that gives one."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.assumptions import assumption_lines
from advisor.kalahen.advice.estimate_text import (
    about,
    estimate,
    loss_text,
    range_text,
    turns_text,
    win_range,
)
from advisor.kalahen.advice.race import Race, race_of
from advisor.kalahen.advice.race_text import leader_lines, warning_lines
from advisor.kalahen.advice.ranking import Advice, Option, advise
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.advice.rollout_answer import Rollout, rollout_json, rollout_lines
from advisor.kalahen.advice.wanted_cards import WantedCards
from advisor.kalahen.engine.describing import describe, describe_option
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.figures import capitalised, decimal, labelled
from advisor.locale.messages import tr, trc
from advisor.reading.errors import NoSolution
from advisor.trials.experiment import Progress

_SHOWN, _MOST_LISTED = 3, 8


class AdviceAnswer(NamedTuple):
    """The answer of `advise`. `rollouts` are the best few options, once they are played out."""

    advice: Advice
    race: Race
    rollouts: Sequence[Rollout] = ()

    def lines(self, show_all: bool = False) -> list[str]:
        advice, position = self.advice, self.advice.position
        lines = ranking_lines(advice, show_all)
        race = [*warning_lines(position, self.race), *leader_lines(position, self.race)]
        for paragraph in (race, rollout_lines(advice, self.rollouts), self.notes()):
            if paragraph:
                lines += ["", *paragraph]
        return lines

    def notes(self) -> list[str]:
        position = self.advice.position
        deck = None if self.advice.exact else position.deck
        return assumption_lines(self.advice) + stand_in_notes(position.board, deck)

    def as_json(self) -> dict[str, object]:
        position = self.advice.position
        answer: dict[str, object] = {"decision": position.pending.decision}
        answer |= ranking_json(self.advice, self.rollouts)
        if position.rivals:
            answer["rivals"] = [
                {"castle": castle, **({} if win is None else _win_json(win))}
                for castle, win in self.race.standings
            ]
            answer["warnings"] = warning_lines(position, self.race)
        return answer | {"notes": self.notes()}


def advice_answer(
    position: Position, death_price: float | None = None, progress: Progress | None = None
) -> AdviceAnswer:
    """`progress` follows any exact solving."""
    advice = advise(position, death_price=death_price, progress=progress)
    if not _is_winnable(advice):
        raise NoSolution(tr("a parchment or the key that you need can no longer be in any chest"))
    return AdviceAnswer(advice, _race(advice))


def _race(advice: Advice) -> Race:
    return race_of(advice.position, advice.options[0].win)


def _is_winnable(advice: Advice) -> bool:
    """Whether some chest can complete a formula, or somebody can be robbed."""
    position = advice.position
    return advice.exact or bool(position.rivals) or WantedCards(position).winnable


def ranking_lines(advice: Advice, show_all: bool, proviso: str = "") -> list[str]:
    """The best option in full, with any `proviso` to its figures; then what the others cost."""
    position, reasons = advice.position, Reasons(advice.position)
    best, *others = advice.options if show_all else advice.distinct()[:_SHOWN]
    details = (prospect_text(advice), proviso, reasons.of(best.action))
    lines = [describe(best.action, position), *(f"  {line}" for line in details if line)]
    for rank, option in enumerate(others):
        deed, cost = describe_option(option.action, position), cost_text(advice, option)
        if not advice.aim.race:
            cost = tr("{cost}, death {risk}", cost=cost, risk=estimate(option.death, 1))
        if rank:
            heading = trc("a further option", "Then: {deed}", deed=deed)
        else:
            heading = tr("Next best: {deed}", deed=deed)
        lines += [f"{heading}   {cost}", f"  {reasons.of(option.action)}"]
    return lines


def hint_lines(advice: Advice) -> list[str]:
    """For a prompt: the best option with its reason, and the runner-up with its cost."""
    position, (best, *others) = advice.position, advice.distinct()
    reasons, details = Reasons(position), []
    for option in others[:1]:
        remarks = [cost_text(advice, option)]
        if isinstance(option.action, act.Keep):
            remarks.insert(0, reasons.of(option.action))
        deed = describe_option(option.action, position)
        details.append(f"{tr('Next best: {deed}', deed=deed)} ({', '.join(remarks)})")
    if position.pending.decision is Decision.MOVE and advice.aim.race:
        details.append(f"{capitalised(prospect_text(advice))}.")
    details += alert_lines(advice)
    order = labelled(describe(best.action, position), reasons.of(best.action))
    return [f"→ {order}", *(f"  {line}" for line in details)]


def alert_lines(advice: Advice) -> list[str]:
    """At the table: a rival who is about to win, and notes by which the player cannot."""
    position, lines = advice.position, []
    if position.pending.decision in (Decision.MOVE, Decision.END):
        lines += warning_lines(position, _race(advice))
    if not _is_winnable(advice):
        lines.append(
            tr(
                "By these notes a parchment or the key that you need can no longer be in any "
                "chest; check them."
            )
        )
    return lines


def option_lines(advice: Advice) -> list[str]:
    """For a prompt: the leading options with their reasons, and what the figures assume."""
    position, options = advice.position, advice.distinct()
    reasons = Reasons(position)
    lines = [f"{capitalised(prospect_text(advice))}.", *leader_lines(position, _race(advice))]
    for option in options[:_MOST_LISTED]:
        cost = trc("an option", "best") if option is options[0] else cost_text(advice, option)
        deed = capitalised(describe_option(option.action, position))
        lines.append(f"  {labelled(f'{deed} ({cost})', reasons.of(option.action))}")
    return lines + assumption_lines(advice)


def prospect_text(advice: Advice) -> str:
    """What the best option leads to."""
    best = advice.options[0]
    if advice.aim.race:
        return tr(
            "you win {chance} of games from here, against equally good players ({range})",
            chance=about(best.win),
            range=win_range(best.win),
        )
    interval, risk = advice.interval(best.turns), estimate(best.death, 1)
    if advice.exact:
        return tr(
            "{turns} to victory (within {bound}), risk of death {risk}",
            turns=turns_text(best.turns, 2),
            bound=decimal(interval.high - best.turns + 0.0005, 3),
            risk=risk,
        )
    return tr(
        "about {turns} to victory ({range}), risk of death {risk}",
        turns=turns_text(best.turns),
        range=range_text(*(decimal(end, 1) for end in interval)),
        risk=risk,
    )


def cost_text(advice: Advice, option: Option) -> str:
    """What an option costs beside the best."""
    loss, race = advice.loss(option), advice.aim.race
    if not loss:
        return trc("an option", "equal")
    if loss < (0.0005 if race else 0.005):
        return trc("an option", "nearly equal")
    amount = loss_text(loss, race)
    cost = tr("{points} worse", points=amount) if race else f"+{amount}"
    return tr("{cost}, a toss-up", cost=cost) if is_toss_up(advice, option) else cost


def is_toss_up(advice: Advice, option: Option) -> bool:
    """A worse keep of the dice never is: its odds are exact."""
    both_keeps = all(isinstance(it.action, act.Keep) for it in (option, advice.options[0]))
    return not advice.loss(option) or (advice.loss(option) < advice.toss_up and not both_keeps)


def ranking_json(advice: Advice, rollouts: Sequence[Rollout] = ()) -> dict[str, object]:
    """Every option, best first."""
    position, reasons = advice.position, Reasons(advice.position)
    played = {it.option.action: {"rollout": rollout_json(advice, it)} for it in rollouts}
    options = [
        {
            "action": action_text(option.action),
            "text": describe(option.action, position),
            **(_win_json(option.win) if position.rivals else {}),
            "turns": option.turns,
            "interval": [round(end, 4) for end in advice.interval(option.turns)],
            "death": round(option.death, 5),
            "loss": round(advice.loss(option), 5),
            "toss_up": is_toss_up(advice, option),
            "reason": reasons.of(option.action),
            **played.get(option.action, {}),
        }
        for option in advice.options
    ]
    return {
        "exact": advice.exact,
        "death_price": round(advice.aim.death_price, 2),
        "options": options,
    }


def _win_json(win: float) -> dict[str, object]:
    return {"win": round(win, 5), "win_interval": [round(end, 4) for end in win_interval(win)]}
