"""What a followed game needs to be told when no decision is due, as data and in words."""

from typing import NamedTuple

from advisor.kalahen.engine.chance import ADDED_TO_WOUND, Luck
from advisor.kalahen.position import Decision, Position, rival_text
from advisor.kalahen.rules.cards import Card, card_label
from advisor.kalahen.rules.events import EVENTS, Fight
from advisor.kalahen.rules.places import Place, place_text
from advisor.kalahen.rules.special_dice import DICE
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import Message, tr, trn

_PLAIN: dict[Due | Luck, Message] = {
    Luck.GOLD: Message("give the d6 for gold"),
    Luck.HEALING: Message("give the d6 for the magician's care"),
    Luck.VOYAGE: Message("give the d6 for the voyage"),
    Luck.FOREST: Message("give the d6 of life that the Forest takes"),
    Luck.TARGET: Message("give the d10 for the Satyrs' target"),
    Luck.MONSTER: Message("give the monster's power, and the life that it takes (like 8 2)"),
    Luck.EVENT: Message("give the d{faces} for the event"),
    Due.SPENT: Message("give the number of rings that {rival} spent"),
    Due.TOTAL: Message("give the total that {rival} threw, with rings and weapons"),
    Due.LOST: Message("name what {rival} took from you: a card, a ring's colour, or none"),
    Due.JOINED: Message("say whether {rival} comes: yes or no"),
    Due.ACTION: Message("say what you do, or press Enter for the advice"),
    Due.NOTHING: Message("undo takes the last line back, and Enter leaves"),
}


class Request(NamedTuple):
    """A roll, a list of cards or a rival's step to report."""

    kind: Due | Luck
    position: Position
    rival: Place | None = None
    faces: int = 0
    """The sides of the die to roll."""
    added: int = 0
    """What is added to that die."""
    expected: tuple[Card, ...] = ()
    """The cards last known to be where the player is looking."""
    unchanged: bool = False
    """Whether those are likely to be all there still."""


def request_of(now: FollowedGame) -> Request:
    position, kind, chance = now.position, now.kind_due, now.game.chance
    request = Request(kind, position, now.opponent, len(chance.outcomes.weights) if chance else 0)
    if kind is Due.SAW:
        return request._replace(expected=now.expected_cards, unchanged=now.is_chest_unchanged)
    if kind is Luck.POWER:
        fight = EVENTS[position.at][(position.pending.event or 0) - 1]
        assert isinstance(fight, Fight)
        return request._replace(added=fight.base)
    return request._replace(added=ADDED_TO_WOUND[position.at]) if kind is Luck.WOUND else request


def request_text(request: Request) -> str:
    """`give the d6 for gold`: a whole order, to end a complaint or to stand as a question."""
    position, added = request.position, request.added
    match request.kind:
        case Due.SAW:
            return _cards_text(request)
        case Luck.POWER:
            die = f"{added} + d{request.faces}" if added else f"d{request.faces}"
            return tr("give the monster's power ({die})", die=die)
        case Luck.WOUND if added:
            return tr("give the d6 for the wound, before {added} is added", added=added)
        case Luck.WOUND:
            return tr("give the special die for the wound")
        case Luck.DICE if position.pending.dice:
            new = DICE - len(position.pending.dice)
            return trn("give the {count} new die", "give the {count} new dice", new)
        case Luck.DICE:
            return tr("give the three dice, like 3 2 1p")
    return _PLAIN[request.kind](faces=request.faces, rival=rival_text(position, request.rival))


def _cards_text(request: Request) -> str:
    position, known = request.position, list(map(card_label, request.expected))
    if position.pending.decision is Decision.STEAL:
        rival = rival_text(position, request.rival)
        return tr("list the cards that {rival} carries, or none", rival=rival)
    if not known:
        place = place_text(position.at)
        return tr("list the cards at {place}, like key owl1 potion3", place=place)
    about = {"cards": " ".join(known), "first": known[0]}
    if request.unchanged:
        return tr(
            "list the chest's cards; it had {cards} (Enter if unchanged, -{first} if gone)", **about
        )
    return tr("list the chest's cards; it had {cards} (-{first} if gone)", **about)
