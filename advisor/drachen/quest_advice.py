"""The answer about the three quests: which weapon to go for, and what to do this turn."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.board import Board
from advisor.drachen.dragon import wound_chance
from advisor.drachen.healing import CURE_TEXTS
from advisor.drachen.hero import Hero
from advisor.drachen.names import label, with_article
from advisor.drachen.position import Action, Quest, Verb
from advisor.drachen.solver import ERROR, Obstacle, OutOfReach, Solution, solve
from advisor.drachen.turns import Cost
from advisor.drachen.typed import USUAL_DEATH_TURNS
from advisor.locale.figures import chance_text, in_series, labelled, mean_text
from advisor.locale.messages import Message, tr, trc, trn
from advisor.maps.map_file import INVENTED_MAP
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import columns
from advisor.trials.experiment import Progress

_STEPS: dict[Verb, Message] = {
    "ride": Message("ride the camel"),
    "teleport": Message("use the teleporter"),
    "roll labyrinth": Message("roll for the labyrinth"),
    "visit": Message("meet the tile there"),
    "heal": Message("ask to be healed"),
    "heal self": CURE_TEXTS["paladin"],
    "rest": CURE_TEXTS["home"],
    "stop": Message("stop", "end a move"),
}


class WeaponPlan(NamedTuple):
    """The mean cost of a weapon, and the chance of wounding the dragon with today's cubes."""

    weapon: str
    cost: Cost
    wounds_dragon: Fraction
    this_turn: list[Action]


class QuestAdvice(NamedTuple):
    """The weapons within reach, best first, and what bars each of the others."""

    options: list[WeaponPlan]
    barred: Mapping[str, Obstacle]
    death_turns: float
    invented: bool

    def lines(self) -> list[str]:
        best = self.options[0]
        header = (
            trc("Drachen", "Weapon"),
            trc("Drachen", "Turns"),
            trc("Drachen", "Life lost"),
            trc("Drachen", "Deaths"),
            tr("Wounds the dragon"),
        )
        rows = [
            (label(plan.weapon), *map(mean_text, plan.cost), chance_text(plan.wounds_dragon))
            for plan in self.options
        ]
        lines = [
            tr(
                "Go for {weapon}. This turn: {steps}.",
                weapon=with_article(best.weapon),
                steps=_steps_text(best.this_turn),
            ),
            *columns([header, *rows], right=range(1, len(header))),
            *(
                tr("Not {weapon}: {reason}.", weapon=with_article(weapon), reason=obstacle.text())
                for weapon, obstacle in self.barred.items()
            ),
            self._method(),
            tr("Face-down tiles, events and your rival are left out."),
        ]
        return [*lines, INVENTED_MAP()] if self.invented else lines

    def as_json(self) -> dict[str, object]:
        options = [
            {
                "weapon": plan.weapon,
                **plan.cost._asdict(),
                "wounds_dragon": plan.wounds_dragon,
                "this_turn": _steps_text(plan.this_turn),
            }
            for plan in self.options
        ]
        barred = {weapon: obstacle.text() for weapon, obstacle in self.barred.items()}
        return {"options": options, "barred": barred, "error": ERROR, "invented": self.invented}

    def _method(self) -> str:
        turns = self.death_turns
        # 1.5 takes the form of 0: plural in English, and singular in French.
        agreeing = 0 if 1 < turns < 2 else int(turns)
        return trn(
            "Means in floating point, within {error:.6f} turns of best play; "
            "a death counts as {turns:g} turn more.",
            "Means in floating point, within {error:.6f} turns of best play; "
            "a death counts as {turns:g} turns more.",
            agreeing,
            error=ERROR,
            turns=turns,
        )


def _steps_text(actions: Sequence[Action]) -> str:
    steps = [
        trc("Drachen", "go to {spaces}", spaces=", ".join(action.to for action in run))
        if verb == "go"
        else _STEPS[verb]()
        for verb, run in groupby(actions, key=lambda action: action.verb)
    ]
    return trc("between steps", ", then ").join(steps)


def advise_quest(
    board: Board,
    hero: Hero,
    death_turns: float = USUAL_DEATH_TURNS,
    progress: Progress | None = None,
) -> QuestAdvice:
    """Solve each weapon's quest, a death counting as `death_turns` more."""
    solved: dict[str, Solution] = {}
    barred: dict[str, Obstacle] = {}
    for done, weapon in enumerate(rules.WEAPONS, 1):
        try:
            solved[weapon] = solve(Quest(board, hero, weapon), death_turns)
        except OutOfReach as error:
            barred[weapon] = error.obstacle
        if progress:
            progress(done, len(rules.WEAPONS))
    if not solved:
        raise NoSolution(in_series([labelled(label(w), why.text()) for w, why in barred.items()]))
    # Scores that only the solver's error parts keep the rulebook's order.
    weapons = sorted(solved, key=lambda weapon: round(solved[weapon].score / ERROR / 10))
    options = [_plan(hero, weapon, solved[weapon]) for weapon in weapons]
    return QuestAdvice(options, barred, death_turns, board.invented)


def _plan(hero: Hero, weapon: str, solution: Solution) -> WeaponPlan:
    skill = hero.skills[rules.WEAPONS[weapon].skill]
    wounds = wound_chance(skill.dice, skill.value)
    return WeaponPlan(weapon, solution.cost, wounds, solution.opening)
