"""The answer about the three quests: which weapon to go for, and what to do this turn."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import inf
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.bag import PLACINGS, Bag, Estimate, Hope, exploring_turns, quest_turns
from advisor.drachen.board import Board
from advisor.drachen.healing import CURE_TEXTS
from advisor.drachen.hero import Hero
from advisor.drachen.lair import lessons_needed, wound_chance
from advisor.drachen.names import label, with_article
from advisor.drachen.position import Action, Quest, Verb
from advisor.drachen.solver import ERROR, Obstacle, OutOfReach, solve
from advisor.drachen.turns import Cost
from advisor.drachen.typed import USUAL_DEATH_TURNS, USUAL_LESSON_TURNS
from advisor.locale.figures import (
    agreeing_count,
    capitalised,
    chance_text,
    decimal,
    in_series,
    labelled,
    mean_text,
    ranked,
)
from advisor.locale.messages import Message, tr, trc, trn
from advisor.maps.map_file import INVENTED_MAP
from advisor.reading.errors import BadInput, NoSolution
from advisor.sheets.screen import columns, wrapped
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
_RARE = 0.005
"""Deaths that the table shows as none."""
_EXPLORE = Message("explore (beat monsters and take missions): armed in {turns}.")
_EXPLORE_AND_TRAIN = Message(
    "explore (beat monsters and take missions): armed and trained in {turns}."
)
_GIVE_BAG = Message("If those tiles are in the bag, say how many it holds with --bag.")


class Fitness(NamedTuple):
    """With today's cubes: a weapon's chance to wound the dragon, and the lessons that it needs."""

    wounds_dragon: Fraction
    lessons: int


class WeaponPlan(NamedTuple):
    """The mean cost of a weapon. `score` is its turns, with deaths and lessons priced in."""

    weapon: str
    cost: Cost
    fitness: Fitness
    this_turn: list[Action]
    score: float


class Exploration(NamedTuple):
    """The score of exploring first, and each unseen quest's turns once its tiles are out."""

    bag: Bag
    turns: Estimate
    hopes: Mapping[str, Hope]
    fitness: Mapping[str, Fitness]

    def lines(self) -> list[str]:
        hopes = [
            trn(
                "{weapon} lacks {count} tile, then takes {turns}; it wounds the dragon {chance}.",
                "{weapon} lacks {count} tiles, then takes {turns}; it wounds the dragon {chance}.",
                hope.missing,
                weapon=with_article(weapon),
                turns=_turns_text(hope.turns),
                chance=chance_text(self.fitness[weapon].wounds_dragon),
            )
            for weapon, hope in self.hopes.items()
        ]
        method = tr(
            "These are estimates with 95% intervals, over {placings} draws of the tiles' spaces. "
            "Tiles are taken to leave the bag only while you explore, "
            "{draws:g} a round (--draw-rate).",
            placings=PLACINGS,
            draws=self.bag.draws,
        )
        return [
            line for text in (*hopes, method) for line in wrapped(f"  {capitalised(text)}", "  ")
        ]

    def as_json(self) -> dict[str, object]:
        weapons = {
            weapon: {
                "missing": hope.missing,
                "turns": hope.turns._asdict(),
                **self.fitness[weapon]._asdict(),
            }
            for weapon, hope in self.hopes.items()
        }
        return {"turns": self.turns._asdict(), "weapons": weapons}


def _turns_text(turns: Estimate) -> str:
    mean, low, high = (decimal(figure, 1) for figure in turns)
    count = agreeing_count(turns.value, 1)
    return trn(
        "about {mean} turns ({low} to {high})",
        "about {mean} turns ({low} to {high})",
        count,
        mean=mean,
        low=low,
        high=high,
    )


