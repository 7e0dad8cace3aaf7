"""Writes docs/strategy.md from the solver: `python -m benchmarks.strategy_page`."""

from dataclasses import replace
from pathlib import Path

from advisor.kalahen.strategy.judgement import GAP_ERROR

from advisor.kalahen.actions import Pass, Search
from advisor.kalahen.advice.ranking import advise, solve
from advisor.kalahen.cards import KEY, SHIELD, SWORD, parchment
from advisor.kalahen.position import Chest, Decision, Pending, Position
from advisor.kalahen.rings import Rings
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, START_RINGS
from advisor.kalahen.solver.quest import GOLD_CAP
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.wording.figures import decimal, percent

PAGE = Path(__file__).parent.parent / "docs" / "strategy.md"
FULL_KIT = Rings(red=2, yellow=1, green=1, blue=1)

TEXT = """\
# Strategy

What the solver finds for castle B. `python -m benchmarks.strategy_page` writes this page.

Every figure in turns rests on the **stand-in board**, and the opening also on the **stand-in
cards**. The reasons do not: they come from the event table and the dice, which are the game's own.
A death counts as {death_price} turns.

## Opening rings

Take the two colours that counter the spells of the cursed place next to your castle. At B that
is Urgehal, which asks for red and green. These gaps are estimates, good to about {gap} turns.

{opening}

## Sword and shield, Tower or Forest

The rest of this page is one quest, solved exactly: you are at home with 12 life, 15 gold, red,
yellow and green rings, the key and the first parchment. The second lies at Arakhen.

{weapons}

The sword saves {sword} turns and the shield {shield}. A weapon helps in every fight and against the
dragon, and counters spells that no ring can. Take one before a parchment that you can come back
for.

With the shield, finding the last parchment in the Forest rather than the Tower saves another
{forest} turns. The Forest has no event table, gives seven rings for the dragon, and sends you home.

## When to heal

Passing at home for the magician's d6 is the best move with this much life or less:

{healing}

Heal before setting out, not after. Once you stand in the Tower with five rings, the way back is so
long that searching beats halting from {daring} life, whatever your weapons.
"""


def quest(weapons, last_chest):
    return Position(
        "B",
        "B",
        rings=Rings(1, 1, 1),
        cards=(KEY, *weapons, parchment("owl", 1)),
        chests={"5": Chest((parchment("owl", 2),)), last_chest: Chest((parchment("owl", 3),))},
    )


QUESTS = {
    "No weapon, Tower": quest((), "tower"),
    "Sword, Tower": quest((SWORD,), "tower"),
    "Shield, Tower": quest((SHIELD,), "tower"),
    "Both, Tower": quest((SWORD, SHIELD), "tower"),
    "Shield, Forest": quest((SHIELD,), "forest"),
    "Both, Forest": quest((SWORD, SHIELD), "forest"),
}


def best(position):
    return solve(position, GOLD_CAP, DEATH_PRICE).options[0]


def heals_up_to(position):
    lives = [n for n in range(1, MAX_LIFE) if best(replace(position, life=n)).action == Pass()]
    return max(lives, default="never")


def searches_from(position):
    at_tower = replace(
        position,
        at="tower",
        rings=FULL_KIT,
        cards=(*position.cards, parchment("owl", 2)),
        pending=Pending(Decision.SEARCH),
    )
    lives = range(LIFE_TO_FIGHT, MAX_LIFE + 1)
    return min(n for n in lives if best(replace(at_tower, life=n)).action == Search())


def table(header, rows):
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def page():
    first, *others = advise(
        Position("B", "B", pending=Pending(Decision.RINGS, due=START_RINGS))
    ).options
    opening = [
        (o.action.rings.text(), decimal(o.turns - first.turns, 1))
        for o in (first, *others[:3], others[-1])
    ]
    weapons, healing, daring, turns = [], [], [], {}
    for name, position in QUESTS.items():
        option = best(position)
        turns[name] = option.turns
        weapons.append((name, decimal(option.turns, 1), percent(max(option.death, 1e-9))))
        healing.append(
            (name, heals_up_to(position), heals_up_to(replace(position, rings=FULL_KIT, gold=0)))
        )
        if "tower" in position.chests:
            daring.append(searches_from(position))
    return TEXT.format(
        death_price=DEATH_PRICE,
        gap=GAP_ERROR,
        opening=table(("Rings (the best four, and the worst)", "Extra turns"), opening),
        weapons=table(("Weapons, last parchment", "Turns", "Risk of death"), weapons),
        sword=decimal(turns["No weapon, Tower"] - turns["Sword, Tower"], 1),
        shield=decimal(turns["No weapon, Tower"] - turns["Shield, Tower"], 1),
        forest=decimal(turns["Shield, Tower"] - turns["Shield, Forest"], 1),
        healing=table(("Weapons, last parchment", "3 rings, 15 gold", "5 rings, no gold"), healing),
        daring=max(daring),
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
