"""A review in words."""

from collections.abc import Iterator, Sequence

from advisor.kalahen.advice import accuracy
from advisor.kalahen.advice.estimate_text import (
    about,
    estimate,
    loss_text,
    points_text,
    range_text,
    turns_text,
    win_range,
)
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.engine.describing import describe_option
from advisor.kalahen.engine.record import HUMAN
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.places import place_text
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.table.review import Result, Review, ReviewedDecision, ReviewedRoll
from advisor.kalahen.table.table_text import fight_line
from advisor.locale.figures import decimal, labelled
from advisor.locale.messages import Message, tr, trc, trn

_WORST_SHOWN = 3
_GRAPH_ROWS, _GRAPH_WIDTH = 24, 30
_WON = Message("Castle {castle} ({name}) won in {turns}.")
_RACE_HEADLINES = {
    Result.WON: _WON,
    Result.DIED: Message("Castle {castle} ({name}) died after {turns}."),
    Result.LOST: Message("Castle {castle} ({name}) lost after {turns}."),
    Result.DRAWN: Message(
        "Castle {castle} ({name}) played {turns}, and nobody had won by the last round."
    ),
    Result.UNFINISHED: Message(
        "Castle {castle} ({name}) has played {turns}, and now wins {chance}."
    ),
}
_STILL_TO_GO = Message(
    "Castle {castle} ({name}) has played {turns}, and is about {to_go} from victory."
)
_LONE_HEADLINES = {
    Result.WON: _WON,
    Result.DIED: Message(
        "Castle {castle} ({name}) died after {turns}; the death counts as {to_go} more."
    ),
    Result.LOST: Message(
        "Castle {castle} ({name}) lost after {turns}, about {to_go} from victory."
    ),
    Result.DRAWN: _STILL_TO_GO,
    Result.UNFINISHED: _STILL_TO_GO,
}
_LAST_BARS = {
    Result.WON: Message("won", "end of a game"),
    Result.DIED: Message("died", "end of a game"),
    Result.LOST: Message("lost", "end of a game"),
    Result.DRAWN: Message("draw", "end of a game"),
}


def review_lines(review: Review, show_all: bool = False) -> list[str]:
    """The result and what made it, the graph of a race, the mistakes, and the extreme rolls."""
    lines = [headline(review)]
    lines += [f"  {label:<9}{figure:>6}   {remark}" for label, figure, remark in account(review)]
    graph = _graph(review) if review.race else []
    decisions = list(_decisions(review, show_all))
    for paragraph in (graph, decisions, list(extreme_rolls(review)), review_notes(review)):
        if paragraph:
            lines += ["", *paragraph]
    return lines


def review_notes(review: Review) -> list[str]:
    """What the figures assume."""
    return [margin_note(review), *stand_in_notes(review.position.board, review.position.deck)]


def margin_note(review: Review) -> str:
    if review.race:
        return tr(
            "Chances are estimates, against equally good players; under {points:g} points is a "
            "toss-up.",
            points=100 * accuracy.TOSS_UP,
        )
    margin = accuracy.TOSS_UP_TURNS
    if any(decision.error.turns < margin for decision in review.decisions):
        return tr(
            "Turns are estimates, with death priced in; a loss under {turns} is a toss-up, except "
            "where the quest was solved.",
            turns=margin,
        )
    return tr(
        "Turns are estimates, with death priced in; a loss under {turns} is a toss-up.",
        turns=margin,
    )


def headline(review: Review) -> str:
    return (_RACE_HEADLINES if review.race else _LONE_HEADLINES)[review.result](
        castle=review.position.castle,
        name=trc("a seat's player", "you") if review.name == HUMAN else review.name,
        turns=trn("{count} turn", "{count} turns", review.turns),
        chance=about(review.end.win),
        to_go=decimal(review.end.turns, 1),
    )


def account(review: Review) -> list[tuple[str, str, str]]:
    """The first estimate, and the three changes that lead from it to the result."""
    if review.race:
        remark = tr("of winning at the start ({range})", range=win_range(review.start.win))
        start = trc("review's row", "Chance"), estimate(review.start.win), remark
        changes = [-100 * review.loss.win, 100 * review.luck.win, 100 * review.unexplained.win]
        rest = tr("chests, markers, rivals and the estimates' error")
    else:
        span = range_text(*(decimal(end, 1) for end in review.interval))
        remark = tr("turns at the start ({range})", range=span)
        start = trc("review's row", "Expected"), decimal(review.start.turns, 1), remark
        changes = [review.loss.turns, -review.luck.turns, review.unexplained.turns]
        rest = tr("chests, markers and the estimates' error")
    choices, dice, others = map(_signed, changes)
    return [
        start,
        (trc("review's row", "Choices"), choices, _choices_remark(review)),
        (trc("review's row", "Dice"), dice, _dice_remark(review)),
        (trc("review's row", "The rest"), others, rest),
    ]


