"""The exact odds, each beside a way to play it out die by die."""

from fractions import Fraction
from functools import cache, partial
from random import Random

from advisor.locale.messages import Message
from advisor.sortileges import rules
from advisor.sortileges.estimates import lost_to_events
from advisor.sortileges.find_choices import kills
from advisor.sortileges.finds import GOLD
from advisor.sortileges.party import Order, Position, first_position, recruit
from advisor.sortileges.party_solver import ERROR, PartySolver
from advisor.sortileges.points import risk
from advisor.sortileges.rounds import Fight, Goal, Stakes, flight_chance
from advisor.sortileges.rules import BOWL, MONSTERS
from advisor.sortileges.simulator import (
    SimulatedFight,
    arrive,
    draw_counters,
    roll,
    roll_gems,
    roll_on_table,
    spring_trap,
    with_rolled_life,
)
from advisor.sortileges.solo_solver import SoloSolver
from advisor.sortileges.traps import attempts
from advisor.sortileges.typed import parse_party
from advisor.sortileges.weapon_advice import wins
from advisor.trials.experiment import Experiment

_TRIALS = 4_000
_COUNTERS = tuple(name for name, count in BOWL.items() for _ in range(count))
_TRAPPED = (recruit("warrior", 5), recruit("thief", 3))
_TASTERS = (recruit("cleric", 2), recruit("wizard", 1))
_FRAIL = (recruit("cleric", 1),)
_STAKES = Stakes(treasure=Fraction(1, 10), landing=Fraction(1, 20))
_COMMON = dict.fromkeys(MONSTERS, 0) | {"goblin": 2, "ghoul": 1}


def experiments() -> list[Experiment]:
    """Fights with each special power, weapons, poison, event rolls, the bowl, traps and gems."""
    to_the_end = partial(_fight, may_flee=False)
    walk_in, disarm = sorted(attempts(_TRAPPED, entries=2), key=lambda a: a.approach != "walk in")
    points = {
        "triangle": Message("Sortilèges: monsters at a triangle"),
        "square": Message("Sortilèges: monsters at a square"),
        "room": Message("Sortilèges: monsters at a room"),
    }
    return [
        to_the_end(
            Message("Sortilèges: a warrior against the dragon (wins)"),
            "warrior:13:sword+2:armour2",
            "dragon",
        ),
        to_the_end(
            Message("Sortilèges: a wizard against the sorcerer (wins)"),
            "wizard:3:armour1",
            "sorcerer",
        ),
        to_the_end(
            Message("Sortilèges: a party against the medusa (wins)"),
            "warrior:4,thief:3,wizard:2",
            "medusa",
        ),
        _fight(Message("Sortilèges: a thief may flee a ghoul (survivors)"), "thief:4", "ghoul"),
        _fight(
            Message("Sortilèges: a party may flee a centaur (survivors)"),
            "warrior:4,cleric:3,thief:2,wizard:1",
            "centaur",
        ),
        _fight(
            Message("Sortilèges: a party may flee the sorcerer (survivors)"),
            "cleric:2,thief:2,wizard:2",
            "sorcerer",
        ),
        _fight(
            Message("Sortilèges: a wizard against two monsters (wins)"),
            "wizard:3:sword+2:armour2",
            "orc vampire",
            may_flee=False,
        ),
        _fight(
            Message("Sortilèges: a party meets three monsters and a flyer stays (survivors)"),
            "warrior:4,thief:3:flying,wizard:2",
            "goblin medusa ghoul",
        ),
        _check(
            Message("Sortilèges: a new cleric with a dagger beats a monster"),
            wins("cleric", "dagger", _COMMON),
            partial(_new_cleric_wins),
            1,
        ),
        _check(
            Message("Sortilèges: poison kills the taster"),
            kills("fountain", _TASTERS, 0, outdoors=False),
            partial(_poisoned),
            1,
        ),
        _events(Message("Sortilèges: deaths where a flight ends"), "troll", rolls=1),
        _events(
            Message("Sortilèges: deaths while waiting for a statue"), "giant", rules.UNPETRIFY_TURNS
        ),
        *(
            _check(title, risk(point, BOWL).monsters, partial(_met, point), 3)
            for point, title in points.items()
        ),
        _check(
            Message("Sortilèges: life lost walking into a trap"),
            walk_in.life_lost,
            partial(_trapped, False),
            8,
        ),
        _check(
            Message("Sortilèges: life lost disarming a trap"),
            disarm.life_lost,
            partial(_trapped, True),
            8,
        ),
        _check(Message("Sortilèges: the worth of gems"), GOLD.mean(int), partial(roll_gems), 60),
    ]


