"""What a piece of advice assumes, and what it leaves out."""

from advisor.kalahen.cards import POTION
from advisor.kalahen.position import Position
from advisor.kalahen.strategy import race
from advisor.kalahen.strategy.advice import Advice
from advisor.kalahen.strategy.judgement import GAP_ERROR
from advisor.kalahen.strategy.prospects import prospects_of
from advisor.reading.errors import NoSolution
from advisor.wording.figures import decimal, listed

_OPTIONAL_RULES = ("traps", "levitation", "collaboration", "satyrs")


def caveats(advice: Advice, asked: Position | None = None) -> list[str]:
    """Lines to print under the options. `asked` is the position before any simplifying."""
    price = f"A death counts as {round(advice.death_price, 1):g} turns"
    if advice.exact:
        return _exact_caveats(advice, asked or advice.position, price)
    position = advice.position
    if position.rivals:
        leader = min(position.rivals, key=race.turns_left)
        left = decimal(race.turns_left(leader), 0)
        price += f", with castle {leader.castle} guessed to be {left} turns from victory"
    return [
        f"Dice odds are exact. Turns and risks are estimates; gaps under {GAP_ERROR} are toss-ups.",
        f"{price}.",
        *["The gaps count harm done to a rival as turns saved."] * bool(position.rivals),
    ]


def _exact_caveats(advice: Advice, asked: Position, price: str) -> list[str]:
    cap = advice.weighing.now.outlook.grid.gold_cap
    notes = [
        f"{price}. Exact, within the bound shown, if the chests hold only what is listed,",
        f"markers are coins, gold stops at {cap}, no ring is stored and potions are drunk at once.",
    ]
    left_out = [rule for rule in _OPTIONAL_RULES if getattr(asked.rules, rule)]
    left_out += ["the rivals"] * bool(asked.rivals) + ["your stored rings"] * bool(
        asked.stored_rings.size
    )
    left_out += [f"your gold above {cap}"] * (asked.gold > cap)
    left_out += ["saving your potions"] * any(card.kind == POTION for card in asked.cards)
    if left_out:
        notes.append(f"The solution leaves out {listed(left_out)}.")
    if advice.options[0].turns > 0.8 * advice.death_price:
        notes.append("At this price dying is nearly as cheap as winning; raise --death-price.")
    return notes


def require_winnable(advice: Advice) -> None:
    """Refuse to rank options where no chest can complete a formula and nobody can be robbed."""
    position = advice.position
    if not (advice.exact or position.rivals or prospects_of(position).winnable):
        raise NoSolution("a parchment or the key that you need can no longer be in any chest")
