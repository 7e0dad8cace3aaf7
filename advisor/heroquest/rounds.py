"""A fight turn by turn: what each hero may do, and what may come of it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import BLACK, EUROPEAN, POTIONS, UNDEAD, WHITE, Cards, Figure
from advisor.heroquest.combat import blow, showing, wounds
from advisor.heroquest.figures import Sides

Number = Fraction | float

HEALS = ("heal-body", "water-of-healing", "healing")
_BLESSINGS = ("rock-skin", "courage", "resilience")
_FLAMES = ("ball-of-flame", "fire-of-wrath")
_CHARMS = ("sleep", "tempest")
_STRIKES = ("genie", "strength", "heroic-brew", "holy-water")
FIGHTING_CARDS = (*HEALS, *_BLESSINGS, *_FLAMES, *_CHARMS, *_STRIKES)


class Setting(NamedTuple):
    """How a fight goes. `price` is the risk of death that a card must remove to be played."""

    cards: Cards = EUROPEAN
    monsters_first: bool = False
    victim: str = "weakest"
    at_once: int | None = None
    price: Fraction = Fraction(1, 100)


class Foe(NamedTuple):
    """A living monster: its place in `Battle.kinds`, its Body and the spell that it is under."""

    kind: int
    body: int
    charm: str = ""


class Party(NamedTuple):
    """The heroes' Body, cards and lasting effects. `allowance` more cards may be played."""

    bodies: tuple[int, ...]
    hands: tuple[tuple[int, str], ...] = ()
    effects: frozenset[tuple[int, str]] = frozenset()
    allowance: int = 0


class Action(NamedTuple):
    """A card, or none for a plain attack, and the monster or the hero that it is aimed at."""

    card: str = ""
    target: Foe | int | None = None


Horde = tuple[Foe, ...]
Position = tuple[Party, Horde]
Outcome = tuple[Number, Position, int]
"""A chance, the next position and whose turn it then is; the monsters' turn comes last."""

_NO_CHOICE = [Action()]


