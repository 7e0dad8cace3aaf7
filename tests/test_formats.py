"""Stored files must open whole in every later version. Never edit a sample: add one."""

from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Chest, Decision, Foe, Pending, Position, Rival, Trap
from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.board import Road
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, TELEPORT, Card, parchment
from advisor.kalahen.rules.deck import Deck, Monster
from advisor.kalahen.rules.rings import Rings


def test_a_position_its_deck_and_its_board_of_format_1(root):
    position = read_position(root / "tests" / "data" / "formats" / "position-1.toml")
    sun, moon = ([parchment(name, stars) for stars in (1, 2, 3)] for name in ("sun", "moon"))
    purse, potion = Card("purse", 5), Card("potion", 4)
    assert len(position.board.roads) == 32
    assert position.board.exits["5"]["1"] == Road(("1", "5"), "marsh", bridge=True)
    assert position == Position(
        castle="B",
        at="5",
        life=9,
        gold=7,
        experience=1,
        rings=Rings(red=1, blue=1),
        cards=(KEY, sun[1]),
        stored_rings=Rings(green=1),
        stored_cards=(sun[0],),
        attacked="D",
        dangerous=frozenset({"marsh"}),
        traps=(Trap(("1", "5"), blocks_bridge=True), Trap(("A", "V1"))),
        gone=(potion,),
        chests={"1": Chest((purse,)), "6": Chest((moon[1], SHIELD), seen=True, taken=1)},
        rivals=(Rival("D", "V2", 4, 20, Rings(yellow=1), (SWORD,), 1, (moon[0],)),),
        rules=HouseRules(BonusOrder.AFTER, True, True, 50, True, True, True, True),
        pending=Pending(Decision.THROW, 4, Foe.MONSTER, 9, 1, (-1, 2, 3), rerolls_left=1),
        board=position.board,
        deck=Deck(
            green=(KEY, moon[0], parchment("star", 1), sun[0], purse),
            red=(moon[1], sun[1], SHIELD, SWORD),
            blue=(moon[2], sun[2], potion, TELEPORT),
            monsters=(Monster(3, 1), Monster(3, 1), Monster(10, 3, experience=True)),
        ),
    )
