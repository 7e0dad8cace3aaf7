"""One turn of a plan, in a player's words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from advisor.kalahen import rules
from advisor.kalahen.itinerary.plan import Ledger, Move, PlannedSearch, PlanStep
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.rules.cards import Card, card_text, has_formula
from advisor.kalahen.rules.places import FOREST, Place, place_text
from advisor.kalahen.rules.rings import Rings, colour_counts, colours_text
from advisor.locale.figures import in_series, listed, percent
from advisor.locale.messages import tr, trc, trn


def step_text(answer: PlanAnswer, index: int) -> str:
    """Everything to do on one turn."""
    return " ".join(f"{sentence}." for sentence in _sentences(answer, index))


def first_step_text(answer: PlanAnswer) -> str:
    """The first turn, after the choice of rings if the game is only being set up."""
    if answer.route and answer.route.starting_rings:
        start = tr("Start with {rings}.", rings=hand_text(answer.route.starting_rings))
        return f"{start} {step_text(answer, 0)}"
    return step_text(answer, 0)


def spending_lines(step: PlanStep) -> list[str]:
    """The rings for each event and each power that a turn can bring."""
    lines = list(_fight_lines(step.monster or {}))
    if step.search:
        lines += [*_spell_lines(step.search.spells), *_fight_lines(step.search.fights)]
    return lines


def move_text(move: Move, to: Place, *, by_card: bool = False) -> str:
    """A move to another place, with no word of what it costs in rings or life."""
    place = place_text(to)
    if move is Move.ROAD:
        return tr("Walk to {place}", place=place)
    if move is Move.LEVITATE:
        return tr("Levitate to {place}", place=place)
    if by_card:
        return tr("Teleport to {place}, playing the card", place=place)
    return tr("Teleport to {place}", place=place)


def hand_text(rings: Rings) -> str:
    """Some rings as the object of a verb: `red and blue`, `2 green and 1 blue`."""
    if max(rings) > 1:
        return colours_text(rings)
    return listed([trc("one ring of a colour", "{colour}", colour=c) for c in colour_counts(rings)])


def ring_count(count: int) -> str:
    return trn("{count} ring", "{count} rings", count)


def life_count(count: int) -> str:
    return trn("{count} life", "{count} life", count)


def _sentences(answer: PlanAnswer, index: int) -> Iterator[str]:
    plan = answer.plan
    step, line = plan.steps[index], plan.ledger[index]
    held = (plan.ledger[index - 1] if index else answer.position).rings
    if step.carry is not None and step.carry != held:
        yield _packing(step.carry, line.store)
    yield from _drinking(step.drink_before)
    if step.to == FOREST:
        yield _crossing(step, answer.request.dice.forest)
    elif step.move is not Move.PASS:
        yield _travelling(step, line)
    elif not step.dragon:
        yield _passing(line.healed)
    if step.monster is not None:
        yield _meeting_a_monster(max(step.monster.values(), key=sum))
    yield from _drinking(step.drink_after)
    if line.cost:
        yield _shopping(plan.steps[: index + 1], line)
    if step.search:
        yield in_series([_searching(step.search, step.to), *_taking(step.search, step.adapts)])
    if step.dragon:
        yield _facing_the_dragon(step)
    elif step.gift.size:
        yield tr("Choose {rings} as new rings", rings=hand_text(step.gift))
        yield from _meeting_the_dragon_early(answer, index)


def _packing(carry: Rings, store: Rings) -> str:
    if not store.size:
        return tr("Take the stored rings too")
    if not carry.size:
        return tr("Store all your rings")
    return tr("Carry {rings}; store the rest", rings=hand_text(carry))


def _drinking(potions: Sequence[Card]) -> Iterator[str]:
    if potions:
        yield tr("Drink {potions}", potions=listed([card_text(potion) for potion in potions]))


def _crossing(step: PlanStep, counted_die: int) -> str:
    if not step.adapts:
        return tr("Cross to the Forest (-{life}, then home)", life=life_count(counted_die))
    if step.search:
        return tr("Cross to the Forest (a die of life, then home)")
    return tr("Cross to the Forest (a die of life, then home), and take any useful card")


def _travelling(step: PlanStep, line: Ledger) -> str:
    place, fare = place_text(step.to), hand_text(step.pay)
    if step.move is Move.LEVITATE:
        return tr("Levitate to {place}, paying {rings}", place=place, rings=fare)
    if step.pay.size:
        return tr("Teleport to {place}, paying {rings}", place=place, rings=fare)
    if line.toll:
        return tr("Walk to {place}, losing {life}", place=place, life=life_count(line.toll))
    return move_text(step.move, step.to, by_card=step.move is Move.TELEPORT)


def _passing(healed: int) -> str:
    return tr("Rest at home (+{life})", life=life_count(healed)) if healed else tr("Wait a turn")


def _meeting_a_monster(rings: Rings) -> str:
    if not rings.size:
        return tr("Beat the wandering monster with no ring")
    return tr("Beat the wandering monster with {rings}", rings=hand_text(rings))


def _shopping(steps_so_far: Sequence[PlanStep], line: Ledger) -> str:
    """Once a fight may have taken some rings, a route names the hand to reach."""
    step = steps_so_far[-1]
    life = life_count(step.buy_life)
    may_have_fought = any(s.search or s.monster is not None for s in steps_so_far)
    if step.adapts and step.top_up and may_have_fought:
        hand = hand_text(step.top_up)
        if step.buy_life:
            return tr("Buy {life}, and top up your rings to {rings}", life=life, rings=hand)
        return tr("Top up your rings to {rings}", rings=hand)
    goods = []
    if line.bought.size:
        goods.append(f"{ring_count(line.bought.size)} ({colours_text(line.bought)})")
    if step.buy_life:
        goods.append(life)
    gold = trn("{count} gold", "{count} gold", line.cost)
    return tr("Buy {goods} for {gold}", goods=listed(goods), gold=gold)


def _searching(search: PlannedSearch, place: Place) -> str:
    if place == FOREST:
        return trc("a step of a plan", "Search")
    if not search.kit.size:
        return tr("Search with no ring")
    return tr("Search with {rings}", rings=hand_text(search.kit))


def _taking(search: PlannedSearch, adapts: bool) -> Iterator[str]:
    if search.take is None:
        return
    card, chance = card_text(search.take), percent(search.presence, 0)
    if search.unnamed:
        yield trn(
            "take the best card there (you need a {count}-star parchment)",
            "take the best card there (you need a {count}-star parchment)",
            search.take.value,
        )
    elif search.presence == 1:
        yield trc("a step of a plan", "take {card}", card=card)
    elif adapts:
        yield tr("take the best card there ({card} is {chance} likely)", card=card, chance=chance)
    else:
        yield tr("take {card} (there {chance} of the time)", card=card, chance=chance)


def _facing_the_dragon(step: PlanStep) -> str:
    first, *retries = (attempt.size for attempt in step.dragon)
    if not first:
        # An attempt without rings is the only one of a route, and the weakest of a fixed plan.
        if step.ends_in_asking:
            return tr("If the formula is whole, face the dragon with no ring")
        text = tr("Face the dragon with no ring")
    elif step.adapts:
        return _facing_it_while_fit(step)
    else:
        text = tr("Face the dragon with {rings}", rings=ring_count(first))
    if not retries:
        return text
    return in_series([text, tr("retry with {counts}", counts=", ".join(map(str, retries)))])


def _facing_it_while_fit(step: PlanStep) -> str:
    rings, times = ring_count(step.dragon[0].size), len(step.dragon)
    if step.ends_in_asking and times > 1:
        return tr(
            "If the formula is whole, face the dragon with {rings}, up to {times} times",
            rings=rings,
            times=times,
        )
    if step.ends_in_asking:
        return tr("If the formula is whole, face the dragon with {rings}", rings=rings)
    if times > 1:
        return tr("Face the dragon with {rings}, up to {times} times", rings=rings, times=times)
    return tr("Face the dragon with {rings}", rings=rings)


def _meeting_the_dragon_early(answer: PlanAnswer, index: int) -> Iterator[str]:
    """A formula brought home wakes the dragon, even if the plan has more to do first."""
    plan, step = answer.plan, answer.plan.steps[index]
    taken = [s.search.take for s in plan.steps[: index + 1] if s.search and s.search.take]
    if index + 1 == plan.turns or not has_formula([*answer.position.owned, *taken]):
        return
    if not step.adapts:
        yield tr("Spend no ring if the dragon strikes now")
        return
    luck = answer.request.dice.forest - min(rules.D6.weights) if step.to == FOREST else 0
    if plan.ledger[index].life + luck >= rules.LIFE_TO_FIGHT:
        rings = ring_count(rules.MAX_FIGHT_RINGS)
        yield tr("If fit to, face the dragon at once with {rings}", rings=rings)


def _spell_lines(spells: Mapping[int, Rings]) -> Iterator[str]:
    for rings, rows in _by_rings(spells):
        if rings.size:
            yield tr("event {rows}: pay {rings}", rows=rows, rings=hand_text(rings))
        else:
            yield tr("event {rows}: pay no ring", rows=rows)


def _fight_lines(fights: Mapping[int, Rings]) -> Iterator[str]:
    for rings, powers in _by_rings(fights):
        if rings.size:
            yield tr("power {powers}: spend {rings}", powers=powers, rings=hand_text(rings))
        else:
            yield tr("power {powers}: spend no ring", powers=powers)


def _by_rings(spends: Mapping[int, Rings]) -> list[tuple[Rings, str]]:
    """Each payment, with the numbers that call for it."""
    numbers = defaultdict(list)
    for number, rings in spends.items():
        numbers[rings].append(str(number))
    return [(rings, ", ".join(each)) for rings, each in numbers.items()]
