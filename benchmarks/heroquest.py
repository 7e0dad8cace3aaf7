"""HeroQuest: time to an answer, and the reference cases beside icepool."""

from collections import Counter

import icepool

from advisor.heroquest import combat
from advisor.heroquest.cards import BLACK, EUROPEAN, WHITE
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import Sides
from advisor.heroquest.moves import turns_to_cover
from advisor.heroquest.traps import trap_wounds
from advisor.heroquest.treasure import hazards_in
from benchmarks.measure import beside_click, whole_process
from benchmarks.reference import beside_icepool, chances, d

ELF, ORC = EUROPEAN.figures["elf"], EUROPEAN.figures["orc"]
PARTY = "barbarian dwarf elf wizard"
ARMED = "barbarian:healing,brew dwarf:strength elf:earth wizard:fire,air,water"
EVERY_KIND = "goblin orc fimir skeleton zombie mummy chaos-warrior gargoyle"
SINGLE_ROLLS = ["attack elf orc", "reach 9", "trap rockfall", "jump --detour 9", "treasure"]
FIGHTS = {
    "barbarian against goblin": "barbarian goblin",
    "party against four monsters": f"{PARTY} 2 orcs goblin fimir",
    "party against all eight kinds": f"{PARTY} {EVERY_KIND}",
    "wizard, nine spells, three monsters": "wizard:fire,air,water 2 orcs goblin",
    "party, 15 cards, four monsters": f"{ARMED} 2 orcs goblin fimir",
    "party, 15 cards, eight kinds, US": f"{ARMED} {EVERY_KIND} --edition us",
    "100 Body against 100": "elf:body=100 orc:body=100",
    "100 Body against 40 orcs": "elf:body=100 40 orcs",
}


def grid(rows, columns, value):
    return {row: {column: value(row, column) for column in columns} for row in rows}


def our_duel(attack, body, defend, monsters_first=False):
    sides = Sides((ELF._replace(attack=attack, body=body),), (ORC._replace(defend=defend),))
    return Fight(sides, Setting(monsters_first=monsters_first)).odds()


def our_hazards():
    return dict(hazards_in(Counter({"healing": 15, "trap": 10}), 4).items())


OURS = {
    "kill_monster": lambda: grid(
        range(1, 5), range(1, 5), lambda a, d: combat.wounds(a, d, BLACK).chance(bool)
    ),
    "hero_wounds_3v2": lambda: dict(combat.wounds(3, 2, WHITE).items()),
    "hero_mean_wounds": lambda: grid(
        range(2, 5), range(1, 5), lambda a, d: combat.wounds(a, d, WHITE).mean(int)
    ),
    "duel_weak_hero": lambda: {
        "hero": our_duel(1, 4, 2).win,
        "monster": our_duel(1, 4, 2, monsters_first=True).win,
    },
    "duel_body_left": lambda: {body: p for (body,), p in our_duel(2, 3, 3).bodies.items()},
    "rockfall": lambda: dict(trap_wounds("rockfall").items()),
    "turns_for_20_squares": lambda: turns_to_cover(ELF, 20).mean(int),
    "treasure_hazards": our_hazards,
}


def peer_wounds(attack, defence, shields):
    skull, shield = icepool.Die({0: 1, 1: 1}), icepool.Die({0: 6 - shields, 1: shields})
    return (attack @ skull - defence @ shield).clip(0, None)


def peer_duel(attack, body, defend, monsters_first=False):
    """The hero's final Body."""
    kills, hurts = peer_wounds(attack, defend, 1) > 0, peer_wounds(3, 2, 2)

    def a_round(state, kill, hurt):
        left, won, waits = state
        if won or not left:
            return state
        return (left, True, False) if kill and not waits else (max(left - hurt, 0), False, False)

    start = icepool.Die([(body, False, monsters_first)])
    end = start.map(a_round, kills, hurts, repeat="inf", star=False)
    return end.marginals[0]


def peer_hazards():
    def draw(drawn, met):
        return icepool.Die({(drawn + 1, met): 15 - drawn + met, (drawn + 1, met + 1): 10})

    return chances(icepool.Die([(0, 0)]).map(draw, repeat=4, star=True).marginals[1])


PEER = {
    "kill_monster": lambda: grid(
        range(1, 5), range(1, 5), lambda a, d: peer_wounds(a, d, 1).probability(">", 0)
    ),
    "hero_wounds_3v2": lambda: chances(peer_wounds(3, 2, 2)),
    "hero_mean_wounds": lambda: grid(
        range(2, 5), range(1, 5), lambda a, d: peer_wounds(a, d, 2).mean()
    ),
    "duel_weak_hero": lambda: {
        "hero": peer_duel(1, 4, 2).probability(">", 0),
        "monster": peer_duel(1, 4, 2, monsters_first=True).probability(">", 0),
    },
    "duel_body_left": lambda: chances(peer_duel(2, 3, 3)),
    "rockfall": lambda: chances(3 @ icepool.Die({0: 1, 1: 1})),
    "turns_for_20_squares": lambda: (2 @ d(6)).mean_time_to_sum(20),
    "treasure_hazards": peer_hazards,
}


def main():
    beside_click("heroquest", SINGLE_ROLLS)
    for name, line_up in FIGHTS.items():
        whole_process(f"heroquest fight: {name}", f"heroquest fight {line_up}".split(), limit=2)
    for gold in (600, 6000):
        shop = f"heroquest shop {PARTY} {EVERY_KIND} --gold {gold}"
        whole_process(f"heroquest shop: a party with {gold} gold", shop.split())
    beside_icepool("heroquest", OURS, PEER, [combat])


if __name__ == "__main__":
    main()
