"""HeroQuest played die by die. It shares only the cards with the exact code that it checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from advisor.heroquest.cards import (
    COMBAT_DIE,
    HAZARDS,
    ROCKFALL_DICE,
    SKULL,
    Cards,
    Figure,
)


@dataclass(eq=False)
class Fighter:
    """A figure on the board, with the cards in his hand and the spells on him."""

    figure: Figure
    body: int
    hand: list[str]
    under: set[str] = field(default_factory=set)


Choose = Callable[[int, Sequence[Fighter], Sequence[Fighter]], tuple[str, Fighter]]
"""Given whose turn it is, the heroes and the living monsters: a card, or "", and its target."""


def throw(dice: int, face: str, random: Random) -> int:
    """How many of the combat dice come up with this face."""
    return sum(random.choice(COMBAT_DIE) == face for _ in range(dice))


def _first_monster(
    turn: int, heroes: Sequence[Fighter], monsters: Sequence[Fighter]
) -> tuple[str, Fighter]:
    """Attack the first monster named."""
    return "", monsters[0]


class SimulatedFight:
    """One fight, in which the monsters go for the weakest hero."""

    def __init__(self, figures: Sequence[Figure], cards: Cards, random: Random) -> None:
        fighters = [Fighter(figure, figure.body, list(figure.magic)) for figure in figures]
        self.heroes = [fighter for fighter in fighters if fighter.figure.is_hero]
        self.monsters = [fighter for fighter in fighters if not fighter.figure.is_hero]
        self._cards = cards
        self._random = random

    def play(self, choose: Choose = _first_monster) -> None:
        """Fight until one side is dead, the heroes first."""
        while self.monsters and any(hero.body for hero in self.heroes):
            for turn, hero in enumerate(self.heroes):
                while hero.body and self.monsters:
                    card, target = choose(turn, self.heroes, self.monsters)
                    self._act(hero, card, target)
                    if card not in ("healing", "resilience", "heroic-brew"):
                        break
            self.monsters_turn()

    def monsters_turn(self) -> None:
        for monster in sorted(self.monsters, key=lambda m: -m.figure.attack_dice):
            if "sleep" in monster.under and self._random.randint(1, 6) == 6:
                monster.under.remove("sleep")
            standing = [hero for hero in self.heroes if hero.body]
            if standing and not monster.under:
                self.attack(monster.figure.attack_dice, min(standing, key=lambda hero: hero.body))
            monster.under.discard("tempest")

    def attack(self, dice: int, target: Fighter) -> None:
        wards = sum(self._cards.magic[c] for c in ("rock-skin", "resilience") if c in target.under)
        defence = target.figure.defence_dice + wards
        self._hurt(target, throw(dice, SKULL, self._random), defence, target.figure.shield)

    def _hurt(self, target: Fighter, hits: int, defence: int, shield: str) -> None:
        if "sleep" not in target.under:
            hits -= throw(defence, shield, self._random)
        target.under -= {"sleep", "resilience"}
        if hits > 0:
            target.under.discard("rock-skin")
            target.body = max(target.body - hits, 0)
        if not target.body and target in self.monsters:
            self.monsters.remove(target)

    def _act(self, hero: Fighter, card: str, target: Fighter) -> None:
        power, shield = self._cards.magic.get(card, 0), self._cards.spell_shield
        hero.under.discard("heroic-brew")
        if card:
            hero.hand.remove(card)
        if card == "heroic-brew":
            hero.under.add(card)
        match card:
            case "" | "strength" | "heroic-brew":
                courage = self._cards.magic["courage"] if "courage" in hero.under else 0
                self.attack(hero.figure.attack_dice + courage + power, target)
            case "genie":
                self.attack(power, target)
            case "holy-water":
                self._hurt(target, target.body, 0, shield)
            case "ball-of-flame" | "fire-of-wrath":
                self._hurt(target, power, power, shield)
            case "heal-body" | "water-of-healing" | "healing":
                target.body = min(target.body + power, target.figure.full_body)
            case _:
                if card != "sleep" or not throw(target.figure.mind, shield, self._random):
                    target.under.add(card)


def walk(squares: int, dice: int, random: Random, pit: int | None = None) -> int:
    """The turns taken to go so far, jumping any pit as soon as a move is long enough."""
    at = turns = 0
    while at < squares:
        turns += 1
        steps = sum(random.randint(1, 6) for _ in range(dice))
        while steps and at < squares:
            if at + 1 == pit and steps == 1:
                break
            at += 1
            steps = 0 if at == pit and throw(1, SKULL, random) else steps - 1
    return turns


def rockfall(random: Random) -> int:
    return throw(ROCKFALL_DICE, SKULL, random)


def draw_treasure(cards: Cards, draws: int, random: Random) -> list[int | str]:
    """Cards drawn from a full deck, each hazard being shuffled back."""
    deck: list[int | str] = [*cards.gold]
    deck += [card for card, copies in cards.treasure.items() for _ in range(copies)]
    drawn = []
    for _ in range(draws):
        drawn.append(deck.pop(random.randrange(len(deck))))
        if drawn[-1] in HAZARDS:
            deck.append(drawn[-1])
    return drawn


def search_cost(hero: Figure, monster: Figure, cards: Cards, random: Random) -> int:
    """The Body that one treasure card costs."""
    (card,) = draw_treasure(cards, 1, random)
    if card != "wandering-monster":
        return int(card == "trap")
    fight = SimulatedFight((hero, monster), cards, random)
    fight.monsters_turn()
    fight.play()
    return hero.body - fight.heroes[0].body
