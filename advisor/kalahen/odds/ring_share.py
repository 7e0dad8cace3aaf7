"""A ring's worth as a share of a win: the default, the player's figure, or an estimate."""

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from advisor.kalahen.odds.spending import DEFAULT_RING_WORTH
from advisor.locale.figures import agreeing_count, decimal, percent
from advisor.locale.messages import tr, trc, trn

if TYPE_CHECKING:
    from advisor.kalahen.position import Position


class ShareEstimate(NamedTuple):
    """What a ring and a win gain in a position, and the interval on their ratio.

    In a `race` the gains are in the chance of winning the game, and else in turns.
    """

    position: "Position"
    race: bool
    ring: float
    win: float
    interval: tuple[float, float]
    supposed_hand: int | None = None
    """The face-down cards of the rival who was supposed, for a duel where none is listed."""


class RingShare(NamedTuple):
    """The share of a win that a ring counts as, and where the figure comes from."""

    share: Fraction
    is_default: bool = False
    estimate: ShareEstimate | None = None

    def is_close_call(self, choice: Callable[[Fraction], object]) -> bool:
        """Whether the ends of an estimate's interval lead to different choices."""
        if self.estimate is None:
            return False
        low, high = self.estimate.interval
        return choice(Fraction(low)) != choice(Fraction(high))

    def as_json(self) -> dict[str, object]:
        if self.estimate is None:
            return {"ring_worth": self.share}
        return {"ring_worth": float(self.share), "ring_worth_interval": self.estimate.interval}

    def notes(self, is_close_call: bool) -> list[str]:
        share = share_text(self.share)
        if self.is_default:
            note = tr(
                "A ring counts as {share} of a win, by default; "
                "change that with --ring-worth or --position.",
                share=share,
            )
            return [note]
        if self.estimate is None:
            return [tr("A ring counts as {share} of a win.", share=share)]
        notes = _estimate_notes(self.estimate, share)
        if is_close_call:
            notes.append(
                tr("It is a close call: the advice differs between the ends of that interval.")
            )
        return notes


DEFAULT_SHARE = RingShare(DEFAULT_RING_WORTH, is_default=True)


def share_text(share: Fraction | float) -> str:
    """A share of a win, which unlike a chance may pass 100%."""
    if 0 <= share <= 1:
        return percent(share)
    return trc("percentage", "{number}%", number=decimal(share * 100, 1))


def _estimate_notes(estimate: ShareEstimate, share: str) -> list[str]:
    # Imported here so that an answer with no position need not load the board and the deck.
    from advisor.kalahen.rules.stand_ins import stand_in_notes

    low, high = map(share_text, estimate.interval)
    notes = [
        _gains_text(estimate),
        tr(
            "So a ring counts as {share} of a win: an estimate, between {low} and {high}.",
            share=share,
            low=low,
            high=high,
        ),
    ]
    if estimate.supposed_hand is not None:
        notes.append(
            trn(
                "No rival is listed, so one with {count} face-down card is assumed.",
                "No rival is listed, so one with {count} face-down cards is assumed.",
                estimate.supposed_hand,
            )
        )
    return notes + stand_in_notes(estimate.position.board, estimate.position.deck)


def _gains_text(estimate: ShareEstimate) -> str:
    if estimate.race:
        return trn(
            "Here a ring adds about {ring} points to your chance of winning the game, "
            "and a win {win}.",
            "Here a ring adds about {ring} points to your chance of winning the game, "
            "and a win {win}.",
            agreeing_count(100 * estimate.ring, 1),
            ring=decimal(100 * estimate.ring, 1),
            win=decimal(100 * estimate.win, 1),
        )
    return trn(
        "Here a ring saves about {ring} turns and a win {win}.",
        "Here a ring saves about {ring} turns and a win {win}.",
        agreeing_count(estimate.ring, 2),
        ring=decimal(estimate.ring),
        win=decimal(estimate.win),
    )
