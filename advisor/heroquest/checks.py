"""HeroQuest's predictions, each beside the simulator's way of observing it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random

from advisor.heroquest import simulator
from advisor.heroquest.cards import AMERICAN, EUROPEAN, HAZARDS, Cards, Figure
from advisor.heroquest.combat import attack_wounds
from advisor.heroquest.fight_state import (
    Action,
    Monster,
    Party,
    Position,
    Setting,
    holding,
)
from advisor.heroquest.fights import FLOAT_ERROR, Fight
from advisor.heroquest.figures import Sides, parse_sides
from advisor.heroquest.jump import jump_odds
from advisor.heroquest.moves import turns_to_cover
from advisor.heroquest.names import name_to_type
from advisor.heroquest.quest.staged_fights import Stage, fight_on_the_grid
from advisor.heroquest.rounds import FIGHTING_CARDS
from advisor.heroquest.simulator import Fighter, SimulatedFight
from advisor.heroquest.traps import trap_wounds
from advisor.heroquest.treasure import GoldValues, deck_without, hazards_in, next_draw
from advisor.locale.messages import Message
from advisor.trials.experiment import Experiment, Title

_ELF, _ORC, _MUMMY = (EUROPEAN.figures[name] for name in ("elf", "orc", "mummy"))
_DRAWS = 6
_FIGHT_TITLES = {
    "win": Message("HeroQuest: {line_up} ({edition}), win"),
    "deaths": Message("HeroQuest: {line_up} ({edition}), deaths"),
    "body_lost": Message("HeroQuest: {line_up} ({edition}), body lost"),
}
_GRID_TITLES = {
    "win": Message("HeroQuest on the board: {line_up} ({edition}), win"),
    "body_lost": Message("HeroQuest on the board: {line_up} ({edition}), body lost"),
}
_Play = Callable[[Random], list[int]]
"""One fight to the end, and the Body that each hero has left."""


def experiments() -> list[Experiment]:
    deck, free = deck_without(EUROPEAN), GoldValues(*[Fraction(0)] * 3)
    kill = attack_wounds(_ELF, _MUMMY).chance(bool)
    turns = turns_to_cover(_ELF, 20).mean(int)
    rocks = trap_wounds("rockfall").mean(int)
    hazards = hazards_in(deck, _DRAWS).mean(int)
    search = next_draw(deck, _ELF, _ORC, free).body_lost
    return [
        Experiment(Message("HeroQuest: an elf's attack kills a mummy"), kill, _kills, 8000),
        fight_check("wizard gargoyle", EUROPEAN, "win", 4000),
        fight_check("dwarf elf 2 orcs goblin mummy", AMERICAN, "deaths", 1500),
        fight_check("elf:fire,healing 2 orcs gargoyle", AMERICAN, "win", 1500),
        fight_check("dwarf:brew wizard:sleep,rock-skin 2 fimirs", AMERICAN, "body_lost", 1500),
        grid_check("elf:body=3,fire 2 orcs mummy", EUROPEAN, "win", 1000),
        grid_check("wizard:sleep,rock-skin,genie fimir orc", AMERICAN, "win", 1000),
        grid_check("dwarf:strength elf gargoyle", AMERICAN, "body_lost", 1000),
        Experiment(
            Message("HeroQuest: turns for 20 squares"),
            turns,
            partial(simulator.walk, 20, 2),
            4000,
            (2, 10),
        ),
        Experiment(
            Message("HeroQuest: turns over a pit"),
            jump_odds(_ELF, 5, 9).turns,
            _over_a_pit,
            4000,
            (1, 6),
        ),
        Experiment(
            Message("HeroQuest: Body lost to a rockfall"), rocks, simulator.rockfall, 8000, (0, 3)
        ),
        Experiment(
            Message("HeroQuest: hazards in six treasure cards"),
            hazards,
            _hazards,
            4000,
            (0, _DRAWS),
        ),
        Experiment(
            Message("HeroQuest: Body lost to a treasure card"),
            search,
            partial(simulator.search_cost, _ELF, _ORC, EUROPEAN),
            12000,
            (0, _ELF.body),
        ),
    ]


def fight_check(
    line_up: str, cards: Cards, measure: str, trials: int, front: int | None = None
) -> Experiment:
    """The advice for a fight, followed by the simulator. `measure` names a field of `Odds`."""
    sides = parse_sides(line_up, cards)
    fight = Fight(sides, Setting(cards, heroes_at_once=front))
    advice = _Advice(fight.plans(), fight.rules.kinds, fight.hands, fight.allowance)
    title = partial(_fight_title, _FIGHT_TITLES[measure], line_up, cards.edition)
    return _check(title, fight, measure, trials, partial(_fight, sides, cards, front, advice))


def grid_check(line_up: str, cards: Cards, measure: str, trials: int) -> Experiment:
    """The same advice, followed on the board by the quests' engine against Morcar's bot."""
    sides = parse_sides(line_up, cards)
    fight = Fight(sides, Setting(cards))
    stage = Stage(sides, cards, fight.plans(), fight.rules.kinds)
    title = partial(_fight_title, _GRID_TITLES[measure], line_up, cards.edition)
    return _check(title, fight, measure, trials, partial(fight_on_the_grid, stage))


def _check(title: Title, fight: Fight, measure: str, trials: int, play: _Play) -> Experiment:
    heroes = fight.rules.heroes
    body = sum(hero.body for hero in heroes)
    bounds = {
        "win": (0, 1),
        "deaths": (0, len(heroes)),
        "body_lost": (body - sum(hero.full_body for hero in heroes), body),
    }
    return Experiment(
        title,
        getattr(fight.odds(), measure),
        partial(_measured, play, measure, body),
        trials,
        bounds[measure],
        0 if fight.exact else FLOAT_ERROR,
    )


def _measured(play: _Play, measure: str, body: int, random: Random) -> int:
    left = play(random)
    return {"win": any(left), "deaths": left.count(0), "body_lost": body - sum(left)}[measure]


def _fight_title(title: Message, line_up: str, edition: str) -> str:
    typed = re.sub(r"[a-z-]+", lambda word: name_to_type(word[0]), line_up)
    return title(line_up=typed, edition=edition)


@dataclass(frozen=True)
class _Advice:
    """Looks up the simulator's board in the solver's plans."""

    plans: Mapping[Position, Sequence[Action]]
    kinds: Sequence[Figure]
    hands: tuple[tuple[int, str], ...]
    allowance: int

    def __call__(self, fight: SimulatedFight, turn: int) -> tuple[str, Fighter | None]:
        states = [
            Monster(
                self.kinds.index(m.figure),
                m.body,
                "".join(m.under),
                len(m.figure.magic) - len(m.hand),
            )
            for m in fight.monsters
        ]
        party = self._party(fight.heroes)
        if fight.blows:
            party = party._replace(blows=tuple(fight.blows))
        if turn == len(fight.heroes) and not party.hands:
            # The plan has played all the cards that it may, and so does not pause here.
            return "", None
        card, target = self.plans[party, tuple(sorted(states))][turn]
        if isinstance(target, Monster):
            return card, fight.monsters[states.index(target)]
        return card, None if target is None else fight.heroes[target]

    def _party(self, heroes: Sequence[Fighter]) -> Party:
        held = [(i, c) for i, hero in enumerate(heroes) for c in hero.hand if c in FIGHTING_CARDS]
        effects = [(i, card) for i, hero in enumerate(heroes) if hero.body for card in hero.under]
        party = Party(tuple(hero.body for hero in heroes), effects=frozenset(effects))
        hands = tuple(card for card in held if party.bodies[card[0]])
        return holding(party, hands, self.allowance - (len(self.hands) - len(held)))


def _fight(
    sides: Sides, cards: Cards, front: int | None, advice: _Advice, random: Random
) -> list[int]:
    fight = SimulatedFight((*sides.heroes, *sides.monsters), cards, random, front)
    fight.play(advice)
    return [hero.body for hero in fight.heroes]


def _kills(random: Random) -> bool:
    fight = SimulatedFight((_ELF, _MUMMY), EUROPEAN, random)
    fight.attack(_ELF.attack_dice, fight.monsters[0])
    return not fight.monsters


def _over_a_pit(random: Random) -> int:
    return simulator.walk(9, _ELF.move_dice, random, pit=5)


def _hazards(random: Random) -> int:
    return sum(card in HAZARDS for card in simulator.draw_treasure(EUROPEAN, _DRAWS, random))
