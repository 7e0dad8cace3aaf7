"""The greedy bot's answer to each decision."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.greedy import against_rivals, kit_values, turn_values
from advisor.kalahen.bots.greedy.kit_values import TripGoal, goal_at
from advisor.kalahen.bots.greedy.quest_costs import QuestCosts, quest_costs_of
from advisor.kalahen.bots.greedy.simple_choices import (
    best_castle,
    if_legal,
    potion_to_drink,
    reply_to_call,
    safest_move,
    walk_for_toll,
)
from advisor.kalahen.bots.greedy.trips import Trip, TripChooser
from advisor.kalahen.engine.view import View
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.odds.fights import win_chances
from advisor.kalahen.position import DUELLISTS, Decision, Foe, Goods, Position
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, MAX_RINGS, BonusOrder
from advisor.kalahen.rules.cards import KEY, ONE_EACH, SHIELD, has_formula, series_of
from advisor.kalahen.rules.events import EVENTS, VOYAGE
from advisor.kalahen.rules.places import CHESTS, CURSED, FOREST, NUMBERED, TOWER, Place
from advisor.kalahen.rules.rings import NO_RINGS

_DECLINE = act.Decline()
_VOYAGES = {place: EVENTS[place].count(VOYAGE) / len(EVENTS[place]) for place in CURSED}
_GOALS_IN_MIND = 3
_CLOSE_CALL = 2.5
_PATIENT_MOVES = 7
_IMPATIENCE = 0.3


class GreedyBot:
    """Prices everything in turns, and looks one trip ahead."""

    def __init__(self) -> None:
        self._knowledge: object = None
        self._costs: QuestCosts
        self._worthwhile: list[tuple[float, TripGoal]] | None = None
        self._bound_for: Place | None = None
        self._coin_markers = self._at_open_chest = False
        self._idle_moves = 0

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        self._coin_markers = view.variant.coin_markers
        return self.decide(view.position(), actions)

    def decide(self, position: Position, actions: Sequence[Action]) -> Action:
        """The choice in a position, among its legal actions."""
        decision = position.pending.decision
        if decision is Decision.THROW:
            return best_keep(position)
        if position.cards and (drink := potion_to_drink(position, actions)):
            return drink
        self._update_costs(position)
        choice = if_legal(_ANSWERS[decision](self, position, actions), actions)
        if choice is None:
            # Goals set during a fight outlive a card that is stolen in it.
            self._worthwhile = None
            choice = if_legal(_ANSWERS[decision](self, position, actions), actions)
        return choice or self._instead(position, actions)

    def _instead(self, position: Position, actions: Sequence[Action]) -> Action:
        """A legal action when the one wanted is not, such as a pass after a duel or a potion."""
        if position.pending.decision is not Decision.MOVE:
            return if_legal(_DECLINE, actions) or actions[0]
        goal = self._next_goal(position)
        legs = TripChooser(position).legs(goal, goal.place)
        moves = [move for _, move, _, _ in sorted(legs, key=lambda leg: leg[0])]
        return next((move for move in moves if move in actions), None) or safest_move(
            position, actions
        )

    def _update_costs(self, position: Position) -> None:
        decision, chests = position.pending.decision, position.chests.values()
        if decision in (Decision.SPELL, Decision.FIGHT, Decision.CARD):
            self._at_open_chest = False
            self._idle_moves = 0
            if self._knowledge and self._costs.quests:
                # The last reckoning serves, unless a chest opens without the card hoped for.
                begun, fetches = series_of(position.owned), self._costs.quests[0].fetches
                hoped = {card for card, _, _ in fetches if card.series in begun}
                if decision is not Decision.CARD or hoped & set(position.pending.offer):
                    return
        knowledge = (
            position.castle,
            position.experience,
            sorted(card for card in position.owned if card.series or card in ONE_EACH),
            [chest.cards for chest in chests if chest.seen],
        )
        if knowledge != self._knowledge:
            # Taking a card from an open chest tells nothing new about any other card.
            kept = self._costs.card_chances if self._at_open_chest else None
            self._knowledge, self._costs = knowledge, quest_costs_of(position, kept)
            self._worthwhile, self._idle_moves = None, 0
            self._at_open_chest = decision is Decision.CARD

    def _goals(self, position: Position, but: Place | None = None) -> list[tuple[float, TripGoal]]:
        """The places worth a trip, likeliest first, each with the turns left after success."""
        if self._worthwhile is None:
            self._worthwhile = self._find_goals(position)
        leg, at = self._costs.tours.leg, position.at
        rough = sorted(
            (after + leg(at, goal.place) + turn_values.SEARCH.get(goal.place, 0), after, goal)
            for after, goal in self._worthwhile
            if goal.place != but
        )
        return [
            (after, goal)
            for cost, after, goal in rough[:_GOALS_IN_MIND]
            if cost < rough[0][0] + _CLOSE_CALL or goal.place == self._bound_for
        ]

    def _find_goals(self, position: Position) -> list[tuple[float, TripGoal]]:
        costs, cards = self._costs, position.cards
        if has_formula(position.owned):
            return [(0.0, goal_at(position, position.castle, 0))]
        open_to_me = NUMBERED if KEY not in cards else CHESTS if SHIELD in cards else CURSED
        fetches = [chest for quest in costs.quests[:1] for _, chest, _ in quest.fetches]
        gains = zip(open_to_me, map(costs.gain, open_to_me), strict=True)
        return [
            (self._after(place), goal_at(position, place, gain))
            for place, gain in gains
            if place in fetches or gain > turn_values.SEARCH[place]
        ]

    def _after(self, place: Place) -> float:
        costs, voyage = self._costs, _VOYAGES.get(place, 0)
        opened = costs.remaining(place) - costs.gain(place)
        return (1 - voyage) * opened + voyage * costs.after_voyage

    def _best_trip(self, position: Position) -> tuple[Trip, TripGoal]:
        chooser = TripChooser(position, self._coin_markers or bool(position.rivals))
        goals = self._goals(position) or [(0.0, goal_at(position, position.castle, 0))]
        # Rough prices can make one more stop look better for ever.
        impatience = _IMPATIENCE * max(0, self._idle_moves - _PATIENT_MOVES)
        if self._idle_moves > _PATIENT_MOVES:
            # Nor may two goals take turns at looking better.
            goals = [each for each in goals if each[1].place == self._bound_for] or goals
        trips = [(after, chooser.best_trip(goal, impatience), goal) for after, goal in goals]
        _, trip, goal = min(trips, key=lambda each: each[0] + each[1].cost)
        return trip, goal

    def _next_goal(self, position: Position) -> TripGoal:
        """The goal to equip for, once any search in hand is over."""
        goals = [goal for _, goal in self._goals(position, but=position.at)]
        chosen = (goal for goal in goals if goal.place == self._bound_for)
        return next(chosen, goals[0] if goals else goal_at(position, position.castle, 0))

    def _move(self, position: Position, actions: Sequence[Action]) -> Action:
        costs, formula = self._costs, has_formula(position.owned)
        if attack := against_rivals.best_attack(position, costs):
            return attack
        if position.at == position.castle and (chore := self._at_home(position, formula)):
            return chore
        if not costs.quests and not formula and (shift := self._last_resort(position)):
            return shift
        at_bridge = position.at == TOWER and SHIELD in position.cards
        inner = [c for q in costs.quests[:1] for c in q.chests if c in (TOWER, FOREST)]
        if at_bridge and not inner and position.life > max(rules.D6.weights):
            # The Forest is the quickest way home, and gives rings, if one is sure to survive it.
            return act.Walk(FOREST)
        trip, goal = self._best_trip(position)
        self._bound_for, self._idle_moves = goal.place, self._idle_moves + 1
        return trip.move if trip.cost < turn_values.NEVER / 2 else walk_for_toll(position, actions)

    def _at_home(self, position: Position, formula: bool) -> Action | None:
        if position.stored_rings != NO_RINGS:
            load = kit_values.best_load(
                self._next_goal(position), position.rings, position.stored_rings
            )
            if load != position.rings:
                return act.Pack(load)
        if not formula:
            return None
        chances = _chances(rules.DRAGON_POWER, position)
        with_two = _win_chances(rules.DRAGON_POWER, 2, position.bonus, position.rules.bonus_order)
        if position.life >= LIFE_TO_FIGHT and 2 * chances[-1] >= with_two[-1]:
            return act.FaceDragon()
        if position.life <= LIFE_TO_FIGHT + 1 and (position.pass_heals or position.life <= 2):
            return act.Pass()
        return None

    def _last_resort(self, position: Position) -> Action | None:
        """With no series left in the chests: drop one, or go and rob a rival."""
        held = sorted(series_of(position.owned))
        if position.rules.discard and len(held) == rules.MAX_SERIES:
            series = [card.series for card in position.owned]
            return act.Discard(min(held, key=series.count))
        place = against_rivals.place_to_rob(position, self._costs)
        if place is None or position.life <= LIFE_TO_FIGHT + 2:
            resting = position.at == position.castle and position.life < MAX_LIFE
            return act.Pass() if resting else None
        legs = TripChooser(position).legs(goal_at(position, position.castle, 0), place)
        return min(legs, key=lambda leg: leg[0], default=(0, None))[1]

    def _search(self, position: Position, _: Sequence[Action]) -> Action:
        at, life, rings = position.at, position.life, position.rings
        if life < LIFE_TO_FIGHT or has_formula(position.owned):
            return _DECLINE
        if at == FOREST:
            return act.Search()
        goal = goal_at(position, at, self._costs.gain(at))
        risk = (
            kit_values.arrival_cost(goal, rings, life)
            - turn_values.low_life_cost(life)
            + turn_values.RING * rings.size
        )
        if self._after(at) + risk < self._costs.remaining(at):
            return act.Search()
        if at != self._bound_for:
            return _DECLINE
        # Coming back better equipped may be wiser, if the road was harder than hoped.
        trip, other = self._best_trip(position)
        now = self._after(at) + kit_values.arrival_cost(goal, rings, life)
        now -= turn_values.GOLD * min(position.gold, turn_values.USEFUL_GOLD)
        later = trip.cost + (
            self._after(other.place) if other.place in CHESTS else turn_values.NEVER
        )
        return act.Search() if now <= later + 1 else _DECLINE

    def _spell(self, position: Position, actions: Sequence[Action]) -> Action:
        left = [position.rings.minus(a.rings) for a in actions if isinstance(a, act.Counter)]
        if not left:
            return _DECLINE
        return act.Counter(
            position.rings.minus(kit_values.best_of(self._next_goal(position), left))
        )

    def _fight(self, position: Position, _: Sequence[Action]) -> Action:
        pending, life = position.pending, position.life
        if pending.foe in DUELLISTS:
            count = against_rivals.rings_for_duel(position, self._costs)
        else:
            if pending.foe is Foe.MONSTER:
                stake = self._costs.gain(position.at) + kit_values.wound_cost(position.at, life)
            elif pending.monster:
                stake = (
                    1
                    + turn_values.low_life_cost(life - pending.monster.wound)
                    - turn_values.low_life_cost(life)
                )
                stake += turn_values.WEAPON * pending.monster.experience
            else:
                stake = turn_values.DEATH
            chances = _chances(pending.power or 0, position)
            count = max(
                range(len(chances)), key=lambda n: chances[n] * stake - n * turn_values.RING
            )
        if not count:
            return act.Spend(NO_RINGS)
        return act.Spend(kit_values.best_to_spend(self._next_goal(position), position.rings, count))

    def _card(self, position: Position, actions: Sequence[Action]) -> Action:
        robbing = position.pending.decision is Decision.STEAL

        def worth(action: Action) -> float:
            if isinstance(action, act.Take):
                card = action.card
                saved = self._costs.worth(card, position.at)
                harmful = card == KEY or card.series in series_of(position.owned)
                return saved + robbing * harmful
            return turn_values.RING if isinstance(action, act.StealRing) else 0

        picks = [a for a in actions if isinstance(a, act.Take | act.StealRing)]
        return max([_DECLINE, *picks], key=worth)

    def _shop(self, position: Position, _: Sequence[Action]) -> Action:
        goal, kit = self._next_goal(position), (position.rings, position.life, position.gold)
        _turns, rings, life = TripChooser(position).best_basket(goal, position.at, *kit)
        return act.Buy(rings, life) if rings.size or life else _DECLINE

    def _rings(self, position: Position, _: Sequence[Action]) -> Action:
        goal = self._next_goal(position)
        return act.TakeRings(kit_values.best_to_add(goal, position.rings, position.pending.due))

    def _pack(self, position: Position, _: Sequence[Action]) -> Action:
        goal = self._next_goal(position)
        return act.Pack(kit_values.best_load(goal, position.rings, position.stored_rings))

    def _stake(self, position: Position, _: Sequence[Action]) -> Action:
        """The Satyrs' game favours the player, so stake what there is most use for."""
        life, rings = position.life, position.rings
        if life < MAX_LIFE - 2 and life not in (1, LIFE_TO_FIGHT):
            return act.Stake(Goods.LIFE)
        if 0 < rings.size < MAX_RINGS:
            return act.Stake(
                Goods.RING, kit_values.best_to_spend(self._next_goal(position), rings, 1)
            )
        return act.Stake(Goods.GOLD) if position.gold else _DECLINE

    def _trap(self, position: Position, _: Sequence[Action]) -> Action:
        return against_rivals.best_trap(position, self._next_goal(position).place)

    def _end(self, position: Position, _: Sequence[Action]) -> Action:
        return against_rivals.best_attack(position, self._costs) or _DECLINE


