"""Le Château des Sortilèges: what the advice gains over rules of thumb, in whole expeditions.

Also how near the simulated party's quick odds come to the orders of `fight`.
"""

from functools import partial

from advisor.sortileges import rules
from advisor.sortileges.board import read_board
from advisor.sortileges.expedition import Expedition, Plan, Setup
from advisor.sortileges.fight_advice import advise_fight
from advisor.sortileges.fight_question import FightQuestion
from advisor.sortileges.party import Order, recruit, toughest_first
from advisor.sortileges.quick_advice import quick_adviser
from advisor.sortileges.rounds import Fight, Phase
from advisor.sortileges.routes import Router
from advisor.trials.intervals import Tally, mean_interval
from advisor.trials.parallel import seeded
from benchmarks.measure import report
from benchmarks.sortileges import EXAMPLE

SEED, EXPEDITIONS, FIGHTS = 1981, 5_000, 100


def mean_damage(character):
    return (character.damage.sides + 1) / 2 + character.damage.plus


class RulesOfThumb:
    """The baseline: flee when that costs fewer blows, but stay for treasure until a round could
    kill. The weakest striker gets a weapon, the toughest a ring; taste only if poison cannot kill.
    """

    def tactics(self, party, monsters, treasures, landing):
        return partial(self.order, party, monsters, treasures)

    def order(self, party, monsters, treasures, at):
        now = tuple(one._replace(life=life) for one, life in zip(party, at.lives, strict=True))
        standing, monster = tuple(toughest_first(now)), monsters[at.beaten]
        fight, front = Fight(now, monster, waiting=monsters[at.beaten + 1 :]), standing[:2]
        armed = [now[index] for index in standing if now[index].can_hurt(monster)]
        rate = (7 - monster.hit_on) / 6 * sum(map(mean_damage, armed))
        worst = sum(blow.sides + blow.plus for blow in monster.blows)
        exposed = any(now[index].life + now[index].armour <= worst for index in front)
        away = fight.getaway(standing, Phase.of(at))
        cheaper = away and (not rate or (1 - away) / away < at.monster_life / rate - 1 / 2)
        if cheaper and (exposed or not treasures or not rate):
            return Order("flee", front)
        casts = fight.wizard_among(standing) not in (None, at.sleeper)
        return Order("sleep" if casts and not (at.wait or at.ambush) else "fight", front)

    def taker(self, find, party, outdoors):
        everyone = range(len(party))
        if find in rules.NAMED_WEAPONS:
            return min(everyone, key=lambda index: mean_damage(party[index]))
        if outdoors:
            return max(everyone, key=lambda index: party[index].full_life - party[index].life)
        if find == "fountain":
            return next((n for n in everyone if party[n].poison_proof or party[n].life > 6), None)
        return toughest_first(party)[0]

    def waits(self, party):
        return True


def example_setup():
    board = read_board(EXAMPLE)
    itinerary = Router(board, rules.BOWL).itinerary(board.village, (), thief=True)
    return Setup(board, itinerary, tuple(map(recruit, rules.ROLES)), rules.BOWL)


def played(setup, adviser, plan, games):
    dice = (seeded(SEED, number) for number in range(games))
    return [Expedition(one, setup, adviser).play(plan) for one in dice]


def with_interval(values, digits=3):
    values = list(values)
    tally = Tally(len(values), sum(values), sum(value * value for value in values))
    low, high = mean_interval(tally)
    return f"{tally.mean:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def before_and_after():
    setup = example_setup()
    plan = Plan(len(setup.itinerary.rooms))
    before, after = (
        played(setup, adviser, plan, EXPEDITIONS)
        for adviser in (RulesOfThumb(), quick_adviser(rules.BOWL))
    )
    swords = setup._replace(party=tuple(one._replace(weapon="sword") for one in setup.party))
    armed = played(swords, quick_adviser(rules.BOWL), plan, EXPEDITIONS)
    figures = {
        "someone returns": lambda result: result.survivors > 0,
        "all return": lambda result: result.survivors == len(setup.party),
        "survivors": lambda result: result.survivors,
        "gold": lambda result: result.gold,
    }
    for name, figure in figures.items():
        old, new = list(map(figure, before)), list(map(figure, after))
        report(f"every room, {name}: rules of thumb", with_interval(old))
        report(f"every room, {name}: the advice", with_interval(new))
        report("  the gain, on the same seeds", with_interval(map(int.__sub__, new, old)))
        report("  with a sword for the wizard too", with_interval(map(figure, armed)))


def fights_met(count):
    """The first fights of some expeditions, as questions."""
    setup, adviser, met = example_setup(), quick_adviser(rules.BOWL), []

    class Recording:
        taker, waits = adviser.taker, adviser.waits

        def tactics(self, party, monsters, treasures, landing):
            if landing in rules.EVENTS:
                counters = (*(one.name for one in monsters), *["gems"] * treasures)
                met.append(FightQuestion(party, counters, landing=landing))
            return adviser.tactics(party, monsters, treasures, landing)

    played(setup, Recording(), Plan(len(setup.itinerary.rooms)), count)
    return seeded(SEED).sample(met, count)


def shortfalls(questions):
    """For each fight: whether the quick choice to flee is `fight`'s, and the worth it loses."""
    for question in questions:
        advice = advise_fight(question)
        fight = advice.fight
        tactics = quick_adviser(rules.BOWL).tactics(
            fight.party, fight.monsters, question.treasures, question.landing
        )
        quick = tactics(advice.position)
        worths = {
            (order.act, frozenset(order.front)): fight.worth(odds, order.act == "flee")
            for order, odds in advice.options
        }
        agrees = (advice.options[0][0].act == "flee") == (quick.act == "flee")
        yield agrees, float(max(worths.values()) - worths[quick.act, frozenset(quick.front)])


def main():
    before_and_after()
    agreed, lost = zip(*shortfalls(fights_met(FIGHTS)), strict=True)
    report("quick odds flee or stay as `fight` does", f"{sum(agreed)} of {FIGHTS} fights")
    report("  characters lost by their first order", with_interval(lost, 4))


if __name__ == "__main__":
    main()
