"""Actions in a player's words."""

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.position import Decision, Goods, Position, Trap
from advisor.kalahen.rules.cards import card_text
from advisor.kalahen.rules.kit_text import rings_text
from advisor.kalahen.rules.places import FOREST, Place, place_text
from advisor.kalahen.rules.special_dice import dice_text, without
from advisor.wording.figures import listed

_DECLINED = {
    Decision.SEARCH: "Halt without searching",
    Decision.SPELL: "Take the spell's wound",
    Decision.CARD: "Take no card",
    Decision.SHOP: "Buy nothing",
    Decision.STAKE: "Leave the Satyrs alone",
    Decision.TRAP: "Set no trap",
    Decision.INVITE: "Cross alone",
    Decision.JOIN: "Refuse the call",
    Decision.STEAL: "Steal nothing",
    Decision.END: "End the turn",
}


def describe(action: Action, position: Position) -> str:
    """An order for the player whose position it is: `Walk to village V1 (costs 1 life)`."""
    match action:
        case act.ChooseCastle(castle):
            return f"Choose castle {castle}"
        case act.TakeRings(rings):
            return f"Take {rings_text(rings)}"
        case act.Pack(rings):
            return f"Carry {rings_text(rings)}"
        case act.Walk(to):
            return _walk(to, position)
        case act.Teleport(to, rings):
            return f"Teleport to {place_text(to)} with {rings.text() or 'the card'}"
        case act.Levitate(to, rings):
            return f"Levitate to {place_text(to)} with {rings.text()}"
        case act.Pass():
            return "Pass and be healed" if position.pass_heals else "Pass"
        case act.FaceDragon():
            return "Face the dragon"
        case act.Drink(potion):
            return f"Drink {card_text(potion)}"
        case act.Discard(series):
            return f"Discard the {series} parchments"
        case act.Search():
            return "Search the chest"
        case act.Counter(rings):
            return f"Counter the spell with {rings.text() or 'your arms'}"
        case act.Spend(rings):
            return f"Spend {rings_text(rings)}"
        case act.Keep(dice):
            return _keep(dice, position)
        case act.Take(card):
            verb = "Steal" if position.pending.decision is Decision.STEAL else "Take"
            return f"{verb} {card_text(card)}"
        case act.StealRing(ring):
            return f"Steal {rings_text(ring)}"
        case act.Buy(rings, life):
            goods = [rings_text(rings)] * bool(rings.size) + [f"{life} life"] * bool(life)
            return f"Buy {listed(goods)} for {rules.price(rings.size) + rules.price(life)} gold"
        case act.Stake(goods_staked, ring):
            return (
                f"Stake {rings_text(ring) if goods_staked is Goods.RING else f'1 {goods_staked}'}"
            )
        case act.SetTrap(trap, lifted):
            moved = f", with the marker from {'-'.join(lifted.road)}" if lifted else ""
            verb = "Block the bridge on" if trap.blocks_bridge else "Put a monster on"
            return f"{verb} the road {'-'.join(trap.road)}{moved}"
        case act.Attack(rival):
            return f"Attack the warrior of castle {rival}"
        case act.Invite(rival):
            return f"Call the warrior of castle {rival} to the Crystal Bridge"
        case act.Join():
            return "Answer the call to the Crystal Bridge"
        case act.Decline():
            return _DECLINED.get(position.pending.decision, "Do nothing")


def _walk(to: Place, position: Position) -> str:
    if to == FOREST:
        return "Cross the Crystal Bridge to the Forest"
    road = position.board.exits.get(position.at, {}).get(to)
    perils = []
    if road and Trap(road.ends) in position.traps:
        perils.append("past a monster")
    if road and road.terrain in position.dangerous:
        perils.append(f"costs {rules.TOLL} life")
    return f"Walk to {place_text(to)}" + (f" ({', '.join(perils)})" if perils else "")


def _keep(dice: tuple[int, ...], position: Position) -> str:
    again = without(position.pending.dice, dice)
    if not again:
        return f"Stop on {dice_text(dice)}"
    return f"Keep {dice_text(dice)}, reroll {dice_text(again)}" if dice else "Reroll all three"
