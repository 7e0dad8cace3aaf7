"""A review in words and as JSON."""

from collections.abc import Iterator

from advisor.kalahen.advice import accuracy
from advisor.kalahen.advice.answer import about, estimate, loss_text
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.places import place_text
from advisor.kalahen.table.review import Career, Fortune, Review, Verdict
from advisor.kalahen.table.table_text import fight_line
from advisor.wording.figures import counted, decimal

_WORST_SHOWN = 3
_GRAPH_ROWS, _GRAPH_WIDTH = 24, 30


def review_lines(career: Career, found: Review, show_all: bool) -> list[str]:
    summary = _race_summary(career, found) if found.race else _lone_summary(career, found)
    graph = _graph(career, found) if found.race else ()
    return [*summary, *graph, *_mistakes(found, show_all), *_rolls(found)]


def review_note(found: Review) -> str:
    if found.race:
        margin = f"{100 * accuracy.TOSS_UP:g} points"
        return f"Chances are estimates, against equally good players; under {margin} is a toss-up."
    margin = str(accuracy.TOSS_UP_TURNS)
    note = f"Turns are estimates, with death priced in; a loss under {margin} is a toss-up"
    if any(verdict.error.turns < accuracy.TOSS_UP_TURNS for verdict in found.verdicts):
        return f"{note}, except where the quest was solved."
    return f"{note}."


def _result(career: Career) -> str:
    if career.seat in career.end.dead:
        return "died"
    if career.end.winner is None:
        return "unfinished"
    return "won" if career.end.winner == career.seat else "lost"


def _race_summary(career: Career, found: Review) -> Iterator[str]:
    turns = counted(found.turns, "turn")
    ending = {
        "won": f"won in {turns}",
        "died": f"died after {turns}",
        "lost": f"lost after {turns}",
        "unfinished": f"played {turns}, and nobody had won by the last round"
        if career.end.ending
        else f"has played {turns}, and now wins {about(found.end.win)}",
    }
    low, high = (decimal(100 * end, 0) for end in accuracy.win_interval(found.start.win))
    return _summary(
        career,
        found,
        ending[_result(career)],
        ("Chance", estimate(found.start.win), f"of winning at the start ({low} to {high})"),
        [100 * gain for gain in (-found.loss.win, found.luck.win, found.unexplained.win)],
        f"{decimal(100 * found.usual_luck.win, 1)} points",
    )


def _lone_summary(career: Career, found: Review) -> Iterator[str]:
    turns, to_go = counted(found.turns, "turn"), decimal(found.end.turns, 1)
    ending = {
        "won": f"won in {turns}",
        "died": f"died after {turns}; the death counts as {to_go} more",
        "lost": f"lost after {turns}, about {to_go} from victory",
        "unfinished": f"has played {turns}, and is about {to_go} from victory",
    }
    low, high = (decimal(end, 1) for end in found.interval)
    return _summary(
        career,
        found,
        ending[_result(career)],
        ("Expected", decimal(found.start.turns, 1), f"turns at the start ({low} to {high})"),
        [found.loss.turns, -found.luck.turns, found.unexplained.turns],
        decimal(found.usual_luck.turns, 1),
    )


def _summary(
    career: Career,
    found: Review,
    ending: str,
    start: tuple[str, str, str],
    changes: list[float],
    swing: str,
) -> Iterator[str]:
    mistakes = sum(verdict.mistake for verdict in found.verdicts)
    decisions = counted(len(found.verdicts), "decision")
    luck = found.luck.win if found.race else found.luck.turns
    rolls = f"{counted(len(found.fortunes), 'roll')}, which usually swing by {swing}"
    rest = "chests, markers, rivals" if found.race else "chests, markers"
    remarks = (
        f"{counted(mistakes, 'real mistake') if mistakes else 'no real mistake'} in {decisions}",
        f"{'good' if luck >= 0 else 'bad'} luck in {rolls}",
        f"{rest} and the estimates' error",
    )
    rows = zip(("Choices", "Dice", "The rest"), map(_signed, changes), remarks, strict=True)
    yield f"Castle {career.position.castle} ({career.name}) {ending}."
    yield from (f"  {what:<9}{figure:>6}   {remark}" for what, figure, remark in (start, *rows))


def _signed(change: float) -> str:
    text = decimal(change, 1)
    return text if text[0] == "-" else f"+{text}"


