"""The special dice, throw by throw, against monsters, the dragon, the Satyrs and rivals."""

from functools import lru_cache

from advisor.kalahen import rules
from advisor.kalahen.engine import arrivals, cardplay, chance
from advisor.kalahen.engine.moves import follow_road
from advisor.kalahen.engine.state import Ending, State, Warrior
from advisor.kalahen.engine.turns import MUST_MOVE, end_turn_if_done, finish, hurt
from advisor.kalahen.position import Decision, Foe, Goods, Pending, without_monster
from advisor.kalahen.rules.cards import SHIELD, SWORD, Card, fight_bonus
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import EVENTS, Fight, Spell
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.rules.special_dice import DICE, Roll, score

_DICE, _REROLLS_LEFT = map(Pending._fields.index, ("dice", "rerolls_left"))


def counter(state: State, warrior: Warrior, rings: Rings) -> None:
    spell = EVENTS[warrior.at][(state.pending.event or 0) - 1]
    assert isinstance(spell, Spell)
    if spell.sword:
        cardplay.show(state, warrior, SWORD)
    if spell.shield:
        cardplay.show(state, warrior, SHIELD)
    warrior.rings = warrior.rings.minus(rings)
    arrivals.open_chest(state, warrior)


def set_power(state: State, warrior: Warrior, face: int) -> None:
    """Learn the power of a cursed place's monster."""
    row = state.pending.event or 0
    fight = EVENTS[warrior.at][row - 1]
    assert isinstance(fight, Fight)
    if power := fight.base + face:
        state.pending = arrivals.ask_fight(row, power)
    else:
        arrivals.open_chest(state, warrior)


def meet_wanderer(state: State, monster: Monster) -> None:
    state.monster = monster
    state.pending = state.pending._replace(power=monster.power)


def stake(state: State, goods: Goods, ring: Rings) -> None:
    state.staked = ring
    state.pending = Pending(Decision.THROW, foe=Foe.SATYRS, stake=goods)
    state.chance = chance.TARGET_DIE


def set_target(state: State, face: int) -> None:
    _first_throw(state, state.pending._replace(power=face))


def attack(state: State, warrior: Warrior, rival: Place) -> None:
    state.duelled, state.before_move = rival, state.pending.decision is Decision.MOVE
    if state.warrior_of(rival).life < rules.LIFE_TO_FIGHT:
        _ask_theft(state, state.turn)
    else:
        state.pending = Pending(Decision.FIGHT, foe=Foe.DEFENDER, rival=rival)


def spend(state: State, warrior: Warrior, rings: Rings) -> None:
    pending = state.pending
    if pending.foe is Foe.DEFENDER:
        # The rings stay on the table until both hands open, or their number would show.
        state.secret, state.actor = rings, state.seat_of(pending.rival)
        state.pending = Pending(Decision.FIGHT, foe=Foe.ATTACKER, rival=warrior.castle)
        return
    _pay_and_show_weapons(state, warrior, rings)
    if pending.foe is Foe.ATTACKER:
        secret, state.secret, state.actor = state.secret, NO_RINGS, state.turn
        _pay_and_show_weapons(state, state.warriors[state.turn], secret)
        pending = Pending(foe=Foe.DEFENDER, rival=warrior.castle, rival_spent=sum(rings))
        rings = secret
    _first_throw(state, _paid(pending, sum(rings)))


@lru_cache(maxsize=2048)
def _paid(pending: Pending, rings: int) -> Pending:
    return pending._replace(decision=Decision.THROW, spent=rings)


def _pay_and_show_weapons(state: State, warrior: Warrior, rings: Rings) -> None:
    if any(rings):
        warrior.rings = warrior.rings.minus(rings)
    if warrior.cards:
        cardplay.show(state, warrior, SWORD, SHIELD)


def _first_throw(state: State, pending: Pending) -> None:
    state.pending, state.chance = pending, chance.THROWS[DICE]


def _with_dice(pending: Pending, dice: Roll, rerolls_left: int) -> Pending:
    """What `_replace` would give, in a third of the time."""
    fields: list[object] = list(pending)
    fields[_DICE], fields[_REROLLS_LEFT] = dice, rerolls_left
    return tuple.__new__(Pending, fields)


def keep(state: State, warrior: Warrior, dice: Roll) -> None:
    pending = state.pending
    if len(dice) == DICE:
        _apply_score(state, warrior, score(dice))
    else:
        state.pending = _with_dice(pending, dice, pending.rerolls_left - 1)
        state.chance = chance.THROWS[DICE - len(dice)]


