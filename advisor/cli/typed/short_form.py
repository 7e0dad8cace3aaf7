"""A clause of the short form as steps of a followed game, by what is due there."""

from contextlib import suppress

from advisor.cli.typed import words
from advisor.cli.typed.card_lists import parse_cards
from advisor.cli.typed.choice_clauses import parse_choice
from advisor.cli.typed.line_parts import (
    Ambiguous,
    Clause,
    Line,
    castle_and_rest,
    parse_news,
    parse_place,
    reads_as,
    unlinked,
)
from advisor.cli.typed.note_clauses import parse_note
from advisor.cli.typed.rival_turns import is_named
from advisor.kalahen import rules
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.notation import parse_outcome
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.cards import SHIELD, parse_card
from advisor.kalahen.rules.places import CASTLE_NAMES, NUMBERED, TERRAIN_NAMES, TOWER
from advisor.kalahen.rules.rings import parse_rings
from advisor.kalahen.rules.special_dice import DICE, parse_faces
from advisor.kalahen.table import steps
from advisor.kalahen.table.draft import Draft
from advisor.kalahen.table.entries import OF_A_CASTLE, WON, monster_in
from advisor.kalahen.table.followed_game import GAME_OVER, FollowedGame
from advisor.kalahen.table.steps import Due, FollowStep
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.names import parse_flag, whole_number
from advisor.reading.numbers import parse_whole

_VERBS_OF: dict[str, tuple[str, ...]] = {
    Luck.DICE: ("threw",),
    Luck.FOREST: ("wound", "lost"),
    Luck.MONSTER: ("monster", "power"),
    Luck.VOYAGE: ("voyage", "walk"),
    Due.SPENT: ("spend",),
    Due.TOTAL: ("total",),
    Due.LOST: ("lost", "take", "steal"),
    Due.JOINED: ("join", "yes"),
}
"""The verbs that may introduce an answer, where they differ from its kind."""
_AHEAD: dict[Decision | None, dict[str, Due | Luck]] = {
    Decision.SEARCH: {"event": Luck.EVENT, "rolled": Luck.EVENT},
    Decision.SPELL: {"wound": Luck.WOUND},
    Decision.FIGHT: {"threw": Luck.DICE, "rolled": Luck.DICE, "total": Due.TOTAL},
    Decision.THROW: {
        "threw": Luck.DICE,
        "rolled": Luck.DICE,
        "total": Due.TOTAL,
        "saw": Due.SAW,
        "wound": Luck.WOUND,
    },
}
"""What may be reported of the step after a decision, which is then implied."""


def next_clause(line: Line, now: FollowedGame) -> Clause:
    return line.take(
        now.position,
        cards_due=now.due is Due.SAW,
        card_due=now.due is Due.LOST or now.decision in (Decision.CARD, Decision.STEAL),
        dice_due=now.kind_due is Luck.DICE or now.decision in (Decision.THROW, Decision.FIGHT),
    )


def clause_steps(clause: Clause, draft: Draft) -> list[FollowStep]:
    now = draft.now
    verb, rest = clause = _in_context(clause, now)
    if verb in words.COMMANDS:
        raise BadInput(tr("a command takes a line of its own"))
    if draft.unasked and verb in ("stop", "keep", "spend", "no"):
        with suppress(BadInput):
            if draft.confirms(parse_choice(clause, draft.unasked[0])):
                return []
    if now.due is Due.NOTHING:
        raise BadInput(GAME_OVER())
    if verb in OF_A_CASTLE:
        return [OF_A_CASTLE[verb](CASTLE_NAMES.parse(rest))]
    if kind := _kind_answered(clause, now):
        if not rest and verb not in ("no", "yes", "join"):
            raise draft.out_of_turn()
        return [_answer(clause, kind, now)]
    if _is_note(clause, now.decision):
        return parse_note(clause, now.position)
    if now.due is not Due.ACTION and (now.due, verb) != (Due.SAW, "take"):
        raise draft.out_of_turn()
    return [parse_choice(clause, now.position)]


