"""The answer about a fight: fight or flee, who stands in front, and when to cast a spell."""

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from advisor.locale.figures import agreeing_count, chance_text, listed, mean_text, ranked
from advisor.locale.messages import Message, tr, trc, trn
from advisor.sheets.screen import columns, wrapped
from advisor.sortileges.fight_question import FightQuestion
from advisor.sortileges.names import label, with_article
from advisor.sortileges.party import Act, Order, Position
from advisor.sortileges.rounds import Fight, FightOdds, Phase, Stakes, flight_chance, is_proof
from advisor.sortileges.rules import EVENTS, FRONT_RANK

if TYPE_CHECKING:
    from advisor.sortileges.estimates import Estimate

_TIE = 1e-12
_SLIGHT = 0.0005
"""A difference in worth that the table would not show."""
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


class FightAdvice(NamedTuple):
    """The orders, best first. `error` bounds that of any figure: 0 for a lone character's.

    `landing` is what the event roll after a flight costs, where that bears on the answer.
    """

    question: FightQuestion
    fight: Fight
    position: Position
    options: list[tuple[Order, FightOdds]]
    error: float
    landing: "Estimate | None"

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        shown = self.options if show_all else self._worth_showing()
        rows = [self._row(rank, order, odds, exact) for rank, (order, odds) in enumerate(shown)]
        return [*columns(rows), self._ending(exact), *self._notes()]

    def as_json(self) -> dict[str, object]:
        options = [
            {
                "act": order.act,
                "front": self._front(order),
                **self._figures(odds),
                "worth": float(self._worth(order, odds)),
            }
            for order, odds in self.options
        ]
        landing = self.landing._asdict() if self.landing else None
        terms = {"goal": self.fight.goal, "error": self.error, "landing": landing}
        return {**self._figures(self._best), **terms, "options": options}

    @property
    def _best(self) -> FightOdds:
        return self.options[0][1]

    @property
    def _alone(self) -> bool:
        return len(self.fight.party) == 1

    @property
    def _getaway(self) -> Fraction:
        return self.fight.getaway(tuple(range(len(self.fight.party))), Phase.of(self.position))

    def _worth(self, order: Order, odds: FightOdds) -> Fraction | float:
        return self.fight.worth(odds, self.position.opening and order.act == "flee")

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

    def _ends_at_once(self, order: Order) -> bool:
        return order.act == "stand" or (order.act == "flee" and self._getaway == 1)

    def _proof(self) -> int:
        """The characters whom none of the monsters can harm."""
        monsters = self.fight.monsters
        return sum(all(is_proof(one, foe) for foe in monsters) for one in self.fight.party)

    def _may_fall(self, order: Order) -> bool:
        return not (self._ends_at_once(order) or self._proof())

    def _chance(self, chance: Fraction | float, exact: bool, certain: bool = False) -> str:
        # Rounding must not pass for certainty, nor hide it.
        if self.error and chance:
            chance = 1 if certain else min(max(chance, self.error), 1 - self.error)
        return chance_text(chance, exact)

    def _row(self, rank: int, order: Order, odds: FightOdds, exact: bool) -> list[str]:
        if self.fight.goal == "win":
            wins = self._chance(odds.win, exact, not (odds.left or self._may_fall(order)))
            figure = trc("a fight", "wins {chance}", chance=wins)
        else:
            figure = self._survival(odds, exact)
        behind = self._worth(*self.options[0]) - self._worth(order, odds)
        row = [ranked(self._order_text(order), rank, behind <= (_TIE if self.error else 0)), figure]
        if any(self.fight.stakes):
            row.append(tr("worth {worth}", worth=mean_text(self._worth(order, odds), digits=3)))
        return row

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
        order, best = self.options[0]
        left = Message("escape {chance}") if self.fight.may_flee else Message("stalemate {chance}")
        lost = Message("death {chance}", "a fight") if self._alone else Message("all fall {chance}")
        chances = {
            Message("win {chance}", "a fight"): best.win,
            left: best.left,
            lost: max(1 - best.win - best.left, self.error) if self._may_fall(order) else 0,
        }
        possible = {end: chance for end, chance in chances.items() if chance}
        ends = ", ".join(
            end(chance=self._chance(chance, exact, len(possible) == 1))
            for end, chance in possible.items()
        )
        if self._alone:
            return tr("In the end: {ends}.", ends=ends)
        shielded = self._proof() >= FRONT_RANK and best.no_loss > 1 - self.error
        no_loss = self._chance(best.no_loss, exact, shielded or self._ends_at_once(order))
        return tr("In the end: {ends}; nobody lost {chance}.", ends=ends, chance=no_loss)

    def _notes(self) -> list[str]:
        fight, notes = self.fight, []
        for monster in dict.fromkeys(fight.monsters):
            if not any(character.can_hurt(monster) for character in fight.party):
                name = with_article(monster.name)
                notes.append(tr("Only a magic weapon hurts {monster}.", monster=name))
        if fight.waiting:
            notes.append(tr("The monsters are fought one after another, in the order given."))
        if any(character.strong or character.flying for character in fight.party):
            notes.append(tr("A potion is taken to last the whole fight."))
        notes += [*self._spell_notes(), *self._pursuit_notes(), *self._flight_notes()]
        if any(fight.stakes):
            notes += wrapped(" ".join(self._stakes_text()))
        if self.landing:
            notes += self.question.bowl.notes()
        if not self._alone and fight.goal == "win":
            notes.append(tr("This plays only to win: --no-flee --goal survivors spares lives."))
        if self.error:
            notes.append(
                tr("A party's odds are in floating point, within {error:.9f}.", error=self.error)
            )
        return notes

    def _spell_notes(self) -> list[str]:
        first, best = self.options[0]
        unaided = (self._worth(order, odds) for order, odds in self.options if order.act == "fight")
        if first.act == "sleep" and self._worth(first, best) - max(unaided, default=-1) < _SLIGHT:
            return [tr("Fighting without the spell is almost as good, and keeps it for later.")]
        return []

    def _pursuit_notes(self) -> list[str]:
        fight, (order, best) = self.fight, self.options[0]
        fastest = max(monster.speed for monster in fight.monsters)
        outruns = flight_chance(fastest) if order.act == "flee" else 0
        on_foot = not all(character.flying for character in fight.party)
        slips_away = on_foot and best.left > outruns + _SLIGHT
        for place, monster in enumerate(fight.monsters if fight.may_flee else ()):
            faster = any(later.speed > monster.speed for later in fight.monsters[place + 1 :])
            unarmed = not any(character.can_hurt(monster) for character in fight.party)
            if faster and (unarmed or slips_away):
                note = tr(
                    "Only {monster} is taken to pursue you, though a faster monster waits behind.",
                    monster=with_article(monster.name),
                )
                return wrapped(note)
        return []

    def _flight_notes(self) -> list[str]:
        fight, (order, best) = self.fight, self.options[0]
        flyers = sum(character.flying for character in fight.party)
        if 0 < flyers < len(fight.party) and fight.may_flee:
            return [tr("A flying character is taken to stay while a companion on foot stands.")]
        if flyers or not fight.may_flee or any(m.power == "needs magic" for m in fight.monsters):
            return []
        outruns, notes = self._getaway if order.act == "flee" else 0, []
        if 0 < outruns < 1:
            notes.append(tr("If you are caught, the monster strikes first and you must fight."))
        if best.left > outruns + self.error:
            notes.append(
                tr("Once the fight has begun, an escape rests on putting the monster to sleep.")
            )
        return notes

    def _stakes_text(self) -> list[str]:
        parts, stakes = [tr("Worth counts the survivors.")], self.fight.stakes
        if stakes.treasure:
            worth = float(stakes.treasure)
            parts.append(tr("Winning the treasure adds {worth:g} (--worth).", worth=worth))
        if self.landing:
            parts.append(
                tr(
                    "Fleeing to a {point} (--landing) costs {deaths}, an estimate with its 95% "
                    "interval.",
                    point=label(self.question.landing),
                    deaths=self.landing.characters(),
                )
            )
        return parts


