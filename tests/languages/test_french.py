"""How French joins a value to its sentence, and writes numbers."""

from fractions import Fraction
from operator import call

import pytest

from advisor.locale import french
from advisor.locale.figures import decimal, listed, percent
from advisor.locale.messages import language, speaking
from advisor.trials.parallel import in_order


@pytest.mark.parametrize(
    ("template", "value", "expected"),
    [
        ("Allez à {x}", "le village V1", "Allez au village V1"),
        ("Allez à {x}", "la Tour", "Allez à la Tour"),
        ("À {x}", "les portes", "Aux portes"),
        ("près de {x}", "le château B", "près du château B"),
        ("près de {x}", "Urgehal (2)", "près d’Urgehal (2)"),
        ("plus que {x}", "Émile", "plus qu’Émile"),
        ("la carte de {x}", "A", "la carte de A"),
        ("la carte de {x}", "Le Chef", "la carte de Le Chef"),
        ("le monde {x}", "entier", "le monde entier"),
        ("de {x}", "", "de "),
        ("{x}", "{y}", "{y}"),
        ("{x:,}", 12_000, "12\u00a0000"),
        ("{x:.1f}", 2.5, "2,5"),
        ("{x}", "v1.toml", "v1.toml"),
    ],
)
def test_a_value_meets_its_sentence(template, value, expected):
    assert french.filled(template, {"x": value}) == expected


def test_numbers_and_lists_follow_the_language_and_then_go_back():
    def written():
        return decimal(Fraction(3, 2)), percent(Fraction(1, 8)), listed(["a", "b", "c"])

    with speaking("fr"):
        assert written() == ("1,50", "12,5\u00a0%", "a, b et c")
    assert written() == ("1.50", "12.5%", "a, b and c")


def test_workers_speak_their_parents_language():
    with speaking("fr"):
        assert list(in_order(call, [language, language], 2)) == ["fr", "fr"]
