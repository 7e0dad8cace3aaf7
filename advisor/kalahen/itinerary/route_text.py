"""A route in a player's words: what to expect of it, its fallbacks, and where to ask again."""

from collections.abc import Iterator

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.answer import is_toss_up
from advisor.kalahen.itinerary.advised_moves import first_move
from advisor.kalahen.itinerary.fallbacks import SHORT_BY
from advisor.kalahen.itinerary.plan import (
    USUAL_DICE,
    Ledger,
    Move,
    PlannedSearch,
    PlanStep,
    Request,
)
from advisor.kalahen.itinerary.plan_text import Telling
from advisor.kalahen.itinerary.route import Route
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import FOREST, VILLAGES, Place, place_text
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.maps.paths import distances
from advisor.wording import routes as words
from advisor.wording.figures import decimal, listed, percent
from advisor.wording.phrase import Language

_DEADLY = 0.02
"""A risk of death is told from this chance up."""


class RouteTelling(Telling):
    def __init__(self, route: Route, language: Language) -> None:
        super().__init__(route.position, Request(dice=USUAL_DICE), route.plan, language)
        self.route = route

    def first_line(self) -> list[str]:
        if not (rings := self.route.starting_rings):
            return super().first_line()
        return [f"{words.START_WITH(self.language, rings=self._rings(rings))} {self.step(0)}"]

    def summary(self, chance: str) -> str:
        language, (turns, interval, _) = self.language, self.route.expected
        digits = sum(interval.high - interval.low < width for width in (2, 0.2))
        mean, low, high = (decimal(figure, digits, language) for figure in (turns, *interval))
        phrase = (
            words.ON_AVERAGE if self.plan.turns < round(turns, digits) else words.ON_AVERAGE_ONLY
        )
        text = phrase(language, turns=mean, low=low, high=high, least=self.plan.turns)
        if not self.position.rivals:
            return text
        win = self.route.own_option.win
        share, low, high = (percent(p, 0, language) for p in (win, *win_interval(win)))
        return f"{text} {words.WINNING(language, chance=share, low=low, high=high)}"

    def warnings(self) -> Iterator[str]:
        language, step = self.language, self.plan.steps[0]
        if self.route.expected.death >= _DEADLY:
            yield words.DEADLY(language, chance=percent(self.route.expected.death, 0, language))
        if other := self.route.advised_instead:
            yield self._difference(other.action)
        for rival in self.position.rivals:
            if rival.at == step.to != self.position.at and rival.castle != self.position.attacked:
                yield words.RIVAL_THERE(language, castle=rival.castle)

    def _difference(self, advised: Action) -> str:
        advice, language = self.route.advised.advice, self.language
        loss = 100 * self.route.loss if advice.aim.race else self.route.loss
        gain = words.POINTS_BETTER if advice.aim.race else words.TURNS_BETTER
        gap = gain(language, count=decimal(loss, 1, language))
        if round(loss, 1) == 0:
            gap = words.NEARLY_EQUAL(language)
        elif is_toss_up(advice, self.route.own_option):
            gap = words.TOSS_UP(language, gap=gap)
        return words.ADVICE_DIFFERS(language, action=self._action(advised), gap=gap)

    def _action(self, action: Action) -> str:
        if isinstance(action, act.Attack):
            return words.ATTACK(self.language, castle=action.rival)
        first = first_move(action, self.position)
        assert first
        if first.move is Move.PASS:
            staying = words.HEAL if self.position.pass_heals else words.WAIT
            return (words.FACE_DRAGON if first.otherwise else staying)(self.language)
        text = words.MOVES[first.move](self.language, place=place_text(first.to))
        return text + words.BY_CARD(self.language) if first.otherwise else text

    def fallback(self, index: int) -> str | None:
        step, line, language = self.plan.steps[index], self.plan.ledger[index], self.language
        parts = [words.IF_BARRED(language)] if step.monster is not None else []
        if step.to == FOREST:
            lowest = line.life + USUAL_DICE.forest - max(rules.D6.weights)
            if (step.search or step.dragon) and lowest < rules.LIFE_TO_FIGHT:
                parts.append(words.IF_TOO_WEAK(language, life=rules.LIFE_TO_FIGHT))
        elif step.search:
            parts.append(self._after_a_failure(step, line))
        if step.dragon:
            parts.append(self._after_the_dragon(step))
        if not parts and line.chance < 1:
            parts.append(words.IF_SHORT(language))
        return " ".join(parts) or None

    def _after_the_dragon(self, step: PlanStep) -> str:
        if not step.fallback:
            return words.IF_REPELLED_ASK(self.language)
        out, back = step.fallback
        assert out.least
        place, rings = self._short_name(out.to), back.gift.size
        return words.IF_REPELLED(self.language, place=place, rings=rings, life=out.least.life)

    def _after_a_failure(self, step: PlanStep, line: Ledger) -> str:
        language = self.language
        if not step.fallback:
            if haven := self._nearest_haven(step.to):
                return words.IF_FAILED_RECOVER(language, place=self._short_name(haven))
            return words.IF_FAILED_ASK(language)
        out = step.fallback[0]
        assert out.least
        phrase = words.IF_FAILED_RETURN
        if out.top_up or out.gift.size:
            phrase = words.IF_FAILED_BUY if out.top_up else words.IF_FAILED_HOME
        text = phrase(
            language, place=self._short_name(out.to), rings=self._rings(out.top_up or out.gift)
        )
        needs = [self._ring_count(out.least.rings)] if out.least.rings else []
        if line.life - max(WOUNDS[step.to].weights) < out.least.life:
            needs.append(words.LIFE(language, count=out.least.life))
        return text + (words.PROVIDED(language, needs=listed(needs, language)) if needs else ".")

    def _short_name(self, place: Place) -> str:
        return place if place in VILLAGES else place_text(place)

    def _nearest_haven(self, start: Place) -> Place | None:
        position = self.position
        blocked = [trap.road for trap in position.traps if trap.blocks_bridge]

        def onward(at: Place) -> Iterator[Place]:
            for to, road in position.board.exits[at].items():
                if may_enter(to, position.castle, has_key=True) and road.ends not in blocked:
                    yield to

        havens = (position.castle, *VILLAGES)
        return next((place for place in distances(start, onward) if place in havens), None)

    def asking(self, index: int) -> str | None:
        asks = [n for n, step in enumerate(self.plan.steps) if step.ends_in_asking]
        if asks[:1] != [index]:
            return None
        last = index + 1 == self.plan.turns
        return (words.ASK_WHICH_CARD if last else words.ASK_AGAIN)(self.language)

    def riskiest(self) -> None:
        return None

    def assumptions(self) -> Iterator[str]:
        language, steps = self.language, self.plan.steps
        if len(steps) > 1:
            asking = words.WHEN_TO_ASK_RACE if self.position.rivals else words.WHEN_TO_ASK
            yield asking(language, short=SHORT_BY)
        counted = {
            words.GOLD_DIE: (any(step.to in VILLAGES for step in steps), USUAL_DICE.gold),
            words.HEALING_DIE: (any(line.healed for line in self.plan.ledger), USUAL_DICE.healing),
            words.FOREST_DIE: (any(step.to == FOREST for step in steps), USUAL_DICE.forest),
        }
        dice = [phrase(language, face=face) for phrase, (used, face) in counted.items() if used]
        estimate = words.ESTIMATE_RACE if self.position.rivals else words.ESTIMATE
        table = words.TABLE_COUNTS(language, dice=listed(dice, language)) if dice else ""
        yield f"{estimate(language, price=DEATH_PRICE)} {table}".strip()
        if self.position.rules.traps:
            yield words.WHEN_TRAPS_MOVE(language)
        if not self.plan.proved:
            yield words.SEARCH_CUT_SHORT(language)

    def gains(self, index: int) -> list[str]:
        gains, search = super().gains(index), self.plan.steps[index].search
        return [*gains[:-1], words.A_CARD(self.language)] if search and search.blind else gains

    def _purchase(self, index: int) -> str:
        step, language = self.plan.steps[index], self.language
        unsure = any(s.search or s.monster is not None for s in self.plan.steps[: index + 1])
        if not (unsure and step.top_up):
            return super()._purchase(index)
        phrase = words.TOP_UP_AND_HEAL if step.buy_life else words.TOP_UP
        return phrase(language, rings=self._rings(step.top_up), life=step.buy_life)

    def _taking(self, search: PlannedSearch) -> str:
        if not (search.blind and search.take):
            return super()._taking(search)
        if search.unnamed:
            return words.TAKE_BEST_STARS(self.language, stars=search.take.value)
        chance = percent(search.presence, 0, self.language)
        return words.TAKE_BEST(self.language, card=self._card(search.take), chance=chance)

    def _ambush(self, step: PlanStep, line: Ledger) -> Iterator[str]:
        luck = USUAL_DICE.forest - min(rules.D6.weights) if step.to == FOREST else 0
        if line.life + luck >= rules.LIFE_TO_FIGHT:
            yield words.EARLY_DRAGON(self.language, rings=rules.MAX_FIGHT_RINGS)

    def _crossing(self, step: PlanStep) -> str:
        return (words.CROSS_BY_DIE if step.search else words.CROSS_AND_TAKE)(self.language)

    def _dragon(self, step: PlanStep) -> str:
        rings, language = self._ring_count(step.dragon[0].size), self.language
        phrase = words.DRAGON_IF_WHOLE if step.ends_in_asking else words.DRAGON
        text = phrase(language, rings=rings)
        return text + words.UP_TO(language, count=len(step.dragon)) if step.dragon[1:] else text
