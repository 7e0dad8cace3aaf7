"""An address for each kind of screen, over games that are written for the purpose."""

from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import stand_in_board
from advisor.kalahen.rules.deck import stand_in_deck
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.match_file import MatchFile, Seating, deal
from tests.table.lines import typed

TABLE = """
castle = "B"
at = "2"
life = 9
rings = "rrgb"
cards = ["teleport", "potion:3", "owl:1", "shield"]
store = {rings = "y", cards = ["fox:2"]}
dangerous = ["marsh"]
traps = ["B-2", "1-5:bridge"]
chests.2 = {cards = ["key", "hare:1"], seen = true, taken = 1}
rules = {levitation = true, collaboration = true, satyrs = true}
[[rivals]]
castle = "A"
name = "Marie"
at = "V1"
rings = "rg"
cards = ["stag:1", "stag:2", "stag:3"]
backs = ["green"]
"""
# What is typed at that table to reach each question.
MOMENTS = {
    "move": [],
    "gold": ["V2"],
    "shop": ["V2", "6"],
    "monster": ["B"],
    "event": ["5", "search"],
    "chest": ["5", "search", "2"],
    "fight": ["5", "search", "4", "9"],
    "dice": ["5", "search", "4", "9", "r"],
    "throw": ["5", "search", "4", "9", "r", "3 1p 1"],
    "spent": ["attacked by A", "r"],
    "total": ["attacked by A", "r", "1"],
    "lost": ["attacked by A", "r", "1", "22", "1 1 1p", "stop"],
    "over": ["Marie has won"],
}
PANELS = (
    "place=2 place=V2 more=teleport more=levitate kit=B kit=A friend=A deposit=A uses=A chest=2 "
    "table=menu table=traps table=gone table=rules table=friend"
)
OTHERS = (
    "/ /games /follow /play /play/screen-bots /play/screen-bots?hint /play/screen-bots?table=menu "
    "/quiz?seed=1&kept= /reroll?power=9&rings=1&bonus=1&die0=3&die1=1p&die2=1 /sheets /box "
    "/box/board /box/board?from=A&to=V1 /box/cards /nowhere /follow/screen-shop?more=buy-3-1"
)


def screens(folder):
    adviser = RememberingAdviser()
    for name, lines in MOMENTS.items():
        path = folder / f"screen-{name}.toml"
        path.write_text(TABLE)
        files = GameFiles(path, {})
        files.open()
        record = files.record
        for line in lines:
            record = typed(record, line, adviser)
        files.save(record)
    dealt = deal(stand_in_board(), stand_in_deck(), HouseRules(), Seating(seed=1))
    MatchFile(folder / "screen-bots.jsonl").save(Match.of(dealt))
    return [
        *(f"/follow/screen-{name}" for name in MOMENTS),
        *(f"/follow/screen-move?{panel}" for panel in PANELS.split()),
        *OTHERS.split(),
    ]
