"""A line of ordinary sentences: where each ends, whom it is about, and the steps that it tells."""

from contextlib import suppress

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.answers import BEFORE_A_MOVE, INSTEAD, is_past
from advisor.cli.typed.sentences.events import is_a_sum
from advisor.cli.typed.sentences.lexicon import SLIP
from advisor.cli.typed.sentences.meanings import DEEDS, VALUES, VERBS, Link, Token, Tone, Word
from advisor.cli.typed.sentences.own import own_steps
from advisor.cli.typed.sentences.rivals import rival_steps
from advisor.cli.typed.sentences.sentence import Scene, Sentence
from advisor.cli.typed.sentences.tokens import tokens_of
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.followed_game import MOVES
from advisor.kalahen.table.steps import (
    BestOf,
    Choice,
    Correction,
    Due,
    FollowStep,
)
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_BREAKS = (Word.COMMA, Word.AND)
_BEFORE_A_VERB = (Word.WE, Word.ME, Word.THEY, Word.NOT, Word.HAVE, Word.BE)
_RINGS = {Word.RING, Word.COLOUR}
_PLACES = {Word.PLACE, Word.NUMBER, Word.HOME, Word.SOMEWHERE}
_CARDS = {Word.ITEM, Word.SERIES, Word.PARCHMENT}
_DICE = {Word.NUMBER, Word.FACE, Word.PIPS, Word.DIGITS}
_OF_A_SERIES = (Word.PARCHMENT, Word.STAR, Word.DEPOSIT, Word.PUT, Word.SHOW)
"""Beside one of these, an unknown word may be the name of a new series."""
_OF_A_SUM = {
    *(Word.NUMBER, Word.ROLL, Word.BE, Word.HAVE, Word.THEY, Word.WE),
    *(Word.TOTAL, Word.POWER, Word.MONSTER, Word.DICE, Word.PIPS, Word.GAIN),
}
_OF_A_DIE = (Word.NUMBER, Word.NO, Word.BE, Word.HAVE, Word.WE, Word.ROLL, Word.DICE)
_ASSENT = {Word.YES, Word.NO, Word.OK}


