"""The prices that let life, cards, turns and elimination be weighed against gold."""

from fractions import Fraction
from typing import NamedTuple

from advisor.locale.messages import tr


class GoldValues(NamedTuple):
    """What things are worth in gold. The rules do not say: these defaults are a rule of thumb."""

    life: Fraction = Fraction(2)
    card: Fraction = Fraction(5)
    turn: Fraction = Fraction(5)
    death: Fraction = Fraction(100)
    knockout: Fraction = Fraction(50)
    """With three players, one rival fewer raises a chance of a third by half."""

    def text(self) -> str:
        return tr(
            "In gold, 1 life is worth {life:g}, a card {card:g}, a turn {turn:g} and "
            "staying in {death:g} (--life-gold and the like).",
            life=float(self.life),
            card=float(self.card),
            turn=float(self.turn),
            death=float(self.death),
        )