class QuestAdvice(NamedTuple):
    """The weapons in sight, best first, what bars each of the others, and what exploring brings."""

    options: list[WeaponPlan]
    barred: Mapping[str, Obstacle]
    death_turns: float
    invented: bool
    exploration: Exploration | None
    heirs_gold: int
    lesson_turns: float

    @property
    def explores(self) -> bool:
        in_sight = self.options[0].score if self.options else inf
        return self.exploration is not None and self.exploration.turns.value < in_sight

    @property
    def _trains(self) -> bool:
        unseen = self.exploration.fitness.values() if self.exploration else ()
        weapons = (*unseen, *(plan.fitness for plan in self.options))
        return bool(self.lesson_turns) and any(fitness.lessons for fitness in weapons)

    def lines(self) -> list[str]:
        go = self._going_lines() if self.options else []
        explore = self._exploring_lines(self.exploration) if self.exploration else []
        lines = [*explore, *go] if self.explores else [*go, *explore]
        lines += [
            tr("Not {weapon}: {reason}.", weapon=with_article(weapon), reason=obstacle.text())
            for weapon, obstacle in self.barred.items()
        ]
        if any(obstacle.tiles for obstacle in self.barred.values()):
            lines.append(_GIVE_BAG())
        if self._trains:
            note = tr(
                "Each lesson needed to wound the dragon half the time adds to a weapon's turns: "
                "{turns:g} (--lesson-turns).",
                turns=self.lesson_turns,
            )
            lines += wrapped(note)
        if self.options:
            lines.append(self._method())
        if self.options and self.options[0].cost.deaths > _RARE and not self.heirs_gold:
            lines.append(tr("After a death you are taken to have no gold: see starting_gold."))
        lines.append(tr("Face-down tiles, events and your rival are left out."))
        return [*lines, INVENTED_MAP()] if self.invented else lines

    def _going_lines(self) -> list[str]:
        best = self.options[0]
        header = (
            trc("Drachen", "Weapon"),
            trc("Drachen", "Turns"),
            trc("Drachen", "Life lost"),
            trc("Drachen", "Deaths"),
            tr("Wounds the dragon"),
            trc("Drachen", "Lessons"),
        )
        rows = [
            (label(weapon), *map(mean_text, cost), chance_text(wounds), str(lessons))
            for weapon, cost, (wounds, lessons), *_ in self.options
        ]
        deed = tr(
            "go for {weapon}. This turn: {steps}.",
            weapon=with_article(best.weapon),
            steps=_steps_text(best.this_turn),
        )
        table = columns([header, *rows], right=range(1, len(header)))
        if self.exploration:
            score = tr(
                "With deaths and lessons counted as for exploring, its turns come to {turns}.",
                turns=decimal(best.score, 1),
            )
            table += wrapped(score)
        return [*wrapped(ranked(deed, int(self.explores), tied=False)), *table]

    def _exploring_lines(self, exploration: Exploration) -> list[str]:
        deed = (_EXPLORE_AND_TRAIN if self._trains else _EXPLORE)(
            turns=_turns_text(exploration.turns)
        )
        lines = wrapped(ranked(deed, int(not self.explores), tied=False))
        _, low, high = exploration.turns
        if self.options and low <= self.options[0].score <= high:
            lines.append(tr("The two are too close to tell apart."))
        return [*lines, *exploration.lines()]

    def as_json(self) -> dict[str, object]:
        options = [
            {
                "weapon": plan.weapon,
                **plan.cost._asdict(),
                **plan.fitness._asdict(),
                "this_turn": _steps_text(plan.this_turn),
            }
            for plan in self.options
        ]
        barred = {weapon: obstacle.text() for weapon, obstacle in self.barred.items()}
        return {
            "action": "explore" if self.explores else "go",
            "options": options,
            "explore": self.exploration.as_json() if self.exploration else None,
            "barred": barred,
            "error": ERROR,
            "invented": self.invented,
        }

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
    bag: Bag | None = None,
    lesson_turns: float = USUAL_LESSON_TURNS,
) -> QuestAdvice:
    """Solve each weapon's quest. A death and a lesson count as so many turns more."""
    quests = [Quest(board, hero, weapon) for weapon in rules.WEAPONS]
    if bag:
        _check_bag(bag, quests)
    fitness = {quest.weapon: _fitness(quest) for quest in quests}
    training = {weapon: one.lessons * lesson_turns for weapon, one in fitness.items()}
    plans: list[WeaponPlan] = []
    hopes: dict[str, Hope] = {}
    barred: dict[str, Obstacle] = {}
    for done, quest in enumerate(quests, 1):
        weapon = quest.weapon
        try:
            if bag and quest.missing:
                hopes[weapon] = Hope(len(quest.missing), quest_turns(quest, death_turns))
            else:
                best = solve(quest, death_turns)
                score = best.score + training[weapon]
                plans.append(WeaponPlan(weapon, best.cost, fitness[weapon], best.opening(), score))
        except OutOfReach as error:
            barred[weapon] = error.obstacle
        if progress:
            progress(done, len(quests))
    if not plans and not hopes:
        reasons = in_series([labelled(label(w), why.text()) for w, why in barred.items()])
        unseen = any(why.tiles for why in barred.values())
        raise NoSolution(f"{reasons}. {_GIVE_BAG()}" if unseen else reasons)
    # Scores that only the solver's error parts keep the rulebook's order.
    plans.sort(key=lambda plan: round(plan.score / ERROR / 10))
    exploration = None
    if bag and hopes:
        in_sight = {plan.weapon: Hope(0, Estimate(*[plan.score] * 3)) for plan in plans}
        unseen_scores = {w: Hope(n, turns.plus(training[w])) for w, (n, turns) in hopes.items()}
        turns = exploring_turns(bag, unseen_scores | in_sight)
        exploration = Exploration(bag, turns, hopes, {weapon: fitness[weapon] for weapon in hopes})
    return QuestAdvice(
        plans, barred, death_turns, board.invented, exploration, hero.starting_gold, lesson_turns
    )


def _check_bag(bag: Bag, quests: Sequence[Quest]) -> None:
    missing = sum(len(quest.missing) for quest in quests)
    if bag.tiles < missing:
        raise BadInput(
            tr(
                "--bag: the map lacks {missing} of the quests' tiles; use {missing} or more",
                missing=missing,
            )
        )
    if any(len(quest.missing) > len(quest.board.free) for quest in quests):
        raise BadInput(tr("--bag: the map has too few free spaces for the missing tiles; add some"))


def _fitness(quest: Quest) -> Fitness:
    skill = quest.hero.skills[rules.WEAPONS[quest.weapon].skill]
    return Fitness(wound_chance(skill.dice, skill.value), lessons_needed(skill.dice, skill.value))
