"""A fight turn by turn: what each hero may do, and what may come of it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache

from advisor.dice.distribution import Distribution, die
from advisor.heroquest.cards import BLACK, FLAMES, HEALS, POTIONS, SPELLS, UNDEAD, Figure, blast
from advisor.heroquest.combat import attack_wounds, blast_wounds, showing, wounds
from advisor.heroquest.fight_state import (
    Action,
    Monster,
    Monsters,
    Number,
    Outcome,
    Party,
    Position,
    Setting,
    replaced,
    spent,
    with_body,
)
from advisor.heroquest.figures import Sides
from advisor.heroquest.monsters_turn import DYING, GUARDING_POTIONS, MonstersTurn

_BOOSTS = ("rock-skin", "courage", "resilience")
_DISABLING = ("sleep", "tempest")
_WEAPON_CARDS = ("", "strength", "heroic-brew")
FIGHTING_CARDS = (
    *(*HEALS, *_BOOSTS, *FLAMES, *_DISABLING),
    *("genie", "strength", "heroic-brew", "holy-water"),
)
_WAND = "wand-of-recall"
_SECOND_ACTIONS = ("heroic-brew", _WAND)
_WAIT = [Action()]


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
        self._monsters_turn = MonstersTurn(self.heroes, self.kinds, setting, number)
        self.victim = self._monsters_turn.victim
        self._chances = self._monsters_turn.chances
        self._shoots = [hero.has("crossbow") for hero in self.heroes]
        # The same blows recur in thousands of positions.
        self._attacks = cache(self._list_attacks)
        self._struck = cache(self._strike)
        self._attacked = cache(self._attack)

    def unfinished_turn(self, party: Party) -> int | None:
        """Whose turn it must be, if this party is only met in the middle of one."""
        if party.blows is not None:
            return len(self.heroes)
        return next((hero for hero, card in party.effects if card in _SECOND_ACTIONS), None)

    def actions(self, position: Position, turn: int) -> list[Action]:
        """The choices on this turn, the plain attacks first."""
        party, monsters = position
        if turn == len(self.heroes):
            return self._drinks(position) if party.hands else _WAIT
        if not party.bodies[turn]:
            return _WAIT
        behind = self.setting.heroes_at_once and turn not in self._monsters_turn.front(party)
        unarmed = (behind and not self._shoots[turn]) or (turn, _WAND) in party.effects
        attacks = _WAIT if unarmed else self._attacks(monsters)
        if not party.hands or (turn, "heroic-brew") in party.effects:
            return attacks
        held = dict.fromkeys(
            card
            for holder, card in party.hands
            if holder == turn and (card in SPELLS or not unarmed)
        )
        return attacks + [Action(c, aim) for c in held for aim in self._aims(position, turn, c)]

    def outcomes(self, position: Position, turn: int, action: Action) -> list[Outcome]:
        """Everything that may follow an action."""
        party, monsters = position
        card, target = action
        if card in GUARDING_POTIONS and isinstance(target, int):
            # A potion is drunk on top of the turn, whoever's it is.
            helped = self._helped(spent(party, target, card), card, target)
            return [(p, (after, monsters), turn) for p, after in helped]
        if turn == len(self.heroes):
            return self._monsters_turn.outcomes(position)
        following = turn + 1
        if card or party.effects:
            party, following = self._played(party, turn, card)
        if target is None:
            return [(self._one, (party, monsters), following)]
        if isinstance(target, int):
            return [(p, (it, monsters), following) for p, it in self._helped(party, card, target)]
        if card not in _WEAPON_CARDS:
            return [(p, (party, it), following) for p, it in self._struck(monsters, target, card)]
        cards = self.setting.cards
        once, lasting = cards.magic[card] if card == "strength" else 0, 0
        if (turn, "courage") in party.effects:
            if cards.american:
                once += cards.magic["courage"]
                party = party._replace(effects=party.effects - {(turn, "courage")})
            else:
                lasting = cards.magic["courage"]
        # The monsters crowd round their victim; any other hero has room to shoot.
        adjacent = not self._shoots[turn] or turn == self.victim(party)
        attacked = self._attacked(monsters, target, turn, adjacent, once, lasting)
        return [(p, (party, left), following) for p, left in attacked]

    def _played(self, party: Party, turn: int, card: str) -> tuple[Party, int]:
        """The party once a hero has chosen his action, and who acts next."""
        effects = party.effects - {(turn, second) for second in _SECOND_ACTIONS}
        again = card if card == "heroic-brew" else ""
        if card in SPELLS and effects == party.effects and self.heroes[turn].has(_WAND):
            again = _WAND
        party = party._replace(effects=effects | {(turn, again)} if again else effects)
        return spent(party, turn, card) if card else party, turn if again else turn + 1

    def _drinks(self, position: Position) -> list[Action]:
        """On the monsters' turn: take the next blow, or drink first."""
        party = position[0]
        if dying := [hero for hero, effect in party.effects if effect == DYING]:
            return [Action("healing", min(dying))]
        return _WAIT + [
            Action(card, hero)
            for holder, card in dict.fromkeys(party.hands)
            if card in GUARDING_POTIONS and party.blows != ()
            for hero in self._aims(position, holder, card)
        ]

    def _threat(self, monster: Figure) -> Fraction:
        """The harm it does in a round, over the time it takes to kill."""
        harm = sum(attack_wounds(monster, hero).mean(int) for hero in self.heroes)
        hits = [
            attack_wounds(hero, monster).mean(lambda n: min(n, monster.body))
            for hero in self.heroes
        ]
        return Fraction(harm * sum(hits), monster.body)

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
        kind = self.kinds[target.kind]
        if card == "holy-water":
            return kind.name in UNDEAD
        if card == "sleep" and not self.setting.cards.can_sleep(kind):
            return False
        return not (card in _DISABLING and target.spell)

    def _helped(self, party: Party, card: str, hero: int) -> list[tuple[Number, Party]]:
        if card not in HEALS:
            return [(self._one, party._replace(effects=party.effects | {(hero, card)}))]
        cards, body = self.setting.cards, party.bodies[hero]
        if (hero, DYING) in party.effects:
            party, body = party._replace(effects=party.effects - {(hero, DYING)}), 0
        rolled = card == "healing" and cards.healing_die
        gains = self._chances(
            _healing(rolled, cards.magic[card]), self.heroes[hero].full_body - body
        )
        return [(p, with_body(party, hero, body + gain)) for gain, p in gains]

    def _attack(
        self,
        monsters: Monsters,
        target: Monster,
        turn: int,
        adjacent: bool,
        once: int,
        lasting: int,
    ) -> list[tuple[Number, Monsters]]:
        """The monsters after a hero's attack, with extra dice `once` or for every blow.

        Orcs Bane's second blow goes to the weakest orc.
        """
        hero, kind = self.heroes[turn], self.kinds[target.kind]
        bane = next((piece for piece in hero.equipment if piece.strikes_twice(kind)), None)
        dice = hero.dice_against(kind, adjacent=adjacent or bool(bane)) + lasting
        first, second = self._struck(monsters, target, "", dice + once), []
        if not bane:
            return first
        for chance, left in first:
            orcs = [monster for monster in left if bane.strikes_twice(self.kinds[monster.kind])]
            if not orcs:
                second.append((chance, left))
                continue
            again = self._struck(left, min(orcs, key=lambda orc: orc.body), "", dice)
            second += [(chance * p, after) for p, after in again]
        return second

    def _strike(
        self, monsters: Monsters, target: Monster, card: str, dice: int = 0
    ) -> list[tuple[Number, Monsters]]:
        """The monsters after one blow or a spell on one of them."""
        kind, cards = self.kinds[target.kind], self.setting.cards
        if card in _DISABLING:
            resisted = showing(cards.sleep_shield, kind.mind if card == "sleep" else 0)
            disabled = replaced(monsters, target, target._replace(spell=card))
            return [
                (p, monsters if shields else disabled) for shields, p in self._chances(resisted, 1)
            ]
        awake = target.spell != "sleep"
        if card == "holy-water":
            hits = Distribution([target.body])
        elif card in FLAMES:
            flame = blast(card, cards)
            hits = blast_wounds(flame if awake else flame._replace(dice=0), cards.spell_shield)
        else:
            dice = cards.magic[card] if card == "genie" else dice
            hits = wounds(dice, kind.defence_dice if awake else 0, BLACK)
        spell = target.spell if awake or cards.american else ""
        return [
            (p, replaced(monsters, target, target._replace(body=target.body - n, spell=spell)))
            for n, p in self._chances(hits, target.body)
        ]


@cache
def _healing(rolled: bool, printed: int) -> Distribution[int]:
    return die(6) if rolled else Distribution([printed])