def advise_fight(question: FightQuestion) -> FightAdvice:
    """Each order for this round, with perfect play afterwards."""
    fight = question.fight()
    position = question.position(fight)
    # Imported here, so that a lone fight to the end never waits for numpy.
    if len(fight.party) == 1:
        from advisor.sortileges.solo_solver import SoloSolver

        fight, landing = _staked(question, fight, position)
        return FightAdvice(
            question, fight, position, SoloSolver(fight).options(position), 0, landing
        )
    from advisor.sortileges.party_solver import ERROR, PartySolver, check_size

    check_size(fight)
    fight, landing = _staked(question, fight, position)
    options = PartySolver(fight).options(position)
    return FightAdvice(question, fight, position, options, ERROR, landing)


def _staked(
    question: FightQuestion, fight: Fight, position: Position
) -> tuple[Fight, "Estimate | None"]:
    """The fight with its stakes, and the estimate behind the landing's."""
    if fight.goal == "win":
        return fight, None
    everyone = tuple(range(len(fight.party)))
    may_run = (
        fight.getaway(everyone, Phase.of(position))
        or fight.wizard_among(everyone) is not None
        or any(monster.power == "needs magic" for monster in fight.monsters)
    )
    on_foot = not all(character.flying for character in fight.party)
    landing = None
    if fight.may_flee and may_run and on_foot and any(map(any, EVENTS[question.landing])):
        from advisor.sortileges.estimates import event_deaths

        landing = event_deaths(fight.party, question.bowl.counts, question.landing)
    price = Fraction(landing.value).limit_denominator() if landing else 0
    return fight._replace(
        stakes=Stakes(question.treasures * question.treasure_worth, price)
    ), landing
