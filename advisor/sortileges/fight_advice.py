"""The answer about a fight: fight or flee, who stands in front, and when to cast a spell."""

from fractions import Fraction
from typing import NamedTuple

from advisor.locale.figures import agreeing_count, chance_text, listed, mean_text, ranked
from advisor.locale.messages import Message, tr, trc, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns
from advisor.sortileges.names import label, with_article
from advisor.sortileges.party import Act, Order, Party, Position, first_position, has_role
from advisor.sortileges.rounds import Fight, FightOdds, Goal
from advisor.sortileges.rules import MONSTERS, SPELL_TURNS

_TIE = 1e-12
# Each order, and the same when some of the party stay behind.
_ORDERS: dict[Act, tuple[Message, Message]] = {
    "stand": (
        Message("stalemate: neither side can hurt the other"),
        Message("stalemate: neither side can hurt the other, {roles} in front"),
    ),
    "fight": (Message("fight", "order to a party"), Message("fight, {roles} in front")),
    "sleep": (Message("cast sleep and fight"), Message("cast sleep and fight, {roles} in front")),
    "burn": (Message("cast fire and fight"), Message("cast fire and fight, {roles} in front")),
    "flee": (Message("flee", "order to a party"), Message("flee, {roles} in front")),
}


class FightQuestion(NamedTuple):
    """A fight as a player reports it. By default it is about to start, and the party may flee.

    `engaged` says that a first strike is past, and `asleep` that last round's spell worked.
    """

    party: Party
    monster: str
    may_flee: bool = True
    goal: Goal | None = None
    monster_life: int | None = None
    engaged: bool = False
    spell_in: int | None = None
    asleep: bool = False
    may_burn: bool = False


class FightAdvice(NamedTuple):
    """The orders, best first. `error` bounds that of any figure: 0 for a lone character's."""

    fight: Fight
    options: list[tuple[Order, FightOdds]]
    error: float

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        shown = self.options if show_all else self._worth_showing()
        rows = [self._row(rank, order, odds, exact) for rank, (order, odds) in enumerate(shown)]
        return [*columns(rows), self._ending(exact), *self._notes()]

    def as_json(self) -> dict[str, object]:
        options = [
            {"act": order.act, "front": self._front(order), **self._figures(odds)}
            for order, odds in self.options
        ]
        terms = {"goal": self.fight.goal, "error": self.error}
        return {**self._figures(self._best), **terms, "options": options}

    @property
    def _best(self) -> FightOdds:
        return self.options[0][1]

    @property
    def _alone(self) -> bool:
        return len(self.fight.party) == 1

    def _front(self, order: Order) -> list[str]:
        return [self.fight.party[index].role for index in order.front]

    def _figures(self, odds: FightOdds) -> dict[str, object]:
        never = Fraction(0) if self._alone else 0.0
        return {
            "win": odds.win,
            "escape": odds.left if self.fight.may_flee else never,
            "stalemate": never if self.fight.may_flee else odds.left,
            "defeat": max(1 - odds.win - odds.left, never),
            "survivors": odds.survivors,
            "no_loss": odds.no_loss,
        }

    def _worth_showing(self) -> list[tuple[Order, FightOdds]]:
        """The best two, and the best that differs from the first on whether to flee."""
        flees = self.options[0][0].act == "flee"
        contrary = [one for one in self.options if (one[0].act == "flee") != flees]
        return [one for one in self.options if one in (*self.options[:2], *contrary[:1])]

    def _chance(self, chance: Fraction | float, exact: bool) -> str:
        # Rounding must not pass for certainty.
        if self.error and chance:
            chance = min(max(chance, self.error), 1 - self.error)
        return chance_text(chance, exact)

    def _row(self, rank: int, order: Order, odds: FightOdds, exact: bool) -> list[str]:
        if self.fight.goal == "win":
            behind = self._best.win - odds.win
            figure = trc("a fight", "wins {chance}", chance=self._chance(odds.win, exact))
        else:
            behind = self._best.survivors - odds.survivors
            figure = self._survival(odds, exact)
        tied = behind <= (_TIE if self.error else 0)
        return [ranked(self._order_text(order), rank, tied), figure]

    def _survival(self, odds: FightOdds, exact: bool) -> str:
        if self._alone:
            return trc("a fight", "survives {chance}", chance=self._chance(odds.survivors, exact))
        lost = len(self.fight.party) - odds.survivors
        mean, count = mean_text(lost, digits=3), agreeing_count(lost, 3)
        return trn("loses {mean} characters", "loses {mean} characters", count, mean=mean)

    def _order_text(self, order: Order) -> str:
        everyone, some = _ORDERS[order.act]
        if len(order.front) == len(self.fight.party):
            return everyone()
        return some(roles=listed([label(role) for role in self._front(order)]))

    def _ending(self, exact: bool) -> str:
        best = self._best
        left = Message("escape {chance}") if self.fight.may_flee else Message("stalemate {chance}")
        lost = Message("death {chance}", "a fight") if self._alone else Message("all fall {chance}")
        chances = {
            Message("win {chance}", "a fight"): best.win,
            left: best.left,
            lost: max(1 - best.win - best.left, self.error),
        }
        ends = ", ".join(end(chance=self._chance(p, exact)) for end, p in chances.items() if p)
        if self._alone:
            return tr("In the end: {ends}.", ends=ends)
        no_loss = self._chance(best.no_loss, exact)
        return tr("In the end: {ends}; nobody lost {chance}.", ends=ends, chance=no_loss)

    def _notes(self) -> list[str]:
        fight, notes = self.fight, []
        if not any(character.can_hurt(fight.monster) for character in fight.party):
            monster = with_article(fight.monster.name)
            notes.append(tr("Only a magic weapon hurts {monster}.", monster=monster))
        if fight.may_flee and self._best.left:
            notes.append(
                tr("Treasure, and what waits where you flee to, are not counted: see --no-flee.")
            )
        if not self._alone and fight.goal == "win":
            notes.append(tr("This plays only to win: --no-flee --goal survivors spares lives."))
        if self.error:
            notes.append(
                tr("A party's odds are in floating point, within {error:.9f}.", error=self.error)
            )
        return notes


