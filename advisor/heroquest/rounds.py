"""A fight turn by turn: what each hero may do, and what may come of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.heroquest import defaults
from advisor.heroquest.cards import BLACK, EUROPEAN, POTIONS, UNDEAD, WHITE, Cards, Figure
from advisor.heroquest.combat import attack_wounds, showing, wounds
from advisor.heroquest.figures import Sides

Number = Fraction | float

HEALS = ("heal-body", "water-of-healing", "healing")
_BOOSTS = ("rock-skin", "courage", "resilience")
_FLAMES = ("ball-of-flame", "fire-of-wrath")
_DISABLING = ("sleep", "tempest")
_STRIKES = ("genie", "strength", "heroic-brew", "holy-water")
FIGHTING_CARDS = (*HEALS, *_BOOSTS, *_FLAMES, *_DISABLING, *_STRIKES)


class Setting(NamedTuple):
    """How a fight goes. `price` is the risk of death that a card must remove to be played."""

    cards: Cards = EUROPEAN
    monsters_first: bool = False
    victim: str = defaults.VICTIM
    at_once: int | None = None
    price: Fraction = Fraction(defaults.CARD_PRICE_PERCENT, 100)


class Monster(NamedTuple):
    """A living monster: its place in `FightRules.kinds`, its Body and any spell on it."""

    kind: int
    body: int
    spell: str = ""


class Party(NamedTuple):
    """The heroes' Body, cards and lasting effects. `allowance` more cards may be played."""

    bodies: tuple[int, ...]
    hands: tuple[tuple[int, str], ...] = ()
    effects: frozenset[tuple[int, str]] = frozenset()
    allowance: int = 0


class Action(NamedTuple):
    """A card, or none for a plain attack, and the monster or the hero that it is aimed at."""

    card: str = ""
    target: Monster | int | None = None


Monsters = tuple[Monster, ...]
Position = tuple[Party, Monsters]
Outcome = tuple[Number, Position, int]
"""A chance, the next position and whose turn it then is; the monsters' turn comes last."""

_NO_CHOICE = [Action()]


