"""One line on what an option does for the player. It states facts, and leaves the weighing out."""

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.decision_encoding import satyrs_gains
from advisor.kalahen.advice.place_reasons import PlaceReasons, life_count, ring_count
from advisor.kalahen.advice.rival_reasons import (
    attack_reason,
    duel_reason,
    theft_reason,
    trap_reason,
)
from advisor.kalahen.advice.throws import keep_chances
from advisor.kalahen.advice.wanted_cards import WantedCards
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.position import DUELLISTS, Decision, Foe, Goods, Position
from advisor.kalahen.rules.cards import (
    KEY,
    POTION,
    PURSE,
    SHIELD,
    SWORD,
    TELEPORT,
    Card,
    card_text,
    has_formula,
    parchment,
)
from advisor.kalahen.rules.events import EVENTS, WOUNDS, Spell, counters
from advisor.kalahen.rules.kit_text import rings_text
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, Place, place_name, place_text
from advisor.kalahen.rules.rings import NO_RINGS, Rings, colours_text
from advisor.locale.figures import agreeing_count, decimal, in_series, listed, percent
from advisor.locale.messages import Message, tr, trn

_RINGS_NAMED = 3
_CARD_USES = {
    KEY.kind: Message("opens the Tower"),
    SWORD.kind: Message("adds 1 to every score, the dragon's fight included"),
    SHIELD.kind: Message("adds 1 to every score, and opens the Forest's way home"),
    TELEPORT.kind: Message("a teleport that costs no rings"),
    POTION: Message("life to drink when it is needed"),
    PURSE: Message("gold for rings at the next village"),
}
_DECLINING = {
    Decision.SEARCH: Message("keeps your rings and life, but the chest stays shut"),
    Decision.CARD: Message("leaves every card in the chest"),
    Decision.SHOP: Message("keeps your gold"),
    Decision.STAKE: Message("risks nothing"),
    Decision.TRAP: Message("leaves the roads as they are"),
    Decision.JOIN: Message("stays on your own course"),
    Decision.STEAL: Message("gains nothing"),
    Decision.END: Message("risks no card and no ring"),
}
_SATYRS_RESULTS = (
    Message("wins 3 stakes {chance}"),
    Message("wins 2 stakes {chance}"),
    Message("breaks even {chance}"),
    Message("loses the stake {chance}"),
)


