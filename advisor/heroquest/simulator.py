"""HeroQuest played die by die. It shares only the cards with the exact code that it checks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from advisor.heroquest.cards import (
    BLASTS,
    COMBAT_DIE,
    HAZARDS,
    ROCKFALL_DICE,
    SKULL,
    SPELLS,
    Cards,
    Figure,
    blast,
)


@dataclass(eq=False)
class Fighter:
    """A figure on the board, with the cards in his hand and the spells on him."""

    figure: Figure
    body: int
    hand: list[str]
    under: set[str] = field(default_factory=set)


Choose = Callable[["SimulatedFight", int], tuple[str, Fighter | None]]
"""Given the fight and whose turn it is, the monsters' being last: a card, or "", and its target."""


def throw(dice: int, face: str, random: Random) -> int:
    """How many of the combat dice come up with this face."""
    return sum(random.choice(COMBAT_DIE) == face for _ in range(dice))


def _first_monster(fight: "SimulatedFight", turn: int) -> tuple[str, Fighter | None]:
    """Attack the first monster named."""
    return "", fight.monsters[0]


class SimulatedFight:
    """One fight, in which the monsters go for the weakest of the first `front` heroes standing.

    `blows` are those still to come, while the heroes think of a potion after a wound.
    """

    def __init__(
        self, figures: Sequence[Figure], cards: Cards, random: Random, front: int | None = None
    ) -> None:
        fighters = [Fighter(figure, figure.body, list(figure.magic)) for figure in figures]
        self.heroes = [fighter for fighter in fighters if fighter.figure.is_hero]
        self.monsters = [fighter for fighter in fighters if not fighter.figure.is_hero]
        self.blows: list[int | str] | None = None
        self._cards, self._random, self._front_size = cards, random, front

    def play(self, choose: Choose = _first_monster) -> None:
        """Fight until one side is dead, the heroes first."""
        while self.monsters and self._front():
            for turn, hero in enumerate(self.heroes):
                goes_on = True
                while goes_on and hero.body and self.monsters:
                    goes_on = self._act(hero, *choose(self, turn))
            if self.monsters:
                self.monsters_turn(choose)

    def monsters_turn(self, choose: Choose = _first_monster) -> None:
        self._offer_potions(choose)
        blows = self._blows()
        while blows and self._front():
            blow, before = blows.pop(0), [hero.body for hero in self.heroes]
            for victim in self._front() if blow == "firestorm" else [self._victim()]:
                if isinstance(blow, int):
                    self.attack(blow, victim)
                else:
                    self._burn(victim, blow)
            if blows and self._front() and before != [hero.body for hero in self.heroes]:
                self.blows = blows
                self._offer_potions(choose)
                self.blows = None

    def attack(self, dice: int, target: Fighter) -> None:
        wards = sum(self._cards.magic[c] for c in ("rock-skin", "resilience") if c in target.under)
        defence = target.figure.defence_dice + wards
        target.under.discard("resilience")
        self._hurt(target, throw(dice, SKULL, self._random), defence, target.figure.shield)

    def _front(self) -> list[Fighter]:
        return [hero for hero in self.heroes if hero.body][: self._front_size]

    def _victim(self) -> Fighter:
        return min(self._front(), key=lambda hero: hero.body)

    def _offer_potions(self, choose: Choose) -> None:
        while any({"healing", "resilience"} & {*hero.hand} for hero in self.heroes if hero.body):
            card, drinker = choose(self, len(self.heroes))
            if not card or not drinker:
                return
            self._act(drinker, card, drinker)

    def _blows(self) -> list[int | str]:
        spells, dice = [], []
        for monster in self.monsters:
            waking = self._cards.waking_dice(monster.figure) if "sleep" in monster.under else 0
            if any(self._random.randint(1, 6) == 6 for _ in range(waking)):
                monster.under.remove("sleep")
            if not monster.under:
                if spell := next((spell for spell in BLASTS if spell in monster.hand), None):
                    monster.hand.remove(spell)
                    spells.append(spell)
                else:
                    dice.append(monster.figure.attack_dice)
            monster.under.discard("tempest")
        return [*spells, *sorted(dice, reverse=True)]

    def _burn(self, target: Fighter, spell: str) -> None:
        self._hurt(target, *blast(spell, self._cards), self._cards.flame_shield(target.figure))

    def _hurt(self, target: Fighter, hits: int, defence: int, shield: str) -> None:
        if "sleep" not in target.under:
            hits -= throw(defence, shield, self._random)
        elif not self._cards.american:
            target.under.remove("sleep")
        if hits > 0:
            target.under.discard("rock-skin")
            target.body = max(target.body - hits, 0)
        if not target.body and target in self.monsters:
            self.monsters.remove(target)
        elif not target.body and self._cards.american and "healing" in target.hand:
            self._act(target, "healing", target)

    def _act(self, hero: Fighter, card: str, target: Fighter | None) -> bool:
        """Whether the hero may act again."""
        if card:
            hero.hand.remove(card)
        if target:
            self._play(hero, card, target)
        if card in ("healing", "resilience"):
            return True
        if second := hero.under & {"heroic-brew", "wand-of-recall"}:
            hero.under -= second
            return False
        if card == "heroic-brew":
            hero.under.add(card)
        elif card in SPELLS and hero.figure.has("wand-of-recall"):
            hero.under.add("wand-of-recall")
        return bool(hero.under & {"heroic-brew", "wand-of-recall"})

    def _play(self, hero: Fighter, card: str, target: Fighter) -> None:
        power = self._cards.magic.get(card, 0)
        match card:
            case "" | "strength" | "heroic-brew":
                twice = any(piece.strikes_twice(target.figure) for piece in hero.figure.equipment)
                self._swing(hero, target, power, twice or hero is self._victim())
                orcs = [monster for monster in self.monsters if monster.figure.name == "orc"]
                if twice and orcs:
                    self._swing(hero, min(orcs, key=lambda orc: orc.body), 0, adjacent=True)
            case "genie":
                self.attack(power, target)
            case "holy-water":
                self._hurt(target, target.body, 0, SKULL)
            case "ball-of-flame" | "fire-of-wrath":
                self._burn(target, card)
            case "heal-body" | "water-of-healing" | "healing":
                if card == "healing" and self._cards.healing_die:
                    power = self._random.randint(1, 6)
                target.body = min(target.body + power, target.figure.full_body)
            case _:
                mind = target.figure.mind if card == "sleep" else 0
                if not throw(mind, self._cards.sleep_shield, self._random):
                    target.under.add(card)

    def _swing(self, hero: Fighter, target: Fighter, extra: int, adjacent: bool) -> None:
        if "courage" in hero.under:
            extra += self._cards.magic["courage"]
            if self._cards.american:
                hero.under.remove("courage")
        self.attack(hero.figure.dice_against(target.figure, adjacent=adjacent) + extra, target)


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
