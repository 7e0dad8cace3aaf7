"""`advisor review`: a game's mistakes and its luck."""

from collections.abc import Iterator
from pathlib import Path

import click

from advisor.cli.kalahen_options import stand_in_notes
from advisor.cli.options import FILE, all_option, json_option, one_of
from advisor.cli.output import say_json, warn
from advisor.cli.prompt import show
from advisor.cli.quest_options import solving
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.places import CASTLE_NAMES, Place, place_text
from advisor.kalahen.position import Decision
from advisor.kalahen.strategy.judgement import GAP_ERROR
from advisor.kalahen.table.notebook import CUT_SHORT
from advisor.kalahen.table.review import Career, Review, Verdict, read_career
from advisor.kalahen.table.review import review as go_over
from advisor.kalahen.table.telling import fight_line
from advisor.wording.figures import counted, decimal

_WORST_SHOWN = 3
_NOTICEABLE = 0.005


@click.command()
@click.argument("record", type=FILE)
@click.option(
    "--castle",
    type=one_of(CASTLE_NAMES),
    help="Whose play.  [default: yours, else the first seat's]",
)
@all_option
@json_option
def review(record: Path, castle: Place | None, show_all: bool, as_json: bool) -> None:
    """Go over a game from follow, play or simulate: its mistakes, and its luck.

    \b
    Example: advisor review kalahen.jsonl
    """
    career = read_career(record, castle)
    with solving() as progress:
        found = go_over(career, progress)
    if career.cut_short:
        warn(CUT_SHORT.format(path=record))
    notes = [
        f"Turns are estimates, with death priced in; a loss under {GAP_ERROR} may be a toss-up.",
        *stand_in_notes(career.position.board, career.position.deck),
    ]
    if as_json:
        say_json(_answer(career, found) | {"notes": notes})
    else:
        show([*_summary(career, found), *_mistakes(found, show_all), *_rolls(found), "", *notes])


def _result(career: Career) -> str:
    if career.seat in career.end.dead:
        return "died"
    if career.end.winner is None:
        return "unfinished"
    return "won" if career.end.winner == career.seat else "lost"


def _summary(career: Career, found: Review) -> Iterator[str]:
    result, turns = _result(career), counted(found.turns, "turn")
    to_go = decimal(found.to_go, 1)
    ending = {
        "won": f"won in {turns}",
        "died": f"died after {turns}; the death counts as {to_go} more",
        "lost": f"lost after {turns}, about {to_go} from victory",
        "unfinished": f"has played {turns}, and is about {to_go} from victory",
    }[result]
    slips = sum(verdict.loss > 0 for verdict in found.verdicts)
    low, high = (decimal(end, 1) for end in found.interval)
    decisions = f"{slips or 'none'} of {counted(len(found.verdicts), 'decision')} below the best"
    luck = "good luck" if found.luck >= 0 else "bad luck"
    rolls = f"{counted(len(found.fortunes), 'roll')}, which usually swing by"
    rows = [
        ("Expected", decimal(found.expected, 1), f"turns at the start ({low} to {high})"),
        ("Mistakes", _signed(found.loss), decisions),
        ("Dice", _signed(-found.luck), f"{luck} in {rolls} {decimal(found.usual_luck, 1)}"),
        (
            "The rest",
            _signed(found.unexplained),
            "chests, markers, rivals and the estimates' error",
        ),
    ]
    yield f"Castle {career.position.castle} ({career.name}) {ending}."
    yield from (f"  {what:<9}{figure:>6}   {remark}" for what, figure, remark in rows)


def _signed(turns: float) -> str:
    text = decimal(turns, 1)
    return text if text[0] == "-" else f"+{text}"


def _mistakes(found: Review, show_all: bool) -> Iterator[str]:
    costly = [verdict for verdict in found.verdicts if verdict.loss >= _NOTICEABLE]
    worst = sorted(costly, key=lambda verdict: -verdict.loss)[:_WORST_SHOWN]
    shown = found.verdicts if show_all else worst
    yield ""
    yield "Every decision" if show_all else "Worst mistakes" if worst else "No mistakes."
    for verdict in shown:
        position, played, best = verdict.position, verdict.played, verdict.best
        where = f"Turn {verdict.turn}, at {place_text(position.at)}" if verdict.turn else "Set-up"
        if not verdict.loss:
            yield f"  {where}: {played.text} (best)"
            continue
        dice = f" {fight_line(position)}" if position.pending.decision is Decision.THROW else ""
        yield f"  {where}: {decimal(verdict.loss)} turns lost.{dice}"
        yield f"    Played  {played.text}: {played.reason}"
        yield f"    Best    {best.text}: {best.reason}"


def _rolls(found: Review) -> Iterator[str]:
    ranked = sorted(found.fortunes, key=lambda fortune: fortune.luck)
    ends = [("Best roll", f) for f in ranked[-1:] if f.luck >= _NOTICEABLE]
    ends += [("Worst roll", f) for f in ranked[:1] if f.luck <= -_NOTICEABLE]
    yield from [""] * bool(ends)
    for what, roll in ends:
        yield f"{what}, turn {roll.turn} ({_signed(-roll.luck)} turns): {roll.text}"


def _answer(career: Career, found: Review) -> dict[str, object]:
    return {
        "castle": career.position.castle,
        "name": career.name,
        "result": _result(career),
        "cut_short": career.cut_short,
        "turns": found.turns,
        "expected": _rounded(found.expected),
        "expected_interval": list(map(_rounded, found.interval)),
        "to_go": _rounded(found.to_go),
        "loss": _rounded(found.loss),
        "luck": _rounded(found.luck),
        "luck_deviation": _rounded(found.usual_luck),
        "unexplained": _rounded(found.unexplained),
        "decisions": list(map(_decision, found.verdicts)),
        "rolls": [
            {"turn": roll.turn, "roll": roll.kind, "text": roll.text, "luck": _rounded(roll.luck)}
            for roll in found.fortunes
        ],
    }


def _decision(verdict: Verdict) -> dict[str, object]:
    loss, error = verdict.loss, verdict.error
    return {
        "turn": verdict.turn,
        "decision": verdict.position.pending.decision,
        "action": action_text(verdict.played.action),
        "best": action_text(verdict.best.action),
        "loss": _rounded(loss),
        "interval": [_rounded(max(0, loss - error)), _rounded(loss + error)],
        "reason": verdict.best.reason,
    }


def _rounded(turns: float) -> float:
    return round(turns, 4) + 0.0
