"""Le Château des Sortilèges: time to an answer, and the reference cases beside icepool."""

import tempfile
from functools import cache
from pathlib import Path

import icepool

from advisor.sortileges import rounds
from advisor.sortileges.party import first_position
from advisor.sortileges.points import met
from advisor.sortileges.rounds import Fight, flight_chance
from advisor.sortileges.rules import BOWL, MONSTERS
from advisor.sortileges.solo_solver import SoloSolver, new_character_wins
from advisor.sortileges.traps import attempts, wounds
from advisor.sortileges.typed import parse_party
from benchmarks.measure import ROOT, beside_click, command, report, whole_process
from benchmarks.reference import beside_icepool, chances, d

STRONGEST = "warrior:13,cleric:9,thief:6,wizard:3"
USUAL = "warrior:8,cleric:6,thief:4,wizard:2"
SINGLE_ROLLS = ["points", "trap --party warrior:8,thief:4", "find flask"]
EXAMPLE = ROOT / "examples/sortileges/invented-map.csv"


def lone(who, monster):
    """A function from changes to the first position, to the best odds."""
    fight = Fight(parse_party(who), MONSTERS[monster], may_flee=False)
    solver, start = SoloSolver(fight), first_position(fight.party, fight.monster)
    return lambda **changes: solver.options(start._replace(**changes))[0][1]


def our_thief():
    odds, away = lone("thief:4", "ghoul"), flight_chance(MONSTERS["ghoul"].speed)
    return {"fight": odds().win, "flee_once": away + (1 - away) * odds(ambush=True).win}


class SpellLess(Fight):
    """The reference case has a wizard who casts nothing."""

    def wizard_among(self, standing):
        return None


def our_wizard():
    fight = SpellLess(parse_party("wizard:3"), MONSTERS["werewolf"])
    return SoloSolver(fight).options(first_position(fight.party, fight.monster))[0][1].left


def our_trap():
    fires = {attempt.approach: attempt.fires for attempt in attempts()}
    return {"no_search": fires["walk in"], "thief_searches": fires["disarm"]}


OURS = {
    "new_warrior_vs_orc": lambda: new_character_wins("warrior", MONSTERS["orc"]),
    "geared_warrior_vs_dragon": lambda: lone("warrior:13:sword+2:armour2", "dragon")().win,
    "escape": lambda: {speed: flight_chance(speed) for speed in range(5)},
    "thief_fight_or_flee": our_thief,
    "wizard_flees_werewolf": our_wizard,
    "room_trap_fires": our_trap,
    "trap_damage": lambda: dict(wounds().items()),
    "square_point_monsters": lambda: dict(met("square", BOWL).items()),
}


def peer_blow(hit_on, damage):
    return (d(6) >= hit_on).if_else(damage.clip(0, None), 0)


def peer_fight(life, dealt, monster_life, taken):
    """The chance of winning, striking first. `life` may be a die.

    Rerolling idle rounds and recursing is many times quicker than `map(repeat="inf")`.
    """
    bloody = icepool.map(
        lambda hit, harm: (hit, harm) if hit or harm else icepool.Reroll, dealt, taken
    )

    @cache
    def wins(mine, his):
        if mine <= 0:
            return False
        return bloody.map(lambda hit, harm: hit >= his or wins(mine - harm, his - hit)).simplify()

    return icepool.Die([life]).map(lambda mine: wins(mine, monster_life)).probability(True)


def peer_thief():
    dealt, taken = peer_blow(4, d(6)), peer_blow(4, d(3) + 1)
    away = d(3).probability(">", 2)
    caught = peer_fight((4 - taken).clip(0, None), dealt, 5, taken)
    return {"fight": peer_fight(4, dealt, 5, taken), "flee_once": away + (1 - away) * caught}


def peer_wizard():
    # To get away is to fell a foe with one life.
    return peer_fight(3, d(3) > 1, 1, peer_blow(3, d(3)))


def peer_trap():
    entry = d(6) == 6
    searched = (d(6) >= 5).if_else(d(6) <= 2, entry)
    return {"no_search": entry.probability(True), "thief_searches": searched.probability(True)}


def peer_square():
    bowl = icepool.Deck({1: 64, 0: 12})
    return chances(d(6).map(lambda face: bowl.deal(face - 3).sum() if face > 3 else 0))


PEER = {
    "new_warrior_vs_orc": lambda: peer_fight(
        2 @ d(6) + 1, peer_blow(3, d(6)), 3, peer_blow(5, d(6))
    ),
    "geared_warrior_vs_dragon": lambda: peer_fight(
        13, peer_blow(5, d(6) + 2), 15, peer_blow(5, d(6) - 1)
    ),
    "escape": lambda: {speed: d(3).probability(">", speed) for speed in range(5)},
    "thief_fight_or_flee": peer_thief,
    "wizard_flees_werewolf": peer_wizard,
    "room_trap_fires": peer_trap,
    "trap_damage": lambda: chances(icepool.Die([d(2), d(3), d(3) + 1, d(6), d(6)])),
    "square_point_monsters": peer_square,
}


def write_long_map(path, points):
    """A road to a castle whose corridor has a room at every third point."""
    rows = ["place,kind,links", "0,village,"]
    for n in range(1, points):
        kind = "room" if n > points // 2 and n % 3 == 0 else "triangle" if n % 5 == 0 else "round"
        rows.append(f"{n},{kind},{n - 1} {n - 7 if n % 10 == 0 else ''}")
    path.write_text("\n".join(rows))


def main():
    beside_click("sortileges", SINGLE_ROLLS)
    for label, party in (("a lone wizard", "wizard:3"), ("the strongest party", STRONGEST)):
        costs = {m: command("sortileges", "fight", m, "--party", party, runs=1) for m in MONSTERS}
        name, cost = max(costs.items(), key=lambda pair: pair[1].seconds)
        figure = f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB ({name})"
        report(f"sortileges fight: {label}, slowest of 20", figure, "<= 2 s", cost.seconds <= 2)
    for label, party in (("a usual party", USUAL), ("the strongest party", STRONGEST)):
        words = ["sortileges", "fight", "dragon", "giant", "troll", "--party", party]
        whole_process(f"sortileges fight: {label}, the three biggest", words, limit=2)
    for words in (f"find fountain --party {USUAL}", f"statue --party {USUAL}", "weapons"):
        whole_process(f"sortileges {words.split(' --')[0]}", ["sortileges", *words.split()], 2)
    with tempfile.TemporaryDirectory() as folder:
        long_map = Path(folder, "long.csv")
        write_long_map(long_map, 200)
        for name, path in (("the example map", EXAMPLE), ("ten times its points", long_map)):
            whole_process(f"sortileges expedition: {name}", ["sortileges", "expedition", path])
    beside_icepool("sortileges", OURS, PEER, [rounds])


if __name__ == "__main__":
    main()