def add_thrown_dice(state: State, warrior: Warrior, thrown: Roll) -> None:
    dice = state.pending.dice + thrown
    if rerolls := state.pending.rerolls_left:
        state.pending = _with_dice(state.pending, tuple(sorted(dice)), rerolls)
    else:
        _apply_score(state, warrior, score(dice))


def _apply_score(state: State, warrior: Warrior, final: int) -> None:
    pending = state.pending
    foe, power = pending.foe, pending.power or 0
    if foe is Foe.SATYRS:
        _settle_stake(state, warrior, rules.satyrs_gain(final, power))
        return
    bonus = fight_bonus(warrior.cards, warrior.experience)
    total = rules.fight_total(final, pending.spent, bonus, state.rules.bonus_order)
    if foe is Foe.MONSTER:
        (arrivals.open_chest if total >= power else arrivals.fail_search)(state, warrior)
    elif foe is Foe.WANDERER:
        _leave_wanderer(state, warrior, total >= power)
    elif foe is Foe.DEFENDER:
        pass_the_dice(state, warrior, total)
    elif foe is Foe.ATTACKER:
        judge_duel(state, power, total)
    elif total >= power:
        finish(state, Ending.VICTORY)
    else:
        hurt(warrior, rules.DRAGON_WOUND)
        end_turn_if_done(state)


def _settle_stake(state: State, warrior: Warrior, gain: int) -> None:
    goods, staked, state.staked = state.pending.stake, state.staked, NO_RINGS
    if goods is Goods.LIFE:
        warrior.life = rules.healed(warrior.life, gain)
    elif goods is Goods.GOLD:
        cardplay.gain_gold(state, warrior, gain)
    elif gain < 0:
        warrior.rings = warrior.rings.minus(staked)
    elif due := min(gain, rules.MAX_RINGS - sum(warrior.rings)):
        state.pending = Pending(Decision.RINGS, due=due)
        return
    end_turn_if_done(state)


def _leave_wanderer(state: State, warrior: Warrior, won: bool) -> None:
    monster, state.monster, to = state.monster, None, state.pending.toward
    assert monster
    assert to
    if not won:
        hurt(warrior, monster.wound)
        end_turn_if_done(state)
        return
    if monster.experience:
        warrior.experience += 1
        state.monsters = without_monster(state.monsters, monster)
    follow_road(state, warrior, state.board.exits[warrior.at][to], to)


def pass_the_dice(state: State, attacker: Warrior, total: int) -> None:
    """The attacker's total stands, and the defender throws."""
    pending = state.pending
    state.actor = state.seat_of(pending.rival)
    defence = Pending(
        Decision.THROW,
        foe=Foe.ATTACKER,
        power=total,
        spent=pending.rival_spent,
        rival=attacker.castle,
        rival_spent=pending.spent,
    )
    _first_throw(state, defence)


def judge_duel(state: State, attack_total: int, defence_total: int) -> None:
    """Compare the totals, with the defender as the actor."""
    if attack_total > defence_total:
        _ask_theft(state, state.turn)
    elif attack_total < defence_total or state.rules.defender_wins_ties:
        _ask_theft(state, state.actor)
    else:
        _resume_turn(state)


def _ask_theft(state: State, winner: int) -> None:
    attacked = winner == state.turn
    loser = state.warrior_of(state.duelled) if attacked else state.warriors[state.turn]
    cardplay.remember(state.warriors[winner], loser, loser.cards)
    foe = Foe.DEFENDER if attacked else Foe.ATTACKER
    state.actor = winner
    state.pending = Pending(Decision.STEAL, foe=foe, offer=loser.cards, rival=loser.castle)


def steal_card(state: State, winner: Warrior, card: Card) -> None:
    cardplay.steal(state, winner, state.warrior_of(state.pending.rival), card)
    wound_loser(state, winner)


def steal_ring(state: State, winner: Warrior, ring: Rings) -> None:
    loser = state.warrior_of(state.pending.rival)
    winner.rings, loser.rings = winner.rings.plus(ring), loser.rings.minus(ring)
    wound_loser(state, winner)


def wound_loser(state: State, _: Warrior) -> None:
    attacked = state.actor == state.turn
    wound = rules.BEATEN_DEFENDER_WOUND if attacked else rules.BEATEN_ATTACKER_WOUND
    hurt(state.warrior_of(state.pending.rival), wound)
    _resume_turn(state)


def _resume_turn(state: State) -> None:
    before_move, state.before_move = state.before_move, False
    if before_move and state.warriors[state.turn].life:
        state.actor, state.pending = state.turn, MUST_MOVE
    else:
        end_turn_if_done(state)
