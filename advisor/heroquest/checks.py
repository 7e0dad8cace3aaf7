"""HeroQuest's predictions, each beside the simulator's way of observing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random

from advisor.heroquest import simulator
from advisor.heroquest.cards import AMERICAN, EUROPEAN, HAZARDS, Cards, Figure
from advisor.heroquest.combat import blow
from advisor.heroquest.fights import FLOAT_ERROR, Fight
from advisor.heroquest.figures import parse_sides
from advisor.heroquest.moves import jumping, trap_wounds, turns_to_cover
from advisor.heroquest.rounds import FIGHTING_CARDS, Action, Foe, Party, Position, Setting, holding
from advisor.heroquest.simulator import Fighter, Melee
from advisor.heroquest.treasure import Worths, deck_without, hazards_in, next_draw
from advisor.trials.experiment import Experiment

_ELF, _ORC, _MUMMY = (EUROPEAN.figures[name] for name in ("elf", "orc", "mummy"))
_DRAWS = 6


def experiments() -> list[Experiment]:
    deck, free = deck_without(EUROPEAN), Worths(*[Fraction(0)] * 3)
    kill = blow(_ELF, _MUMMY).chance(bool)
    turns = turns_to_cover(_ELF, 20).mean(int)
    rocks = trap_wounds("rockfall").mean(int)
    hazards = hazards_in(deck, _DRAWS).mean(int)
    search = next_draw(deck, _ELF, _ORC, free).body_lost
    return [
        Experiment("HeroQuest: an elf's attack kills a mummy", kill, _kills, 8000),
        fight_check("wizard gargoyle", EUROPEAN, "win", 4000),
        fight_check("dwarf elf 2 orcs goblin mummy", AMERICAN, "deaths", 1500),
        fight_check("elf:fire,healing 2 orcs gargoyle", AMERICAN, "win", 1500),
        fight_check("dwarf:brew wizard:sleep,rock-skin 2 fimirs", AMERICAN, "body_lost", 1500),
        Experiment(
            "HeroQuest: turns for 20 squares", turns, partial(simulator.walk, 20, 2), 4000, (2, 10)
        ),
        Experiment(
            "HeroQuest: turns over a pit", jumping(_ELF, 5, 9).turns, _over_a_pit, 4000, (1, 6)
        ),
        Experiment("HeroQuest: Body lost to a rockfall", rocks, simulator.rockfall, 8000, (0, 3)),
        Experiment(
            "HeroQuest: hazards in six treasure cards", hazards, _hazards, 4000, (0, _DRAWS)
        ),
        Experiment(
            "HeroQuest: Body lost to a treasure card",
            search,
            partial(simulator.search_cost, _ELF, _ORC, EUROPEAN),
            12000,
            (0, _ELF.body),
        ),
    ]


def fight_check(line_up: str, cards: Cards, measure: str, trials: int) -> Experiment:
    """The advice for a fight, followed by the simulator. `measure` names a field of `Odds`."""
    sides = parse_sides(line_up, cards)
    fight = Fight(sides, Setting(cards))
    advice = _Advice(fight.plans(), fight.battle.kinds, fight.hands, fight.allowance)
    bounds = {
        "win": (0, 1),
        "deaths": (0, len(sides.heroes)),
        "body_lost": (
            sum(hero.body - hero.full_body for hero in sides.heroes),
            sum(hero.body for hero in sides.heroes),
        ),
    }
    return Experiment(
        f"HeroQuest: {line_up} ({cards.edition}), {measure.replace('_', ' ')}",
        getattr(fight.odds(), measure),
        partial(_fight, (*sides.heroes, *sides.monsters), cards, advice, measure),
        trials,
        bounds[measure],
        0 if fight.exact else FLOAT_ERROR,
    )


@dataclass(frozen=True)
class _Advice:
    """Looks up the simulator's board in the solver's plans."""

    plans: Mapping[Position, Sequence[Action]]
    kinds: Sequence[Figure]
    hands: tuple[tuple[int, str], ...]
    allowance: int

    def __call__(
        self, turn: int, heroes: Sequence[Fighter], monsters: Sequence[Fighter]
    ) -> tuple[str, Fighter]:
        foes = [Foe(self.kinds.index(m.figure), m.body, "".join(m.under)) for m in monsters]
        card, target = self.plans[self._party(heroes), tuple(sorted(foes))][turn]
        if isinstance(target, Foe):
            return card, monsters[foes.index(target)]
        return card, heroes[target or 0]

    def _party(self, heroes: Sequence[Fighter]) -> Party:
        held = [(i, c) for i, hero in enumerate(heroes) for c in hero.hand if c in FIGHTING_CARDS]
        effects = [(i, card) for i, hero in enumerate(heroes) if hero.body for card in hero.under]
        party = Party(tuple(hero.body for hero in heroes), effects=frozenset(effects))
        hands = tuple(card for card in held if party.bodies[card[0]])
        return holding(party, hands, self.allowance - (len(self.hands) - len(held)))


def _fight(
    figures: Sequence[Figure], cards: Cards, advice: _Advice, measure: str, random: Random
) -> int:
    melee = Melee(figures, cards, random)
    melee.play(advice)
    return {
        "win": not melee.monsters,
        "deaths": sum(not hero.body for hero in melee.heroes),
        "body_lost": sum(hero.figure.body - hero.body for hero in melee.heroes),
    }[measure]


def _kills(random: Random) -> bool:
    melee = Melee((_ELF, _MUMMY), EUROPEAN, random)
    melee.attack(_ELF.attack_dice, melee.monsters[0])
    return not melee.monsters


def _over_a_pit(random: Random) -> int:
    return simulator.walk(9, _ELF.move_dice, random, pit=5)


def _hazards(random: Random) -> int:
    return sum(card in HAZARDS for card in simulator.draw_treasure(EUROPEAN, _DRAWS, random))
