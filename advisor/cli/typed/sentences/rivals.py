"""A sentence about what a rival did or has."""

from advisor.cli.typed.line_parts import Ambiguous, RivalTurn
from advisor.cli.typed.rival_turns import chest_of, place_of, rival_turn_steps
from advisor.cli.typed.sentences.answers import Steps, cards_seen, duel_number, loot_lost
from advisor.cli.typed.sentences.markers import markers, traps
from advisor.cli.typed.sentences.meanings import VALUES, Link, Tone, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.kalahen import rules
from advisor.kalahen.engine import reports
from advisor.kalahen.position import Rival, rival_text
from advisor.kalahen.rules.cards import POTION, PURSE, TELEPORT
from advisor.kalahen.rules.places import FOREST, VILLAGES, Place
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Amount, Due, ListChange
from advisor.locale.messages import tr

_MOVES = (Word.GO, Word.RETURN, Word.TELEPORT, Word.LEVITATE, Word.JOIN)
_PLACES = (Word.PLACE, Word.NUMBER, Word.HOME, Word.SOMEWHERE, Word.TERRAIN, Word.CASTLE)
_KIT = (Word.LIFE, Word.GOLD, Word.RING, Word.COLOUR)
_FIGHTS = (Word.FIGHT, Word.MONSTER, Word.COUNTER, Word.SPELL, Word.SATYRS)


def rival_steps(said: Sentence, castle: Place) -> Steps:
    """`castle` is the sentence's subject, which has been taken out of it."""
    deed, scene = said.deed(), said.scene
    if castle == scene.opponent and (answer := _in_encounter(said, deed)) is not None:
        return answer
    if said.has(Word.TRAP) or (deed is Word.PUT and said.has(Word.MONSTER, Word.BRIDGE)):
        return traps(said, own=False)
    if said.has(Word.MARKER) or deed is Word.FLIP or _flips(said):
        return markers(said)
    if said.pop(Word.NOT, Word.NOTHING):
        if deed in (Word.COUNTER, None) and said.has(Word.SPELL, Word.COUNTER):
            said.pop(Word.COLOUR)
            return []
        if deed is None and said.has(Word.LIFE):
            return [steps.RivalDies(castle)]
        return [] if deed or not said.has(Word.CARD, Word.RING) else _has_none(said, castle)
    if _is_hurt(said, deed):
        loss = said.amount(Word.WOUND) or said.amount(Word.LIFE) or said.number()
        return [steps.SetNumber("life", Amount(-loss, True), castle)] if loss else []
    match deed:
        case Word.KEEP | Word.GAIN | Word.CARRY | Word.SEARCH if said.has(Word.CARD):
            return _cards_taken(said, castle)
        case Word.TAKE if said.has(Word.TERRAIN, Word.BRIDGE) and not said.has(
            Word.CARD, Word.CHEST
        ):
            return _turn(said, castle, Word.GO)
        case Word.PUT if said.has(Word.SERIES, Word.PARCHMENT, Word.UNKNOWN):
            return _cards(said, castle)
        case Word.ATTACK | Word.FIGHT:
            return _attack(said, castle)
        case Word.INVITE if said.has(Word.WE, Word.ME):
            said.pop(Word.PLACE, Word.TERRAIN)
            return [reports.RivalInvites(castle)]
        case Word.DIE if not said.has(Word.MONSTER):
            return [steps.RivalDies(castle)]
        case Word.WIN | Word.BEAT if not said.has(Word.GOLD, Word.LIFE, Word.RING, Word.NUMBER):
            return _victory(said, castle)
        case Word.STEAL | Word.TAKE if said.left(Word.CASTLE):
            return _theft(said, castle)
        case Word.TAKE if said.has(Word.CARD) and not said.has(Word.ME):
            said.pop(Word.COLOUR)  # The back follows from the chest.
            return _cards_taken(said, castle)
        case Word.TAKE if said.has(Word.ITEM) or not said.has(*_KIT, Word.ROAD, Word.ME):
            return _cards_taken(said, castle)
        case Word.HEAL if said.has(Word.ITEM):
            return _cards(said, castle)
        case Word.SHOW | Word.DEPOSIT | Word.DRINK | Word.USE if _names_cards(said):
            return _cards(said, castle)
    if said.has(Word.VICTORY) and not said.left(*VALUES):
        return _victory(said, castle)
    if said.has(Word.SPELL) and deed in (None, Word.LOSE) and not said.has(Word.LIFE, Word.RING):
        said.pop(Word.COLOUR, Word.NUMBER)  # What a rival meets leaves nothing to note.
        return []
    if _is_gold_die(said, castle, deed):
        return [steps.SetNumber("gold", Amount(said.number() or 0, True), castle)]
    is_healed = deed is Word.HEAL and said.left(Word.NUMBER)
    if deed in _MOVES or not (said.has(*_KIT) or is_healed):
        return _turn(said, castle, deed)
    return _kit(said, castle, deed)


