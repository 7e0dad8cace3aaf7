"""One line on what an option does for the player. It states facts, and leaves the weighing out."""

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.decision_encoding import duel_chances, satyrs_gains
from advisor.kalahen.advice.knowledge import NUMBER_OF
from advisor.kalahen.advice.place_reasons import PlaceReasons
from advisor.kalahen.advice.position_encoding import knowledge_of, trap_number
from advisor.kalahen.advice.throws import keep_chances
from advisor.kalahen.advice.wanted_cards import WantedCards
from advisor.kalahen.advice.warrior_inputs import lies_between
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.position import Decision, Foe, Goods, Position, Rival, Trap
from advisor.kalahen.rules.cards import (
    KEY,
    POTION,
    PURSE,
    SHIELD,
    SWORD,
    Card,
    has_formula,
    parchment,
)
from advisor.kalahen.rules.events import EVENTS, WOUNDS, Spell, counters
from advisor.kalahen.rules.kit_text import rings_text
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, place_text
from advisor.kalahen.rules.rings import Rings
from advisor.wording import kalahen as words
from advisor.wording.figures import counted, decimal, listed, percent

_RINGS_NAMED = 3
_DUELLISTS = (Foe.DEFENDER, Foe.ATTACKER)
_CARD_USES = {
    KEY.kind: "opens the Tower",
    SWORD.kind: "adds 1 to every score, the dragon's fight included",
    SHIELD.kind: "adds 1 to every score, and opens the Forest's way home",
    "teleport": "a teleport that costs no rings",
    POTION: "life to drink when it is needed",
    PURSE: "gold for rings at the next village",
}
_DECLINING = {
    Decision.SEARCH: "keeps your rings and life, but the chest stays shut",
    Decision.CARD: "leaves every card in the chest",
    Decision.SHOP: "keeps your gold",
    Decision.STAKE: "risks nothing",
    Decision.TRAP: "leaves the roads as they are",
    Decision.JOIN: "stays on your own course",
    Decision.STEAL: "gains nothing",
    Decision.END: "risks no card and no ring",
}
_SATYRS_RESULTS = ("wins 3 stakes", "wins 2 stakes", "breaks even", "loses the stake")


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
                healed = f"brings you to {position.life + life} life"
                kit = self._kit(position.rings.plus(rings), life)
                return f"{healed}; {kit}" if rings.size else healed
            case act.TakeRings(rings) if position.rings.size + rings.size > rules.MAX_RINGS:
                return f"leaves {position.rings.size + rings.size} rings to choose your kit from"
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
                return ", ".join(f"{what} {percent(odds, 0)}" for what, odds in results if odds)
            case act.Keep(dice):
                return f"wins {percent(keep_chances(position, dice)[0])}"
            case act.Counter(rings):
                return f"opens the chest, and leaves {rings_text(position.rings.minus(rings))}"
            case act.Decline():
                return self._declining()
        return self._other(action)

    def _declining(self) -> str:
        position, decision = self._position, self._position.pending.decision
        if decision is Decision.SPELL:
            wounds = WOUNDS[position.at]
            cost = (
                f"{min(wounds.weights)} to {max(wounds.weights)} life{self._places.fatal(wounds)}"
            )
            return f"costs {cost}, and the chest stays shut"
        if decision is Decision.INVITE:
            return f"costs a d6 of life{self._places.fatal(rules.D6)}, but helps nobody"
        if (
            decision is Decision.END
            and self._places.potions
            and not self._places.targets(position.at)
        ):
            return "keeps your potion for later"
        return _DECLINING[decision]

    def _other(self, action: Action) -> str:
        position = self._position
        match action:
            case act.ChooseCastle(castle):
                return f"next to {listed([place_text(p) for p in position.board.exits[castle]])}"
            case act.Pass() if position.pass_heals:
                return (
                    f"the magician adds a d6 to your {position.life} life, up to {rules.MAX_LIFE}"
                )
            case act.Pass() if position.at == position.castle and position.life < rules.MAX_LIFE:
                return "waits, so that the magician can heal you again next turn"
            case act.Pass():
                return "only waits"
            case act.FaceDragon():
                return self._places.dragon(position.rings.size)
            case act.Drink(potion):
                wasted = max(0, position.life + potion.value - rules.MAX_LIFE)
                life = rules.healed(position.life, potion.value)
                return f"brings you to {life} life, wasting {wasted or 'none'}"
            case act.Stake(goods):
                return self._staking(goods)
            case act.SetTrap(trap):
                return self._trapping(trap)
            case act.Attack(castle):
                return self._attacking(position.rival(castle))
            case act.Invite():
                return "spares you the d6 if they come, but gives them the Forest too"
            case act.Join():
                return self._joining()
        assert isinstance(action, act.Discard)
        lost = [str(card) for card in position.owned if card.series == action.series]
        return f"gives up {listed(lost)}, to make room for another series"

    def _staking(self, goods: Goods) -> str:
        position = self._position
        room, unit = {
            Goods.LIFE: (rules.MAX_LIFE - position.life, "life"),
            Goods.GOLD: (rules.MAX_GOLD, "gold"),
            Goods.RING: (rules.MAX_RINGS - position.rings.size, "rings"),
        }[goods]
        if not room:
            return f"can only lose, as you have no room for more {unit}"
        mean = satyrs_gains().mean(lambda gain: min(gain, room))
        return f"gains {decimal(mean)} {unit} on average"

    def _joining(self) -> str:
        position = self._position
        wound = 0 if position.at == TOWER else rules.HELPER_WOUND
        gains = f"{rules.FOREST_RINGS} rings and the way home, out of turn"
        # Potions cannot be drunk on another warrior's turn.
        if position.life - wound >= rules.LIFE_TO_FIGHT:
            gains = f"{self._places.seeking(FOREST, 1) or 'a card'}, {gains}"
        return f"{gains}, for {wound} life" if wound else gains

    def _kit(self, rings: Rings, life_bought: int = 0) -> str:
        position = self._position
        if has_formula(position.owned) and position.life + life_bought >= rules.LIFE_TO_FIGHT:
            arriving = position.at not in (position.castle, FOREST)
            count = rings.size + (rules.MAGICIAN_RINGS if arriving else 0)
            spare = count - rules.MAX_FIGHT_RINGS
            return self._places.dragon(count) + (f", with {spare} to spare" if spare > 0 else "")
        chest = self._wanted.next_chest(position.castle if position.at == FOREST else position.at)
        if chest is None or not rings.size:
            return f"leaves you {counted(rings.size, 'ring') if rings.size else 'no rings'}"
        place = TOWER if chest == FOREST else chest
        spells = [event for event in EVENTS[place] if isinstance(event, Spell)]
        arms = (SWORD in position.cards, SHIELD in position.cards)
        covered = sum(bool(counters(spell, rings, *arms)) for spell in spells)
        share = f"{covered} of {len(spells)}"
        if covered == len(spells):
            share = "both" if covered == 2 else f"all {covered}"
        whole = rings.text() if rings.size <= _RINGS_NAMED else f"your {rings.size} rings"
        verb = "covers" if rings.size == 1 else "cover"
        return f"{whole} {verb} {share} spells at {words.PLACES[place]()}"

    def _spending(self, rings: Rings) -> str:
        position, pending = self._position, self._position.pending
        left = position.rings.minus(rings).text() or "no rings"
        if pending.foe in _DUELLISTS:
            return f"{self._duel(position.rival(pending.rival), rings.size)}; leaves {left}"
        wins = win_chance(
            pending.power or 0, rings.size, position.bonus, position.rules.bonus_order
        )
        return f"wins {percent(wins)}, and leaves {left}"

    def _duel(self, rival: Rival, spent: int) -> str:
        wins = percent(duel_chances(self._position, rival)[spent, 0], 0)
        theirs = counted(min(rival.rings.size, rules.MAX_FIGHT_RINGS), "ring")
        return f"wins {'about ' if rival.hidden else ''}{wins} against {theirs}"

    def _attacking(self, rival: Rival) -> str:
        loot = f"carries {self._loot(rival)}"
        if rival.life < rules.LIFE_TO_FIGHT:
            fate = "dies" if rival.life <= rules.BEATEN_DEFENDER_WOUND else "loses"
            return f"that warrior {loot}, and with {rival.life} life {fate} without a throw"
        spent = min(self._position.rings.size, rules.MAX_FIGHT_RINGS)
        duel = f"an attack with {counted(spent, 'ring')} {self._duel(rival, spent)}"
        return f"that warrior {loot}; {duel}"

    def _loot(self, rival: Rival) -> str:
        if has_formula((*rival.cards, *rival.stored_cards)) and not has_formula(rival.stored_cards):
            return "a formula" if has_formula(rival.cards) else "part of a whole formula"
        if self._places.has_last_card(rival):
            return "your last parchment"
        count = rival.hidden + len(rival.cards)
        return counted(count, "card") if count else "no card"

    def _trapping(self, trap: Trap) -> str:
        position = self._position
        knowledge, marker = knowledge_of(position)[0], trap_number(trap)

        def bars(warrior: Position | Rival) -> bool:
            at, home, tower = (NUMBER_OF[p] for p in (warrior.at, warrior.castle, TOWER))
            ways = ((at, tower), (at, home), (tower, home))
            return any(lies_between(knowledge, marker, *way) for way in ways)

        whose = [f"{rival.castle}'s" for rival in position.rivals if bars(rival)]
        whose += ["your own"] if bars(position) else []
        return f"lies on {listed(whose) or 'no'} shortest way to the Tower or home"

    def _taking(self, card: Card) -> str:
        position = self._position
        if position.pending.decision is Decision.STEAL:
            rival = position.rival(position.pending.rival)
            theirs = (*rival.cards, *rival.stored_cards)
            if has_formula(theirs) and not has_formula(without_card(theirs, card)):
                mine = has_formula((*position.owned, card)) and not has_formula(position.owned)
                return f"breaks {rival.castle}'s formula" + (
                    ", and completes yours" if mine else ""
                )
        if not card.series:
            return _CARD_USES[card.kind]
        if card in position.owned:
            return "you have this one already"
        if has_formula(position.owned):
            return "you have a formula already"
        owned = (*position.owned, card)
        missing = [p for s in rules.STARS if (p := parchment(card.series, s)) not in owned]
        return "; ".join(map(self._whereabouts, missing)) or "completes the formula"

    def _whereabouts(self, card: Card) -> str:
        chest = max(CHESTS, key=lambda place: self._wanted.chance(card, place))
        chance = self._wanted.chance(card, chest)
        if not chance:
            return f"{card} is in no chest"
        likely = "" if chance == 1 else f"{percent(chance, 0)} likely "
        return f"{card} is {likely}at {words.PLACES[chest]()}"