@lru_cache(maxsize=4096)
def _win_chances(power: int, held: int, bonus: int, order: BonusOrder) -> tuple[float, ...]:
    return tuple(map(float, win_chances(power, held, bonus, order)))


def _chances(power: int, position: Position) -> tuple[float, ...]:
    return _win_chances(power, position.rings.size, position.bonus, position.rules.bonus_order)


_ANSWERS: dict[Decision, Callable[[GreedyBot, Position, Sequence[Action]], Action]] = {
    Decision.CASTLE: lambda _, position, actions: best_castle(position, actions),
    Decision.RINGS: GreedyBot._rings,
    Decision.PACK: GreedyBot._pack,
    Decision.MOVE: GreedyBot._move,
    Decision.SEARCH: GreedyBot._search,
    Decision.SPELL: GreedyBot._spell,
    Decision.FIGHT: GreedyBot._fight,
    Decision.CARD: GreedyBot._card,
    Decision.SHOP: GreedyBot._shop,
    Decision.STAKE: GreedyBot._stake,
    Decision.TRAP: GreedyBot._trap,
    Decision.INVITE: lambda _, position, __: against_rivals.best_helper(position),
    Decision.JOIN: lambda _, __, actions: reply_to_call(actions),
    Decision.STEAL: GreedyBot._card,
    Decision.END: GreedyBot._end,
}