def _is_hurt(said: Sentence, deed: Word | None) -> bool:
    """`elle prend 2 dégâts`, `she lost 2`."""
    is_bare = deed is Word.LOSE and len(said.left(*VALUES)) == len(said.left(Word.NUMBER)) == 1
    has_place = any(token.links for token in said.left(Word.NUMBER))
    is_sign = any(token.typed == "minus" for token in said.left(Word.LOSE))  # -1 of what?
    is_other = has_place or is_sign or said.has(*_KIT, Word.CARD, Word.MONSTER, Word.POWER)
    return said.has(Word.WOUND) or (is_bare and not is_other)


def _is_gold_die(said: Sentence, castle: Place, deed: Word | None) -> bool:
    """In a village there is no other die for a rival to roll."""
    faces = [token.value for token in said.left(*VALUES)]
    is_die = said.has(Word.ROLL, Word.DICE) or deed in (Word.WIN, Word.GAIN)
    is_alone = deed in (None, Word.WIN, Word.GAIN) and not said.has(
        Word.LIFE, Word.RING, Word.TOTAL
    )
    is_face = len(faces) == 1 and faces[0] in rules.D6.weights
    return is_die and is_alone and is_face and place_of(castle, said.position) in VILLAGES


def _flips(said: Sentence) -> bool:
    terrains = said.left(Word.TERRAIN)
    return said.has(Word.RETURN) and any(not token.links for token in terrains)


def _names_cards(said: Sentence) -> bool:
    is_move = said.has(Word.PLACE, Word.NUMBER, Word.HOME) and _teleports(said)
    return said.has(Word.ITEM, Word.SERIES, Word.PARCHMENT, Word.UNKNOWN) and not is_move


def _teleports(said: Sentence) -> bool:
    return any(token.value == TELEPORT.kind for token in said.left(Word.ITEM))


def _in_encounter(said: Sentence, deed: Word | None) -> Steps | None:
    """The answer to what is asked about this rival, if the sentence gives one."""
    due = said.scene.due
    if due is Due.JOINED:
        said.pop(Word.PLACE, Word.TERRAIN)
        refuses = bool(said.pop(Word.NOT, Word.NO)) or deed is Word.REFUSE
        agrees = deed is Word.JOIN or said.has(Word.YES, Word.OK)
        return [reports.RivalAnswers(not refuses)] if refuses or agrees else None
    if due is Due.LOST and deed in (Word.STEAL, Word.TAKE, None):
        return loot_lost(said)
    if due is Due.SAW and deed in (Word.SHOW, Word.CARRY, None):
        return cards_seen(said)
    if due in (Due.SPENT, Due.TOTAL) and not said.has(Word.LIFE, Word.GOLD):
        return duel_number(said) if deed not in (Word.WIN, Word.LOSE, Word.BEAT) else []
    return [] if deed in (Word.WIN, Word.LOSE, Word.BEAT) else None


def _has_none(said: Sentence, castle: Place) -> Steps:
    if said.has(Word.RING):
        return [steps.SetRings(Amount(0), rival=castle)]
    return [steps.SetCards(ListChange(whole=True), rival=castle)]


def _attack(said: Sentence, castle: Place) -> Steps:
    other = said.castle()
    if said.has(Word.WE, Word.ME) or other == said.position.castle:
        said.drop([it for it in said.left(Word.PLACE) if it.value == said.position.at])
        return [reports.RivalAttacks(castle)]
    if other or said.has(Word.MONSTER, Word.DRAGON):
        said.pop(Word.NUMBER)
        return []
    if said.has(Word.ATTACK):
        raise Ambiguous(tr("who attacks whom? Say it like attack C, or attacked by C"))
    return []


