"""The options that tell `fight` and `duel` what a ring is worth: a figure, or a position."""

from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from advisor.cli.kalahen.dice_options import Scoring
from advisor.cli.options import FILE, Command, number, refuse_unused
from advisor.cli.output import progress_bar
from advisor.kalahen.odds.ring_share import DEFAULT_SHARE, RingShare
from advisor.kalahen.odds.spending import DEFAULT_RING_WORTH
from advisor.kalahen.rules.cards import SHIELD, SWORD, fight_bonus
from advisor.locale.messages import Message, tr

if TYPE_CHECKING:
    from advisor.kalahen.position import Position

_MAX_RING_WORTH = 100


class Stakes(NamedTuple):
    """The position, if one was given, and the worth that the player stated, if any."""

    position: "Position | None"
    stated: Fraction | None

    def worth(self, in_duel: bool) -> RingShare:
        if self.stated is not None:
            return RingShare(self.stated)
        if self.position is None:
            return DEFAULT_SHARE
        # Imported here because the advice loads numpy.
        from advisor.kalahen.advice.estimated_share import estimated_share

        with progress_bar(tr("Solving the quest")) as progress:
            return estimated_share(self.position, in_duel, progress)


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
            refuse_unused(
                Message("{option} counts only with --position; add that"), board=board, deck=deck
            )
            return command(scoring=scoring, stakes=Stakes(None, ring_worth), **given)
        from advisor.cli.kalahen.box_options import Table

        stated = {key: value for key, value in scoring.rulings.items() if value is not None}
        read = Table(board, deck, stated).position(position)
        return command(scoring=_completed(scoring, read), stakes=Stakes(read, ring_worth), **given)

    return with_stakes


def _completed(scoring: Scoring, position: "Position") -> Scoring:
    scoring = scoring._replace(rulings=position.rules._asdict())
    if scoring.stated_bonus is not None:
        return scoring
    named = [
        card for card, is_named in ((SWORD, scoring.sword), (SHIELD, scoring.shield)) if is_named
    ]
    return scoring._replace(
        stated_bonus=fight_bonus([*position.cards, *named], position.experience)
    )