class Sentences:
    """Each is read only when its turn comes, since what it means depends on the game by then."""

    def __init__(self, text: str, position: Position) -> None:
        tokens = tokens_of(text, position)
        self._opens_with_no = bool(tokens) and tokens[0].word is Word.NO
        self._owns_a_slip = any(token.value == SLIP for token in tokens) or (
            self._opens_with_no and any(map(is_past, tokens))
        )
        self._parts = _parts([token for token in tokens if token.value != SLIP])
        self.rival: Place | None = None
        """Whom the sentence just read was about, unless it was the player."""
        self._verbs: list[Token] = []
        self._other: list[Token] = []
        """The second rival in that sentence, such as the one who lost a duel."""

    def __bool__(self) -> bool:
        return bool(self._parts)

    def take(self, scene: Scene) -> list[FollowStep]:
        """The steps of the next sentence. One that only tells what is known already has none."""
        tokens = self._parts.pop(0)
        while self._parts and _continues(tokens, self._parts[0], scene):
            tokens = tokens + self._parts.pop(0)
        if self._is_preamble(tokens, scene):
            return []
        words = _words(tokens)
        if self._verbs and words <= {*_BREAKS, Word.NOT, Word.NUMBER} and Word.NOT in words:
            return []  # `j'ai 10 PV, pas 12` only recalls the wrong number.
        if tokens[0].word is Word.AND and not words & {*VERBS, Word.CASTLE, Word.WE}:
            # `je perds 2 PV et 5 PO` says its verb once.
            tokens = tokens + self._verbs if words & {Word.LIFE, Word.GOLD, *_RINGS} else tokens
        is_fight = self._parts and _words(self._parts[0]) & {Word.TAKE, Word.STEAL, Word.CARD}
        if Word.WIN in words and is_fight and not words & {Word.WE, Word.GAME}:
            # `she won and took a card` tells of a monster, not of the whole game.
            tokens = [*tokens, Token(Word.MONSTER, None, "")]
        if words & {Word.TAKE, Word.STEAL} and not words & {Word.CASTLE, Word.WE, Word.ME}:
            tokens = tokens + self._other  # `Paul bat Luc et lui prend un anneau`
        self._verbs = [token for token in tokens if token.word in VERBS]
        said = Sentence(tokens, scene)
        if any(token.value in ("undo", "quit", "new") for token in said.left(Word.COMMAND)):
            raise BadInput(tr("a command takes a line of its own"))
        if said.has(Word.UNKNOWN) and scene.due is not Due.SAW and not said.has(*_OF_A_SERIES):
            raise said.unreadable()
        earlier, self.rival = self.rival, self._subject(said)
        if self.rival:
            said.scene = scene._replace(last_rival=earlier)
        is_duel = self.rival and said.has(Word.ATTACK, Word.FIGHT, Word.BEAT, Word.WIN)
        others = [it for it in said.left(Word.CASTLE) if it.value != scene.position.castle]
        self._other = others if is_duel else []
        found = rival_steps(said, self.rival) if self.rival else own_steps(said)
        said.require_used()
        if not scene.acted and any(self._may_replace(step, said) for step in found):
            raise Ambiguous(INSTEAD())
        return found

    def _may_replace(self, step: FollowStep, said: Sentence) -> bool:
        """`oups, c'était un 4` and `non, je vais plutôt au village` must not be played on top."""
        if self._owns_a_slip:
            return not isinstance(step, Correction)
        if (self._opens_with_no or said.has_tone(Tone.AMEND)) and _is_one_number(said):
            # Before a wound, `non` may answer a spell that could not be countered anyway.
            return said.scene.due is not Luck.WOUND
        is_move = issubclass(step.kind if isinstance(step, BestOf) else type(step), MOVES)
        return is_move and said.has_tone(Tone.AMEND) and said.scene.decision is not Decision.MOVE

    def _is_preamble(self, tokens: list[Token], scene: Scene) -> bool:
        """Whether this only leads up to the next sentence: `oui, je fouille`, `je relance et…`."""
        words = _words(tokens) - {*_BREAKS, Word.WE}
        if not self._parts:
            return False
        if words and words <= {Word.REROLL, Word.DICE, Word.HAVE}:
            return True
        if words and words <= {Word.WIN, Word.BEAT, Word.HAVE} and scene.decision is Decision.STEAL:
            return True
        if Word.HAVE in words and words <= {Word.HAVE, Word.ITEM, *_RINGS, Word.NUMBER}:
            # `j'ai le vert, je contre`
            return scene.decision is Decision.SPELL and Word.COUNTER in _words(self._parts[0])
        if not words or not words <= _ASSENT:
            return False
        if Word.OK in words or scene.decision in (Decision.MOVE, Decision.THROW, Decision.RINGS):
            return True
        if scene.due is Due.JOINED:
            return bool(_words(self._parts[0]) & {Word.JOIN, Word.REFUSE})
        with suppress(BadInput):
            following = own_steps(Sentence(self._parts[0], scene))
            return not scene.decision or any(isinstance(it, Choice) for it in following[:1])
        return False

    def _subject(self, said: Sentence) -> Place | None:
        scene, mine = said.scene, said.position.castle
        rivals = [token for token in said.left(Word.CASTLE) if token.value != mine]
        head = next(
            (it for it in said.tokens if it.word not in (*_BREAKS, *_ASSENT, Word.BE)), None
        )
        agents = [token for token in rivals if Link.BY in token.links]
        if head and head.word is Word.CASTLE and not head.links and len(said.tokens) > 1:
            if head.value == mine and said.left(*VERBS):
                said.drop([head])
                return None
            agents += [head] if head.value != mine else []
        elif (
            (
                said.has(Word.DRAGON)
                and said.has(Word.BEAT)
                and said.comes_first(Word.DRAGON, Word.BEAT)
            )
            or said.has(Word.VICTORY, Word.TOTAL)
            or (said.has(Word.TURN) and not said.has(*DEEDS))
            or (said.has(Word.LIFE, Word.GOLD, Word.RING) and not said.has(Word.WE, *DEEDS))
        ):
            agents += rivals
        if agents:
            said.drop(agents[:1])
            return str(agents[0].value)
        if said.has(Word.WE):
            return None
        if said.has(Word.THEY):
            rival = self.rival or scene.opponent or (scene.decision and scene.last_rival)
            if not rival and scene.decision not in (None, Decision.FIGHT, Decision.SPELL):
                raise Ambiguous(tr("who? Give the rival's name or castle"))
            return rival or None
        # `Marie va en 1 et prend une carte` names her once.
        goes_on = said.has(*VERBS, Word.PLUS, Word.CARD, Word.LIFE, Word.GOLD, Word.WOUND)
        return self.rival if goes_on and not said.has(Word.TERRAIN) else None


