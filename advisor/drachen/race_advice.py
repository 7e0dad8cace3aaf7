"""The answer about the race: train, heal, attack now, or let the rival try first."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from advisor.drachen.race import PREPARATIONS, Deed, Race, RaceSolver, Victories
from advisor.drachen.typed import MAX_RACE_LIFE
from advisor.locale.figures import chance_text, ranked
from advisor.locale.messages import tr, trc, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import wrapped


class RacePlan(NamedTuple):
    """What to do, up to the first fight or the wait for the rival's."""

    deeds: list[Deed]
    victories: Victories
    worth: Fraction


class RaceAdvice(NamedTuple):
    """The best plan that opens with each deed, best first."""

    race: Race
    options: list[RacePlan]
    rival_wins: Fraction

    def lines(self, exact: bool = False) -> list[str]:
        lines = []
        for rank, (deeds, (great, minor), worth) in enumerate(self.options):
            lines += wrapped(ranked(self._plan_text(deeds), rank, worth == self.options[0].worth))
            odds = tr(
                "great victory {great}, minor victory {minor}, defeat {defeat}",
                great=chance_text(great, exact),
                minor=chance_text(minor, exact),
                defeat=chance_text(1 - great - minor, exact),
            )
            lines.append(f"  {odds}")
        return [*lines, *wrapped(" ".join(self._notes(exact)))]

    def as_json(self) -> dict[str, object]:
        options = [
            {"deeds": plan.deeds, **plan.victories._asdict(), "worth": plan.worth}
            for plan in self.options
        ]
        return {"options": options, "rival_wins": self.rival_wins}

    def _plan_text(self, deeds: list[Deed]) -> str:
        if deeds == ["attack"]:
            return tr("attack now")
        steps = (self._deed_text(deed, len(list(run))) for deed, run in groupby(deeds))
        return trc("between steps", ", then ").join(steps)

    def _deed_text(self, deed: Deed, times: int) -> str:
        if deed == "lesson":
            return trn("take {count} lesson", "take {count} lessons", times)
        if deed == "hold back":
            return tr("let your rival try first") if self.race.rival else tr("stay alive")
        return trc("Drachen order", "heal") if deed == "heal" else trc("Drachen order", "attack")

    def _notes(self, exact: bool) -> list[str]:
        race, notes = self.race, []
        if race.rival and race.leaves_time(race.start) and self.options[0].deeds[-1] == "hold back":
            notes.append(
                tr("Make for the lair while you wait. If he dies, ask again with --last-turns.")
            )
        if race.rival:
            notes.append(
                trn(
                    "Your rival is taken to attack after {count} turn, and wins {chance}.",
                    "Your rival is taken to attack after {count} turns, and wins {chance}.",
                    race.rival.turns,
                    chance=chance_text(self.rival_wins, exact),
                )
            )
        worth = float(race.minor)
        notes.append(
            tr("A minor victory counts as {worth:g} of a great one (--worth).", worth=worth)
        )
        if not race.lesson_turns:
            notes.append(tr("Give --lesson-turns to weigh a lesson."))
        if not race.heal_turns and race.hero.life < race.hero.full_life:
            notes.append(tr("Give --heal-turns to weigh a cure."))
        return notes


def advise_race(race: Race) -> RaceAdvice:
    """Of equal plans, attacking comes first, then holding back."""
    if (life := max(race.hero.full_life, race.lair.dragon_life)) > MAX_RACE_LIFE:
        raise BadInput(
            tr(
                "{life} life is too much for a race; the limit is {limit}",
                life=life,
                limit=MAX_RACE_LIFE,
            )
        )
    race.hero.check(race.lair)
    solver = RaceSolver(race)
    options = [
        RacePlan(_plan(race, solver, deed), victories, solver.worth(victories))
        for deed, victories in solver.options(race.start)
    ]
    return RaceAdvice(race, options, solver.rival_wins)


def _plan(race: Race, solver: RaceSolver, first: Deed) -> list[Deed]:
    at, deeds = race.start, [first]
    while deeds[-1] in PREPARATIONS:
        at = solver.following(at, deeds[-1])
        if race.rival and at.turn >= race.rival.turns:
            break
        deeds.append(solver.options(at)[0][0])
    return deeds
