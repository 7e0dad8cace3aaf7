"""The phrases that several of Slohar's answers share."""

from fractions import Fraction

from advisor.locale.figures import agreeing_count, mean_text
from advisor.locale.messages import Message, trn

NOT_MODELLED = Message("Card effects and the game master are not modelled.")


def gold_text(mean: Fraction, exact: bool, digits: int = 2) -> str:
    count = agreeing_count(mean, digits)
    return trn("{mean} gold", "{mean} gold", count, mean=mean_text(mean, exact, digits))


def turns_text(mean: Fraction | float, exact: bool = False, digits: int = 2) -> str:
    count = agreeing_count(mean, digits)
    return trn("{mean} turns", "{mean} turns", count, mean=mean_text(mean, exact, digits))