def _is_one_number(said: Sentence) -> bool:
    """`un 5` or `j'ai fait 5`, which may be a die's face, unlike `je suis au 5`."""
    tells_a_place = said.has(Word.WE) and said.has(Word.BE)
    return not tells_a_place and said.count(Word.NUMBER) == 1 and said.has_only(*_OF_A_DIE)


def _words(tokens: list[Token]) -> set[Word]:
    return {token.word for token in tokens}


def _numbers(tokens: list[Token]) -> list[int]:
    return [token.value for token in tokens if token.word is Word.NUMBER]


def _parts(tokens: list[Token]) -> list[list[Token]]:
    """Cut at each comma or `and`, which opens the next part, and between two telling verbs."""
    parts: list[list[Token]] = [[]]
    for token in tokens:
        part = parts[-1]
        if token.word in _BREAKS or _opens_sentence(part, token):
            start = len(part)
            while token.word in VERBS and part[start - 1].word in _BEFORE_A_VERB:
                start -= 1
            parts[-1:] = [part[:start], part[start:]]
        parts[-1].append(token)
    return [part for part in parts if _words(part) - set(_BREAKS)]


def _opens_sentence(part: list[Token], token: Token) -> bool:
    words = _words(part)
    if token.word is Word.WE:
        return bool(words & {*DEEDS, Word.NUMBER, Word.FACE})
    if token.word is Word.NOT and Word.NUMBER in words and words & {Word.LIFE, Word.GOLD}:
        return True
    if token.word not in DEEDS or token.word is Word.COUNTER or not words & DEEDS:
        return False
    # In `un anneau pour combattre` and `en 5 par lévitation` the second verb only says how or why.
    how = token.links or (part[-1].word is Word.ME and part[-1].links)
    return not how and bool(words & {Word.NUMBER, Word.FACE, Word.PLACE, Word.SOMEWHERE})