def _in_context(clause: Clause, now: FollowedGame) -> Clause:
    """Supply the verb that a bare answer stands for here, where that is not the decision's."""
    verb, rest = clause
    if verb == "power" and now.decision in (Decision.FIGHT, Decision.THROW):
        return Clause("set", f"{verb} {rest}")
    if verb == "rival":
        return _about_rival(clause, now)
    if not verb and now.takes_total and (whole_number(rest) or 0) > rules.MAX_FIGHT_RINGS:
        return Clause("total", rest)
    if verb or now.due is not Due.ACTION:
        return clause
    if all(map(TERRAIN_NAMES.find, rest.split())):
        may_cross = now.position.at == TOWER and SHIELD in now.position.cards
        if may_cross and TERRAIN_NAMES.find(rest) == "forest":
            raise Ambiguous(tr("the Forest, or the marker? Say walk forest, or flip forest"))
        return Clause("flip", rest)
    if now.decision is Decision.SEARCH and rest.isdigit():
        return Clause("event", rest)
    if now.decision is Decision.THROW or (
        now.decision is Decision.FIGHT and reads_as(lambda t: len(parse_faces(t)) == DICE, rest)
    ):
        return Clause("threw", rest)
    if now.decision is Decision.END and CASTLE_NAMES.find(rest) in (None, now.position.castle):
        return Clause("walk", rest)
    return clause


def _about_rival(clause: Clause, now: FollowedGame) -> Clause:
    castle, text = castle_and_rest(clause.rest)
    news = parse_news(text)
    in_duel = castle and castle == now.opponent and is_named(castle, now.position)
    if in_duel and news.verb in ("won", "walk"):
        # `Paul 5` and `Paul wins` are then about the duel, and are read as sentences.
        raise BadInput(tr("finish this encounter before a rival moves"))
    return Clause(WON, castle) if castle and news == ("won", "") else clause


def _kind_answered(clause: Clause, now: FollowedGame) -> Due | Luck | None:
    """The roll or the report that a clause gives, if it gives one."""
    verb, due = clause.verb, now.kind_due
    if now.due is Due.ACTION:
        return _AHEAD.get(now.decision, {}).get(verb)
    if verb == "total" and now.takes_total:
        return Due.TOTAL
    if verb == "gold":
        return due if due is Luck.GOLD and clause.rest.lstrip("+").isdigit() else None
    general = "rolled" if now.due is Due.ROLL else "no"
    return due if verb in ("", general, due, *_VERBS_OF.get(due, ())) else None


def _is_note(clause: Clause, decision: Decision | None) -> bool:
    if clause.verb == "trap":
        return decision is not Decision.TRAP
    if clause.verb == "rings" and decision is Decision.RINGS:
        return clause.rest[:1] in ("+", "-", "=")
    return clause.verb in words.NOTES


def _answer(clause: Clause, kind: Due | Luck, now: FollowedGame) -> FollowStep:
    verb, text = clause
    if verb in ("no", "yes", "join"):
        clause.require_bare()
    match kind:
        case Due.SAW:
            return steps.CardsSeen(parse_cards(text, now.position))
        case Due.LOST if reads_as(lambda colour: parse_rings(colour).size == 1, text):
            return reports.RivalSteals(parse_rings(text))
        case Due.LOST:
            return reports.RivalSteals(parse_card(text) if text else None)
        case Due.JOINED:
            return reports.RivalAnswers(verb in ("yes", "join") or parse_flag(text))
        case Due.SPENT:
            return reports.RivalSpends(parse_whole(text or 0, 0, rules.MAX_FIGHT_RINGS))
        case Due.TOTAL:
            return reports.RivalTotals(parse_whole(text or 0, 0, reports.MAX_TOTAL))
    assert isinstance(kind, Luck)
    return _roll(clause, kind, now)


def _roll(clause: Clause, luck: Luck, now: FollowedGame) -> FollowStep:
    text, chance = clause.rest, now.game.chance
    if luck is Luck.DICE:
        return steps.Thrown(parse_faces(text))
    if chance is None:
        # The die is not yet in the air. A wound's may be a special one, whose pips count as digits.
        is_face = luck is Luck.WOUND and reads_as(lambda it: len(parse_faces(it)) == 1, text)
        face = abs(parse_faces(text)[0]) if is_face else parse_whole(text, 0, rules.D10.total)
        return steps.Rolled(face, luck)
    if luck is Luck.MONSTER:
        return steps.MonsterMet(*monster_in(text, chance))
    if luck is Luck.POWER and clause.verb != "rolled":
        return steps.MonsterMet(parse_whole(text, 0, rules.MAX_POWER))
    if luck is Luck.VOYAGE and (to := parse_place(unlinked(text), now.position)) in NUMBERED:
        text = to
    outcome = parse_outcome(text, chance)
    assert isinstance(outcome, int)
    return steps.Rolled(outcome, luck)
