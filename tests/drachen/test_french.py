import pytest

from advisor.drachen import rules
from advisor.drachen.board import read_board
from advisor.drachen.hero import read_hero
from advisor.drachen.names import label, spellings
from advisor.drachen.quest_advice import advise_quest
from advisor.locale.messages import speaking
from benchmarks.drachen import EXAMPLES

DRAGON = "dragon --value 11 --life 4 --dragon-life 6 --cubes 7 --thresholds 1,4,7"


def french(advisor, words):
    return advisor.text("drachen", *words.split(), "--lang", "fr").replace("\u00a0", " ")


def test_every_name_that_is_shown_can_be_typed():
    tiles = [tile for weapon in rules.WEAPONS.values() for tile in weapon.visits]
    kinds = ["home", "plain", "hidden", "island", "teleporter", "labyrinth"]
    things = [*rules.HEROES, *rules.WEAPONS, *rules.CURES, *tiles, *kinds]
    with speaking("fr"):
        for thing, names in spellings([*things, "camel", "waterskin", "map"]).items():
            assert label(thing) in names


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ("--hoard 1 --other-cubes 1", "Défaussez 1 cube d’une autre couleur."),
        ("--hoard 2", "Défaussez 2 cubes de la couleur de votre arme."),
        ("--hoard 3 --other-cubes 2", "Défaussez 2 cubes des autres couleurs et 1 de la couleur"),
    ],
)
def test_only_cubes_that_are_given_up_are_named(advisor, options, sentence):
    assert sentence in french(advisor, f"{DRAGON} {options}")


def test_a_mean_below_two_is_singular(advisor):
    text = french(advisor, "heal --healer 2 --herbalist 1 --gold 2")
    assert "2,20 tours " in text
    assert "1,33 tour " in text


def test_the_longest_advice_fits_the_screen(advisor):
    text = french(advisor, "monster --magic 2:7:-1 --melee 3:6:-2 --hobbit")
    assert max(map(len, text.splitlines())) <= 100


def test_one_quest_answer_is_told_in_either_language(tmp_path):
    rows = "H,maison,,\na,normale,H,phénix\nb,normale,a,gardien\nc,normale,b,Rondel\n"
    (tmp_path / "carte.csv").write_text(f"case,type,liens,tuile\n{rows}", encoding="utf-8")
    board, hero = read_board(tmp_path / "carte.csv"), read_hero(EXAMPLES / "hobbit.toml")
    answer = advise_quest(board, hero._replace(at=""), death_turns=1.5)
    assert "Not the lyre: the map does not show unicorn, spectre, orpheus." in answer.lines()
    assert any(line.endswith("1.5 turns more.") for line in answer.lines())
    with speaking("fr"):
        text, keyed = "\n".join(answer.lines()), answer.as_json()
    assert "les tuiles licorne, spectre, Orpheus" in text
    assert "1,5 tour de plus" in text
    assert (keyed["options"][0]["weapon"], list(keyed["barred"])) == ("bow", ["lyre", "axe"])


def test_a_worth_is_written_with_a_decimal_comma(advisor):
    assert "compte ici pour 2,5 PV" in french(advisor, "monster --melee 3:7 --hobbit --worth 2,5")
