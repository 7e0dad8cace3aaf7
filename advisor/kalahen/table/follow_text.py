"""The questions and the happenings of a followed game, in words."""

from collections.abc import Iterator, Sequence

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.answer import hint_lines
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.describing import describe_done
from advisor.kalahen.engine.reports import RivalMoves
from advisor.kalahen.position import Decision, Foe, Position, known_series, rival_text
from advisor.kalahen.rules.cards import series_text
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Fight
from advisor.kalahen.rules.places import CHESTS, Place, place_text, terrain_text
from advisor.kalahen.rules.switches import OPTIONAL_RULES, rule_label
from advisor.kalahen.table.draft import Happening
from advisor.kalahen.table.entries import ATTACKED, MOVED, SET, WON, report_in
from advisor.kalahen.table.follow import Decide, FollowQuestion, GameOver, Opening
from advisor.kalahen.table.paragraphs import paragraph
from advisor.kalahen.table.requests import Request, request_text
from advisor.kalahen.table.steps import Due
from advisor.kalahen.table.table_text import (
    actors_story,
    chest_line,
    fight_line,
    kit_line,
    markers_line,
    rival_line,
    turn_lines,
)
from advisor.locale.figures import capitalised, listed
from advisor.locale.messages import Message, tr, trn

_OPENINGS = {
    Opening.CASTLE: Message("Which castle is yours?"),
    Opening.RIVALS: Message(
        "Who plays which castle? (like Marie A, Paul D; or just A D; Enter to leave rivals out)"
    ),
    Opening.RULES: Message("Any optional rules? ({rules} or all; Enter for none)"),
}


def question_lines(question: FollowQuestion) -> list[str]:
    match question:
        case Decide(position, turn, advice):
            heading = []
            if position.pending.decision is Decision.MOVE:
                heading = turn_lines(position, turn)
            elif position.pending.decision is Decision.THROW:
                heading = [fight_line(position)]
            return heading + hint_lines(advice)
        case Request():
            return [capitalised(request_text(question)) + "."]
        case GameOver():
            undo = tr(
                "That was turn {turn}; undo takes the last line back, and Enter leaves.",
                turn=question.turn,
            )
            again = tr("For another game with the same table, say new. This one's record is kept.")
            return [f"{ending_text(question)} {undo}", again]
    return [_OPENINGS[question](rules=", ".join(map(rule_label, OPTIONAL_RULES)))]


def ending_text(over: GameOver) -> str:
    if over.winner is None:
        return tr("Your warrior is dead.")
    if over.winner == over.position.castle:
        return tr("You have won!")
    return _rival_won(over.position, over.winner)


def _rival_won(position: Position, castle: Place) -> str:
    return capitalised(tr("{rival} has won.", rival=rival_text(position, castle)))


def happening_lines(happenings: Sequence[Happening]) -> list[str]:
    """The echo of some steps."""
    if not happenings:
        return [tr("That changes nothing.")]
    told = [sentence for happening in happenings for sentence in _sentences(happening)]
    last = happenings[-1]
    if last.entry.kind == Luck.DICE and last.after.position.pending.dice:
        told.pop()  # The next question shows these dice.
    return paragraph(told)


def undone_lines(happenings: Sequence[Happening]) -> list[str]:
    told = [it for happening in happenings for it in _sentences(happening) or _unechoed(happening)]
    return paragraph([tr("Undone:"), *told] if told else [tr("Undone.")])


def _unechoed(happening: Happening) -> list[str]:
    """What an entry did, where its echo left that to the next question."""
    before, entry, after, _ = happening
    if entry.kind == WON:
        return [_rival_won(after.position, entry.value)]
    if entry.kind == Due.TOTAL:
        return [tr("Total {total}.", total=entry.value)]
    return _own_changes(before.position, after.position) if entry.kind == SET else []


def table_lines(position: Position) -> list[str]:
    """Who has which castle, if the player has named anyone."""
    seats = [f"{it.name} ({it.castle})" if it.name else it.castle for it in position.rivals]
    named = any(rival.name for rival in position.rivals)
    about = {"castle": position.castle, "rivals": listed(seats)}
    return [tr("You have castle {castle}, against {rivals}.", **about)] if named else []