class Battle:
    """The rules of one fight. With `fixed_order`, only the most pressing monster is a target."""

    def __init__(
        self, sides: Sides, setting: Setting, number: Callable[..., Number], fixed_order: bool
    ) -> None:
        self.heroes = sides.heroes
        self.setting = setting
        self.number = number
        self.fixed_order = fixed_order
        self.kinds = sorted(dict.fromkeys(sides.monsters), key=self._urgency, reverse=True)
        self.horde = tuple(sorted(Foe(self.kinds.index(m), m.body) for m in sides.monsters))
        self.party = Party(tuple(hero.body for hero in self.heroes))
        self._one = number(1)
        self._attack = [hero.attack_dice for hero in self.heroes]
        self._defence = [hero.defence_dice for hero in self.heroes]
        # The same blows recur in thousands of positions.
        self._chances = cache(self._weigh)
        self._attacks = cache(self._list_attacks)
        self._struck = cache(self._strike)
        self._roused = cache(self._rouse)
        self._suffered = cache(self._suffer)

    def actions(self, position: Position, turn: int) -> list[Action]:
        """The choices on this turn, the plain attacks first."""
        party, horde = position
        if turn == len(self.heroes) or not party.bodies[turn]:
            return _NO_CHOICE
        attacks = self._attacks(horde)
        if not party.hands or (turn, "heroic-brew") in party.effects:
            return attacks
        held = dict.fromkeys(card for holder, card in party.hands if holder == turn)
        return attacks + [Action(c, aim) for c in held for aim in self._aims(position, turn, c)]

    def outcomes(self, position: Position, turn: int, action: Action) -> list[Outcome]:
        """Everything that may follow an action."""
        party, horde = position
        if turn == len(self.heroes):
            return [
                (stirring * chance, (hurt, roused), 0)
                for stirring, roused, attacks in self._roused(horde)
                for hurt, chance in self._suffered(party, attacks).items()
            ]
        card, target = action
        if target is None:
            return [(self._one, position, turn + 1)]
        if card:
            party = _spent(party, turn, card)
        if isinstance(target, int):
            # A potion is drunk on top of the turn's action; a spell takes its place.
            helped = self._helped(party, card, target)
            return [(self._one, (helped, horde), turn + (card not in POTIONS))]
        magic = self.setting.cards.magic
        dice = self._attack[turn] + (magic[card] if card == "strength" else 0)
        if party.effects or card == "heroic-brew":
            dice += magic["courage"] if (turn, "courage") in party.effects else 0
            effects = party.effects - {(turn, "heroic-brew")}
            party = party._replace(
                effects=effects | {(turn, card)} if card == "heroic-brew" else effects
            )
        turn += card != "heroic-brew"
        return [(p, (party, left), turn) for p, left in self._struck(horde, target, card, dice)]

    def victim(self, party: Party) -> int:
        """The hero whom the next monster attacks."""
        standing = [hero for hero, body in enumerate(party.bodies) if body]
        if self.setting.victim == "first":
            return standing[0]
        return min(standing, key=party.bodies.__getitem__)

    def _urgency(self, monster: Figure) -> Fraction:
        """The harm it does in a round, over the time it takes to kill."""
        harm = sum(blow(monster, hero).mean(int) for hero in self.heroes)
        hits = [blow(hero, monster).mean(lambda n: min(n, monster.body)) for hero in self.heroes]
        return Fraction(harm * sum(hits), monster.body)

    def _weigh(self, roll: Distribution[int], most: int) -> list[tuple[int, Number]]:
        return [(n, self.number(p)) for n, p in roll.map(lambda n: min(n, most)).items()]

    def _list_attacks(self, horde: Horde) -> list[Action]:
        return [Action("", foe) for foe in dict.fromkeys(horde[:1] if self.fixed_order else horde)]

    def _aims(self, position: Position, turn: int, card: str) -> Iterator[Foe | int]:
        party, horde = position
        if card in HEALS or card in _BLESSINGS:
            for hero in [turn] if card in POTIONS else range(len(self.heroes)):
                unhurt = party.bodies[hero] == self.heroes[hero].full_body
                useless = unhurt if card in HEALS else (hero, card) in party.effects
                if party.bodies[hero] and not useless:
                    yield hero
            return
        foes = [foe for foe in dict.fromkeys(horde) if self._can_touch(card, foe)]
        yield from foes[:1] if self.fixed_order else foes

    def _can_touch(self, card: str, foe: Foe) -> bool:
        if card == "holy-water":
            return self.kinds[foe.kind].name in UNDEAD
        return not (card in _CHARMS and foe.charm)

    def _helped(self, party: Party, card: str, hero: int) -> Party:
        if card not in HEALS:
            return party._replace(effects=party.effects | {(hero, card)})
        healed = party.bodies[hero] + self.setting.cards.magic[card]
        return _with_body(party, hero, min(healed, self.heroes[hero].full_body))

    def _strike(self, horde: Horde, foe: Foe, card: str, dice: int) -> list[tuple[Number, Horde]]:
        """The monsters after an attack or a spell on one of them."""
        monster, cards = self.kinds[foe.kind], self.setting.cards
        if card in _CHARMS:
            resisted = showing(cards.spell_shield, monster.mind if card == "sleep" else 0)
            return [
                (p, horde if shields else _replaced(horde, foe, foe._replace(charm=card)))
                for shields, p in self._chances(resisted, 1)
            ]
        awake = foe.charm != "sleep"
        if card == "holy-water":
            hits = Distribution([foe.body])
        elif card in _FLAMES:
            power = cards.magic[card]
            hits = showing(cards.spell_shield, power * awake).map(lambda shields: power - shields)
        else:
            dice = cards.magic[card] if card == "genie" else dice
            hits = wounds(dice, monster.defence_dice * awake, BLACK)
        return [
            (p, _replaced(horde, foe, Foe(foe.kind, foe.body - n, foe.charm if awake else "")))
            for n, p in self._chances(hits, foe.body)
        ]

    def _rouse(self, horde: Horde) -> list[tuple[Number, Horde, tuple[int, ...]]]:
        """Who is left asleep as the monsters' turn starts, and the dice of those who attack."""
        sleeper = next((foe for foe in horde if foe.charm == "sleep"), None)
        cases = [(self._one, horde)]
        if sleeper:
            wakes = self.number(Fraction(1, 6))
            woken = _replaced(horde, sleeper, sleeper._replace(charm=""))
            cases = [(1 - wakes, horde), (wakes, woken)]
        roused = []
        for chance, foes in cases:
            dice = sorted(
                (self.kinds[f.kind].attack_dice for f in foes if not f.charm), reverse=True
            )
            calmed = sorted(f._replace(charm="") if f.charm == "tempest" else f for f in foes)
            roused.append((chance, tuple(calmed), tuple(dice[: self.setting.at_once])))
        return roused

    def _suffer(self, party: Party, attacks: tuple[int, ...]) -> dict[Party, Number]:
        """The party after these attacks, one after another."""
        if not attacks or not any(party.bodies):
            return {party: self._one}
        after: dict[Party, Number] = defaultdict(int)
        if len(attacks) > 1:
            for hurt, chance in self._suffered(party, attacks[:1]).items():
                for final, further in self._suffered(hurt, attacks[1:]).items():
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


def _replaced(horde: Horde, old: Foe, new: Foe) -> Horde:
    foes = list(horde)
    foes.remove(old)
    return tuple(sorted([*foes, new] if new.body else foes))
