import pytest

from advisor.locale.messages import speaking
from advisor.slohar.castle import kind_label, read_castle
from benchmarks.slohar import GEAR, RIVAL

ROUTE = f"route examples/slohar/castle.csv {GEAR} --at hall5 --from hall4 --roll 7"
SHOPPING = f"gear {GEAR} --levels 2,b3 --new-weapon hache=1,1,2,3,3,4@15"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (f"fight --level 2 {GEAR} --barrier --life 4", "coûte 1,80 PV en 1,83 combat "),
        (f"fight --level 2 {GEAR} --barrier", "en 2,00 combats"),
        (f"duel {GEAR} {RIVAL} --gold 1 --hand 1", "15 PV, 1 pièce d’or et 1 carte ; il a"),
        (f"bribe {GEAR} {RIVAL} --life 3", "Offrez 13 pièces d’or"),
        (f"duel {GEAR} {RIVAL} --life-gold 1,5", "1 PV vaut 1,5, une carte 5"),
        ("cell --at-least 6", "2,37 tours en moyenne"),
        (SHOPPING, "Achetez hache (15 PO)"),
        (ROUTE, "east5 (case rouge, niveau 2) par east1"),
    ],
)
def test_answers_agree_and_fit(advisor, desk, words, said):
    answer = advisor.text("slohar", *words.split(), "--lang", "fr").replace("\u00a0", " ")
    assert said in answer
    assert max(map(len, answer.splitlines())) <= 100


@pytest.mark.parametrize("words", [SHOPPING, ROUTE])
def test_json_is_the_same_in_french(advisor, desk, words):
    command = ["slohar", *words.split()]
    assert advisor.json(*command, "--lang", "fr") == advisor.json(*command)


def test_a_map_may_name_each_kind_as_french_answers_do(tmp_path):
    kinds = ["start", "plain", "blue", "red", "barrier", "passage", "shop", "exit"]
    rows = ["place,kind,level,links,one_way"]
    with speaking("fr"):
        for number, kind in enumerate(kinds):
            level = 1 if kind in ("red", "barrier") else ""
            onward = "" if kind == "exit" else f"s{number + 1}"
            rows.append(f"s{number},{kind_label(kind)},{level},,{onward}")
    path = tmp_path / "castle.csv"
    path.write_text("\n".join(rows), encoding="utf-8")
    assert list(read_castle(path).kinds.values()) == kinds
