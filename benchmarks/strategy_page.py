"""Writes docs/strategy.md from the advice and the solver: `python -m benchmarks.strategy_page`."""

from dataclasses import replace
from pathlib import Path

from advisor.kalahen import actions as act
from advisor.kalahen.advice.accuracy import TOSS_UP
from advisor.kalahen.advice.ranking import advise, solve
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.position import Chest, Decision, Pending, Position, Rival
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, START_RINGS
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, TELEPORT, Card, parchment
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.solver.quest import GOLD_CAP
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.locale.figures import decimal, percent

PAGE = Path(__file__).parent.parent / "docs" / "strategy.md"
FULL_KIT = Rings(red=2, yellow=1, green=1, blue=1)
OWL, FOX = (tuple(parchment(series, stars) for stars in (1, 2, 3)) for series in ("owl", "fox"))
RIVALS = tuple(Rival(castle, castle, rings=Rings(1, 1, 1)) for castle in "DFH")
START = Position("B", "B", rings=Rings(1, 0, 1, 1), rivals=RIVALS)

TEXT = """\
# Strategy

What the advice finds for castle B at a table of four. `python -m benchmarks.strategy_page` writes
this page.

Every figure rests on the **stand-in board and cards**. The reasons mostly do not: they come from
the event table and the dice, which are the game's own. Points are of the chance of winning, and
are estimates, good to about {margin} points.

## The opening

Take the two colours that counter the spells of the cursed place next to your castle. At B that
is Urgehal, which asks for red and green.

{rings}

Then go and search. The starting gold keeps, and is better spent once you know what you lack.

{moves}

From the first chest, take gear before a parchment. One-star parchments are plentiful, and easier to
choose once you have seen where the others lie.

{cards}

## When to attack

Your turn is ending beside a rival at Arakhen. You carry the key and one parchment, and the rival
has 12 life and 2 rings. The table gives the points that an attack gains or loses.

{attacks}

A duel uses up rings, and a beaten attacker loses a card and 3 life. So being the better armed is
not reason enough. Attack when you are well armed and the rival has a card that you need, or to
break up a formula.

## When a risk pays

You stand in the Tower with the key, two parchments and three rings, but no weapon. A failed search
costs 4 to 9 life. The table gives your chance of winning if you search, and if you halt.

{risks}

The further behind you are, the less your life is worth saving.

## Sword and shield, Tower or Forest

The rest of this page is one quest with no rivals, solved exactly, in which a death counts as
{death_price} turns. You are at home with 12 life, 15 gold, red, yellow and green rings, the key and
the first parchment. The second lies at Arakhen.

{weapons}

The sword saves {sword} turns and the shield {shield}. A weapon helps in every fight and against the
dragon, and counters spells that no ring can.

With the shield, finding the last parchment in the Forest rather than the Tower saves another
{forest} turns. The Forest has no event table, gives seven rings for the dragon, and sends you home.

## When to heal

In that quest, passing at home for the magician's d6 is the best move with this much life or less:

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
    lives = [n for n in range(1, MAX_LIFE) if best(replace(position, life=n)).action == act.Pass()]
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
    return min(n for n in lives if best(replace(at_tower, life=n)).action == act.Search())


def table(header, rows):
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def losses(position, heading, most):
    """The best few options and the worst, each with the points that it loses."""
    advice = advise(position)
    options = advice.distinct()
    shown = options if len(options) <= most else [*options[: most - 1], options[-1]]
    rows = [(describe(o.action, advice.position), decimal(100 * advice.loss(o), 1)) for o in shown]
    return table((heading, "Points lost"), rows)


def opening():
    rings = replace(START, rings=Rings(), pending=Pending(Decision.RINGS, due=START_RINGS))
    offer = (KEY, SWORD, SHIELD, OWL[0], FOX[0], TELEPORT, Card("purse", 10), Card("potion", 3))
    chest = replace(START, at="2", pending=Pending(Decision.CARD, offer=offer))
    return {
        "rings": losses(rings, "Rings (the best three, and the worst)", 4),
        "moves": losses(START, "First move (the best three, and the worst)", 4),
        "cards": losses(chest, "First card", len(offer) + 1),
    }


def attacks():
    kits = {
        "No weapon, no ring": ((), Rings()),
        "No weapon, 2 rings": ((), Rings(1, 1)),
        "Sword, 2 rings": ((SWORD,), Rings(1, 1)),
        "Both weapons, 4 rings": ((SWORD, SHIELD), Rings(2, 2)),
    }
    hands = {
        "No card": (),
        "Key and shield": (KEY, SHIELD),
        "Key, and your second parchment": (KEY, OWL[1]),
        "Key, shield and a whole formula": (KEY, SHIELD, *FOX),
    }

    def gain(weapons, rings, hand):
        rival = RIVALS[0]._replace(at="5", rings=Rings(2), cards=hand)
        kit = {"rings": rings, "cards": (KEY, OWL[0], *weapons), "rivals": (rival, *RIVALS[1:])}
        advice = advise(replace(START, at="5", pending=Pending(Decision.END), **kit))
        points = 100 * (advice.option(act.Attack("D")).win - advice.option(act.Decline()).win)
        return f"+{decimal(points, 1)}".replace("+-", "-")

    rows = [(name, *(gain(*kit, hand) for kit in kits.values())) for name, hand in hands.items()]
    return table(("The rival carries", *kits), rows)


def risks():
    leader = RIVALS[0]._replace(at="gate2", rings=FULL_KIT, cards=(KEY, SHIELD, SWORD, *FOX[:2]))
    races = {
        "Rivals have no card yet": RIVALS,
        "A rival at a gate lacks only the last parchment": (leader, *RIVALS[1:]),
    }
    lives = (5, 7, 10)

    def chances(rivals, life):
        kit = {"life": life, "cards": (KEY, *OWL[:2]), "rivals": rivals}
        advice = advise(replace(START, at="tower", pending=Pending(Decision.SEARCH), **kit))
        return " or ".join(percent(advice.option(a).win) for a in (act.Search(), act.Decline()))

    rows = [(name, *(chances(rivals, life) for life in lives)) for name, rivals in races.items()]
    return table(("The race", *(f"{life} life" for life in lives)), rows)


def page():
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
        margin=f"{100 * TOSS_UP:g}",
        **opening(),
        attacks=attacks(),
        risks=risks(),
        weapons=table(("Weapons, last parchment", "Turns", "Risk of death"), weapons),
        sword=decimal(turns["No weapon, Tower"] - turns["Sword, Tower"], 1),
        shield=decimal(turns["No weapon, Tower"] - turns["Shield, Tower"], 1),
        forest=decimal(turns["Shield, Tower"] - turns["Shield, Forest"], 1),
        healing=table(("Weapons, last parchment", "3 rings, 15 gold", "5 rings, no gold"), healing),
        daring=max(daring),
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
