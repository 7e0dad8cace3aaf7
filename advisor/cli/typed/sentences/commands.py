"""A line that asks the prompt for something, and tells it nothing of the game."""

from itertools import groupby

from advisor.cli.typed.sentences.lexicon import SLIP, WHAT
from advisor.cli.typed.sentences.meanings import DEEDS, VALUES, Word
from advisor.cli.typed.sentences.sentence import Scene, Sentence
from advisor.cli.typed.sentences.tokens import tokens_of
from advisor.kalahen.position import Decision, Position
from advisor.reading.names import fold

_NAMED = VALUES - {Word.UNKNOWN, Word.NOT}
_HELD = (
    *(Word.RING, Word.CARD, Word.PARCHMENT, Word.LIFE, Word.GOLD, Word.MARKER),
    *(Word.TURN, Word.CHEST, Word.STORE, Word.TOTAL),
)
_ASKING_WHAT_TO_DO = {"should", "shall i", "shall we", "dois je", "faut il"}
_OBJECTS = (Word.SOMEWHERE, Word.HOME, Word.SPELL, Word.INVITE, Word.JOIN, Word.CHEST)


def parse_spoken_command(text: str, position: Position) -> str | None:
    """The command that a whole line amounts to. A question is never taken for a step."""
    said = Sentence(tokens_of(text, position), Scene(position))
    commands = [str(token.value) for token in said.left(Word.COMMAND)]
    if _is_question(said, commands):
        return _answering(said, commands)
    if "help" in commands and not said.has(Word.CASTLE, Word.NOT, Word.INVITE, Word.JOIN):
        return "help"
    if said.deed() is Word.SHOW and not commands and not said.left(*VALUES, Word.THEY):
        return "show"
    if (
        said.tokens
        and said.has_only(Word.CARD, Word.RING, Word.LIFE, Word.GOLD, Word.AND)
        and _is_idle(position)
        and said.tokens[0].links
    ):
        return "show"  # `mes cartes`
    if _is_idle(position) and _gives_up(said):
        return "quit"
    if _is_denied(said):
        return None
    if "undo" in commands:
        # What is taken back may be named, but not what should take its place.
        return "undo" if _is_last_word(said) or not said.has(*_NAMED, *_OBJECTS) else None
    if said.has(*_NAMED, *_OBJECTS):
        return None
    if SLIP in commands:
        return None if said.has(*_HELD, Word.UNKNOWN, *DEEDS - {Word.RETURN, Word.GO}) else "undo"
    return next((it for it in commands if it in ("quit", "new") and not said.has(*_HELD)), None)


def _is_idle(position: Position) -> bool:
    return position.pending.decision is Decision.MOVE


def _gives_up(said: Sentence) -> bool:
    """Between two turns, `on arrête là` has nothing to stop but the game."""
    stops = any(fold(token.typed) in ("arrete", "arretons") for token in said.left(Word.STOP))
    return stops and said.has(Word.WE) and said.has_only(Word.WE, Word.STOP, Word.OK, Word.GAME)


def _is_question(said: Sentence, commands: list[str]) -> bool:
    if said.has(Word.QUESTION) or any(it in ("options", "hint") for it in commands):
        return said.has(Word.QUESTION) or not _tells_a_step(said)
    if WHAT in commands or "show" in commands:
        opens = said.tokens[0].word is Word.COMMAND
        return opens or not (said.has(Word.NUMBER, Word.PLACE) or _tells_a_step(said))
    return False


def _tells_a_step(said: Sentence) -> bool:
    """`I stay where I am`, `je vais en 2 comme tu conseilles`."""
    verbs = (Word.GO, Word.STAY, Word.PASS)
    return any(said.comes_first(verb, Word.COMMAND) for verb in verbs) and not any(
        token.value == WHAT for token in said.left(Word.COMMAND)
    )


def _answering(said: Sentence, commands: list[str]) -> str:
    """The command whose output answers a question."""
    if said.has(Word.WRITE) or ("help" in commands and "hint" not in commands):
        return "help"
    if commands[:1] in (["new"], ["undo"], ["quit"]) and not said.left(*VALUES):
        return commands[0]
    typed = {token.typed.lower() for token in said.left(Word.QUESTION)}
    seeks_advice = bool(
        {"hint", "options"} & set(commands) or typed & _ASKING_WHAT_TO_DO
    ) or said.has(Word.OK, *DEEDS - {Word.SHOW, Word.WIN, Word.STAY})
    if not seeks_advice and (
        "show" in commands or said.has(Word.HAVE, Word.BE, Word.SEE, Word.SHOW, *_HELD)
    ):
        return "show"
    return "options" if "options" in commands or said.left(*VALUES) else "hint"


def _is_denied(said: Sentence) -> bool:
    """`n'annule pas`, unlike `c'est pas ça, annule`."""
    for _, tokens in groupby(said.tokens, lambda token: token.word is Word.COMMA):
        if {Word.NOT, Word.COMMAND} <= {token.word for token in tokens}:
            return True
    return False


def _is_last_word(said: Sentence) -> bool:
    """`c'était pas un 4, annule`."""
    *before, last = said.tokens
    recalls = said.has(Word.NOT, Word.NO) or any(it.value == SLIP for it in before)
    return last.value == "undo" and recalls and before[-1].word is Word.COMMA
