"""One line on why an option is as good or as bad as it is."""

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.cards import KEY, POTION, PURSE, SHIELD, SWORD, Card, has_formula, parchment
from advisor.kalahen.engine.describing import card_text, rings_text
from advisor.kalahen.events import EVENTS, WOUNDS, Spell, counters
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.places import CHESTS, CURSED, FOREST, GATES, TOWER, VILLAGES, Place, place_text
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rings import Rings
from advisor.kalahen.strategy import race
from advisor.kalahen.strategy.advice import Advice
from advisor.kalahen.strategy.arrivals import satyrs_gains
from advisor.kalahen.strategy.fights import DUELLISTS
from advisor.kalahen.strategy.traps import trap_cost
from advisor.wording import kalahen as words
from advisor.wording.figures import counted, decimal, listed, percent

_RINGS_NAMED = 3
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
    Decision.CARD: "keeps your three series free",
    Decision.SHOP: "keeps the gold for a better bundle",
    Decision.STAKE: "risks nothing",
    Decision.TRAP: "leaves the roads as they are",
    Decision.INVITE: "costs a d6 of life, but helps nobody",
    Decision.JOIN: "stays on your own course",
    Decision.STEAL: "gains nothing",
    Decision.END: "risks no card and no ring",
}


class Reasons:
    """Words for the options of one piece of advice."""

    def __init__(self, advice: Advice) -> None:
        self._position, self._weighing = advice.position, advice.weighing
        self._outlook = advice.weighing.now.outlook

    def of(self, action: Action) -> str:
        """Why one would, or would not, do this."""
        position = self._position
        match action:
            case act.Walk(to):
                return self._going(to, position.rings)
            case act.Teleport(to, fare) | act.Levitate(to, fare):
                return self._going(to, position.rings.minus(fare))
            case act.Buy(rings, life) if life and not rings.size:
                return f"brings you to {position.life + life} life"
            case act.Buy(rings) | act.TakeRings(rings) | act.StealRing(rings):
                return self._kit(position.rings.plus(rings))
            case act.Pack(rings):
                return self._kit(rings)
            case act.Search():
                return self._searching(position.at, position.rings)
            case act.Take(card):
                return self._taking(card)
            case act.Spend(rings):
                return self._spending(rings)
            case act.Keep() if position.pending.foe is Foe.SATYRS:
                return f"aims at a score of {position.pending.power}"
            case act.Keep(dice):
                return f"wins {percent(self._weighing.fights.keep_chances(dice)[0])}"
            case act.Counter(rings):
                return f"opens the chest, and leaves {rings_text(position.rings.minus(rings))}"
            case act.Decline() if position.pending.decision is Decision.SPELL:
                wounds = WOUNDS[position.at].weights
                return f"keeps the rings, but costs {min(wounds)} to {max(wounds)} life"
            case act.Decline():
                return _DECLINING[position.pending.decision]
        return self._other(action)

    def _other(self, action: Action) -> str:
        position = self._position
        match action:
            case act.ChooseCastle(castle):
                return f"next to {listed([place_text(p) for p in position.board.exits[castle]])}"
            case act.Pass():
                heals = self._weighing.moves.heals
                return (
                    f"the magician adds a d6 to your {position.life} life"
                    if heals
                    else "only waits"
                )
            case act.FaceDragon():
                return self._dragon(position.rings)
            case act.Drink(potion):
                wasted = max(0, position.life + potion.value - rules.MAX_LIFE)
                life = rules.healed(position.life, potion.value)
                return f"brings you to {life} life, wasting {wasted or 'none'}"
            case act.Stake():
                return f"the Satyrs pay {decimal(satyrs_gains().mean(int))} stakes on average"
            case act.SetTrap(trap):
                whose = "your rivals'" if trap_cost(position, trap) < 0 else "your own"
                return (
                    f"lies on {whose} likely way"
                    if trap_cost(position, trap)
                    else "lies on nobody's way"
                )
            case act.Attack(castle):
                rival = position.rival(castle)
                if rival.life < rules.LIFE_TO_FIGHT:
                    return f"with {rival.life} life, that warrior loses without a throw"
                carried = counted(rival.hidden + len(rival.cards), "card")
                return f"that warrior carries {carried} and {counted(rival.rings.size, 'ring')}"
            case act.Invite(castle):
                threat = percent(race.threat(position, castle), 0)
                return f"spares you the d6, but helps a rival who is about {threat} of the threat"
            case act.Join():
                return "the Forest's chest, seven rings and the way home, out of turn"
        return "frees one of your three series"

    def _going(self, to: Place, rings: Rings) -> str:
        position = self._position
        if to == position.castle:
            formula = has_formula(position.owned)
            return "brings the formula to the dragon" if formula else "two rings from the magician"
        if to in VILLAGES:
            return f"a d6 more than your {position.gold} gold, for rings or life"
        if to in GATES:
            return "on the way home" if position.at == TOWER else "one step from the Tower"
        if to == FOREST:
            return (
                f"{self._seeking(to) or 'a card'}, seven rings and the way home, for a d6 of life"
            )
        if position.life < rules.LIFE_TO_FIGHT or not self._seeking(to):
            onward = to == TOWER and SHIELD in position.cards
            return "one step from the Forest" if onward else "on the way; no card is sought there"
        return self._searching(to, rings)

    def _searching(self, place: Place, rings: Rings) -> str:
        sought, position = self._seeking(place), self._position
        if place == FOREST:
            return f"costs nothing more, for {sought or 'a card'}"
        arms = Arms(SWORD in position.cards, SHIELD in position.cards, position.bonus)
        passes = search_odds(place, rings, arms, position.rules.bonus_order).passes
        return f"your kit opens it {percent(passes, 0)} of the time, for {sought or 'a look'}"

    def _seeking(self, place: Place) -> str:
        wanted = [card for card, chest in self._outlook.sought(place) if chest == place]
        return listed([self._hoping(card, place) for card in wanted[:2]])

    def _hoping(self, card: Card, place: Place) -> str:
        blind = card.series and not any(c.series == card.series for c in self._position.owned)
        if blind and card not in self._position.chest(place).cards:
            return "a parchment"
        chance = self._outlook.chance(card, place)
        return card_text(card) + ("" if chance == 1 else f" ({percent(chance, 0)} likely)")

    def _kit(self, rings: Rings) -> str:
        position = self._position
        ahead = [chest for _, chest in self._outlook.sought(position.at) if chest in CURSED]
        if not ahead:
            return (
                self._dragon(rings)
                if has_formula(position.owned)
                else f"{counted(rings.size, 'ring')} for the way"
            )
        start = position.castle if position.at == FOREST else position.at
        near = position.board.exits[start]
        places = sorted(set(ahead), key=lambda chest: (chest not in near, CHESTS.index(chest)))
        verb = "covers" if rings.size == 1 else "cover"
        covered = [self._cover(rings, place) for place in places[:2]]
        whole = rings.text() if rings.size <= _RINGS_NAMED else f"your {rings.size} rings"
        return f"{whole or 'no rings'} {verb} {listed(covered)}"

    def _cover(self, rings: Rings, place: Place) -> str:
        spells = [event for event in EVENTS[place] if isinstance(event, Spell)]
        arms = (SWORD in self._position.cards, SHIELD in self._position.cards)
        covered = sum(bool(counters(spell, rings, *arms)) for spell in spells)
        share = "both" if covered == len(spells) == 2 else f"{covered} of {len(spells)}"
        return f"{share} spells at {words.PLACES[place]()}"

    def _dragon(self, rings: Rings) -> str:
        position, spent = self._position, min(rings.size, rules.MAX_FIGHT_RINGS)
        wins = win_chance(rules.DRAGON_POWER, spent, position.bonus, position.rules.bonus_order)
        return f"an attempt on the dragon with {counted(spent, 'ring')} wins {percent(wins)}"

    def _spending(self, rings: Rings) -> str:
        position = self._position
        left = position.rings.minus(rings).text() or "no rings"
        if position.pending.foe in DUELLISTS:
            held = position.rival(position.pending.rival).rings.size
            return (
                f"against up to {counted(min(held, rules.MAX_FIGHT_RINGS), 'ring')}; leaves {left}"
            )
        return f"wins {percent(self._weighing.fights.chance(rings.size))}, and leaves {left}"

    def _taking(self, card: Card) -> str:
        if not card.series:
            return _CARD_USES[card.kind]
        owned = self._position.owned
        if card in owned:
            return "you have this one already"
        missing = [p for s in rules.STARS if (p := parchment(card.series, s)) not in (*owned, card)]
        return "; ".join(map(self._whereabouts, missing)) or "completes the formula"

    def _whereabouts(self, card: Card) -> str:
        chest = max(CHESTS, key=lambda place: self._outlook.chance(card, place))
        chance = self._outlook.chance(card, chest)
        if not chance:
            return f"{card} is in no chest"
        likely = "" if chance == 1 else f"{percent(chance, 0)} likely "
        return f"{card} is {likely}at {words.PLACES[chest]()}"