def _victory(said: Sentence, castle: Place) -> Steps:
    """Only the game's own end is a win: a rival's fight leaves nothing to note."""
    beaten_by = any(Link.BY in token.links for token in said.left(Word.DRAGON))
    beaten_by |= (
        said.comes_first(Word.DRAGON, Word.BEAT)
        and said.comes_first(Word.BEAT, Word.CASTLE)
        and not said.has(Word.BE)
    )
    if said.has(Word.GAME) or (said.has(Word.DRAGON) and not beaten_by):
        return [reports.RivalWins(castle)]
    if said.has(*_FIGHTS, Word.BEAT, Word.ME) or said.castle():
        said.castle()
        return []
    if not said.has(Word.CASTLE) or said.scene.last_rival == castle:
        rival = rival_text(said.position, castle)
        raise Ambiguous(
            tr(
                "did {rival} win the whole game? If so, say {castle} won",
                rival=rival,
                castle=castle,
            )
        )
    return [reports.RivalWins(castle)]


def _theft(said: Sentence, castle: Place) -> Steps:
    loser = str(said.castle())
    if said.has(Word.RING):
        rings = said.rings()
        return [steps.RivalRobs(castle, loser, rings.colours if rings else NO_RINGS)]
    backs = [token.value for token in said.pop(Word.COLOUR)]
    return [steps.RivalRobs(castle, loser, said.cards() or next(iter(backs), None))]


def _cards_taken(said: Sentence, castle: Place) -> Steps:
    cards, count = tuple(said.cards()), said.amount(Word.CARD, before_only=True)
    named = (
        said.destination(castle, "") if said.left(Word.PLACE, Word.NUMBER, Word.TERRAIN) else None
    )
    place = named or chest_of(castle, said.position)
    taken = steps.CardsTaken(place, count or len(cards) or 1, (castle,))
    if any(card.kind == PURSE for card in cards):
        return [taken, steps.RivalUses(castle, cards)]
    return [taken, steps.RivalShows(castle, cards)] if cards else [taken]


def _cards(said: Sentence, castle: Place) -> Steps:
    cards = tuple(
        said.cards(_rival(said, castle).cards if said.has(Word.ITEM) else (), new_series=True)
    )
    if not cards:
        raise Ambiguous(tr("which parchment? Give its series and its stars, like owl 2"))
    # Parchments are laid face up on coming home, and nowhere else.
    is_laid = place_of(castle, said.position) == castle and all(card.series for card in cards)
    if (is_laid and said.has(Word.SHOW)) or said.has(Word.DEPOSIT, Word.PUT, Word.HOME, Word.STORE):
        return [steps.SetCards(ListChange(cards), stored=True, rival=castle)]
    is_used_up = all(card.kind in (POTION, PURSE, TELEPORT.kind) for card in cards)
    if said.has(Word.DRINK, Word.USE, Word.HEAL) and is_used_up:
        return [steps.RivalUses(castle, cards)]
    return [steps.RivalShows(castle, cards)]


def _rival(said: Sentence, castle: Place) -> Rival:
    listed = (rival for rival in said.position.rivals if rival.castle == castle)
    return next(listed, Rival(castle, castle, rings=Rings(red=rules.START_RINGS)))


def _deed_at_the_place(said: Sentence, castle: Place, deed: Word | None) -> Word | None:
    """In a village rings and life are bought, whatever the verb."""
    at = place_of(castle, said.position)
    has_goods = said.has(Word.RING, Word.COLOUR, Word.LIFE)
    if deed is None and (said.has(Word.ROLL) or said.has_tone(Tone.ALSO)):
        has = any(token.typed.lower() == "got" for token in said.left(Word.ROLL))
        if has and at != castle and not (at in VILLAGES and said.has(Word.GOLD)):
            raise Ambiguous(tr("a gain, or all that they have? Say it like C gold +5, or C gold 5"))
        deed = Word.GAIN
    if at in VILLAGES and has_goods:
        pays = deed is Word.USE and said.has(Word.GOLD)
        return Word.BUY if pays or deed in (Word.TAKE, Word.HEAL, Word.GAIN) else deed
    if deed is Word.TAKE and at not in (castle, FOREST) and not said.has(Word.GOLD, Word.HOME):
        if said.has(Word.LIFE):
            return Word.LOSE  # `elle se prend 2 PV`
        raise Ambiguous(tr("from whom? Say it like C robs D ring, or C rings +1"))
    return (
        Word.USE if deed in (Word.COUNTER, Word.PUT) and said.has(Word.RING, Word.COLOUR) else deed
    )


