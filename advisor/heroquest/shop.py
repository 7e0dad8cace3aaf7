"""The equipment that saves a party the most Body for its gold, by CP-SAT."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from time import monotonic
from typing import NamedTuple

from ortools.sat.python import cp_model

from advisor.heroquest.cards import BLACK, WHITE, Equipment, Figure
from advisor.heroquest.combat import wounds
from advisor.heroquest.figures import Sides
from advisor.heroquest.names import name_label
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, NoSolution

_RESOLUTION = 10**9


class Outfit(NamedTuple):
    """Each hero with what he uses, what he buys, and the mean Body that the party then loses."""

    heroes: tuple[Figure, ...]
    bought: tuple[tuple[Equipment, ...], ...]
    body_lost: Fraction
    proved: bool

    @property
    def cost(self) -> int:
        return sum(piece.price for pieces in self.bought for piece in pieces)


def body_lost(attack: int, defence: int, monsters: Sequence[Figure]) -> Fraction | None:
    """Mean wounds taken in killing each monster in single combat, or None if he never could."""
    if not attack:
        return None
    return sum(
        (
            (_attacks_to_kill(attack, monster.defence_dice, monster.body) - 1)
            * wounds(monster.attack_dice, defence, WHITE).mean(int)
            * count
            for monster, count in Counter(monsters).items()
        ),
        Fraction(0),
    )


@cache
def _attacks_to_kill(attack: int, defence: int, body: int) -> Fraction:
    if body <= 0:
        return Fraction(0)
    hits = wounds(attack, defence, BLACK)
    after = hits.mean(lambda n: _attacks_to_kill(attack, defence, body - n) if n else 0)
    return (1 + after) / hits.chance(bool)


def best_outfits(
    sides: Sides, stock: Mapping[str, Equipment], gold: int, seconds: float, count: int = 2
) -> list[Outfit]:
    """The best purchase, then the next best that gives other dice. Equals: the cheaper first."""
    if any(hero.in_pit for hero in sides.heroes):
        raise BadInput(tr("a hero cannot shop from a pit; leave out pit"))
    deadline = monotonic() + seconds
    shop = _Shop(sides, stock, gold)
    outfits: list[Outfit] = []
    while len(outfits) < count:
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1  # One worker gives the same answer every time.
        solver.parameters.catch_sigint_signal = False
        solver.parameters.max_time_in_seconds = max(deadline - monotonic(), 0)
        status = solver.solve(shop.model)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(shop.model.validate())
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            break
        outfits.append(shop.take_outfit(solver, proved=status == cp_model.OPTIMAL))
    if outfits:
        return outfits
    if status == cp_model.INFEASIBLE:
        raise NoSolution(
            tr("stalemate: a hero has no attack dice, and no weapon can be bought for him")
        )
    raise NoSolution(tr("none found in time; raise --time-limit"))


class _Shop:
    """Who uses which piece, and the attack and defence dice that each hero then has."""

    def __init__(self, sides: Sides, stock: Mapping[str, Equipment], gold: int) -> None:
        self.model = cp_model.CpModel()
        self._heroes, self._monsters = sides
        self._uses = [
            {
                piece: self.model.new_bool_var(f"{hero.name} uses {piece.name}")
                for piece in stock.values()
                if (piece.for_sale or piece in hero.equipment)
                and piece.suits(hero.name)
                and (hero.ranged or piece.name != "crossbow")
            }
            for hero in self._heroes
        ]
        self._dice = list(map(self._dice_from, self._heroes, self._uses))
        buys = [
            (piece, used)
            for hero, uses in zip(self._heroes, self._uses, strict=True)
            for piece, used in uses.items()
            if piece not in hero.equipment
        ]
        for piece in stock.values():
            self.model.add(sum(used for p, used in buys if p == piece) <= self._in_stock(piece))
        spent = sum(piece.price * used for piece, used in buys)
        self.model.add(spent <= gold)
        losses = {has: loss for dice in self._dice for has, loss in dice.values()}
        unit = Fraction(max(losses.values(), default=0) or 1, _RESOLUTION)
        lost = sum(round(loss / unit) * has for has, loss in losses.items())
        self.model.minimize(lost * (gold + 1) + spent)

    def take_outfit(self, solver: cp_model.CpSolver, proved: bool) -> Outfit:
        """The solver's answer, whose dice are then ruled out for the next one."""
        heroes, bought = [], []
        for hero, uses in zip(self._heroes, self._uses, strict=True):
            used = tuple(piece for piece, is_used in uses.items() if solver.value(is_used))
            heroes.append(hero._replace(equipment=used))
            bought.append(tuple(piece for piece in used if piece not in hero.equipment))
        chosen = [
            dice[hero.attack_dice, hero.defence_dice]
            for hero, dice in zip(heroes, self._dice, strict=True)
        ]
        self.model.add_bool_or([~has for has, _ in chosen])
        lost = sum((loss for _, loss in chosen), Fraction(0))
        return Outfit(tuple(heroes), tuple(bought), lost, proved)

    def _in_stock(self, piece: Equipment) -> int:
        owned = sum(hero.equipment.count(piece) for hero in self._heroes)
        if owned > piece.copies:
            raise BadInput(
                tr(
                    "the party owns {owned} of the {piece}, but the box has {copies}; "
                    "raise its copies with --cards",
                    owned=owned,
                    piece=name_label(piece.name),
                    copies=piece.copies,
                )
            )
        return piece.copies - owned

    def _dice_from(
        self, hero: Figure, uses: Mapping[Equipment, cp_model.IntVar]
    ) -> dict[tuple[int, int], tuple[cp_model.IntVar, Fraction]]:
        """For each pair of attack and defence dice: whether he has it, and the Body he loses."""
        for first, second in combinations(uses, 2):
            if first.clashes_with(second):
                self.model.add_at_most_one(uses[first], uses[second])
        bare = hero._replace(equipment=())
        alone = {piece: bare._replace(equipment=(piece,)) for piece in uses}
        more_attack = {piece: alone[piece].attack_dice - hero.attack for piece in uses}
        more_defence = {piece: alone[piece].defence_dice - hero.defend for piece in uses}
        dice = {
            (attack, defence): (self.model.new_bool_var(f"{hero.name} {attack} {defence}"), loss)
            for attack in sorted({hero.attack + more for more in (0, *more_attack.values())})
            for defence in _sums(hero.defend, list(more_defence.values()))
            if (loss := body_lost(attack, defence, self._monsters)) is not None
        }
        self.model.add_exactly_one(has for has, _ in dice.values())
        for index, own, more in ((0, hero.attack, more_attack), (1, hero.defend, more_defence)):
            self.model.add(
                sum(pair[index] * has for pair, (has, _) in dice.items())
                == own + sum(more[piece] * used for piece, used in uses.items())
            )
        return dice


def _sums(start: int, terms: Sequence[int]) -> list[int]:
    sums = {start}
    for term in terms:
        sums |= {total + term for total in sums}
    return sorted(sums)
