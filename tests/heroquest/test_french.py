import pytest

from advisor.heroquest.cards import AMERICAN, EUROPEAN, POTIONS, SPELLS, TRAPS
from advisor.heroquest.names import FRENCH_SPELLINGS, name_label, name_to_type, vocabulary
from advisor.locale.messages import Message, speaking


def french(advisor, words):
    return advisor.text("heroquest", *words.split(), "--lang", "fr").replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("attack elfe momie", "L’elfe tue la momie dans"),
        ("fight nain lutin", "Nain : attaquez le lutin"),
        ("fight enchanteur:génie,corps=1 gargouille", "lancez Génie sur la gargouille"),
        ("fight elfe:eau-bénite zombi", "jetez l’eau bénite sur le zombi"),
        ("fight elfe 2 orcs --at-once 1 --victim plus-faible", "un seul monstre peut frapper"),
        ("reach 1", "Parcourt 1 case dès"),
        ("reach 9", "1,78 tour en moyenne"),
        ("reach 20", "3,35 tours en moyenne"),
        ("trap éboulis", "un éboulis coûte 1,50 point de Corps"),
        ("jump --detour 30", "Second choix : faites le détour"),
        ("treasure --out guérison", "Il reste 24 cartes."),
        ("treasure --body-gold 12,5", "1 point de Corps vaut 12,5, une potion 50"),
        ("shop nain orc --gold 100", "Dépensez 100 pièces d’or sur 100"),
    ],
)
def test_articles_and_plurals_agree(advisor, words, said):
    answer = french(advisor, words)
    assert said in answer
    assert max(map(len, answer.splitlines())) <= 100


def test_long_advice_has_its_odds_on_the_next_line(advisor):
    first, second, *_ = french(advisor, "fight elfe nain fimir fimir:corps=2").splitlines()
    assert first.startswith("Elfe : attaquez le fimir (")
    assert second.startswith("  victoire")


def test_every_name_that_is_shown_can_be_typed():
    cards = [*EUROPEAN.figures, *EUROPEAN.equipment, *AMERICAN.equipment, *SPELLS, *POTIONS]
    with speaking("fr"):
        for keys in (cards, TRAPS):
            names = vocabulary(Message("name"), keys)
            assert [names.find(name_label(key)) for key in keys] == list(keys)
        for key in FRENCH_SPELLINGS:
            assert vocabulary(Message("name"), [key]).find(name_to_type(key)) == key


def test_json_is_the_same_in_french(advisor):
    words = ["heroquest", "fight", "elf:healing", "chaos-warrior", "orc", "orc:body=2"]
    assert advisor.json(*words, "--lang", "fr") == advisor.json(*words)


def test_a_deck_with_no_good_card_left_says_so(advisor):
    out = "10,20,25,25,50,50,50,100,dice-gold,nothing,healing," + ",".join(POTIONS)
    complaint = advisor.refusal("heroquest", "treasure", "--out", f"{out},10")
    assert "nor any other good one" in complaint