def _sentences(happening: Happening) -> list[str]:
    before, entry, after, assumed = happening
    step = before.step_of(entry)
    if step is None:
        return [] if assumed else list(_consequences(happening))
    told = actors_story(before.game, step, after.game)
    if not assumed or not told:
        return told
    if isinstance(step, Action):
        return [tr("{action} (assumed).", action=describe_done(step, before.position)), *told[1:]]
    return [_event_without_row(before.position, int(entry.value)), *told[1:]]


def _event_without_row(position: Position, row: int) -> str:
    event = EVENTS[position.at][row - 1]
    if event in (CLEAR, VOYAGE):
        return tr("All clear.") if event is CLEAR else tr("A voyage.")
    return tr("A monster.") if isinstance(event, Fight) else tr("A spell.")


def _consequences(happening: Happening) -> Iterator[str]:
    """The echo of an entry that is neither the player's action nor a roll."""
    before, entry, after, _ = happening
    was, now = before.position, after.position
    if new := sorted(known_series(now) - known_series(was)):
        names = listed(list(map(series_text, new)))
        yield trn("New series: {names}.", "New series: {names}.", len(new), names=names)
    if entry.kind == SET:
        yield from _changes(happening)
    elif entry.kind == MOVED:
        move = report_in(entry)
        assert isinstance(move, RivalMoves)
        yield from _rival_move(move, now)
    elif entry.kind == Due.SAW:
        yield trn("{count} card seen.", "{count} cards seen.", len(now.pending.offer))
    elif entry.kind == Due.TOTAL:
        if before.game.state.pending.foe is Foe.ATTACKER:
            yield {Due.SAW: tr("You win."), Due.LOST: tr("You lose.")}.get(after.due, tr("A tie."))
    elif entry.kind == ATTACKED:
        yield rival_line(now.rival(entry.value))
    elif entry.kind == Due.SPENT:
        yield from (rival_line(rival) for rival in now.rivals if rival not in was.rivals)
    elif was.life != now.life:
        yield tr("Life {life}.", life=now.life)


def _rival_move(move: RivalMoves, now: Position) -> Iterator[str]:
    rival, place = rival_text(now, move.castle), place_text(now.rival(move.castle).at)
    yield capitalised(tr("{rival} is at {place}.", rival=rival, place=place))
    if move.terrain in now.dangerous:
        yield tr("The {terrain} marker turns red.", terrain=terrain_text(move.terrain))
    elif move.terrain:
        yield tr("The {terrain} marker turns green.", terrain=terrain_text(move.terrain))


def _own_changes(was: Position, now: Position) -> list[str]:
    return [line(now) for line in (kit_line, markers_line) if line(now) != line(was)]


def _rivals_changes(was: Position, now: Position) -> Iterator[str]:
    """A rival's line leaves out the gold, so a change of it is told apart."""
    earlier = {rival.castle: rival for rival in was.rivals}
    for rival in now.rivals:
        old = earlier.get(rival.castle)
        if old is None or old._replace(gold=rival.gold) != rival:
            yield rival_line(rival)
        if old and old.gold != rival.gold:
            who = capitalised(rival_text(now, rival.castle))
            yield tr("{rival} has {gold} gold.", rival=who, gold=rival.gold)


def _changes(happening: Happening) -> Iterator[str]:
    was, now, keys = happening.before.position, happening.after.position, happening.entry.value
    # A turn's heading shows the kit and the markers anyway.
    if happening.after.decision is not Decision.MOVE:
        yield from _own_changes(was, now)
    yield from (chest_line(now, place) for place in CHESTS if now.chest(place) != was.chest(place))
    yield from _rivals_changes(was, now)
    if keys.keys() & {"rules", "gone", "rested"} and "rivals" not in keys:
        yield tr("Noted.")
    playing = [rival.castle for rival in now.rivals]
    for rival in was.rivals:
        if rival.castle not in playing:
            who = rival.name or tr("Rival {name}", name=rival.castle)
            yield tr("{rival} is out.", rival=who)