def advise_fight(question: FightQuestion) -> FightAdvice:
    """Each order for this round, with perfect play afterwards."""
    fight = _terms(question)
    position = _position(question, fight)
    # Imported here, so that a lone character never waits for numpy.
    if len(fight.party) == 1:
        from advisor.sortileges.solo_solver import SoloSolver

        return FightAdvice(fight, SoloSolver(fight).options(position), 0)
    from advisor.sortileges.party_solver import ERROR, PartySolver

    return FightAdvice(fight, PartySolver(fight).options(position), ERROR)


def _terms(question: FightQuestion) -> Fight:
    monster = MONSTERS[question.monster]
    life = question.monster_life or monster.life
    if life > monster.life:
        raise BadInput(
            tr(
                "--monster-life: {life} is too many; {monster} has {most}",
                life=life,
                monster=with_article(monster.name),
                most=monster.life,
            )
        )
    goal = question.goal or ("survivors" if question.may_flee else "win")
    may_flee = question.may_flee and goal != "win"
    return Fight(question.party, monster._replace(life=life), may_flee, question.may_burn, goal)


def _position(question: FightQuestion, fight: Fight) -> Position:
    wait, asleep = question.spell_in, question.asleep
    if (wait or asleep) and not has_role(fight.party, "wizard"):
        raise BadInput(tr("--spell-in and --asleep need a wizard; add one to --party"))
    if asleep and wait not in (None, SPELL_TURNS - 1):
        raise BadInput(
            tr("--asleep means that the spell was cast last round; leave --spell-in out")
        )
    start = first_position(fight.party, fight.monster)
    wounded = fight.monster.life < MONSTERS[question.monster].life
    ambush = start.ambush and not (question.engaged or wounded or asleep)
    return start._replace(wait=wait or 0, monster_asleep=asleep, ambush=ambush)
