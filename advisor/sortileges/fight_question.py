"""A fight as a player reports it, turned into what the solvers take."""

from fractions import Fraction
from typing import NamedTuple

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.sortileges.bowl import Bowl
from advisor.sortileges.names import with_article
from advisor.sortileges.party import Party, Position, first_position, has_role
from advisor.sortileges.rounds import Fight, Goal
from advisor.sortileges.rules import MONSTERS, MOST_DRAWN, SPELL_TURNS
from advisor.sortileges.typed import USUAL_LANDING, USUAL_TREASURE_WORTH


class FightQuestion(NamedTuple):
    """By default the fight is about to start, and the party may flee.

    `counters` are all that the point drew, the monsters in the order in which they are fought.
    `engaged` says that the fight has begun, and `asleep` that last round's spell worked.
    """

    party: Party
    counters: tuple[str, ...]
    may_flee: bool = True
    goal: Goal | None = None
    monster_life: int | None = None
    engaged: bool = False
    spell_in: int | None = None
    asleep: bool = False
    may_burn: bool = False
    landing: str = USUAL_LANDING
    treasure_worth: Fraction = USUAL_TREASURE_WORTH
    bowl: Bowl = Bowl()

    @property
    def treasures(self) -> int:
        return sum(name not in MONSTERS for name in self.counters)

    def fight(self) -> Fight:
        """The terms, before anything is staked."""
        if len(self.counters) > MOST_DRAWN:
            raise BadInput(
                tr(
                    "{count} counters are too many; a point draws {most} at most",
                    count=len(self.counters),
                    most=MOST_DRAWN,
                )
            )
        if self.treasures == len(self.counters):
            raise BadInput(tr("no monster is named; for a treasure alone, ask find"))
        monster, *waiting = (MONSTERS[name] for name in self.counters if name in MONSTERS)
        life = self.monster_life or monster.life
        if life > monster.life:
            raise BadInput(
                tr(
                    "--monster-life: {life} is too many; {monster} has {most}",
                    life=life,
                    monster=with_article(monster.name),
                    most=monster.life,
                )
            )
        goal = self.goal or ("survivors" if self.may_flee else "win")
        may_flee, monster = self.may_flee and goal != "win", monster._replace(life=life)
        return Fight(self.party, monster, may_flee, self.may_burn, goal, tuple(waiting))

    def position(self, fight: Fight) -> Position:
        wait, asleep = self.spell_in, self.asleep
        if (wait or asleep) and not has_role(fight.party, "wizard"):
            raise BadInput(tr("--spell-in and --asleep need a wizard; add one to --party"))
        if asleep and wait not in (None, SPELL_TURNS - 1):
            raise BadInput(
                tr("--asleep means that the spell was cast last round; leave --spell-in out")
            )
        start = first_position(fight.party, fight.monster)
        wounded = fight.monster.life < MONSTERS[fight.monster.name].life
        opening = not (self.engaged or wounded or asleep)
        return start._replace(
            wait=wait or 0, monster_asleep=asleep, ambush=start.ambush and opening, opening=opening
        )
