"""Dealing with other warriors: duels, traps and calls for help."""

from functools import cache

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.greedy import turn_values
from advisor.kalahen.bots.greedy.distances import steps_to
from advisor.kalahen.bots.greedy.quest_costs import QuestCosts
from advisor.kalahen.odds.duels import Side, attacker_solver
from advisor.kalahen.position import Foe, Position, Rival, Trap
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_FIGHT_RINGS, HouseRules
from advisor.kalahen.rules.cards import KEY, SHIELD, fight_bonus, may_take, series_of
from advisor.kalahen.rules.places import FOREST, TOWER, Place

_FACE_DOWN = 1.2
"""The mean worth of picking from a hand, for each card in it that has not been seen."""
_HARM = 1.5
"""What setting the leader back is worth, for each card that the leader carries."""
_OWN_CARD = 4.0


def progress(rival: Rival) -> int:
    """How far along a rival looks."""
    return len(rival.cards) + rival.hidden + 2 * len(rival.stored_cards)


def theft_worth(position: Position, costs: QuestCosts, rival: Rival) -> float:
    """The turns gained by beating a rival."""
    known = [costs.worth(c, position.at) for c in rival.cards if may_take(c, position.owned)]
    ring = turn_values.RING if rival.rings.size else 0.0
    gain = max(*known, ring, _FACE_DOWN * min(rival.hidden, 3))
    leads = progress(rival) == max(map(progress, position.rivals))
    return gain + _HARM * leads * min(3, len(rival.cards) + rival.hidden)


def _theft_cost(position: Position) -> float:
    """The turns lost with the best card carried."""
    if KEY in position.cards or series_of(position.cards):
        return _OWN_CARD
    return max(map(turn_values.item_worth, position.cards), default=turn_values.RING)


@cache
def _attack_value(attacker: Side, defender: Side, house: HouseRules) -> float:
    return float(attacker_solver(attacker, defender, house).value)


def best_commitment(
    position: Position, costs: QuestCosts, rival: Rival, attacking: bool
) -> tuple[float, int]:
    """A duel's worth in turns and the rings to commit, against a rival who holds none back."""
    theirs = Side(
        min(MAX_FIGHT_RINGS, rival.rings.size), fight_bonus(rival.cards, rival.experience)
    )
    wound = rules.BEATEN_ATTACKER_WOUND if attacking else rules.BEATEN_DEFENDER_WOUND
    gain = theft_worth(position, costs, rival)
    loss = (
        _theft_cost(position)
        + turn_values.low_life_cost(position.life - wound)
        - turn_values.low_life_cost(position.life)
    )

    def worth(rings: int) -> float:
        mine = Side(rings, position.bonus)
        edge = (
            _attack_value(mine, theirs, position.rules)
            if attacking
            else -_attack_value(theirs, mine, position.rules)
        )
        return (1 + edge) / 2 * gain - (1 - edge) / 2 * loss - rings * turn_values.RING

    return max((worth(n), n) for n in range(min(MAX_FIGHT_RINGS, position.rings.size) + 1))


def rings_for_duel(position: Position, costs: QuestCosts) -> int:
    rival = position.rival(position.pending.rival)
    return best_commitment(position, costs, rival, position.pending.foe is Foe.DEFENDER)[1]


def best_attack(position: Position, costs: QuestCosts) -> act.Attack | None:
    """A duel that is worth its risk, if there is one."""
    if position.life < LIFE_TO_FIGHT or position.pending.duelled:
        return None
    best, least = None, turn_values.RING / 2
    for rival in position.rivals:
        if rival.at == position.at and rival.castle != position.attacked:
            if rival.life < LIFE_TO_FIGHT:
                worth = theft_worth(position, costs, rival)
            else:
                worth = best_commitment(position, costs, rival, attacking=True)[0]
            if worth > least:
                best, least = act.Attack(rival.castle), worth
    return best


def place_to_rob(position: Position, costs: QuestCosts) -> Place | None:
    """Where to find the rival most worth robbing, for a warrior whom the chests cannot help."""
    afield = [r for r in position.rivals if r.at not in (r.castle, TOWER, FOREST, position.at)]
    laden = [rival for rival in afield if rival.cards or rival.hidden]
    return max(laden, key=lambda rival: theft_worth(position, costs, rival)).at if laden else None


def best_helper(position: Position) -> Action:
    """A free crossing is worth a helper's card, if the helper is no threat."""
    able = [rival for rival in position.rivals if SHIELD in rival.cards or rival.hidden]
    helper = min(able, key=lambda rival: (SHIELD not in rival.cards, progress(rival)), default=None)
    return act.Invite(helper.castle) if helper else act.Decline()


def best_trap(position: Position, goal: Place) -> Action:
    """Clear the warrior's own way, and put a monster at the leader's door."""
    steps = steps_to(position.board, position.castle, True, (), TOWER if goal == FOREST else goal)
    distance = steps.get(position.at, 0)
    leader = max(position.rivals, key=progress, default=None)

    def worth(trap: Trap) -> float:
        near = max(steps.get(end, turn_values.NEVER) for end in trap.road) <= max(distance, 1)
        mine = near or position.castle in trap.road or TOWER in trap.road
        theirs = leader is not None and (leader.at in trap.road or leader.castle in trap.road)
        # A blocked bridge hinders everyone for a long time, the one who blocked it included.
        return theirs - 2 * mine - 3 * trap.blocks_bridge

    sites = [Trap(road.ends) for road in position.board.roads]
    barred = [trap.road for trap in position.traps]
    site = max((site for site in sites if site.road not in barred), key=worth, default=None)
    lifted = min(position.traps, key=worth, default=None)
    if len(position.traps) < rules.TRAP_MARKERS and (lifted is None or worth(lifted) >= 0):
        lifted = None
    if site and worth(site) > (worth(lifted) if lifted else 0):
        return act.SetTrap(site, lifted)
    return act.Decline()
