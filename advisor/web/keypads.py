"""What a followed game asks when no decision is due, and the keys that answer it."""

from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.advice.place_reasons import life_count
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.notation import outcome_text
from advisor.kalahen.position import Decision, Position, Rival, rival_text
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Event, Fight
from advisor.kalahen.rules.places import NUMBERED, place_name
from advisor.kalahen.rules.special_dice import DICE
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.likely_reports import likely_totals
from advisor.kalahen.table.requests import Request
from advisor.kalahen.table.steps import Due
from advisor.locale.figures import capitalised
from advisor.locale.messages import Message, tr, trc, trn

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


def cards_help(request: Request) -> str:
    """What the notes have of the cards to be listed, which may be laid out already."""
    position = request.position
    if position.pending.decision is Decision.STEAL:
        return _hand_help(position, position.rival(request.rival))
    if request.expected and (taken := position.chest(position.at).taken):
        return trn(
            "These were there, but {count} has been taken since: remove it with its −.",
            "These were there, but {count} have been taken since: remove them with their −.",
            taken,
        )
    if request.expected:
        return tr("The cards that you saw there are counted already. Correct them, or confirm.")
    if position.deck.stand_in:
        return tr("If your series have other symbols, type their names under Other cards.")
    return ""


def _hand_help(position: Position, rival: Rival) -> str:
    lines = []
    if rival.life < rules.LIFE_TO_FIGHT:
        lines.append(
            tr(
                "By your notes {rival} has {life}, and loses without a throw. If that is wrong, "
                "undo and correct it.",
                rival=rival_text(position, rival.castle),
                life=life_count(rival.life),
            )
        )
    if rival.hidden:
        lines.append(
            trn(
                "Your notes have {count} card face down.",
                "Your notes have {count} cards face down.",
                rival.hidden,
            )
        )
    return " ".join(lines)


def dice_due(position: Position) -> int:
    return DICE - len(position.pending.dice)


def keypad(request: Request, now: FollowedGame) -> list[Key]:
    """Empty where cards or the special dice are due, which take several taps."""
    match request.kind:
        case Due.SPENT:
            return [Key(f"spent {n}", str(n)) for n in range(rules.MAX_FIGHT_RINGS + 1)]
        case Due.TOTAL:
            return [Key(f"total {total}", str(total)) for total in likely_totals(now)]
        case Due.JOINED:
            return [
                Key("joins yes", trc("a button", "Yes")),
                Key("joins no", trc("a button", "No")),
            ]
    if now.game.chance is None or now.due is not Due.ROLL or request.kind is Luck.DICE:
        return []
    return [_face_key(face, request) for face in now.game.chance.outcomes.weights]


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
