"""Actions in a player's words, for the player whose position it is."""

from collections.abc import Mapping

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.action_words import OPTIONS, ORDERS, REPORTS
from advisor.kalahen.position import Decision, Goods, Position, Trap, rival_text
from advisor.kalahen.rules.board import road_code
from advisor.kalahen.rules.cards import card_text, series_text
from advisor.kalahen.rules.kit_text import rings_text
from advisor.kalahen.rules.places import FOREST, Place, place_text
from advisor.kalahen.rules.rings import Rings, colours_text
from advisor.kalahen.rules.special_dice import Roll, dice_text, without
from advisor.locale.figures import listed
from advisor.locale.messages import Message, language, tr, trn

_Words = Mapping[str, Message]
_DECLINED = {
    Decision.SEARCH: "no search",
    Decision.SPELL: "no counter",
    Decision.CARD: "no card",
    Decision.SHOP: "no purchase",
    Decision.STAKE: "no stake",
    Decision.TRAP: "no trap",
    Decision.INVITE: "no call",
    Decision.JOIN: "refuse",
    Decision.STEAL: "no theft",
    Decision.END: "end",
}


def describe(action: Action, position: Position) -> str:
    """An order: `Walk to village V1 (costs 1 life)`, `Allez au village V1`."""
    return _worded(ORDERS, action, position)


def describe_option(action: Action, position: Position) -> str:
    """One choice among others, for a list, a comparison or after `Next best:`.

    French has the infinitive and a small letter, `aller au village V1`: use `capitalised` to open
    a line with it.
    """
    return _worded(OPTIONS, action, position)


def describe_done(action: Action, position: Position) -> str:
    """An action already played, by the reader or by anyone else."""
    return _worded(REPORTS, action, position)


def destination_text(to: Place, position: Position) -> str:
    """Where a walk leads and what it risks: `village V1 (costs 1 life)`."""
    road = position.board.exits.get(position.at, {}).get(to)
    perils = []
    if road and Trap(road.ends) in position.traps:
        perils.append(tr("past a monster"))
    if road and road.terrain in position.dangerous:
        perils.append(trn("costs {count} life", "costs {count} life", rules.TOLL))
    return f"{place_text(to)} ({', '.join(perils)})" if perils else place_text(to)


def short_rings_text(rings: Rings) -> str:
    """`2 red and 1 blue`, within a sentence. French cannot leave out the word for rings."""
    return colours_text(rings) if language() == "en" else rings_text(rings)


def _worded(words: _Words, action: Action, position: Position) -> str:
    match action:
        case act.ChooseCastle(castle):
            return words["castle"](castle=castle)
        case act.TakeRings(rings):
            return words["rings"](rings=rings_text(rings))
        case act.Pack(rings):
            return words["pack" if rings.size else "pack nothing"](rings=rings_text(rings))
        case act.Walk(to):
            return words["cross" if to == FOREST else "walk"](place=destination_text(to, position))
        case act.Teleport(to, rings):
            payment = short_rings_text(rings) if rings.size else tr("the card")
            return words["teleport"](place=place_text(to), payment=payment)
        case act.Levitate(to, rings):
            return words["levitate"](place=place_text(to), payment=short_rings_text(rings))
        case act.Pass():
            return words["rest" if position.pass_heals else "pass"]()
        case act.FaceDragon():
            return words["dragon"]()
        case act.Drink(potion):
            return words["drink"](card=card_text(potion))
        case act.Discard(series):
            return words["discard"](series=series_text(series))
        case act.Search():
            return words["search"]()
        case act.Counter(rings):
            return words["counter"](
                payment=short_rings_text(rings) if rings.size else tr("your arms")
            )
        case act.Spend(rings):
            return words["spend" if rings.size else "spend nothing"](rings=rings_text(rings))
        case act.Keep(dice):
            return _keep(words, dice, position)
        case act.Take(card) if position.pending.decision is Decision.STEAL:
            return words["steal"](booty=card_text(card))
        case act.Take(card):
            return words["take"](card=card_text(card))
        case act.StealRing(ring):
            return words["steal"](booty=rings_text(ring))
        case act.Buy(rings, life):
            return _buy(words, rings, life)
        case act.Stake(goods, ring):
            staked = {Goods.LIFE: _life(1), Goods.GOLD: _gold(1), Goods.RING: rings_text(ring)}
            return words["stake"](goods=staked[goods])
        case act.SetTrap(trap, lifted):
            return _set_trap(words, trap, lifted)
        case act.Attack(rival):
            return words["attack"](rival=warrior_text(position, rival))
        case act.Invite(rival):
            return words["invite"](rival=warrior_text(position, rival))
        case act.Join():
            return words["join"]()
        case act.Decline():
            return words[_DECLINED.get(position.pending.decision, "nothing")]()


def _keep(words: _Words, dice: Roll, position: Position) -> str:
    others = without(position.pending.dice, dice)
    if not others:
        return words["stop"](dice=dice_text(dice))
    if not dice:
        return words["reroll"]()
    return words["keep"](dice=dice_text(dice), others=dice_text(others))


def _buy(words: _Words, rings: Rings, life: int) -> str:
    goods = [rings_text(rings)] if rings.size else []
    if life:
        goods.append(_life(life))
    return words["buy"](
        goods=listed(goods), price=_gold(rules.price(rings.size) + rules.price(life))
    )


def _set_trap(words: _Words, trap: Trap, lifted: Trap | None) -> str:
    placing = words["block" if trap.blocks_bridge else "monster"](road=road_code(trap.road))
    if lifted is None:
        return placing
    return tr("{action}, with the marker from {road}", action=placing, road=road_code(lifted.road))


def warrior_text(position: Position, castle: Place) -> str:
    if any(rival.castle == castle and rival.name for rival in position.rivals):
        return rival_text(position, castle)
    return tr("the warrior of castle {castle}", castle=castle)


def _life(count: int) -> str:
    return trn("{count} life", "{count} life", count)


def _gold(count: int) -> str:
    return trn("{count} gold", "{count} gold", count)