def _continues(tokens: list[Token], part: list[Token], scene: Scene) -> bool:
    """Whether a part is a further item of the sentence's list."""
    had, adds = _words(tokens), _words(part) - set(_BREAKS)
    if had - {*_BREAKS} == {Word.CASTLE} and part[0].word is Word.COMMA:
        return not adds & {Word.CASTLE, Word.WE}  # `Marie : Bardhural`
    if had & {Word.DEPOSIT, Word.PUT, Word.SHOW} and adds & {Word.UNKNOWN, Word.SERIES}:
        return adds <= {Word.UNKNOWN, Word.SERIES, Word.NUMBER, Word.STAR, Word.PARCHMENT}
    if (
        Word.VOYAGE in had
        and not had & VALUES
        and Word.GO in adds
        and scene.decision is Decision.MOVE
    ):
        return True  # `voyage magique, elle atterrit au 4`
    if had - {*_BREAKS} == {Word.CASTLE} and {Word.CASTLE, Word.FIGHT} <= adds:
        return True  # `Paul et Luc se battent`
    if scene.due is Luck.POWER and Word.NUMBER in had & adds and adds <= _OF_A_SUM:
        return is_a_sum(tokens + part, scene.position)
    if had & {Word.LIFE, Word.GOLD} and not had & {*VALUES, *DEEDS} and Word.NUMBER in adds:
        return adds <= {Word.NUMBER, Word.BE, Word.HAVE, Word.WE}  # `my gold is off, it's 12`
    if scene.due is Luck.EVENT and _numbers(tokens + part) == [0, 10] and not adds & _RINGS:
        return True  # `0, donc 10`
    is_flight = had & {Word.TELEPORT, Word.LEVITATE} or any(it.value == "teleport" for it in tokens)
    if is_flight and scene.decision in BEFORE_A_MOVE and not adds & {Word.CASTLE, Word.THEY}:
        has_place = had & _PLACES
        if adds <= {*_RINGS, Word.NUMBER, Word.CARD, Word.USE, Word.WE, Word.ALL} and adds & {
            *_RINGS,
            Word.CARD,
        }:
            return True  # `tp en 5, avec rouge, vert et bleu`
        if not has_place and adds & _PLACES and adds <= {*_PLACES, Word.GO, Word.RETURN, Word.WE}:
            return True  # `je joue ma carte de téléportation et je vais en 5`
    if Word.USE in had and had & _RINGS and adds & {Word.TELEPORT, Word.LEVITATE}:
        return True  # `je paie 3 anneaux et je me téléporte` is one deed.
    goods = {Word.LIFE, Word.ITEM, *_RINGS}
    if scene.decision is Decision.SHOP and had & goods and adds & goods:
        return not (had | adds) & {Word.CASTLE, Word.THEY, Word.DRINK, Word.TELEPORT}
    if scene.opponent and part[0].word in _BREAKS and had & _RINGS and Word.COLOUR not in adds:
        return False  # `je mets un rouge, lui deux anneaux`
    if adds & {*VERBS, Word.WE, Word.THEY} or part[0].word not in _BREAKS:
        is_marker = had <= {Word.TERRAIN, Word.MARKER, *_BREAKS} and Word.TERRAIN in adds
        return is_marker and not adds & DEEDS
    if had & {Word.TRAP, Word.BRIDGE} or scene.decision is Decision.TRAP:
        return bool(adds & {Word.PLACE, Word.NUMBER, Word.CASTLE, Word.HOME})
    if Word.CASTLE in adds:
        return False
    if not had & VALUES and had & {*VERBS, Word.DICE, Word.CHEST} and part[0].typed == ":":
        return True
    if Word.TERRAIN in had:
        if Word.OTHERS in adds:
            return True
        return Word.COLOUR not in had and bool(adds & {Word.TERRAIN, Word.COLOUR})
    if scene.due is Luck.MONSTER:
        return bool(adds & {Word.POWER, Word.LIFE, Word.WOUND, Word.EXPERIENCE})
    if scene.due is Due.SAW or (had & _CARDS and adds & _CARDS):
        return Word.NOT not in adds or Word.NOT in had
    if Word.SERIES in had and adds <= {Word.NUMBER, Word.STAR}:
        return True
    if Word.BUY in had:
        return bool(adds & goods)
    if had & {Word.SPELL, Word.COUNTER, *_RINGS} and adds & {Word.ITEM, Word.ALIKE, *_RINGS}:
        return scene.due is not Luck.EVENT or Word.SPELL in had
    of_dice = scene.due is Luck.DICE or scene.decision in (Decision.FIGHT, Decision.THROW)
    is_throw = had & _DICE and not had & {Word.POWER, Word.MONSTER, Word.USE, *_RINGS}
    return bool(of_dice and is_throw and adds <= {*_DICE, Word.ALL})
