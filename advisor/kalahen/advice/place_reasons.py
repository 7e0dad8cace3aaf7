"""One line on what a place offers the player, and what going there costs."""

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.advice.position_encoding import knowledge_of, rival_number
from advisor.kalahen.advice.threats import progress
from advisor.kalahen.advice.wanted_cards import WantedCards
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.cards import POTION, SHIELD, SWORD, Card, card_text, has_formula
from advisor.kalahen.rules.places import CURSED, FOREST, GATES, TOWER, VILLAGES, Place, place_text
from advisor.kalahen.rules.rings import Rings
from advisor.wording.figures import counted, percent


class PlaceReasons:
    def __init__(self, position: Position, wanted: WantedCards) -> None:
        self._position, self._wanted = position, wanted
        self.potions = sum(card.value for card in position.cards if card.kind == POTION)

    def fatal(self, wounds: Distribution[int]) -> str:
        risk = wounds.chance(lambda wound: wound >= self._position.life)
        return f" ({percent(risk, 0)} fatal)" if risk else ""

    def targets(self, place: Place) -> list[Rival]:
        """The rivals there whom the player is free to attack this turn."""
        position = self._position
        rivals = () if position.pending.duelled else position.rivals
        return [r for r in rivals if r.at == place and r.castle != position.attacked]

    def _is_fit(self, life: int) -> bool:
        """Whether a warrior with this life could search or fight, after any potions."""
        return life > 0 and life + self.potions >= rules.LIFE_TO_FIGHT

    def walking(self, to: Place) -> str:
        position = self._position
        if to == FOREST:
            return self._crossing()
        toll = position.board.exits[position.at][to].terrain in position.dangerous
        life = position.life - rules.TOLL if toll else position.life
        return self.arriving(to, position.rings, life) if life else "the road takes your last life"

    def _crossing(self) -> str:
        position, rings = self._position, f"{rules.FOREST_RINGS} rings"
        fit = rules.D6.chance(lambda face: self._is_fit(position.life - face))
        cost = f"for a d6 of life{self.fatal(rules.D6)}"
        if has_formula(position.owned):
            need = "" if fit == 1 else f"; the dragon needs {rules.LIFE_TO_FIGHT} left"
            return f"brings the formula home with {rings}, {cost}{need}"
        if fit and (sought := self.seeking(FOREST, 1)):
            need = "" if fit == 1 else f" if {rules.LIFE_TO_FIGHT} life is left"
            return f"{sought}{need}, {rings} and the way home, {cost}"
        return f"{rings} and the way home, {cost}"

    def arriving(self, to: Place, rings: Rings, life: int) -> str:
        position, fit = self._position, self._is_fit(life)
        if to == position.castle:
            return self._coming_home(life)
        for rival in self.targets(to):
            if fit and self._is_prey(rival):
                return f"reaches the warrior of castle {rival.castle}, whom you could then attack"
        homeward = has_formula(position.owned) and self._is_nearer(to, position.castle)
        if to in VILLAGES:
            gold = f"a d6 more than your {position.gold} gold, for rings or life"
            goal, name = self._heading(to, fit=True)
            if self._is_nearer(to, goal):
                return f"on the way {name}; {gold}"
            return f"{gold}, before going {name}"
        if to in CURSED and fit and not homeward and self.seeking(to):
            return self.searching(to, rings)
        satyrs = "; you may play the Satyrs" if to in GATES and position.rules.satyrs else ""
        return self._passing_through(to, fit) + satyrs

    def _coming_home(self, life: int) -> str:
        position = self._position
        if not has_formula(position.owned):
            carried = any(card.series for card in position.cards)
            safe = ", and your parchments safe" if carried else ""
            care = "" if self._is_fit(life) else "; a pass there then heals you"
            return f"two rings from the magician{safe}{care}"
        if not self._is_fit(life):
            return f"brings the formula home, where you need {rules.LIFE_TO_FIGHT} life to fight"
        first = ", once you have drunk" if life < rules.LIFE_TO_FIGHT else ""
        return f"brings the formula home: {self.dragon(rules.MAGICIAN_RINGS)}{first}"

    def _passing_through(self, to: Place, fit: bool) -> str:
        position = self._position
        if to == TOWER and SHIELD in position.cards:
            return "one step from the Forest, and its way home"
        goal, name = self._heading(to, fit)
        if self._is_nearer(to, goal):
            return f"on the way {name}"
        if goal == position.at != position.castle and self._wanted.steps(to, goal) == 1:
            return f"a step out, since a search of {place_text(goal)} needs a new arrival"
        if to in CURSED and not fit:
            return "too weak to search"
        if to in CURSED and not has_formula(position.owned):
            return "its chest has none of the parchments or gear that you are after"
        return f"brings you no nearer {name}"

    def _heading(self, start: Place, fit: bool) -> tuple[Place, str]:
        goal = (self._wanted.next_chest(start) if fit else None) or self._position.castle
        return goal, "home" if goal == self._position.castle else f"to {place_text(goal)}"

    def _is_nearer(self, to: Place, goal: Place) -> bool:
        return self._wanted.steps(to, goal) < self._wanted.steps(self._position.at, goal)

    def searching(self, place: Place, rings: Rings) -> str:
        sought, position = self.seeking(place), self._position
        if place == FOREST:
            return f"costs nothing more, for {sought or 'a card'}"
        arms = Arms(SWORD in position.cards, SHIELD in position.cards, position.bonus)
        passes = search_odds(place, rings, arms, position.rules.bonus_order).passes
        return f"your kit opens it {percent(passes, 0)} of the time, for {sought or 'a card'}"

    def seeking(self, place: Place, most: int = 2) -> str:
        hopes = dict.fromkeys(self._hoping(card, place) for card in self._wanted.at(place))
        return " or ".join(list(hopes)[:most])

    def _hoping(self, card: Card, place: Place) -> str:
        position = self._position
        listed_cards = (card for chest in position.chests.values() for card in chest.cards)
        if card.series and all(c.series != card.series for c in (*position.owned, *listed_cards)):
            return "a parchment"
        chance = self._wanted.chance(card, place)
        return card_text(card) + ("" if chance == 1 else f" ({percent(chance, 0)} likely)")

    def dragon(self, rings: int) -> str:
        position, spent = self._position, min(rings, rules.MAX_FIGHT_RINGS)
        wins = win_chance(rules.DRAGON_POWER, spent, position.bonus, position.rules.bonus_order)
        return f"an attempt on the dragon with {counted(spent, 'ring')} wins {percent(wins)}"

    def _is_prey(self, rival: Rival) -> bool:
        """Whether a rival may carry part of a formula, or has the player's last card."""
        position = self._position
        if self.has_last_card(rival):
            return True
        needs = progress(knowledge_of(position)[0], rival_number(position, rival.castle))[2]
        return not needs and not has_formula(rival.stored_cards)

    def has_last_card(self, rival: Rival) -> bool:
        owned = self._position.owned
        return not has_formula(owned) and any(has_formula((*owned, card)) for card in rival.cards)
