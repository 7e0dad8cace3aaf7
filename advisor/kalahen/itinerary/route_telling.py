"""A route in a player's words: what to expect of it, its fallbacks, and where to ask again."""

from collections.abc import Iterator

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.answer import is_toss_up
from advisor.kalahen.board import may_enter
from advisor.kalahen.events import WOUNDS
from advisor.kalahen.itinerary.fallbacks import SHORT_BY
from advisor.kalahen.itinerary.plan import USUAL_DICE, Ledger, Move, Request, Search, Step
from advisor.kalahen.itinerary.route import Route, opening
from advisor.kalahen.itinerary.telling import Telling
from advisor.kalahen.places import FOREST, VILLAGES, Place, place_text
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.maps.paths import distances
from advisor.wording import routes as words
from advisor.wording.figures import decimal, listed, percent
from advisor.wording.phrase import Language


class RouteTelling(Telling):
    def __init__(self, route: Route, language: Language) -> None:
        super().__init__(route.position, Request(dice=USUAL_DICE), route.plan, language)
        self.route = route

    def opening(self) -> list[str]:
        if not (rings := self.route.starting_rings):
            return super().opening()
        return [f"{words.START_WITH(self.language, rings=self._rings(rings))} {self.step(0)}"]

    def summary(self, chance: str) -> str:
        language, (turns, (low, high), _, _) = self.language, self.route.expected
        phrase = words.ON_AVERAGE if self.plan.turns < round(turns) else words.ON_AVERAGE_ONLY
        figures = {"turns": turns, "low": low, "high": high}
        text = phrase(language, least=self.plan.turns, **{k: round(n) for k, n in figures.items()})
        if not self.position.rivals:
            return text
        win = self.route.first_move.win
        low, high = (round(100 * end) for end in win_interval(win))
        share = percent(min(0.99, max(0.01, win)), 0, language)
        return f"{text} {words.WINNING(language, chance=share, low=low, high=high)}"

    def difference(self) -> str | None:
        """What `advise` would do instead, and what that would gain."""
        advice, language = self.route.advice, self.language
        if not (other := self.route.advised_instead):
            return None
        if isinstance(other.action, act.Attack):
            action = words.ATTACK(language, castle=other.action.rival)
        else:
            move, to = opening(other.action, self.position) or (Move.PASS, self.position.at)
            phrase = words.STAY if move is Move.PASS else words.MOVES[move]
            action = phrase(language, place=place_text(to, language))
        loss = self.route.first_move_loss
        gain = words.POINTS_BETTER if advice.aim.race else words.TURNS_BETTER
        gap = gain(language, count=decimal(100 * loss if advice.aim.race else loss, 1, language))
        toss_up = is_toss_up(advice, self.route.first_move)
        phrase = words.ADVICE_TOSS_UP if toss_up else words.ADVICE_DIFFERS
        return phrase(language, action=action, gap=gap)

    def fallback(self, index: int) -> str | None:
        step, line, language = self.plan.steps[index], self.plan.ledger[index], self.language
        parts = [words.IF_BARRED(language)] if step.monster is not None else []
        if step.to == FOREST:
            if line.life + USUAL_DICE.forest - max(rules.D6.weights) < rules.LIFE_TO_FIGHT:
                parts.append(words.IF_TOO_WEAK(language, life=rules.LIFE_TO_FIGHT))
        elif step.search:
            parts.append(self._after_a_failure(step, line))
        if step.dragon:
            way = step.fallback and place_text(step.fallback[0].to, language)
            phrase = words.IF_REPELLED if way else words.IF_REPELLED_ASK
            parts.append(phrase(language, place=way))
        if not parts and line.chance < 1:
            parts.append(words.IF_SHORT(language))
        return " ".join(parts) or None

    def _after_a_failure(self, step: Step, line: Ledger) -> str:
        language = self.language
        if not step.fallback:
            haven = place_text(self._nearest_haven(step.to), language)
            return words.IF_FAILED_RECOVER(language, place=haven)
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
        return place if place in VILLAGES else place_text(place, self.language)

    def _nearest_haven(self, start: Place) -> Place:
        castle, exits = self.position.castle, self.position.board.exits
        steps = distances(start, lambda at: (p for p in exits[at] if may_enter(p, castle, True)))
        return next((place for place in steps if place == castle or place in VILLAGES), castle)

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

    def _taking(self, search: Search) -> str:
        if not (search.blind and search.take):
            return super()._taking(search)
        if search.unnamed:
            return words.TAKE_BEST_STARS(self.language, stars=search.take.value)
        chance = percent(search.presence, 0, self.language)
        return words.TAKE_BEST(self.language, card=self._card(search.take), chance=chance)

    def _ambush(self) -> str:
        return words.EARLY_DRAGON(self.language, rings=rules.MAX_FIGHT_RINGS)
