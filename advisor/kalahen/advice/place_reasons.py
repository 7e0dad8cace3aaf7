"""One line on what a place offers the player, and what going there costs."""

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.advice.position_encoding import knowledge_of, rival_number
from advisor.kalahen.advice.threats import progress
from advisor.kalahen.advice.wanted_cards import WantedCards, has_last_parchment
from advisor.kalahen.engine.describing import warrior_text
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.cards import POTION, SHIELD, SWORD, Card, card_text, has_formula
from advisor.kalahen.rules.places import CURSED, FOREST, GATES, TOWER, VILLAGES, Place, place_text
from advisor.kalahen.rules.rings import Rings
from advisor.locale.figures import either, in_series, listed, percent
from advisor.locale.messages import tr, trn


def ring_count(count: int) -> str:
    return trn("{count} ring", "{count} rings", count)


def life_count(count: int) -> str:
    return trn("{count} life", "{count} life", count)


class PlaceReasons:
    def __init__(self, position: Position, wanted: WantedCards) -> None:
        self._position, self._wanted = position, wanted
        self.potions = sum(card.value for card in position.cards if card.kind == POTION)

    def wound_text(self, wounds: Distribution[int]) -> str:
        """`a d6 of life`, `4 to 9 life (83% fatal)`."""
        if wounds is rules.D6:
            life = tr("a d6 of life")
        else:
            life = tr("{low} to {high} life", low=min(wounds.weights), high=max(wounds.weights))
        risk = wounds.chance(lambda wound: wound >= self._position.life)
        return tr("{life} ({chance} fatal)", life=life, chance=percent(risk, 0)) if risk else life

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
        if not life:
            return tr("the road takes your last life")
        return self.arriving(to, position.rings, life)

    def _crossing(self) -> str:
        position, cost = self._position, self.wound_text(rules.D6)
        fit = rules.D6.chance(lambda face: self._is_fit(position.life - face))
        if has_formula(position.owned):
            return self._crossing_with_formula(cost, fit == 1)
        cards = self.seeking(FOREST, 1) if fit else ""
        if cards and fit < 1:
            cards = tr("{cards} if {life} life is left", cards=cards, life=rules.LIFE_TO_FIGHT)
        return tr("{gains}, for {cost}", gains=self.forest_gains(cards), cost=cost)

    def _crossing_with_formula(self, cost: str, stays_fit: bool) -> str:
        rings = ring_count(rules.FOREST_RINGS)
        if has_formula(self._position.stored_cards):
            way = tr("brings you home with {rings}, for {cost}", rings=rings, cost=cost)
        else:
            way = tr("brings the formula home with {rings}, for {cost}", rings=rings, cost=cost)
        need = tr("the dragon needs {life} left", life=rules.LIFE_TO_FIGHT)
        return way if stays_fit else in_series([way, need])

    def forest_gains(self, cards: str) -> str:
        """`owl:3, 7 rings and the way home`."""
        gains = [ring_count(rules.FOREST_RINGS), tr("the way home")]
        return listed([cards, *gains] if cards else gains)

    def arriving(self, to: Place, rings: Rings, life: int) -> str:
        position, fit = self._position, self._is_fit(life)
        if to == position.castle:
            return self._facing_dragon(life) if has_formula(position.owned) else self._home(fit)
        for rival in self.targets(to):
            if fit and self._is_prey(rival):
                warrior = warrior_text(position, rival.castle)
                return tr("reaches {warrior}, whom you could then attack", warrior=warrior)
        if to in VILLAGES:
            return self._shopping(to)
        homeward = has_formula(position.owned) and self._is_nearer(to, position.castle)
        if to in CURSED and fit and not homeward and self.seeking(to):
            return self.searching(to, rings)
        step = self._passing_through(to, fit)
        if to in GATES and position.rules.satyrs:
            return in_series([step, tr("you may play the Satyrs")])
        return step

    def _shopping(self, village: Place) -> str:
        gold = trn(
            "a d6 more than your {count} gold, for rings or life",
            "a d6 more than your {count} gold, for rings or life",
            self._position.gold,
        )
        goal = self._goal(village, fit=True)
        if self._is_nearer(village, goal):
            return in_series([self._on_the_way(goal), gold])
        if goal == self._position.castle:
            return tr("{gold}, before going home", gold=gold)
        return tr("{gold}, before going to {place}", gold=gold, place=place_text(goal))

    def _home(self, fit: bool) -> str:
        if any(card.series for card in self._position.cards):
            gains = tr("two rings from the magician, and your parchments safe")
        else:
            gains = tr("two rings from the magician")
        return gains if fit else in_series([gains, tr("a pass there then heals you")])

    def _facing_dragon(self, life: int) -> str:
        is_home, need = has_formula(self._position.stored_cards), rules.LIFE_TO_FIGHT
        if not self._is_fit(life):
            if is_home:
                return tr("brings you home, where you need {life} life to fight", life=need)
            return tr("brings the formula home, where you need {life} life to fight", life=need)
        odds = self._dragon_odds(rules.MAGICIAN_RINGS)
        if life < need:
            attempt = tr(
                "an attempt on the dragon with {rings} wins {chance}, once you have drunk", **odds
            )
        else:
            attempt = self.dragon(rules.MAGICIAN_RINGS)
        if is_home:
            return tr("brings you home: {attempt}", attempt=attempt)
        return tr("brings the formula home: {attempt}", attempt=attempt)

    def _passing_through(self, to: Place, fit: bool) -> str:
        position = self._position
        if to == TOWER and SHIELD in position.cards:
            return tr("one step from the Forest, and its way home")
        goal = self._goal(to, fit)
        if self._is_nearer(to, goal):
            return self._on_the_way(goal)
        if goal == position.at != position.castle and self._wanted.steps(to, goal) == 1:
            place = place_text(goal)
            return tr("a step out, since a search of {place} needs a new arrival", place=place)
        if to in CURSED and not fit:
            return tr("too weak to search")
        if to in CURSED and not has_formula(position.owned):
            return tr("its chest has none of the parchments or gear that you are after")
        if goal == position.castle:
            return tr("brings you no nearer home")
        return tr("brings you no nearer to {place}", place=place_text(goal))

    def _goal(self, start: Place, fit: bool) -> Place:
        return (self._wanted.next_chest(start) if fit else None) or self._position.castle

    def _on_the_way(self, goal: Place) -> str:
        if goal == self._position.castle:
            return tr("on the way home")
        return tr("on the way to {place}", place=place_text(goal))

    def _is_nearer(self, to: Place, goal: Place) -> bool:
        return self._wanted.steps(to, goal) < self._wanted.steps(self._position.at, goal)

    def searching(self, place: Place, rings: Rings) -> str:
        cards, position = self.seeking(place) or tr("a card"), self._position
        if place == FOREST:
            return tr("costs nothing more, for {cards}", cards=cards)
        arms = Arms(SWORD in position.cards, SHIELD in position.cards, position.bonus)
        chance = percent(search_odds(place, rings, arms, position.rules.bonus_order).passes, 0)
        return tr("your kit opens it {chance} of the time, for {cards}", chance=chance, cards=cards)

    def seeking(self, place: Place, most: int = 2) -> str:
        """The cards most wanted there; empty if there are none."""
        hopes = dict.fromkeys(self._hoping(card, place) for card in self._wanted.at(place))
        return either(list(hopes)[:most])

    def _hoping(self, card: Card, place: Place) -> str:
        position = self._position
        listed_cards = (card for chest in position.chests.values() for card in chest.cards)
        if card.series and all(c.series != card.series for c in (*position.owned, *listed_cards)):
            return tr("a parchment")
        chance = self._wanted.chance(card, place)
        if chance == 1:
            return card_text(card)
        return tr("{card} ({chance} likely)", card=card_text(card), chance=percent(chance, 0))

    def dragon(self, rings: int, spare: int = 0) -> str:
        odds = self._dragon_odds(rings)
        if spare > 0:
            return tr(
                "an attempt on the dragon with {rings} wins {chance}, with {spare} to spare",
                spare=spare,
                **odds,
            )
        return tr("an attempt on the dragon with {rings} wins {chance}", **odds)

    def _dragon_odds(self, rings: int) -> dict[str, str]:
        position, spent = self._position, min(rings, rules.MAX_FIGHT_RINGS)
        wins = win_chance(rules.DRAGON_POWER, spent, position.bonus, position.rules.bonus_order)
        return {"rings": ring_count(spent), "chance": percent(wins)}

    def _is_prey(self, rival: Rival) -> bool:
        """Whether a rival may carry part of a formula, or has the player's last card."""
        position = self._position
        if has_last_parchment(position, rival):
            return True
        needs = progress(knowledge_of(position)[0], rival_number(position, rival.castle))[2]
        return not needs and not has_formula(rival.stored_cards)