class FightRules:
    """The rules of one fight. With `fixed_order`, only the most pressing monster is a target."""

    def __init__(
        self, sides: Sides, setting: Setting, number: Callable[..., Number], fixed_order: bool
    ) -> None:
        self.heroes = sides.heroes
        self.setting = setting
        self.number = number
        self.fixed_order = fixed_order
        self.kinds = sorted(dict.fromkeys(sides.monsters), key=self._threat, reverse=True)
        self.monsters = tuple(sorted(Monster(self.kinds.index(m), m.body) for m in sides.monsters))
        self.party = Party(tuple(hero.body for hero in self.heroes))
        self._one = number(1)
        self._attack = [hero.attack_dice for hero in self.heroes]
        self._defence = [hero.defence_dice for hero in self.heroes]
        # The same blows recur in thousands of positions.
        self._chances = cache(self._capped_chances)
        self._attacks = cache(self._list_attacks)
        self._struck = cache(self._strike)
        self._woken = cache(self._wake)
        self._defended = cache(self._defend)

    def actions(self, position: Position, turn: int) -> list[Action]:
        """The choices on this turn, the plain attacks first."""
        party, monsters = position
        if turn == len(self.heroes) or not party.bodies[turn]:
            return _NO_CHOICE
        attacks = self._attacks(monsters)
        if not party.hands or (turn, "heroic-brew") in party.effects:
            return attacks
        held = dict.fromkeys(card for holder, card in party.hands if holder == turn)
        return attacks + [Action(c, aim) for c in held for aim in self._aims(position, turn, c)]

    def outcomes(self, position: Position, turn: int, action: Action) -> list[Outcome]:
        """Everything that may follow an action."""
        party, monsters = position
        if turn == len(self.heroes):
            return [
                (waking * chance, (hurt, awake), 0)
                for waking, awake, attacks in self._woken(monsters)
                for hurt, chance in self._defended(party, attacks).items()
            ]
        card, target = action
        if target is None:
            return [(self._one, position, turn + 1)]
        if card:
            party = _spent(party, turn, card)
        if isinstance(target, int):
            # A potion is drunk on top of the turn's action; a spell takes its place.
            helped = self._helped(party, card, target)
            return [(self._one, (helped, monsters), turn if card in POTIONS else turn + 1)]
        magic = self.setting.cards.magic
        dice = self._attack[turn] + (magic[card] if card == "strength" else 0)
        if party.effects or card == "heroic-brew":
            dice += magic["courage"] if (turn, "courage") in party.effects else 0
            effects = party.effects - {(turn, "heroic-brew")}
            party = party._replace(
                effects=effects | {(turn, card)} if card == "heroic-brew" else effects
            )
        if card != "heroic-brew":
            turn += 1
        return [(p, (party, left), turn) for p, left in self._struck(monsters, target, card, dice)]

    def victim(self, party: Party) -> int:
        """The hero whom the next monster attacks."""
        standing = [hero for hero, body in enumerate(party.bodies) if body]
        if self.setting.victim == "first":
            return standing[0]
        return min(standing, key=party.bodies.__getitem__)

    def _threat(self, monster: Figure) -> Fraction:
        """The harm it does in a round, over the time it takes to kill."""
        harm = sum(attack_wounds(monster, hero).mean(int) for hero in self.heroes)
        hits = [
            attack_wounds(hero, monster).mean(lambda n: min(n, monster.body))
            for hero in self.heroes
        ]
        return Fraction(harm * sum(hits), monster.body)

    def _capped_chances(self, roll: Distribution[int], most: int) -> list[tuple[int, Number]]:
        return [(n, self.number(p)) for n, p in roll.map(lambda n: min(n, most)).items()]

    def _list_attacks(self, monsters: Monsters) -> list[Action]:
        targets = monsters[:1] if self.fixed_order else monsters
        return [Action("", target) for target in dict.fromkeys(targets)]

    def _aims(self, position: Position, turn: int, card: str) -> Iterator[Monster | int]:
        party, monsters = position
        if card in HEALS or card in _BOOSTS:
            for hero in [turn] if card in POTIONS else range(len(self.heroes)):
                unhurt = party.bodies[hero] == self.heroes[hero].full_body
                useless = unhurt if card in HEALS else (hero, card) in party.effects
                if party.bodies[hero] and not useless:
                    yield hero
            return
        living = [target for target in dict.fromkeys(monsters) if self._can_touch(card, target)]
        yield from living[:1] if self.fixed_order else living

    def _can_touch(self, card: str, target: Monster) -> bool:
        if card == "holy-water":
            return self.kinds[target.kind].name in UNDEAD
        return not (card in _DISABLING and target.spell)

    def _helped(self, party: Party, card: str, hero: int) -> Party:
        if card not in HEALS:
            return party._replace(effects=party.effects | {(hero, card)})
        healed = party.bodies[hero] + self.setting.cards.magic[card]
        return _with_body(party, hero, min(healed, self.heroes[hero].full_body))

    def _strike(
        self, monsters: Monsters, target: Monster, card: str, dice: int
    ) -> list[tuple[Number, Monsters]]:
        """The monsters after an attack or a spell on one of them."""
        kind, cards = self.kinds[target.kind], self.setting.cards
        if card in _DISABLING:
            resisted = showing(cards.spell_shield, kind.mind if card == "sleep" else 0)
            disabled = _replaced(monsters, target, target._replace(spell=card))
            return [
                (p, monsters if shields else disabled) for shields, p in self._chances(resisted, 1)
            ]
        awake = target.spell != "sleep"
        if card == "holy-water":
            hits = Distribution([target.body])
        elif card in _FLAMES:
            power = cards.magic[card]
            resisted = showing(cards.spell_shield, power if awake else 0)
            hits = resisted.map(lambda shields: power - shields)
        else:
            dice = cards.magic[card] if card == "genie" else dice
            hits = wounds(dice, kind.defence_dice if awake else 0, BLACK)
        spell = target.spell if awake else ""
        return [
            (p, _replaced(monsters, target, Monster(target.kind, target.body - n, spell)))
            for n, p in self._chances(hits, target.body)
        ]

    def _wake(self, monsters: Monsters) -> list[tuple[Number, Monsters, tuple[int, ...]]]:
        """Who is left asleep as the monsters' turn starts, and the dice of those who attack."""
        sleeper = next((m for m in monsters if m.spell == "sleep"), None)
        cases = [(self._one, monsters)]
        if sleeper:
            wakes = self.number(Fraction(1, 6))
            woken = _replaced(monsters, sleeper, sleeper._replace(spell=""))
            cases = [(1 - wakes, monsters), (wakes, woken)]
        turns = []
        for chance, living in cases:
            dice = sorted(
                (self.kinds[m.kind].attack_dice for m in living if not m.spell), reverse=True
            )
            freed = sorted(m._replace(spell="") if m.spell == "tempest" else m for m in living)
            turns.append((chance, tuple(freed), tuple(dice[: self.setting.at_once])))
        return turns

    def _defend(self, party: Party, attacks: tuple[int, ...]) -> dict[Party, Number]:
        """The party after these attacks, one after another."""
        if not attacks or not any(party.bodies):
            return {party: self._one}
        after: dict[Party, Number] = defaultdict(int)
        if len(attacks) > 1:
            for hurt, chance in self._defended(party, attacks[:1]).items():
                for final, further in self._defended(hurt, attacks[1:]).items():
                    after[final] += chance * further
            return after
        hero = self.victim(party)
        wards = [card for card in ("rock-skin", "resilience") if (hero, card) in party.effects]
        dice = self._defence[hero] + sum(self.setting.cards.magic[card] for card in wards)
        for lost, chance in self._chances(wounds(attacks[0], dice, WHITE), party.bodies[hero]):
            ended = {(hero, card) for card in wards if lost or card == "resilience"}
            hurt = party._replace(effects=party.effects - ended) if ended else party
            after[_with_body(hurt, hero, party.bodies[hero] - lost)] += chance
        return after


def holding(party: Party, hands: tuple[tuple[int, str], ...], allowance: int) -> Party:
    """The party with these cards; those that it may no longer play are forgotten."""
    return Party(
        party.bodies, hands if allowance else (), party.effects, min(allowance, len(hands))
    )


def _spent(party: Party, hero: int, card: str) -> Party:
    index = party.hands.index((hero, card))
    return holding(party, party.hands[:index] + party.hands[index + 1 :], party.allowance - 1)


def _with_body(party: Party, hero: int, body: int) -> Party:
    bodies = (*party.bodies[:hero], body, *party.bodies[hero + 1 :])
    if body:
        return Party(bodies, *party[1:])
    effects = frozenset(effect for effect in party.effects if effect[0] != hero)
    hands = tuple(card for card in party.hands if card[0] != hero)
    return holding(Party(bodies, effects=effects), hands, party.allowance)


def _replaced(monsters: Monsters, old: Monster, new: Monster) -> Monsters:
    living = list(monsters)
    living.remove(old)
    return tuple(sorted([*living, new] if new.body else living))
