"""What a ring is worth to `fight` and `duel`: a default, the player's figure, or a position's."""

from collections.abc import Callable
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from advisor.cli.kalahen.dice_options import Scoring
from advisor.cli.options import FILE, Command, number, refuse_unused
from advisor.cli.output import progress_bar
from advisor.kalahen.odds.spending import DEFAULT_RING_WORTH
from advisor.kalahen.rules.cards import SHIELD, SWORD
from advisor.wording.figures import decimal, percent

if TYPE_CHECKING:
    from advisor.kalahen.position import Position

_MAX_RING_WORTH = 100


class Worth(NamedTuple):
    """A ring's worth as a share of a win. An estimate has an interval."""

    share: Fraction
    notes: list[str]
    interval: tuple[float, float] | None = None

    def as_json(self) -> dict[str, object]:
        if self.interval is None:
            return {"ring_worth": self.share}
        return {"ring_worth": float(self.share), "ring_worth_interval": self.interval}

    def doubts(self, choice: Callable[[Fraction], object]) -> list[str]:
        """A warning if the ends of the interval lead to different advice."""
        if len({choice(Fraction(end)) for end in self.interval or ()}) > 1:
            return ["It is a close call: the advice differs between the ends of that interval."]
        return []


class Stakes(NamedTuple):
    """The position, if one was given, and the worth that the player stated, if any."""

    position: "Position | None"
    stated: Fraction | None

    def worth(self, in_duel: bool) -> Worth:
        if self.stated is not None:
            return Worth(self.stated, [f"A ring counts as {share_text(self.stated)} of a win."])
        if self.position is not None:
            return _estimate(self.position, in_duel)
        note = (
            f"A ring counts as {share_text(DEFAULT_RING_WORTH)} of a win, by default; "
            "change that with --ring-worth or --position."
        )
        return Worth(DEFAULT_RING_WORTH, [note])


def stakes_options(command: Command) -> Command:
    """Give a command --ring-worth and --position, as `stakes`. It goes below `scoring_options`."""

    @click.option(
        "--ring-worth",
        type=number(0, _MAX_RING_WORTH),
        help=f"A ring's worth as a share of a win.  [default: {float(DEFAULT_RING_WORTH)}]",
    )
    @click.option(
        "--position", type=FILE, help="Take your kit, rules and a ring's worth from this file."
    )
    @click.option("--board", type=FILE, help="Your board's CSV file, for --position.")
    @click.option("--deck", type=FILE, help="Your cards' TOML file, for --position.")
    @wraps(command)
    def with_stakes(
        scoring: Scoring,
        ring_worth: Fraction | None,
        position: Path | None,
        board: Path | None,
        deck: Path | None,
        **given: Any,
    ) -> Any:
        if position is None:
            refuse_unused("counts only with --position; add that", board=board, deck=deck)
            return command(scoring=scoring, stakes=Stakes(None, ring_worth), **given)
        from advisor.cli.kalahen.box_options import Table

        read = Table(board, deck, scoring.switches).position(position)
        return command(scoring=_completed(scoring, read), stakes=Stakes(read, ring_worth), **given)

    return with_stakes


def share_text(share: Fraction | float) -> str:
    """A share of a win, which unlike a chance may pass 100%."""
    return percent(share) if 0 <= share <= 1 else f"{decimal(share * 100, 1)}%"


def _completed(scoring: Scoring, position: "Position") -> Scoring:
    scoring = scoring._replace(switches=position.rules._asdict())
    if scoring.stated_bonus is not None:
        return scoring
    weapons = (scoring.sword or SWORD in position.cards, scoring.shield or SHIELD in position.cards)
    return scoring._replace(stated_bonus=sum(weapons) + position.experience)


def _estimate(position: "Position", in_duel: bool) -> Worth:
    from advisor.kalahen.advice.worth import TYPICAL_HAND, duel_ring_worth, ring_worth
    from advisor.kalahen.rules.stand_ins import stand_in_notes

    with progress_bar("Solving the quest") as progress:
        found = (duel_ring_worth if in_duel else ring_worth)(position, progress)
    share, low, high = (round(float(s), 4) for s in (found.ring / found.win, found.low, found.high))
    gains = f"saves about {decimal(found.ring)} turns and a win {decimal(found.win)}"
    if found.race:
        ring, win = decimal(100 * found.ring, 1), decimal(100 * found.win, 1)
        gains = f"adds about {ring} points to your chance of winning the game, and a win {win}"
    notes = [
        f"Here a ring {gains}.",
        f"So a ring counts as {share_text(share)} of a win: "
        f"an estimate, between {share_text(low)} and {share_text(high)}.",
    ]
    if in_duel and not position.rivals:
        notes.append(f"No rival is listed, so one with {TYPICAL_HAND} face-down cards is assumed.")
    notes += stand_in_notes(position.board, position.deck)
    return Worth(Fraction(str(share)), notes, (low, high))
