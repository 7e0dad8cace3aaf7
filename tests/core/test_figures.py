from fractions import Fraction

import pytest

from advisor.locale.figures import decimal, percent
from advisor.locale.messages import speaking


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(7775, 7776), ">99.9%"),
        (Fraction(1, 7776), "<0.1%"),
        (Fraction(9995, 10000), ">99.9%"),
        (Fraction(13, 24), "54.2%"),
        (1, "100%"),
        (0, "0%"),
    ],
)
def test_only_certainty_is_written_as_certain(chance, text):
    assert percent(chance) == text


def test_decimals_round_half_up_in_the_language_and_have_no_negative_zero():
    assert [decimal(Fraction(1, 8)), decimal(-0.001)] == ["0.13", "0.00"]
    with speaking("fr"):
        assert decimal(-1.5, 1) == "-1,5"
