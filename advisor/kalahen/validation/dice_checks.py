"""Kalahen's printed odds, each with a trial in which the engine referees the advice."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.follower import Follower
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.variant import Variant
from advisor.kalahen.itinerary.plan import Plan, PlanRequest
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.odds.dragon import dragon_odds
from advisor.kalahen.odds.duels import Side, duel_odds
from advisor.kalahen.odds.fights import ranked_spends, satyrs_solver, win_chance, win_chances
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.position import Chest, Decision, Foe, Goods, Pending, Position, Rival, Trap
from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, Card, parchment
from advisor.kalahen.rules.kit_text import kit_text
from advisor.kalahen.rules.places import FOREST, TOWER, Place, place_code
from advisor.kalahen.rules.rings import Rings, handfuls, parse_rings
from advisor.locale.messages import Message, language, tr
from advisor.trials.experiment import Experiment, titled

Policy = Callable[[Position], Action]

_HOME = Position(castle="B", at="B")
_ONE_ROUND = HouseRules(rounds=1)
_WEAPONS = ((), (SWORD,), (SHIELD, SWORD))
_FORMULA = tuple(parchment("owl", stars) for stars in rules.STARS)
_TRIALS = 6_000
_PLAN_TRIALS = 3_000
_FIGHT_TITLES = {
    BonusOrder.BEFORE: Message("fight: power {power}, rings {rings}, bonus {bonus}"),
    BonusOrder.AFTER: Message("fight: power {power}, rings {rings}, bonus {bonus} added after"),
}
_DUEL_TITLES = (
    Message("duel: rings {rings} v {their_rings}, bonus {bonus} v {their_bonus}, win"),
    Message("duel: rings {rings} v {their_rings}, bonus {bonus} v {their_bonus}, loss"),
)
"""By the seat that is to win."""


def experiments() -> list[Experiment]:
    """Fights, places, duels, the Satyrs, the dragon and whole itineraries."""
    return [*_fights(), *_searches(), *_duels(), _satyrs(), *_dragons(), *_itineraries()]


def recommended(position: Position) -> Action:
    """What `reroll`, `fight` and `place` advise when only the matter in hand counts."""
    pending, rings = position.pending, position.rings
    if pending.decision is Decision.THROW:
        return best_keep(position)
    if pending.decision is Decision.FIGHT:
        order = position.rules.bonus_order
        chances = win_chances(pending.power or 0, rings.size, position.bonus, order)
        return act.Spend(handfuls(rings, ranked_spends(chances)[0])[0])
    return act.Search() if pending.decision is Decision.SEARCH else act.Decline()


def _start(position: Position) -> Game:
    return Game.from_position(position, Random(0), Variant(listed_chests=True))


def _play(start: Game, policy: Policy, random: Random, *stops: Decision) -> tuple[Game, bool]:
    """Play until the end or one of some decisions, and tell whether there was a voyage."""
    game, voyaged = start.copy(), False
    views = [game.view(seat, random) for seat in range(len(game.state.warriors))]
    while not game.ending:
        if chance := game.chance:
            voyaged |= chance.luck is Luck.VOYAGE
            game.resolve(chance.draw(random))
        elif game.state.pending.decision in stops:
            break
        elif isinstance(game.actions()[0], act.Counter):
            game.apply(game.actions()[0])
        else:
            game.apply(policy(views[game.actor].position()))
    return game, voyaged


def _opens(start: Game, policy: Policy, random: Random) -> bool:
    game, voyaged = _play(start, policy, random, Decision.CARD)
    return not game.ending and not voyaged


def _all_in(position: Position) -> Action:
    fighting = position.pending.decision is Decision.FIGHT
    return act.Spend(position.rings) if fighting else recommended(position)


def fight_experiment(
    power: int, rings: int, bonus: int, order: BonusOrder, policy: Policy = _all_in
) -> Experiment:
    """A monster in the Tower, or at place 1 if it is too weak for that."""
    position = replace(
        _HOME,
        at=TOWER if power > 6 else "1",
        rings=Rings(red=rings),
        cards=_WEAPONS[bonus],
        pending=Pending(Decision.FIGHT, foe=Foe.MONSTER, power=power),
        rules=_ONE_ROUND._replace(bonus_order=order),
    )
    title = titled(_FIGHT_TITLES[order], power=power, rings=rings, bonus=bonus)
    trial = partial(_opens, _start(position), policy)
    return Experiment(title, win_chance(power, rings, bonus, order), trial, _TRIALS)


def _fights() -> Iterator[Experiment]:
    for power, rings, bonus in ((5, 0, 0), (9, 0, 2), (12, 1, 1), (15, 2, 0)):
        yield fight_experiment(power, rings, bonus, BonusOrder.BEFORE)
    yield fight_experiment(14, 1, 2, BonusOrder.AFTER)


def _dies(start: Game, random: Random) -> bool:
    return bool(_play(start, recommended, random, Decision.CARD)[0].dead)


def _searches() -> Iterator[Experiment]:
    kits = {"1": ("g", 0), "2": ("", 0), "3": ("rb", 1), "4": ("y", 2)}
    kits |= {"5": ("rry", 1), "6": ("gb", 2), TOWER: ("rryg", 1)}
    for place, (colours, bonus) in kits.items():
        rings, cards, life = parse_rings(colours), _WEAPONS[bonus], 6
        at_door = replace(_HOME, at=place, rings=rings, cards=cards, life=life, rules=_ONE_ROUND)
        start = _start(replace(at_door, pending=Pending(Decision.SEARCH)))
        arms = Arms(SWORD in cards, SHIELD in cards, bonus)
        odds = search_odds(place, rings, arms, BonusOrder.BEFORE, life)
        title = partial(_search_title, place, colours, bonus)
        yield Experiment(title, odds.passes, partial(_opens, start, recommended), _TRIALS)
        if place == TOWER:
            title = partial(_death_title, title, life)
            yield Experiment(title, odds.death, partial(_dies, start), _TRIALS)


def _search_title(place: Place, letters: str, bonus: int) -> str:
    # The English is the check's name, and keeps the initials as they are typed.
    rings = letters if letters and language() == "en" else kit_text(parse_rings(letters))
    return tr(
        "place {place}: {rings}, bonus {bonus}", place=place_code(place), rings=rings, bonus=bonus
    )


def _death_title(search: Callable[[], str], life: int) -> str:
    return tr("{search}, death at {life} life", search=search(), life=life)


def _wins_duel(start: Game, seat: int, random: Random) -> bool:
    game, _ = _play(start, _all_in, random, Decision.STEAL, Decision.MOVE)
    return game.state.pending.decision is Decision.STEAL and game.actor == seat


def _duels() -> Iterator[Experiment]:
    for mine, theirs, seat in ((Side(1, 0), Side(0, 2), 0), (Side(0, 1), Side(0, 1), 1)):
        rival = Rival("C", "V1", rings=Rings(blue=theirs.rings), cards=_WEAPONS[theirs.bonus])
        position = replace(_HOME, at="V1", rings=Rings(red=mine.rings), cards=_WEAPONS[mine.bonus])
        pending = Pending(Decision.FIGHT, foe=Foe.DEFENDER, rival=rival.castle, before_move=True)
        start = _start(replace(position, rivals=(rival,), pending=pending))
        odds = duel_odds(mine, theirs, HouseRules())
        title = titled(
            _DUEL_TITLES[seat],
            rings=mine.rings,
            their_rings=theirs.rings,
            bonus=mine.bonus,
            their_bonus=theirs.bonus,
        )
        trial = partial(_wins_duel, start, seat)
        yield Experiment(title, odds.loss if seat else odds.win, trial, _TRIALS // 2)


def _gold_won(start: Game, random: Random) -> int:
    game, _ = _play(start, recommended, random)
    return game.state.warriors[0].gold - start.state.warriors[0].gold


def _satyrs() -> Experiment:
    house = _ONE_ROUND._replace(satyrs=True)
    start = _start(replace(_HOME, at="gate1", rules=house, pending=Pending(Decision.STAKE)))
    start.apply(act.Stake(Goods.GOLD))
    gain = rules.D10.mean(lambda target: satyrs_solver(target).value)
    title = Message("Satyrs: mean gain")
    return Experiment(title, gain, partial(_gold_won, start), _TRIALS, (-1, 3))


def _slays(start: Game, spread: tuple[int, ...], random: Random) -> bool:
    attempts = iter(spread)

    def policy(position: Position) -> Action:
        if position.pending.decision is Decision.FIGHT:
            return act.Spend(Rings(red=next(attempts)))
        moving = position.pending.decision is Decision.MOVE
        return act.FaceDragon() if moving else recommended(position)

    return _play(start, policy, random)[0].winner == 0


def _dragons() -> Iterator[Experiment]:
    for rings, bonus, life in ((4, 0, 8), (3, 2, 6)):
        odds = dragon_odds(rings, bonus, life, BonusOrder.BEFORE)
        spread = tuple(attempt.rings for attempt in odds.attempts)
        position = replace(_HOME, rings=Rings(red=rings), cards=_WEAPONS[bonus], life=life)
        house = HouseRules(rounds=len(spread))
        start = _start(replace(position, stored_cards=_FORMULA, rules=house))
        title = titled(
            Message("dragon: rings {rings}, bonus {bonus}, life {life}"),
            rings=rings,
            bonus=bonus,
            life=life,
        )
        yield Experiment(title, odds.win, partial(_slays, start, spread), _TRIALS // 2)


def plan_works(start: Game, plan: Plan, random: Random) -> bool:
    """Whether following a plan to the letter reaches its end. Any voyage counts as a failure."""
    game, follower = start.copy(), Follower(plan)
    view = game.view(0, random)
    while not game.ending:
        if chance := game.chance:
            if chance.luck is Luck.VOYAGE:
                return False
            game.resolve(chance.draw(random))
        elif action := follower.next_action(view.position(), game.actions()):
            game.apply(action)
        else:
            return follower.finished
    return game.winner == 0


def plan_experiment(title: Message, position: Position, request: PlanRequest) -> Experiment:
    """The chance that `advisor plan` prints for a position whose chests are known."""
    from advisor.kalahen.itinerary.planning import find_plan  # CP-SAT is slow to load.

    plan = find_plan(position, request, work=0.3)
    trial = partial(plan_works, _start(position), plan)
    return Experiment(title, plan.chance, trial, _PLAN_TRIALS)


def _itineraries() -> Iterator[Experiment]:
    def chests(cards: dict[Place, Card]) -> dict[Place, Chest]:
        return {place: Chest((card,)) for place, card in cards.items()}

    one, two, three = _FORMULA
    fresh = replace(_HOME, rings=parse_rings("ryg"))
    whole = chests({"1": KEY, "3": one, "5": two, TOWER: three})
    yield plan_experiment(
        Message("plan: a whole quest"), replace(fresh, chests=whole), PlanRequest()
    )
    hurt = replace(fresh, at="V2", life=6, cards=(KEY, SHIELD, one, two), gold=7)
    yield plan_experiment(
        Message("plan: by the Forest"), replace(hurt, chests=chests({FOREST: three})), PlanRequest()
    )
    traps = (
        Trap(("5", "gate1")),
        Trap(("6", "gate2")),
        Trap(("gate1", TOWER)),
        Trap(("gate2", TOWER)),
    )
    barred = replace(fresh, at="5", cards=(KEY,), traps=traps, rules=HouseRules(traps=True))
    yield plan_experiment(Message("plan: past a monster"), barred, PlanRequest(to=TOWER))
