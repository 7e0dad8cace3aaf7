"""What can be tapped to report a real table: a die's faces, a rival's total, a friend's turn."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.notation import outcome_text
from advisor.kalahen.engine.reports import RivalMoves
from advisor.kalahen.position import Decision, Position, Rival, rival_text
from advisor.kalahen.rules.cards import SHIELD, SWORD, TELEPORT, Card, fight_bonus
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Event, Fight
from advisor.kalahen.rules.places import CHESTS, NUMBERED, Place, place_name
from advisor.kalahen.rules.special_dice import DICE, MAX_SCORE
from advisor.kalahen.table.entries import MOVED, report_in
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.kalahen.table.requests import Request
from advisor.kalahen.table.rival_roads import ordinary_walks
from advisor.kalahen.table.steps import Due, RivalWalks
from advisor.locale.figures import capitalised
from advisor.locale.messages import Message, tr, trc, trn

_ENTRIES_IN_A_ROUND = 40
_QUESTIONS: dict[Due | Luck, Message] = {
    Luck.GOLD: Message("What did the d6 show for gold?"),
    Luck.HEALING: Message("What did the d6 show for the magician's care?"),
    Luck.VOYAGE: Message("Where does the voyage's d6 carry you?"),
    Luck.FOREST: Message("How much life does the Forest's d6 take?"),
    Luck.TARGET: Message("What did the d10 show for the Satyrs' target?"),
    Luck.MONSTER: Message("Which monster did you draw?"),
    Luck.EVENT: Message("What did the d{faces} show for the event?"),
    Luck.POWER: Message("What did the d{faces} show for the monster's power?"),
    Luck.WOUND: Message("What did the die show for the wound?"),
    Due.SPENT: Message("How many rings did {rival} spend?"),
    Due.TOTAL: Message("What total did {rival} make, with rings and weapons?"),
    Due.LOST: Message("What did {rival} take from you?"),
    Due.JOINED: Message("Does {rival} come?"),
}


class Key(NamedTuple):
    """One key of a keypad."""

    tap: str
    label: str
    caption: str = ""


class Friend(NamedTuple):
    """A rival's row. `chest` is one that they have just reached, and not yet taken from."""

    rival: Rival
    walks: list[RivalWalks]
    has_moved: bool
    chest: Place | None


def question_text(request: Request) -> str:
    position = request.position
    rival = rival_text(position, request.rival)
    if request.kind is Luck.DICE:
        return trn("Tap the {count} die thrown", "Tap the {count} dice thrown", dice_due(position))
    if request.kind is not Due.SAW:
        return capitalised(_QUESTIONS[request.kind](faces=request.faces, rival=rival))
    if position.pending.decision is Decision.STEAL:
        return tr("Tap the cards that {rival} carries", rival=rival)
    return tr("Tap the cards in the chest")


def dice_due(position: Position) -> int:
    return DICE - len(position.pending.dice)


def keypad(request: Request, now: FollowedGame) -> list[Key]:
    """Empty where cards or the special dice are due, which take several taps."""
    match request.kind:
        case Due.SPENT:
            return [Key(f"spent {n}", str(n)) for n in range(rules.MAX_FIGHT_RINGS + 1)]
        case Due.TOTAL:
            return [Key(f"total {total}", str(total)) for total in _likely_totals(now)]
        case Due.JOINED:
            return [
                Key("joins yes", trc("a button", "Yes")),
                Key("joins no", trc("a button", "No")),
            ]
    if now.game.chance is None or now.due is not Due.ROLL or request.kind is Luck.DICE:
        return []
    return [_face_key(face, request) for face in now.game.chance.outcomes.weights]


def losable_cards(position: Position) -> list[Card]:
    return [card for card in dict.fromkeys(position.cards) if card != TELEPORT]


def friends(record: PlayerRecord) -> list[Friend]:
    now = record.now
    position, rows = now.position, []
    for rival in position.rivals:
        has_moved = now.sightings.get(rival.castle) == now.moves
        chest = _unopened_chest(record, rival) if has_moved else None
        rows.append(Friend(rival, ordinary_walks(rival, position), has_moved, chest))
    return rows


def _unopened_chest(record: PlayerRecord, rival: Rival) -> Place | None:
    for entry, after, _ in islice(reversed(record.entries), _ENTRIES_IN_A_ROUND):
        move = report_in(entry) if entry.kind == MOVED else None
        if isinstance(move, RivalMoves) and move.castle == rival.castle:
            chest = record.now.position.chest(move.to)
            is_empty = chest.seen and chest.taken >= len(chest.cards)
            has_taken = rival.hidden > after.position.rival(rival.castle).hidden
            return move.to if move.to in CHESTS and not (has_taken or is_empty) else None
    return None


def _likely_totals(now: FollowedGame) -> Sequence[int]:
    """A rival's weapons may be face down, so each is allowed for."""
    state = now.game.state
    most = fight_bonus((SWORD, SHIELD), state.warriors[state.actor].experience)
    spent, order = state.pending.spent, state.rules.bonus_order
    scores, bonuses = range(MAX_SCORE + 1), range(most + 1)
    return sorted(
        {rules.fight_total(it, spent, bonus, order) for it in scores for bonus in bonuses}
    )


def _face_key(face: Outcome, request: Request) -> Key:
    if isinstance(face, Monster):
        return Key(f"monster {outcome_text(face)}", str(face.power), _monster_text(face))
    assert isinstance(face, int)
    key = Key(f"roll {face}", str(face))
    if request.kind is Luck.EVENT:
        # A d10 shows 0 for the tenth row.
        event = EVENTS[request.position.at][face - 1]
        return key._replace(label=str(face % rules.D10.total), caption=_event_text(event))
    if request.kind is Luck.VOYAGE:
        return key._replace(caption=place_name(NUMBERED[face - 1]))
    if request.kind is Luck.POWER and request.added:
        return key._replace(caption=tr("power {power}", power=face + request.added))
    if request.kind is Luck.WOUND:
        return key._replace(caption=_wound_text(face + request.added))
    return key


def _wound_text(wound: int) -> str:
    return trn("costs {count} life", "costs {count} life", wound)


def _monster_text(monster: Monster) -> str:
    experience = [trn("{count} experience", "{count} experience", 1)] if monster.experience else []
    return ", ".join([_wound_text(monster.wound), *experience])


def _event_text(event: Event) -> str:
    if event in (CLEAR, VOYAGE):
        return trc("an event", "all clear") if event is CLEAR else trc("an event", "voyage")
    return trc("an event", "monster") if isinstance(event, Fight) else trc("an event", "spell")