def _graph(career: Career, found: Review) -> Iterator[str]:
    """A bar for each turn, or for every few turns of a long game."""
    turns = list(found.chances)
    every = -(-len(turns) // _GRAPH_ROWS) or 1
    slips = [verdict.turn for verdict in found.verdicts if verdict.mistake]
    yield from ("", "Chance of winning, as each turn began")
    for turn in turns[::every]:
        mark = " mistake" if any(turn <= slip < turn + every for slip in slips) else ""
        yield _bar(str(turn), estimate(found.chances[turn]), found.chances[turn]) + mark
    result = _result(career)
    if not career.end.ending and result == "unfinished":
        yield _bar("Now", estimate(found.end.win), found.end.win)
    else:
        yield _bar("End", "draw" if result == "unfinished" else result, found.end.win)


def _bar(label: str, figure: str, chance: float) -> str:
    filled = round(chance * _GRAPH_WIDTH)
    return f"  {label:>3} {figure:>4} {'█' * filled}{'·' * (_GRAPH_WIDTH - filled)}"


def _mistakes(found: Review, show_all: bool) -> Iterator[str]:
    mistakes = [verdict for verdict in found.verdicts if verdict.mistake]
    worst = sorted(mistakes, key=lambda it: -it.loss.win if found.race else -it.loss.turns)
    yield ""
    yield "Every decision" if show_all else "Worst mistakes" if worst else "No mistakes."
    for verdict in found.verdicts if show_all else worst[:_WORST_SHOWN]:
        position, played, best = verdict.position, verdict.played, verdict.best
        where = f"Turn {verdict.turn}, at {place_text(position.at)}" if verdict.turn else "Set-up"
        loss = verdict.loss.win if position.rivals else verdict.loss.turns
        if not verdict.mistake:
            yield f"  {where}: {played.text} ({'within the toss-up margin' if loss else 'best'})"
            continue
        dice = f" {fight_line(position)}" if position.pending.decision is Decision.THROW else ""
        yield f"  {where}: {loss_text(loss, bool(position.rivals))} lost.{dice}"
        yield f"    Played  {played.text}: {played.reason}"
        yield f"    Best    {best.text}: {best.reason}"


def _rolls(found: Review) -> Iterator[str]:
    def size(roll: Fortune) -> float:
        return 100 * roll.luck.win if found.race else roll.luck.turns

    ranked = sorted(found.fortunes, key=size)
    ends = [("Best roll", roll) for roll in ranked[-1:] if round(size(roll), 1) > 0]
    ends += [("Worst roll", roll) for roll in ranked[:1] if round(size(roll), 1) < 0]
    if ends:
        yield ""
    for what, roll in ends:
        change = f"{_signed(size(roll))} points" if found.race else f"{_signed(-size(roll))} turns"
        yield f"{what}, turn {roll.turn} ({change}): {roll.text}"


def review_json(career: Career, found: Review) -> dict[str, object]:
    answer: dict[str, object] = {
        "castle": career.position.castle,
        "name": career.name,
        "result": _result(career),
        "cut_short": career.cut_short,
        "turns": found.turns,
        "expected": _rounded(found.start.turns),
        "expected_interval": list(map(_rounded, found.interval)),
        "to_go": _rounded(found.end.turns),
        "loss": _rounded(found.loss.turns),
        "luck": _rounded(found.luck.turns),
        "luck_deviation": _rounded(found.usual_luck.turns),
        "unexplained": _rounded(found.unexplained.turns),
        "decisions": [_decision(verdict, found.race) for verdict in found.verdicts],
        "rolls": [_roll(roll, found.race) for roll in found.fortunes],
    }
    if found.race:
        answer["chances"] = [
            {"turn": turn, "win": win, "interval": list(map(_rounded, accuracy.win_interval(win)))}
            for turn, win in found.chances.items()
        ]
        answer |= {"win_loss": _rounded(found.loss.win), "win_luck": _rounded(found.luck.win)}
    return answer


def _decision(verdict: Verdict, race: bool) -> dict[str, object]:
    (win, turns), error = verdict.loss, verdict.error
    answer: dict[str, object] = {
        "turn": verdict.turn,
        "decision": verdict.position.pending.decision,
        "action": action_text(verdict.played.action),
        "best": action_text(verdict.best.action),
        "loss": _rounded(turns),
        "interval": [_rounded(max(0, turns - error.turns)), _rounded(turns + error.turns)],
        "mistake": verdict.mistake,
        "reason": verdict.best.reason,
    }
    if race:
        interval = [_rounded(max(0, win - error.win)), _rounded(win + error.win)]
        answer |= {"win_loss": _rounded(win), "win_interval": interval}
    return answer


def _roll(roll: Fortune, race: bool) -> dict[str, object]:
    told = {"turn": roll.turn, "roll": roll.kind, "text": roll.text}
    luck = {"luck": _rounded(roll.luck.turns)}
    return {**told, **luck, **({"win_luck": _rounded(roll.luck.win)} if race else {})}


def _rounded(figure: float) -> float:
    return round(figure, 4) + 0.0