def _check(title: Message, predicted: Fraction, play: partial[int], most: int) -> Experiment:
    return Experiment(title, predicted, play, 3 * _TRIALS, (0, most))


def _events(title: Message, name: str, rolls: int) -> Experiment:
    """The trials behind an estimate, where it can be solved: one life, and one kind of monster."""

    def lives_through(count: int) -> Fraction:
        fight = Fight(_FRAIL, monster, waiting=(monster,) * (count - 1))
        return Fraction(_solver(fight).options(first_position(_FRAIL, monster))[0][1].survivors)

    monster, draws = MONSTERS[name], list(map(sum, rules.EVENTS[rules.WAITING_POINT]))
    quiet = Fraction(draws.count(0), len(draws))
    met = sum(lives_through(count) for count in draws if count) / Fraction(len(draws))
    # He flees whenever he can, and each flight that he survives brings another roll.
    alive = quiet / (1 - met) if flight_chance(monster.speed) else quiet + met
    play = partial(lost_to_events, _FRAIL, {name: rules.MOST_DRAWN}, rules.WAITING_POINT, rolls)
    return Experiment(title, 1 - alive**rolls, play, 2 * _TRIALS // rolls**2)


def _fight(title: Message, party: str, monsters: str, may_flee: bool = True) -> Experiment:
    goal: Goal = "survivors" if may_flee else "win"
    first, *waiting = (MONSTERS[name] for name in monsters.split())
    fight = Fight(parse_party(party), first, may_flee, False, goal, tuple(waiting), _STAKES)
    (_, odds), *_ = _solver(fight).options(first_position(fight.party, fight.monster))
    size = len(fight.party)
    return Experiment(
        title,
        odds.survivors if may_flee else odds.win,
        partial(_fought, fight),
        _TRIALS,
        (0, size if may_flee else 1),
        ERROR if size > 1 else 0,
    )


@cache
def _solver(fight: Fight) -> SoloSolver | PartySolver:
    return SoloSolver(fight) if len(fight.party) == 1 else PartySolver(fight)


@cache
def _advice(fight: Fight, position: Position) -> Order:
    return _solver(fight).options(position)[0][0]


def _fought(fight: Fight, dice: Random) -> int:
    start = first_position(fight.party, fight.monster)
    played = SimulatedFight(dice, fight.party, fight.monsters, start)
    ending = played.play(partial(_advice, fight))
    return ending == "won" if fight.goal == "win" else sum(map(bool, played.lives))


def _new_cleric_wins(dice: Random) -> int:
    party = (with_rolled_life(dice, recruit("cleric")._replace(weapon="dagger")),)
    (name,) = dice.choices(list(_COMMON), list(_COMMON.values()))
    played = SimulatedFight(dice, party, [MONSTERS[name]], first_position(party, MONSTERS[name]))
    return played.play(lambda _: Order("fight", (0,))) == "won"


def _poisoned(dice: Random) -> int:
    return roll_on_table(dice, rules.DRINKS) == "poison" and roll(dice) >= _TASTERS[0].life


def _met(point: str, dice: Random) -> int:
    draw, _ = arrive(dice, point)
    return sum(counter in MONSTERS for counter in draw_counters(dice, _COUNTERS, draw))


def _trapped(search: bool, dice: Random) -> int:
    """The life lost in a room that is entered twice."""
    if search and roll(dice) >= rules.DETECT_ON:
        leader, fires = 1, roll(dice) < rules.DISARM_ON
    else:
        leader, fires = 0, arrive(dice, "room")[1] or arrive(dice, "room")[1]
    if not fires:
        return 0
    wounds = spring_trap(dice, _TRAPPED, leader)
    return sum(min(lost, one.life) for lost, one in zip(wounds, _TRAPPED, strict=True))
