"""One line on what an option does for the player. It states facts, and leaves the weighing out."""

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.encoding import knowledge_of, rival_number, trap_number
from advisor.kalahen.advice.knowledge import NUMBER_OF, STEPS
from advisor.kalahen.advice.question import duel_chances, satyrs_gains
from advisor.kalahen.advice.threats import progress
from advisor.kalahen.advice.throws import keep_chances
from advisor.kalahen.advice.wants import Wants
from advisor.kalahen.advice.warrior_inputs import lies_between
from advisor.kalahen.cards import KEY, POTION, PURSE, SHIELD, SWORD, Card, has_formula, parchment
from advisor.kalahen.engine.describing import card_text, rings_text
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.events import EVENTS, WOUNDS, Spell, counters
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.places import CHESTS, CURSED, FOREST, TOWER, VILLAGES, Place, place_text
from advisor.kalahen.position import Decision, Foe, Position, Rival, Trap
from advisor.kalahen.rings import Rings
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
    Decision.INVITE: "costs a d6 of life, but helps nobody",
    Decision.JOIN: "stays on your own course",
    Decision.STEAL: "gains nothing",
    Decision.END: "risks no card and no ring",
}


class Reasons:
    """Words for the options of one position."""

    def __init__(self, position: Position) -> None:
        self._position, self._wants = position, Wants(position)

    def of(self, action: Action) -> str:
        """Why one would, or would not, do this."""
        position = self._position
        match action:
            case act.Walk(to):
                return self._walking(to)
            case act.Teleport(to, fare) | act.Levitate(to, fare):
                return self._arriving(to, position.rings.minus(fare), position.life)
            case act.Buy(rings, life) if life and not rings.size:
                return f"brings you to {position.life + life} life"
            case act.TakeRings(rings) if position.rings.size + rings.size > rules.MAX_RINGS:
                return f"leaves {position.rings.size + rings.size} rings to choose your kit from"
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
                return f"wins {percent(keep_chances(position, dice)[0])}"
            case act.Counter(rings):
                return f"opens the chest, and leaves {rings_text(position.rings.minus(rings))}"
            case act.Decline() if position.pending.decision is Decision.SPELL:
                wounds = WOUNDS[position.at].weights
                return f"costs {min(wounds)} to {max(wounds)} life, and the chest stays shut"
            case act.Decline():
                return _DECLINING[position.pending.decision]
        return self._other(action)

    def _other(self, action: Action) -> str:
        position = self._position
        match action:
            case act.ChooseCastle(castle):
                return f"next to {listed([place_text(p) for p in position.board.exits[castle]])}"
            case act.Pass() if position.pass_heals:
                return f"the magician adds a d6 to your {position.life} life"
            case act.Pass():
                return "only waits"
            case act.FaceDragon():
                return self._dragon(position.rings.size)
            case act.Drink(potion):
                wasted = max(0, position.life + potion.value - rules.MAX_LIFE)
                life = rules.healed(position.life, potion.value)
                return f"brings you to {life} life, wasting {wasted or 'none'}"
            case act.Stake():
                return f"the Satyrs pay {decimal(satyrs_gains().mean(int))} stakes on average"
            case act.SetTrap(trap):
                return self._trapping(trap)
            case act.Attack(castle):
                return self._attacking(position.rival(castle))
            case act.Invite():
                return "spares you the d6 if they come, but gives them the Forest too"
            case act.Join():
                return "the Forest's seven rings and the way home, out of turn"
        return "frees one of your three series"

    def _walking(self, to: Place) -> str:
        position = self._position
        if to == FOREST:
            risk = rules.D6.chance(lambda face: face >= position.life)
            cost = f"a d6 of life, which kills you {percent(risk, 0)} of the time"
            gains = "seven rings and the way home"
            if position.life > rules.LIFE_TO_FIGHT and (sought := self._seeking(to, 1)):
                gains = f"{sought}, {gains}"
            return f"{gains}, for {cost if risk else 'a d6 of life'}"
        toll = position.board.exits[position.at][to].terrain in position.dangerous
        life = position.life - rules.TOLL if toll else position.life
        return self._arriving(to, position.rings, life) if life else "the road takes your last life"

    def _arriving(self, to: Place, rings: Rings, life: int) -> str:
        position = self._position
        fit = life + sum(c.value for c in position.cards if c.kind == POTION) >= rules.LIFE_TO_FIGHT
        if to == position.castle and has_formula(position.owned):
            if life < rules.LIFE_TO_FIGHT:
                return (
                    f"brings the formula home, where you need {rules.LIFE_TO_FIGHT} life to fight"
                )
            return f"brings the formula home: {self._dragon(rules.MAGICIAN_RINGS)}"
        if to == position.castle:
            carried = any(card.series for card in position.cards)
            return "two rings from the magician" + (", and your parchments safe" if carried else "")
        for rival in position.rivals if fit and not position.pending.duelled else ():
            if rival.at == to and rival.castle != position.attacked and self._is_prey(rival):
                return f"reaches the warrior of castle {rival.castle}, whom you could then attack"
        if to in VILLAGES:
            return f"a d6 more than your {position.gold} gold, for rings or life"
        if to in CURSED and fit and self._seeking(to):
            return self._searching(to, rings)
        return self._passing_through(to, fit)

    def _passing_through(self, to: Place, fit: bool) -> str:
        position = self._position
        if to == TOWER and SHIELD in position.cards:
            return "one step from the Forest"
        goal = (self._wants.next_chest(to) if fit else None) or position.castle
        steps = knowledge_of(position)[0].board[STEPS, :, NUMBER_OF[goal]]
        name = "home" if goal == position.castle else f"to {place_text(goal)}"
        if goal != position.at and steps[NUMBER_OF[to]] < steps[NUMBER_OF[position.at]]:
            return f"on the way {name}"
        if to in CURSED:
            return (
                "its chest has no parchment or gear that you need" if fit else "too weak to search"
            )
        return "leads away from where you are going"

    def _searching(self, place: Place, rings: Rings) -> str:
        sought, position = self._seeking(place), self._position
        if place == FOREST:
            return f"costs nothing more, for {sought or 'a card'}"
        arms = Arms(SWORD in position.cards, SHIELD in position.cards, position.bonus)
        passes = search_odds(place, rings, arms, position.rules.bonus_order).passes
        return f"your kit opens it {percent(passes, 0)} of the time, for {sought or 'a card'}"

    def _seeking(self, place: Place, most: int = 2) -> str:
        hopes = dict.fromkeys(self._hoping(card, place) for card in self._wants.at(place))
        return " or ".join(list(hopes)[:most])

    def _hoping(self, card: Card, place: Place) -> str:
        position = self._position
        listed_cards = (card for chest in position.chests.values() for card in chest.cards)
        if card.series and all(c.series != card.series for c in (*position.owned, *listed_cards)):
            return "a parchment"
        chance = self._wants.chance(card, place)
        return card_text(card) + ("" if chance == 1 else f" ({percent(chance, 0)} likely)")

    def _kit(self, rings: Rings) -> str:
        position = self._position
        if has_formula(position.owned) and position.life >= rules.LIFE_TO_FIGHT:
            arriving = position.at not in (position.castle, FOREST)
            return self._dragon(rings.size + (rules.MAGICIAN_RINGS if arriving else 0))
        chest = self._wants.next_chest(position.castle if position.at == FOREST else position.at)
        if chest is None or not rings.size:
            return f"leaves you {counted(rings.size, 'ring')}"
        place = TOWER if chest == FOREST else chest
        spells = [event for event in EVENTS[place] if isinstance(event, Spell)]
        arms = (SWORD in position.cards, SHIELD in position.cards)
        covered = sum(bool(counters(spell, rings, *arms)) for spell in spells)
        share = "both" if covered == len(spells) == 2 else f"{covered} of {len(spells)}"
        whole = rings.text() if rings.size <= _RINGS_NAMED else f"your {rings.size} rings"
        verb = "covers" if rings.size == 1 else "cover"
        return f"{whole} {verb} {share} spells at {words.PLACES[place]()}"

    def _dragon(self, rings: int) -> str:
        position, spent = self._position, min(rings, rules.MAX_FIGHT_RINGS)
        wins = win_chance(rules.DRAGON_POWER, spent, position.bonus, position.rules.bonus_order)
        return f"an attempt on the dragon with {counted(spent, 'ring')} wins {percent(wins)}"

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
        loot = f"carries {counted(rival.hidden + len(rival.cards), 'card')}"
        parchments = [card for card in rival.cards if card.series]
        if has_formula((*parchments, *rival.stored_cards)) and not has_formula(rival.stored_cards):
            loot = "carries part of a whole formula" if rival.stored_cards else "carries a formula"
        if rival.life < rules.LIFE_TO_FIGHT:
            return f"that warrior {loot}, and with {rival.life} life loses without a throw"
        spent = min(self._position.rings.size, rules.MAX_FIGHT_RINGS)
        duel = f"an attack with {counted(spent, 'ring')} {self._duel(rival, spent)}"
        return f"that warrior {loot}; {duel}"

    def _is_prey(self, rival: Rival) -> bool:
        """Whether a rival may carry part of a formula, or has the player's last card."""
        position = self._position
        owned = position.owned
        if not has_formula(owned) and any(has_formula((*owned, card)) for card in rival.cards):
            return True
        needs = progress(knowledge_of(position)[0], rival_number(position, rival.castle))[2]
        return not needs and not has_formula(rival.stored_cards)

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
        chest = max(CHESTS, key=lambda place: self._wants.chance(card, place))
        chance = self._wants.chance(card, chest)
        if not chance:
            return f"{card} is in no chest"
        likely = "" if chance == 1 else f"{percent(chance, 0)} likely "
        return f"{card} is {likely}at {words.PLACES[chest]()}"
