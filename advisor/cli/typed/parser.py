"""From a typed line to a dialogue's steps. It is read in the short form, or else as sentences."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from advisor.cli.typed import words
from advisor.cli.typed.choice_clauses import parse_choice
from advisor.cli.typed.line_parts import NAME_THE_DICE, Ambiguous, Line, parse_clause, parse_keep
from advisor.cli.typed.sentences.commands import parse_spoken_command
from advisor.cli.typed.sentences.line import Sentences
from advisor.cli.typed.sentences.meanings import Word
from advisor.cli.typed.sentences.sentence import Scene, Unreadable
from advisor.cli.typed.sentences.tokens import has_small_words, is_free_name, tokens_of
from advisor.kalahen import actions as act
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision, Pending, Position, known_series
from advisor.kalahen.rules.special_dice import Roll
from advisor.kalahen.table.steps import Advised, Choice, FollowStep, Thrown
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput
from advisor.reading.names import fold

T = TypeVar("T")
_ONE_AT_A_TIME = Message("the dice and the rivals come between your choices; type one at a time")


def parse_command(text: str, position: Position) -> str | None:
    """The command, such as `undo`, that a line is. Anything else is for the game."""
    verb, rest = parse_clause(text)
    if verb in words.COMMANDS and not rest:
        return verb
    spoken = None if verb in words.NOTES else parse_spoken_command(text, position)
    # `help me decide` asks for advice, and `help` with any other words for help.
    return "help" if verb == "help" and spoken != "hint" else spoken


def read_either_way(
    text: str, position: Position, short: Callable[[], T], spoken: Callable[[], T]
) -> T:
    """What the short form makes of a line, or else what its sentences do.

    If neither can, the complaint is that of the form which the player seems to have meant.
    """
    try:
        return short()
    except Ambiguous:
        raise
    except BadInput as error:
        if _is_only_numbers(text):
            raise
        complaint = error
    try:
        return spoken()
    except Unreadable:
        if _is_short_form(text, position):
            raise complaint from None
        raise


def _is_only_numbers(text: str) -> bool:
    return bool(re.fullmatch(r"\s*(\d+p?\s+)+\d+p?\s*", text))


def _is_short_form(text: str, position: Position) -> bool:
    if has_small_words(text):
        return False
    meanings = {token.word for token in tokens_of(text, position)}
    has_verb = any(parse_clause(part).verb for part in text.split(","))
    lists_cards = position.pending.decision is Decision.CARD
    has_sign = bool(re.search(r"(?<!\w)[+-]\w", text))
    return has_verb or lists_cards or has_sign or meanings <= {Word.NUMBER, Word.FACE, Word.COMMA}


def with_castles(text: str, position: Position) -> str:
    """A line with each friend's name turned into their castle, as the short form has it."""
    for rival in sorted(position.rivals, key=lambda it: -len(it.name)):
        name = fold(rival.name)
        if name and is_free_name(name) and name not in known_series(position):
            pattern = r"[^\w,;]+".join([r"[^\W\d]+"] * len(re.findall(r"[^\W\d]+", name)))
            for start in reversed([found.start() for found in re.finditer(r"\b\w", text)]):
                found = re.compile(pattern).match(text, start)
                if found and fold(found[0]) == name:
                    text = f"{text[:start]}castle {rival.castle} {text[found.end() :]}"
    return text


def parse_played(text: str, position: Position) -> Choice:
    """One choice in a game against bots. An empty line takes the advice."""
    if not Line(text):
        return Advised()

    def short() -> Choice:
        line, decision = Line(text), position.pending.decision
        card_due = decision in (Decision.CARD, Decision.STEAL)
        clause = line.take(position, card_due=card_due, dice_due=decision is Decision.THROW)
        if clause.verb == "rival":
            raise Ambiguous(tr("your rivals play for themselves; say what you do"))
        if line:
            raise BadInput(_ONE_AT_A_TIME())
        choice = parse_choice(clause, position)
        if isinstance(choice, act.Take) and choice.card not in position.pending.offer:
            # `prends le hibou 1` passes for a card of a series called `le hibou`.
            return spoken() if has_small_words(text) else choice
        return choice

    def spoken() -> Choice:
        found = _steps_in(text, position)
        if len(found) > 1:
            raise BadInput(_ONE_AT_A_TIME())
        if found and isinstance(found[0], Thrown) and position.pending.dice:
            return act.Keep(found[0].dice)
        if not found or not isinstance(found[0], Choice):
            raise BadInput(tr("the dice and your rivals play for themselves; say what you do"))
        return found[0]

    return read_either_way(text, position, short, spoken)


def parse_kept(text: str, position: Position) -> Roll:
    """The dice kept in a drill, whose throw is the position's pending one."""

    def short() -> Roll:
        line = Line(text)
        if not line:
            raise Ambiguous(NAME_THE_DICE())
        keep = parse_keep(line.take(dice_due=True), position.pending.dice)
        if line:
            raise BadInput(tr("give one answer, like 3 2"))
        return keep

    def spoken() -> Roll:
        found = _steps_in(text, position)
        if len(found) != 1 or not isinstance(found[0], act.Keep | Thrown):
            raise BadInput(NAME_THE_DICE())
        return found[0].dice

    return read_either_way(text, position, short, spoken)


def throwing(dice: Roll) -> Position:
    """A position with nothing in it but a throw."""
    return replace(Position("A", "1"), pending=Pending(Decision.THROW, dice=dice))


def _steps_in(text: str, position: Position) -> list[FollowStep]:
    """With no game to play them on, sentences that say the same thing twice give one step."""
    sentences = Sentences(text, position)
    found: list[FollowStep] = []
    while sentences:
        scene = Scene(position, acted=bool(found), is_followed=False)
        if found and isinstance(found[0], act.Keep):
            scene = scene._replace(due=Luck.DICE)
        found += [step for step in sentences.take(scene) if step not in found]
    return found
