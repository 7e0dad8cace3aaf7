"""Les portes de Slohar: time to an answer, and the reference cases beside icepool."""

import tempfile
from pathlib import Path

import icepool

from advisor.dice import die
from advisor.slohar import fights
from advisor.slohar.castle import Castle
from advisor.slohar.duels import Player, duel_odds
from advisor.slohar.fights import fight_odds, losses, win_chance
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.moves import Pawn, ever_landing, next_move, turns_to_cover
from advisor.slohar.rules import Gear
from benchmarks.measure import ROOT, beside_click, whole_process
from benchmarks.reference import beside_icepool, chances, d

MINE = Gear((0, 1, 1, 2, 2, 3), (0, 0, 1, 1, 2, 2))
HIS = Gear((1, 1, 2, 2, 3, 4), (0, 0, 0, 1, 1, 1))
GEAR = "--weapon 0,1,1,2,2,3 --shield 0,0,1,1,2,2"
RIVAL = "--rival-weapon 1,1,2,2,3,4 --rival-shield 0,0,0,1,1,1"
SINGLE_ROLLS = [
    f"fight --level 2 {GEAR}",
    f"duel {GEAR} {RIVAL}",
    f"bribe {GEAR} {RIVAL}",
    "cell --at-least 6",
]
EXAMPLE = ROOT / "examples/slohar/castle.csv"


def corridor(first, last, special):
    """Squares numbered along a line; `special` gives the kind of those that are not plain."""
    line = range(first, last + 1)
    kinds = {str(n): special.get(n, "plain") for n in line}
    ways = {str(n): tuple(str(m) for m in (n - 1, n + 1) if m in line) for n in line}
    return Castle(kinds, ways, {s: 2 for s, kind in kinds.items() if kind in ("red", "barrier")})


GUARDED = corridor(0, 13, {5: "red", 8: "barrier"})
FORK = corridor(-13, 13, dict.fromkeys((-4, -7, 7, 9), "blue"))


def our_duel():
    odds = duel_odds(Player(MINE), Player(HIS), GoldValues())
    return {"win": odds.win, "tie": odds.tie, "loss": odds.loss}


OURS = {
    "land_exactly": lambda: dict(die(6).summed(2).items()),
    "barrier_stop": lambda: next_move(GUARDED, Pawn("0")).forced_fight,
    "fork_card": lambda: dict(next_move(FORK, Pawn("0")).cards.items()),
    "ever_land_on_15": lambda: ever_landing(15),
    "turns_for_30_squares": lambda: turns_to_cover(30),
    "board_fight": lambda: {
        level: {"win": win_chance(MINE, level), "mean_loss": losses(MINE, level).mean(int)}
        for level in range(1, 5)
    },
    "barrier_until_won": lambda: fight_odds(MINE, 2, 4, barrier=True).win,
    "player_duel": our_duel,
}


def peer_fight(level):
    weapon, shield = map(icepool.Die, MINE)
    return {
        "win": weapon.probability(">=", level),
        "mean_loss": (level - shield).clip(0, None).mean(),
    }


def peer_barrier():
    def fight(state, wounds, block):
        life, won = state
        return state if won or not life else (max(life - max(2 - block, 0), 0), wounds >= 2)

    end = icepool.Die([(4, False)]).map(fight, *map(icepool.Die, MINE), repeat="inf", star=False)
    return end.marginals[0].probability(">", 0)


def peer_duel():
    dealt = (icepool.Die(MINE.weapon) - icepool.Die(HIS.shield)).clip(0, None)
    taken = (icepool.Die(HIS.weapon) - icepool.Die(MINE.shield)).clip(0, None)
    lead = dealt - taken
    return {k: lead.probability(op, 0) for k, op in (("win", ">"), ("tie", "=="), ("loss", "<"))}


def peer_landing():
    end = icepool.Die([0]).map(lambda at, roll: at if at >= 15 else at + roll, 2 @ d(6), repeat=8)
    return end.probability(15)


PEER = {
    "land_exactly": lambda: chances(2 @ d(6)),
    "barrier_stop": lambda: (2 @ d(6)).map(lambda roll: roll == 5 or roll >= 8).probability(True),
    "fork_card": lambda: chances(
        icepool.map(lambda a, b: (a == b) + (a + b in (4, 7, 9)), d(6), d(6))
    ),
    "ever_land_on_15": peer_landing,
    "turns_for_30_squares": lambda: (2 @ d(6)).mean_time_to_sum(30),
    "board_fight": lambda: {level: peer_fight(level) for level in range(1, 5)},
    "barrier_until_won": peer_barrier,
    "player_duel": peer_duel,
}


def write_long_map(path, squares):
    """A corridor with a red square, a barrier or a short cut every so often, and a shop."""
    rows = ["place,kind,level,links,weapons,shields", "0,start,,"]
    rows.append("armoury,shop,,40,axe=1 2 3 3 4 4@15,pavise=1 2 2 2 3 3@10")
    for n in range(1, squares):
        kind = "barrier,1" if n % 100 == 50 else "red,1" if n % 9 == 0 else "plain,"
        rows.append(f"{n},{kind},{n - 1} {n - 6 if n % 25 == 0 else ''}")
    path.write_text("\n".join([*rows, f"end,exit,,{squares - 1}"]))


def main():
    beside_click("slohar", SINGLE_ROLLS)
    slow = "slohar fight --level 1 --barrier --life 200 --weapon 0,0,0,0,0,1 --shield 0,0,0,0,1,1"
    whole_process("slohar fight: a barrier, with 200 life", slow.split(), limit=2)
    with tempfile.TemporaryDirectory() as folder:
        long_map = Path(folder, "long.csv")
        write_long_map(long_map, 870)
        maps = (("the example map", EXAMPLE, "hall3"), ("ten times its squares", long_map, "3"))
        for name, path, square in maps:
            words, limit = ["slohar", "route", path, *GEAR.split()], 5 if path == EXAMPLE else None
            whole_process(f"slohar route: {name}", words, limit)
            rival = ["--roll", 7, "--rival-at", square]
            whole_process(f"slohar route, a rival to attack: {name}", [*words, *rival], limit)
    beside_icepool("slohar", OURS, PEER, [fights])


if __name__ == "__main__":
    main()