class Reasons:
    """Words for the options of one position."""

    def __init__(self, position: Position) -> None:
        self._position, self._wanted = position, WantedCards(position)
        self._places = PlaceReasons(position, self._wanted)

    def of(self, action: Action) -> str:
        """Why one would, or would not, do this."""
        position = self._position
        match action:
            case act.Walk(to):
                return self._places.walking(to)
            case act.Teleport(to, fare) | act.Levitate(to, fare):
                return self._places.arriving(to, position.rings.minus(fare), position.life)
            case act.Buy(rings, life) if life:
                healed = tr("brings you to {life}", life=life_count(position.life + life))
                if not rings.size:
                    return healed
                return in_series([healed, self._kit(position.rings.plus(rings), life)])
            case act.TakeRings(rings) if position.rings.size + rings.size > rules.MAX_RINGS:
                count = position.rings.size + rings.size
                return tr("leaves {rings} to choose your kit from", rings=ring_count(count))
            case act.Buy(rings) | act.TakeRings(rings) | act.StealRing(rings):
                return self._kit(position.rings.plus(rings))
            case act.Pack(rings):
                return self._kit(rings)
            case act.Search():
                return self._places.searching(position.at, position.rings)
            case act.Take(card):
                return self._taking(card)
            case act.Spend(rings):
                return self._spending(rings)
            case act.Keep(dice) if position.pending.foe is Foe.SATYRS:
                results = zip(_SATYRS_RESULTS, keep_chances(position, dice), strict=True)
                return ", ".join(told(chance=percent(odds, 0)) for told, odds in results if odds)
            case act.Keep(dice):
                return tr("wins {chance}", chance=percent(keep_chances(position, dice)[0]))
            case act.Counter(rings) if (left := position.rings.minus(rings)).size:
                return tr("opens the chest, and leaves {rings}", rings=rings_text(left))
            case act.Counter():
                return tr("opens the chest, and leaves no rings")
            case act.Decline():
                return self._declining()
        return self._other(action)

    def _declining(self) -> str:
        position, places = self._position, self._places
        decision = position.pending.decision
        if decision is Decision.SPELL:
            life = places.wound_text(WOUNDS[position.at])
            return tr("costs {life}, and the chest stays shut", life=life)
        if decision is Decision.INVITE:
            return tr("costs {life}, but helps nobody", life=places.wound_text(rules.D6))
        if decision is Decision.END and places.potions and not places.targets(position.at):
            return tr("keeps your potion for later")
        return _DECLINING[decision]()

    def _other(self, action: Action) -> str:
        position = self._position
        match action:
            case act.ChooseCastle(castle):
                neighbours = [place_text(place) for place in position.board.exits[castle]]
                return tr("next to {places}", places=listed(neighbours))
            case act.Pass():
                return self._passing()
            case act.FaceDragon():
                return self._places.dragon(position.rings.size)
            case act.Drink(potion):
                life = life_count(rules.healed(position.life, potion.value))
                if (wasted := position.life + potion.value - rules.MAX_LIFE) > 0:
                    return tr("brings you to {life}, wasting {wasted}", life=life, wasted=wasted)
                return tr("brings you to {life}, wasting none", life=life)
            case act.Stake(goods):
                return self._staking(goods)
            case act.SetTrap(trap):
                return trap_reason(position, trap)
            case act.Attack(castle):
                return attack_reason(position, position.rival(castle))
            case act.Invite():
                return tr("spares you the d6 if they come, but gives them the Forest too")
            case act.Join():
                return self._joining()
        assert isinstance(action, act.Discard)
        lost = [card_text(card) for card in position.owned if card.series == action.series]
        return tr("gives up {cards}, to make room for another series", cards=listed(lost))

    def _passing(self) -> str:
        position = self._position
        if position.pass_heals:
            return trn(
                "the magician adds a d6 to your {count} life, up to {most}",
                "the magician adds a d6 to your {count} life, up to {most}",
                position.life,
                most=rules.MAX_LIFE,
            )
        if position.at == position.castle and position.life < rules.MAX_LIFE:
            return tr("waits, so that the magician can heal you again next turn")
        return tr("only waits")

    def _staking(self, goods: Goods) -> str:
        position = self._position
        room = {
            Goods.LIFE: rules.MAX_LIFE - position.life,
            Goods.GOLD: rules.MAX_GOLD,
            Goods.RING: rules.MAX_RINGS - position.rings.size,
        }[goods]
        if not room and goods is Goods.LIFE:
            return tr("can only lose, as you have no room for more life")
        if not room:
            return tr("can only lose, as you have no room for more rings")
        gain = float(satyrs_gains().mean(lambda gain: min(gain, room)))
        whole, mean = agreeing_count(gain, 2), decimal(gain)
        amount = {
            Goods.LIFE: trn("{amount} life", "{amount} life", whole, amount=mean),
            Goods.GOLD: trn("{amount} gold", "{amount} gold", whole, amount=mean),
            Goods.RING: trn("{amount} rings", "{amount} rings", whole, amount=mean),
        }[goods]
        return tr("gains {goods} on average", goods=amount)

    def _joining(self) -> str:
        position, cards = self._position, ""
        wound = 0 if position.at == TOWER else rules.HELPER_WOUND
        # Potions cannot be drunk on another warrior's turn.
        if position.life - wound >= rules.LIFE_TO_FIGHT:
            cards = self._places.seeking(FOREST, 1) or tr("a card")
        gains = self._places.forest_gains(cards)
        if wound:
            return tr("{gains}, out of turn, for {cost}", gains=gains, cost=life_count(wound))
        return tr("{gains}, out of turn", gains=gains)

    def _kit(self, rings: Rings, life_bought: int = 0) -> str:
        position = self._position
        if has_formula(position.owned) and position.life + life_bought >= rules.LIFE_TO_FIGHT:
            arriving = position.at not in (position.castle, FOREST)
            count = rings.size + (rules.MAGICIAN_RINGS if arriving else 0)
            return self._places.dragon(count, spare=count - rules.MAX_FIGHT_RINGS)
        if not rings.size:
            return tr("leaves you no rings")
        chest = self._wanted.next_chest(position.castle if position.at == FOREST else position.at)
        if chest is None:
            return tr("leaves you {rings}", rings=ring_count(rings.size))
        return self._covering(rings, TOWER if chest == FOREST else chest)

    def _covering(self, rings: Rings, place: Place) -> str:
        spells = _spells_text(place, rings, self._position)
        if rings.size > _RINGS_NAMED:
            return tr("your {count} rings cover {spells}", count=rings.size, spells=spells)
        return trn(
            "{colours} covers {spells}",
            "{colours} cover {spells}",
            rings.size,
            colours=colours_text(rings),
            spells=spells,
        )

    def _spending(self, rings: Rings) -> str:
        position, pending = self._position, self._position.pending
        left = position.rings.minus(rings)
        colours = colours_text(left)
        if pending.foe in DUELLISTS:
            duel = duel_reason(position, position.rival(pending.rival), rings.size)
            if not left.size:
                return in_series([duel, tr("leaves no rings")])
            return in_series(
                [duel, trn("leaves {colours}", "leaves {colours}", left.size, colours=colours)]
            )
        order = position.rules.bonus_order
        chance = percent(win_chance(pending.power or 0, rings.size, position.bonus, order))
        if not left.size:
            return tr("wins {chance}, and leaves no rings", chance=chance)
        return trn(
            "wins {chance}, and leaves {colours}",
            "wins {chance}, and leaves {colours}",
            left.size,
            chance=chance,
            colours=colours,
        )

    def _taking(self, card: Card) -> str:
        position = self._position
        if position.pending.decision is Decision.STEAL and (harm := theft_reason(position, card)):
            return harm
        if not card.series:
            return _CARD_USES[card.kind]()
        if card in position.owned:
            return tr("you have this one already")
        if has_formula(position.owned):
            return tr("you have a formula already")
        owned = (*position.owned, card)
        missing = [p for s in rules.STARS if (p := parchment(card.series, s)) not in owned]
        return in_series(list(map(self._likeliest_chest, missing))) or tr("completes the formula")

    def _likeliest_chest(self, card: Card) -> str:
        chest = max(CHESTS, key=lambda place: self._wanted.chance(card, place))
        chance, name, place = self._wanted.chance(card, chest), card_text(card), place_name(chest)
        if not chance:
            return tr("{card} is in no chest", card=name)
        if chance == 1:
            return tr("{card} is at {place}", card=name, place=place)
        return tr(
            "{card} is {chance} likely at {place}",
            card=name,
            chance=percent(chance, 0),
            place=place,
        )


def _spells_text(place: Place, rings: Rings, position: Position) -> str:
    """The spells there that a kit counters: `2 of 5 spells at Arakhen`."""
    spells = [event for event in EVENTS[place] if isinstance(event, Spell)]
    arms, name = (SWORD in position.cards, SHIELD in position.cards), place_name(place)
    covered = sum(bool(counters(spell, rings, *arms)) for spell in spells)
    if covered < len(spells):
        share = trn(
            "{count} of {total} spells at {place}",
            "{count} of {total} spells at {place}",
            covered,
            total=len(spells),
            place=name,
        )
    elif covered == 2:
        share = tr("both spells at {place}", place=name)
    else:
        share = tr("all {total} spells at {place}", total=covered, place=name)
    if any(counters(spell, NO_RINGS, *arms) for spell in spells):
        return tr("{spells}, with your arms", spells=share)
    return share
