import re
from fractions import Fraction

import pytest

from advisor.locale.messages import speaking
from advisor.sortileges import rules
from advisor.sortileges.finds import FIND_NAMES, FINDS, effect_text, effects
from advisor.sortileges.names import label, with_article
from advisor.sortileges.traps import deaths_text
from advisor.sortileges.typed import COUNTER_NAMES, GOAL_NAMES, parse_party


def french(advisor, words):
    return advisor.text("sortileges", *words.split(), "--lang", "fr").replace("\u00a0", " ")


def test_every_name_that_is_shown_can_be_typed():
    with speaking("fr"):
        for names, things in [
            (COUNTER_NAMES, rules.BOWL),
            (FIND_NAMES, FINDS),
            (GOAL_NAMES, ("survivors", "win")),
        ]:
            assert [names.parse(label(thing)) for thing in things] == list(things)
        for role, weapon in zip(rules.ROLES, rules.WEAPONS, strict=True):
            words = (role, weapon, "strong", "flying", "poison-proof", "asleep")
            assert parse_party(":".join(map(label, words))) == parse_party(":".join(words))


def test_every_creature_has_its_article_and_every_effect_its_text():
    with speaking("fr"):
        for creature in (*rules.ROLES, *rules.MONSTERS):
            assert with_article(creature).removesuffix(label(creature)) in ("le ", "la ", "l’")
        assert all(effect_text(effect) for find in FINDS for effect in effects(find).weights)


def test_a_mean_below_two_is_singular(advisor):
    text = french(advisor, "find armure --party voleur:2 --fights 7")
    assert re.findall(r"(\d),\d+ (morts?) ", text) == [("1", "mort"), ("2", "morts")]


def test_a_fight_names_its_front_and_its_monster(advisor):
    text = french(advisor, "fight momie --party guerrier:2,voleur:2,magicien:1")
    assert "guerrier et voleur devant" in text
    assert "Seule une arme magique peut blesser la momie." in text
    assert max(map(len, text.splitlines())) <= 100


def test_a_complaint_gives_its_example_in_french(advisor):
    line = advisor.refusal("sortileges", "fight", "orque", "--party", "clerc", "--lang", "fr")
    assert "les PdV du clerc" in line
    assert "clerc:3" in line


@pytest.mark.parametrize(
    "words", ["points", "trap", "find gems", "find weapon", "fight orc --party thief:3"]
)
def test_json_is_the_same_in_french(advisor, words):
    words = ("sortileges", *words.split())
    assert advisor.json(*words, "--lang", "fr") == advisor.json(*words)


def test_a_mean_that_shows_as_two_is_plural():
    with speaking("fr"):
        assert deaths_text(Fraction("1.9994"), exact=False) == "1,999 mort"
        assert deaths_text(Fraction("1.9996"), exact=False) == "2,000 morts"