def _kit(said: Sentence, castle: Place, deed: Word | None) -> Steps:
    """Life, gold and rings: what a rival has, gains, loses or buys."""
    deed = _deed_at_the_place(said, castle, deed)
    gains = deed in (Word.WIN, Word.GAIN, Word.TAKE, Word.BUY, Word.HEAL)
    if not gains and deed not in (None, Word.LOSE, Word.USE, Word.STAY):
        raise said.unreadable()
    sign, relative = (
        (1 if gains or deed in (None, Word.STAY) else -1),
        deed not in (None, Word.STAY),
    )
    rival, found = _rival(said, castle), []
    life, gold, rings = said.amount(Word.LIFE), said.amount(Word.GOLD), said.rings()
    if life is None and said.has(Word.HEAL):
        life = said.number()
    if deed is Word.BUY:
        if not life and not rings:
            raise Ambiguous(tr("how many? Say it like C buys 3 rings, or C buys 1 life"))
        bought = (min(count, rules.MAX_LIFE) for count in (life or 0, rings.number if rings else 0))
        gold = -min(rival.gold, gold or sum(map(rules.price, bought)))
    if life == 0 and not relative:
        return [steps.RivalDies(castle)]
    if life is not None:
        life = min(life, rules.MAX_LIFE - rival.life) if gains else life
        found.append(steps.SetNumber("life", Amount(sign * life, relative), castle))
    if gold is not None:
        found.append(steps.SetNumber("gold", Amount(sign * gold, relative), castle))
    if rings is None:
        return list(found)
    stored = said.has(Word.STORE, Word.HOME) and not relative
    # A rival's rings are rarely all noted, so the count is held within what can be carried.
    room = rules.MAX_RINGS - rival.rings.size if gains else rival.rings.size
    count = min(rings.number, room) if relative else rings.number
    return [*found, steps.SetRings(Amount(sign * count, relative), stored, castle)]


def _turn(said: Sentence, castle: Place, deed: Word | None) -> Steps:
    position = said.position
    origin = place_of(castle, position)
    if deed is None and said.has(Word.ITEM, Word.SERIES, Word.PARCHMENT) and not _teleports(said):
        return _cards_taken(said, castle) if said.has(Word.SEE) else _cards(said, castle)
    if deed is None and said.has(Word.CARD) and not said.has(Word.PLUS) and not _teleports(said):
        is_aside = said.has(Word.PLACE) or any(Link.WITH in it.links for it in said.left(Word.CARD))
        if is_aside and not said.has(Word.SEE, Word.ROLL):
            raise said.unreadable()
        if said.has(Word.SEE, Word.ROLL) or not said.has(Word.HAVE):
            return _cards_taken(said, castle)
        count = said.amount(Word.CARD) or 1
        return [steps.SetNumber("hidden", Amount(count - len(_rival(said, castle).cards)), castle)]
    by_magic = _teleports(said) or said.has(Word.TELEPORT, Word.LEVITATE, Word.VOYAGE, Word.MAGIC)
    if deed in _MOVES and said.has(Word.RING, Word.COLOUR):
        by_magic = True  # Nothing but magic makes a move cost rings.
    if by_magic:
        said.rings()
        said.drop([token for token in said.left(Word.ITEM) if token.value == TELEPORT.kind])
    if deed not in (
        *_MOVES,
        None,
        Word.PASS,
        Word.STAY,
        Word.STOP,
        Word.SEARCH,
        Word.TAKE,
        Word.USE,
    ):
        if deed in (Word.DRINK, Word.BUY, Word.STEAL, Word.DEPOSIT):
            raise said.unreadable()
        return []
    if said.has(Word.ROLL, Word.DICE, Word.EVENT, Word.MONSTER) and deed is None and not by_magic:
        said.pop(Word.NUMBER, Word.FACE)  # A rival's own dice change nothing that is noted.
        return []
    if said.has(Word.HAVE) and deed is None and not said.has(Word.BE):
        return []
    to = said.destination(castle, origin) if said.left(*_PLACES) else None
    to = to or (castle if said.implies(Word.HOME) else None)
    if to is None and deed in _MOVES:
        said.require_used()
        raise Ambiguous(tr("where to? Name the place, like 3 or V1"))
    is_there = said.has(Word.BE, Word.STAY) and deed in (None, Word.STAY)
    terrain = next(iter(said.terrains()), None)
    stays = origin if deed in (Word.PASS, Word.STAY) and origin != castle else None
    turn = RivalTurn(to or stays, terrain, by_magic or is_there, said.has(Word.PLUS))
    return rival_turn_steps(castle, turn, position)
