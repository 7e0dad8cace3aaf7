"""A plan in a player's words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from advisor.kalahen.itinerary.plan import Ledger, Move, Plan, PlannedSearch, PlanStep, Request
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import Card, has_formula
from advisor.kalahen.rules.places import FOREST, place_text
from advisor.kalahen.rules.rings import Rings
from advisor.wording import routes as words
from advisor.wording.figures import listed, percent
from advisor.wording.kalahen import ITEMS
from advisor.wording.phrase import Language, Phrase


class Telling:
    """The sentences of a fixed plan, which has no fallback and is never set beside the advice."""

    def __init__(
        self, position: Position, request: Request, plan: Plan, language: Language
    ) -> None:
        self.position, self.plan, self.language = position, plan, language
        self._request = request

    def first_line(self) -> list[str]:
        """The first line: what to do now."""
        return [self.step(0)] if self.plan.steps else []

    def warnings(self) -> Iterator[str]:
        yield from ()

    def fallback(self, index: int) -> str | None:
        return None

    def asking(self, index: int) -> str | None:
        return None

    def summary(self, chance: str) -> str:
        """The length and odds of the plan, with its chance written as given."""
        plan, language = self.plan, self.language
        if not plan.steps:
            return words.THERE_ALREADY(language)
        end = place_text(self._request.to or self.position.castle)
        odds = (words.CERTAIN if plan.chance == 1 and self._request.to else words.SUMMARY)(
            language,
            turns=self._counted(plan.turns, words.TURN, words.TURNS),
            goal=words.THE_DRAGON(language) if plan.steps[-1].dragon else end,
            chance=chance,
            life=plan.ledger[-1].life,
        )
        return f"{odds} {(words.PROVED if plan.proved else words.UNPROVED)(language)}"

    def step(self, index: int) -> str:
        """Everything to do on one turn."""
        return " ".join(f"{sentence}." for sentence in self._sentences(index))

    def spending(self, index: int) -> list[str]:
        """The rings for each event and each power that a turn can bring."""
        step = self.plan.steps[index]
        lines = self._by_rings(step.monster or {}, words.AT_POWERS, "powers")
        if step.search:
            lines += self._by_rings(step.search.spells, words.AT_ROWS, "rows")
            lines += self._by_rings(step.search.fights, words.AT_POWERS, "powers")
        return lines

    def gains(self, index: int) -> list[str]:
        """What a turn buys and finds, in a word or two each."""
        step, line = self.plan.steps[index], self.plan.ledger[index]
        gains = [self._ring_count(line.bought.size)] * bool(line.bought.size)
        gains += [words.LIFE(self.language, count=step.buy_life)] * bool(step.buy_life)
        return gains + ([self._card(step.search.take)] if step.search and step.search.take else [])

    def riskiest(self) -> str | None:
        if (index := self.plan.riskiest) is None:
            return None
        step, language = self.plan.steps[index], self.language
        what = place_text(step.to)
        if step.dragon or (step.monster is not None and not step.search):
            what = (words.THE_DRAGON if step.dragon else words.THE_MONSTER)(language)
        chance = percent(self.plan.ledger[index].chance, language=language)
        return words.RISKIEST(language, turn=index + 1, what=what, chance=chance)

    def assumptions(self) -> Iterator[str]:
        request, steps, language = self._request, self.plan.steps, self.language
        if not steps:
            return
        if request.turns:
            turns = self._counted(request.turns, words.TURN, words.TURNS)
            yield words.LIKELIEST(language, turns=turns)
        elif not request.to:
            yield words.RISK_PRICE(language, price=f"{request.risk_price:g}")
        if request.visit and not steps[-1].dragon:
            yield words.NO_FORMULA(language)
        if any(step.search and step.search.presence < 1 for step in steps):
            yield words.GUESSED(language)
        if any(step.search or step.monster is not None for step in steps):
            yield words.DERAILED(language)
        if len(steps[-1].dragon) > 1:
            yield words.RETRIES_UNCOUNTED(language)
        yield words.DICE(language, **request.dice._asdict())
        yield words.NO_RIVALS(language)
        rules = self.position.rules
        if rules.traps:
            yield words.TRAPS_STAY(language)
        if rules.satyrs or rules.collaboration or rules.discard:
            yield words.RULES_UNUSED(language)

    def _sentences(self, index: int) -> Iterator[str]:
        step, line, language = self.plan.steps[index], self.plan.ledger[index], self.language
        held = (self.plan.ledger[index - 1] if index else self.position).rings
        if step.carry not in (None, held):
            pack = words.PACK if line.store.size else words.PACK_ALL
            yield pack(language, rings=self._rings(step.carry or Rings()))
        yield from self._drink(step.drink_before)
        if step.move is not Move.PASS or not step.dragon:
            yield self._move(step, line)
        if step.monster is not None:
            most = max(step.monster.values(), key=sum)
            yield words.MONSTER(language, rings=self._rings(most))
        yield from self._drink(step.drink_after)
        if line.cost:
            yield self._purchase(index)
        if step.search:
            yield self._search(step.search, step.to == FOREST)
        if step.dragon:
            yield self._dragon(step)
        elif step.gift.size:
            yield words.GIFT(language, rings=self._rings(step.gift))
            taken = [s.search.take for s in self.plan.steps[: index + 1] if s.search]
            if index + 1 < self.plan.turns and has_formula(
                [*self.position.owned, *filter(None, taken)]
            ):
                yield from self._ambush(step, line)

    def _ambush(self, step: PlanStep, line: Ledger) -> Iterator[str]:
        yield words.AMBUSH(self.language)

    def _crossing(self, step: PlanStep) -> str:
        return words.CROSS(self.language, life=self._request.dice.forest)

    def _purchase(self, index: int) -> str:
        life, line, language = (
            self.plan.steps[index].buy_life,
            self.plan.ledger[index],
            self.language,
        )
        rings = f"{self._ring_count(line.bought.size)} ({line.bought.text(language)})"
        goods = [rings] * bool(line.bought.size) + [words.LIFE(language, count=life)] * bool(life)
        return words.BUY(language, goods=listed(goods, language), gold=line.cost)

    def _move(self, step: PlanStep, line: Ledger) -> str:
        language = self.language
        if step.move is Move.PASS:
            return (words.REST if line.healed else words.WAIT)(language, life=line.healed)
        if step.to == FOREST:
            return self._crossing(step)
        text = words.MOVES[step.move](language, place=place_text(step.to))
        if step.pay.size:
            return text + words.PAYING(language, rings=self._rings(step.pay))
        if step.move is Move.TELEPORT:
            return text + words.BY_CARD(language)
        return text + words.TOLL(language) * line.toll

    def _search(self, search: PlannedSearch, unguarded: bool) -> str:
        phrase = words.SEARCH_FOREST if unguarded else words.SEARCH
        return phrase(self.language, rings=self._rings(search.kit)) + self._taking(search)

    def _taking(self, search: PlannedSearch) -> str:
        language, text = self.language, ""
        if search.take:
            text += words.TAKE(language, card=self._card(search.take))
        if search.presence < 1:
            text += words.PRESENCE(language, chance=percent(search.presence, 0, language))
        return text

    def _dragon(self, step: PlanStep) -> str:
        first, *retries = (attempt.size for attempt in step.dragon)
        text = words.DRAGON(self.language, rings=self._ring_count(first))
        counts = ", ".join(map(str, retries))
        return text + words.RETRIES(self.language, counts=counts) * bool(retries)

    def _drink(self, potions: tuple[Card, ...]) -> Iterator[str]:
        if potions:
            names = [self._card(potion) for potion in potions]
            yield words.DRINK(self.language, potions=listed(names, self.language))

    def _by_rings(self, spends: Mapping[int, Rings], phrase: Phrase, field: str) -> list[str]:
        numbers = defaultdict(list)
        for number, rings in spends.items():
            numbers[rings].append(str(number))
        return [
            phrase(self.language, rings=self._rings(rings), **{field: ", ".join(each)})
            for rings, each in numbers.items()
        ]

    def _card(self, card: Card) -> str:
        return str(card if card.series else card._replace(kind=ITEMS[card.kind](self.language)))

    def _rings(self, rings: Rings) -> str:
        return rings.text(self.language) or words.NO_RING(self.language)

    def _ring_count(self, count: int) -> str:
        return self._counted(count, words.RING, words.RINGS) if count else self._rings(Rings())

    def _counted(self, count: int, one: Phrase, many: Phrase) -> str:
        return (one if count == 1 else many)(self.language, count=count)
