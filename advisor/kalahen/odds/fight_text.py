"""Phrases that the answers about the dice share."""

from fractions import Fraction

from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import MAX_SCORE
from advisor.locale.figures import chance_text
from advisor.locale.messages import tr, trc, trn


def need_text(need: int) -> str:
    """What a fight asks of the dice."""
    if need > MAX_SCORE:
        return tr("no score is enough")
    return tr("you need {need} on the dice", need=need) if need else tr("any score is enough")


def spend_text(rings: int) -> str:
    """`spend no ring`, `spend 2 rings`."""
    if not rings:
        return trc("advice in a fight", "spend no ring")
    return trn("spend {count} ring", "spend {count} rings", rings)


def win_text(chance: Fraction, exact: bool) -> str:
    """`wins 75.0%`, beside a choice."""
    return trc("beside a choice", "wins {chance}", chance=chance_text(chance, exact))


def bonus_order_note(order: BonusOrder) -> str:
    """The ruling on the bonus."""
    if order is BonusOrder.AFTER:
        return tr("The bonus is added after rings multiply.")
    return tr("The bonus is added before rings multiply; --bonus-order changes that.")


def bonus_order_notes(order: BonusOrder, *bonuses: int) -> list[str]:
    """That ruling, if any of these bonuses brings it into play."""
    return [bonus_order_note(order)] if any(bonuses) else []
