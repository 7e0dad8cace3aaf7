"""The stored form of actions and chance outcomes: a few plain words, the same for ever."""

from collections.abc import Callable, Mapping
from typing import Any

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Chance, Luck, Outcome
from advisor.kalahen.files.traps import named_trap, trap_text
from advisor.kalahen.position import Goods
from advisor.kalahen.rules import D10, MAX_LIFE, MAX_POWER, parse_d10
from advisor.kalahen.rules.cards import Card, parse_card
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.places import CASTLE_NAMES, PLACE_NAMES, TERRAIN_NAMES, TERRAINS
from advisor.kalahen.rules.rings import Rings, parse_rings
from advisor.kalahen.rules.special_dice import face_names, parse_faces
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary, fold, split_words
from advisor.reading.numbers import parse_whole


def _flight(kind: type[act.Teleport | act.Levitate]) -> Callable[[str], Action]:
    def parse(text: str) -> Action:
        to, _, rings = text.partition(" ")
        return kind(PLACE_NAMES.parse(to), parse_rings(rings))

    return parse


def _buy(text: str) -> Action:
    rings, _, life = text.partition("life")
    return act.Buy(parse_rings(rings), parse_whole(life.strip() or 0, 0, MAX_LIFE))


def _stake(text: str) -> Action:
    if text in (Goods.LIFE, Goods.GOLD):
        return act.Stake(Goods(text))
    return act.Stake(Goods.RING, parse_rings(text))


def _set_trap(text: str) -> Action:
    trap, _, lifted = text.partition(" from ")
    return act.SetTrap(named_trap(trap), named_trap(lifted) if lifted else None)


def _bare(action: Action) -> Callable[[str], Action]:
    def parse(text: str) -> Action:
        if text:
            raise BadInput(
                tr(
                    "{text} does not belong after {verb}",
                    text=quoted(text),
                    verb=action_text(action),
                )
            )
        return action

    return parse


_FORMS: Mapping[str, tuple[type, Callable[[str], Action]]] = {
    "castle": (act.ChooseCastle, lambda text: act.ChooseCastle(CASTLE_NAMES.parse(text))),
    "rings": (act.TakeRings, lambda text: act.TakeRings(parse_rings(text))),
    "pack": (act.Pack, lambda text: act.Pack(parse_rings(text))),
    "walk": (act.Walk, lambda text: act.Walk(PLACE_NAMES.parse(text))),
    "teleport": (act.Teleport, _flight(act.Teleport)),
    "levitate": (act.Levitate, _flight(act.Levitate)),
    "pass": (act.Pass, _bare(act.Pass())),
    "dragon": (act.FaceDragon, _bare(act.FaceDragon())),
    "drink": (act.Drink, lambda text: act.Drink(parse_card(text))),
    "discard": (act.Discard, act.Discard),
    "search": (act.Search, _bare(act.Search())),
    "counter": (act.Counter, lambda text: act.Counter(parse_rings(text))),
    "spend": (act.Spend, lambda text: act.Spend(parse_rings(text))),
    "keep": (act.Keep, lambda text: act.Keep(parse_faces(text))),
    "take": (act.Take, lambda text: act.Take(parse_card(text))),
    "steal": (act.StealRing, lambda text: act.StealRing(parse_rings(text))),
    "buy": (act.Buy, _buy),
    "stake": (act.Stake, _stake),
    "trap": (act.SetTrap, _set_trap),
    "attack": (act.Attack, lambda text: act.Attack(CASTLE_NAMES.parse(text))),
    "invite": (act.Invite, lambda text: act.Invite(CASTLE_NAMES.parse(text))),
    "join": (act.Join, _bare(act.Join())),
    "decline": (act.Decline, _bare(act.Decline())),
}
VERBS = {kind: verb for verb, (kind, _) in _FORMS.items()}
_VERB_NAMES = Vocabulary("action", {verb: (verb,) for verb in _FORMS})


def action_text(action: Action) -> str:
    """`walk V1`, `teleport 5 red red blue`, `keep 3 1p`, `buy red life 2`."""
    words: list[str]
    match action:
        case act.Buy(rings, life):
            words = rings.colours() + ([f"life {life}"] if life else [])
        case act.Stake(goods, ring):
            words = ring.colours() or [goods]
        case act.SetTrap(trap, lifted):
            words = [trap_text(trap), *(["from", trap_text(lifted)] if lifted else [])]
        case act.Keep(dice):
            words = face_names(dice)
        case _:
            words = [w for name in action.__match_args__ for w in _words(getattr(action, name))]
    return " ".join([VERBS[type(action)], *words])


def _words(value: Rings | Card | str) -> list[str]:
    return value.colours() if isinstance(value, Rings) else [str(value)]


def parse_action(text: str) -> Action:
    """The action that `action_text` wrote, legal or not."""
    verb, _, rest = fold(text).partition(" ")
    return _FORMS[_VERB_NAMES.parse(verb)][1](rest)


def outcome_text(outcome: Outcome) -> str:
    """`4`, `3 2 1p`, `marsh steppe`, or a monster's power and wound: `10 3 experience`."""
    if isinstance(outcome, Monster):
        return f"{outcome.power} {outcome.wound}" + (" experience" if outcome.experience else "")
    if isinstance(outcome, frozenset):
        return " ".join(terrain for terrain in TERRAINS if terrain in outcome)
    return str(outcome) if isinstance(outcome, int) else " ".join(face_names(outcome))


def parse_outcome(text: str, chance: Chance) -> Outcome:
    """What a player says that the dice showed. A monster's power alone will do if it is unique."""
    possible: list[Any] = list(chance.outcomes.weights)
    if chance.luck is Luck.MARKERS:
        return frozenset(map(TERRAIN_NAMES.parse, split_words(text)))
    if chance.luck is Luck.MONSTER:
        return _monster(split_words(text), possible)
    if chance.luck is Luck.DICE:
        faces, thrown = parse_faces(text), len(possible[0])
        if len(faces) != thrown:
            raise BadInput(
                trn(
                    "{text} shows {shown} of the dice; give the {count} thrown",
                    "{text} shows {shown} of the dice; give the {count} thrown",
                    thrown,
                    text=quoted(text),
                    shown=len(faces),
                )
            )
        return faces
    if len(possible) == D10.total:
        return parse_d10(text) or (D10.total if chance.luck is Luck.EVENT else 0)
    # The wound at places 1 to 4 is thrown with a special die, whose pips count as digits do.
    special = chance.luck is Luck.WOUND and max(possible) == 3
    if special and len(faces := parse_faces(text)) == 1:
        return abs(faces[0])
    return parse_whole(text, 1, max(possible))


def _monster(words: list[str], pile: list[Monster]) -> Monster:
    parse_whole(words[0] if words else "", 0, MAX_POWER)
    exact = [card for card in pile if outcome_text(card).split() == words]
    alike = exact or [card for card in pile if outcome_text(card).split()[: len(words)] == words]
    if len(alike) != 1:
        cards = ", ".join(map(outcome_text, alike or pile))
        raise BadInput(
            tr(
                "{text} names no one monster; give one of {cards}",
                text=quoted(" ".join(words)),
                cards=cards,
            )
        )
    return alike[0]