def _choices_remark(review: Review) -> str:
    decisions = trn("{count} decision", "{count} decisions", len(review.decisions))
    if not review.mistakes:
        return tr("no real mistake in {decisions}", decisions=decisions)
    return trn(
        "{count} real mistake in {decisions}",
        "{count} real mistakes in {decisions}",
        len(review.mistakes),
        decisions=decisions,
    )


def _dice_remark(review: Review) -> str:
    count, usual = len(review.rolls), review.usual_luck
    if not count:
        return tr("no roll yet")
    swing = points_text(usual.win) if review.race else decimal(usual.turns, 1)
    if (review.luck.win if review.race else review.luck.turns) >= 0:
        return trn(
            "good luck in {count} roll, which usually swings by {swing}",
            "good luck in {count} rolls, which usually swing by {swing}",
            count,
            swing=swing,
        )
    return trn(
        "bad luck in {count} roll, which usually swings by {swing}",
        "bad luck in {count} rolls, which usually swing by {swing}",
        count,
        swing=swing,
    )


def _signed(change: float) -> str:
    return _sign(change) + decimal(abs(change), 1)


def _sign(change: float) -> str:
    """What rounds to nothing is shown as a gain of nothing."""
    return "-" if change <= -0.05 else "+"


def _graph(review: Review) -> list[str]:
    """A bar for each turn, or for every few turns of a long game."""
    turns = list(review.chances)
    every = -(-len(turns) // _GRAPH_ROWS) or 1
    bars = []
    for turn in turns[::every]:
        slipped = any(turn <= mistake.turn < turn + every for mistake in review.mistakes)
        mark = trc("mark on a graph", "mistake") if slipped else ""
        bars.append((str(turn), estimate(review.chances[turn]), review.chances[turn], mark))
    if review.result is Result.UNFINISHED:
        bars.append((trc("last bar", "Now"), estimate(review.end.win), review.end.win, ""))
    else:
        bars.append((trc("last bar", "End"), _LAST_BARS[review.result](), review.end.win, ""))
    return [tr("Chance of winning, as each turn began"), *_drawn(bars)]


def _drawn(bars: Sequence[tuple[str, str, float, str]]) -> Iterator[str]:
    label_width = max(3, *(len(bar[0]) for bar in bars))
    figure_width = max(4, *(len(bar[1]) for bar in bars))
    for label, figure, chance, mark in bars:
        bar = ("█" * round(chance * _GRAPH_WIDTH)).ljust(_GRAPH_WIDTH, "·")
        yield f"  {label:>{label_width}} {figure:>{figure_width}} {bar} {mark}".rstrip()


def _decisions(review: Review, show_all: bool) -> Iterator[str]:
    worst = review.mistakes_by_size
    if show_all:
        yield tr("Every decision")
    else:
        yield tr("Worst mistakes") if worst else tr("No mistakes.")
    for decision in review.decisions if show_all else worst[:_WORST_SHOWN]:
        yield from (f"  {line}" for line in _decision_lines(decision))


def when_text(decision: ReviewedDecision) -> str:
    if not decision.turn:
        return trc("before the first turn", "Set-up")
    return tr("Turn {turn}, at {place}", turn=decision.turn, place=place_text(decision.position.at))


def lost_text(decision: ReviewedDecision) -> str:
    return tr("{loss} lost.", loss=loss_text(decision.size, bool(decision.position.rivals)))


def _decision_lines(decision: ReviewedDecision) -> Iterator[str]:
    position, when = decision.position, when_text(decision)
    if not decision.mistake:
        remark = tr("within the toss-up margin") if decision.size else trc("an option", "best")
        yield labelled(when, f"{describe_option(decision.played, position)} ({remark})")
        return
    lost = labelled(when, lost_text(decision))
    yield f"{lost} {fight_line(position)}" if position.pending.decision is Decision.THROW else lost
    reasons = Reasons(position)
    labels = trc("review's row", "Played"), trc("review's row", "Best")
    for label, action in zip(labels, (decision.played, decision.best), strict=True):
        told = labelled(describe_option(action, position), reasons.of(action))
        yield f"  {label:<{max(map(len, labels))}}  {told}"


def extreme_rolls(review: Review) -> Iterator[str]:
    def size(roll: ReviewedRoll) -> float:
        return 100 * roll.luck.win if review.race else roll.luck.turns

    def told(message: Message, roll: ReviewedRoll) -> str:
        if review.race:
            change = _sign(size(roll)) + points_text(abs(roll.luck.win))
        else:
            change = _sign(-size(roll)) + turns_text(abs(roll.luck.turns))
        return message(turn=roll.turn, change=change, story=roll.text)

    ranked = sorted(review.rolls, key=size)
    if ranked and round(size(ranked[-1]), 1) > 0:
        yield told(Message("Best roll, turn {turn} ({change}): {story}"), ranked[-1])
    if ranked and round(size(ranked[0]), 1) < 0:
        yield told(Message("Worst roll, turn {turn} ({change}): {story}"), ranked[0])
