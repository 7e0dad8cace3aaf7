"""The exact odds, each beside a way to play it out die by die."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from random import Random

from advisor.drachen import rules
from advisor.drachen.armed_hero import ArmedHero
from advisor.drachen.attack import items_lost
from advisor.drachen.bag import Bag, Explorer, quest_turns
from advisor.drachen.board import Board
from advisor.drachen.healing import cures
from advisor.drachen.hero import Hero, Skill
from advisor.drachen.lair import Aids, Challenger, Lair, best_play, dragon_odds, lair_odds, wounded
from advisor.drachen.monsters import encounters
from advisor.drachen.position import Action, Position, Quest
from advisor.drachen.race import Race, RaceSolver, Rival, Standing
from advisor.drachen.simulator import SimulatedQuest, face_dragon, passes, shows
from advisor.drachen.skills import Roll
from advisor.drachen.solver import ERROR, solve
from advisor.drachen.travel import search, teleport_chance
from advisor.drachen.typed import USUAL_DEATH_TURNS
from advisor.locale.messages import Message
from advisor.trials.experiment import Experiment, Title, titled

_TRIALS = 10_000
_QUESTS = 10_000
_LONGEST_QUEST = 80
"""A bound for the statistics: a quest on the little map is as good as never this long."""

_LONGEST_CURE = 15

_ROAD = ("home", "cliff", "dune", "cave", "forge")
_AXE = Quest(
    Board(
        "home",
        {p: _ROAD[max(n - 1, 0) : n] + _ROAD[n + 1 : n + 2] for n, p in enumerate(_ROAD)},
        {"cliff": "scorpion", "cave": "ghost", "forge": "hildebrandt"},
        hidden={"cave": 7},
        desert=frozenset({"dune"}),
    ),
    Hero("paladin", 3, 3, 2, 0, dict.fromkeys(rules.SKILLS, Skill(6, 1, (1, 4, 7)))),
    "axe",
)
_UNSEEN = Quest(
    _AXE.board._replace(tiles={"cliff": "phoenix", "forge": "rondel"}, desert=frozenset()),
    _AXE.hero,
    "bow",
)
_EQUIPPED = Challenger(2, 9, 2, 3, Aids(armour=1, potions=1, spells=(5,)))
_GUARDED = Lair(dragon_life=4, guard=Roll(2, 7, -2))
_RACE = Race(
    ArmedHero(8, 3, 3, 3, other_cubes=2),
    Lair(3, guard=Roll(3, 6)),
    Rival(2, 9, 2, turns=4),
    away=2,
    lesson_turns=2,
    heal_turns=2,
    minor=Fraction(1, 2),
)
_LAST_CHALLENGE = _RACE._replace(
    lair=Lair(3, guard=Roll(2, 5)), rival=None, away=1, lesson_turns=None, heal_turns=None
)
_BAG, _MISSING, _QUEST_TURNS = Bag(tiles=10, draws=1), (1, 2, 3), (14.0, 9.0, 6.0)


def experiments() -> list[Experiment]:
    """Skill tests, hiding, searching, teleporting, healing, the dragon, the race and quests."""
    hiding = next(way for way in encounters({"": Roll(3, 5)}, True, Fraction(1)) if way.hide)
    pair, *_ = cures({"herbalist": 0, "home": 3}, wounds=2, gold=1)
    on_the_way, *_ = cures({"paladin": 0, "healer": 4}, wounds=3, gold=0)
    (herbalist,) = cures({"herbalist": 0}, wounds=2, gold=2)
    chances: list[tuple[Title, Fraction, Callable[[Random], float]]] = [
        *(
            (
                titled(Message("Drachen: {dice} dice against 5"), dice=dice),
                Roll(dice, 5).passes,
                partial(passes, count=dice, target=5),
            )
            for dice in range(rules.FEWEST_DICE, rules.MOST_DICE + 1)
        ),
        (Message("Drachen: a hiding hobbit is wounded"), hiding.wound, _hobbit_is_wounded),
        (
            Message("Drachen: a hidden place is found at the second try"),
            search(6).second,
            _found_second,
        ),
        (
            Message("Drachen: the teleporter"),
            teleport_chance(2),
            partial(shows, faces=(rules.CITY,), count=3),
        ),
        (
            Message("Drachen: the herbalist"),
            herbalist.healed,
            partial(shows, faces=rules.CURES["herbalist"], count=2),
        ),
        (
            Message("Drachen: the Attack event takes one item"),
            items_lost([Roll(2, 4), Roll(3, 5)])[1],
            _one_lost,
        ),
        (
            Message("Drachen: the dragon"),
            dragon_odds(3, 9, 3, 5).win,
            partial(face_dragon, count=3, value=9, life=3, dragon_life=5),
        ),
        (
            Message("Drachen: the Dragon-Man, then the dragon with the market's help"),
            lair_odds(_EQUIPPED, _GUARDED).win,
            _storms_lair,
        ),
        (
            Message("Drachen: a great victory in the race"),
            _race(_RACE).options(_RACE.start)[0][1].great,
            _wins_race,
        ),
        (
            Message("Drachen: a minor victory after attacking the Dragon-Man"),
            dict(_race(_LAST_CHALLENGE).options(_LAST_CHALLENGE.start))["attack"].minor,
            _outlives_attack,
        ),
    ]
    axe, turns = Message("Drachen: turns to the axe"), solve(_AXE, USUAL_DEATH_TURNS).cost.turns
    placed = quest_turns(_UNSEEN, USUAL_DEATH_TURNS)
    return [
        *(Experiment(title, chance, play, _TRIALS) for title, chance, play in chances),
        Experiment(axe, turns, _turns, _QUESTS, (0, _LONGEST_QUEST), ERROR),
        Experiment(
            Message("Drachen: turns for the herbalist, else home"),
            pair.turns,
            _heals,
            _TRIALS,
            (1, 5),
        ),
        Experiment(
            Message("Drachen: turns for a paladin on the way to the healer"),
            on_the_way.turns,
            _heals_on_the_way,
            _TRIALS // 10,
            (0, _LONGEST_CURE),
        ),
        Experiment(
            Message("Drachen: turns to the bow, wherever its missing tile falls"),
            placed.value,
            _turns_once_placed,
            _QUESTS // 5,
            (0, _LONGEST_QUEST // 2),
            placed.high - placed.value,
        ),
        Experiment(
            Message("Drachen: turns to a weapon with tiles in the bag"),
            _explorer().exploring(_BAG.tiles, _MISSING),
            _explores,
            _TRIALS // 10,
            (0, _BAG.tiles + max(_QUEST_TURNS)),
        ),
    ]


def _hobbit_is_wounded(dice: Random) -> bool:
    return not shows(dice, rules.HIDES) and not passes(dice, 3, 5)


def _found_second(dice: Random) -> bool:
    return not passes(dice, 2, 6) and passes(dice, 2, 6)


def _one_lost(dice: Random) -> bool:
    return not passes(dice, 2, 4) and passes(dice, 3, 5)


def _heals(dice: Random) -> int:
    return 1 if shows(dice, rules.CURES["herbalist"]) else 1 + 3 + 1


def _heals_on_the_way(dice: Random) -> int:
    turns = 3
    if not all(shows(dice, rules.CURES["paladin"]) for _ in range(turns)):
        turns += 1
        while not shows(dice, rules.CURES["healer"]):
            turns += 1
    return min(turns, _LONGEST_CURE)


def _storms_lair(dice: Random) -> bool:
    hero, lair = _EQUIPPED, _GUARDED
    while (play := best_play(hero, lair)[0]) != "dragon":
        if play == "potion":
            hero = hero.having_drunk()
        elif passes(dice, play or 2, 5):
            hero, lair = hero.having_cast(play), lair._replace(guard=None)
        elif not (hero := wounded(hero.having_cast(play), lair)).life:
            return False
    life, dragon_life = hero.life + hero.aids.armour, lair.dragon_life
    for spell in hero.aids.spells:
        hit = passes(dice, spell, hero.value + rules.DRAGON_MODIFIER)
        life, dragon_life = life - (not hit), dragon_life - hit
    return face_dragon(dice, hero.dice, hero.value, life, dragon_life)


@cache
def _race(race: Race) -> RaceSolver:
    return RaceSolver(race)


def _outlives_attack(dice: Random) -> bool:
    """Whether the hero, once stung by the Dragon-Man, thinks better of it and stays alive."""
    at = _LAST_CHALLENGE.start
    while not passes(dice, 2, 5) and at.life > 1:
        at = at._replace(turn=at.turn + 1, life=at.life - 1)
        if _race(_LAST_CHALLENGE).options(at)[0][0] == "hold back":
            return True
    return False


def _wins_race(dice: Random) -> bool:
    """The race, a turn at a time. The rival's fight follows the hero's fourth turn."""
    turn, life, lessons, away = _RACE.start
    rival_wins = face_dragon(dice, 2, 9, 2, _RACE.lair.dragon_life)
    while life and turn < 4 + (0 if rival_wins else rules.LAST_TURNS):
        deed = _race(_RACE).options(Standing(turn, life, lessons, away))[0][0]
        if deed == "lesson":
            turn, life, lessons = turn + 2, life - 1, lessons + 1
        elif deed == "heal":
            turn, life = turn + 2, _RACE.hero.full_life
        elif deed == "hold back" or away > 1:
            turn, away = turn + 1, max(away - 1, 1)
        elif passes(dice, 3, 6):
            in_time = turn + 2 <= 4 + (0 if rival_wins else rules.LAST_TURNS)
            value = _RACE.hero.value + lessons
            return in_time and face_dragon(dice, 3, value, life, _RACE.lair.dragon_life)
        else:
            turn, life = turn + 1, life - 1
    return False


@cache
def _explorer() -> Explorer:
    return Explorer(_BAG, _QUEST_TURNS)


def _explores(dice: Random) -> float:
    bag = [weapon for weapon, count in enumerate(_MISSING) for _ in range(count)]
    bag += [-1] * (_BAG.tiles - len(bag))
    dice.shuffle(bag)
    while True:
        bag.pop()
        missing = tuple(map(bag.count, range(len(_MISSING))))
        if _explorer().stops(len(bag), missing):
            return _BAG.tiles - len(bag) + _explorer().in_sight(missing)


@cache
def _policy() -> dict[Position, Action]:
    return solve(_AXE, USUAL_DEATH_TURNS).policy()


@cache
def _placed(keeper: str) -> tuple[Quest, dict[Position, Action]]:
    board = _UNSEEN.board._replace(tiles={**_UNSEEN.board.tiles, keeper: "keeper"})
    quest = _UNSEEN._replace(board=board)
    return quest, solve(quest, USUAL_DEATH_TURNS).policy()


def _turns_once_placed(dice: Random) -> int:
    quest, policy = _placed(dice.choice(_UNSEEN.board.free))
    return min(SimulatedQuest(dice, quest, policy.__getitem__).turns, _LONGEST_QUEST // 2)


def _turns(dice: Random) -> int:
    return min(SimulatedQuest(dice, _AXE, _policy().__getitem__).turns, _LONGEST_QUEST)
