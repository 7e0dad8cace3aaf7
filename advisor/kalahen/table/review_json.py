"""A review as JSON."""

from advisor.kalahen.advice.accuracy import win_interval
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.table.review import Result, Review, ReviewedDecision, ReviewedRoll
from advisor.kalahen.table.review_text import review_notes


def review_json(review: Review) -> dict[str, object]:
    answer: dict[str, object] = {
        "castle": review.position.castle,
        "name": review.name,
        # Programs know only four results.
        "result": Result.UNFINISHED if review.result is Result.DRAWN else review.result,
        "cut_short": review.cut_short,
        "turns": review.turns,
        "expected": _rounded(review.start.turns),
        "expected_interval": list(map(_rounded, review.interval)),
        "to_go": _rounded(review.end.turns),
        "loss": _rounded(review.loss.turns),
        "luck": _rounded(review.luck.turns),
        "luck_deviation": _rounded(review.usual_luck.turns),
        "unexplained": _rounded(review.unexplained.turns),
        "decisions": [_decision(decision, review.race) for decision in review.decisions],
        "rolls": [_roll(roll, review.race) for roll in review.rolls],
    }
    if review.race:
        answer["chances"] = [
            {"turn": turn, "win": win, "interval": list(map(_rounded, win_interval(win)))}
            for turn, win in review.chances.items()
        ]
        answer |= {"win_loss": _rounded(review.loss.win), "win_luck": _rounded(review.luck.win)}
    return answer | {"notes": review_notes(review)}


def _decision(decision: ReviewedDecision, race: bool) -> dict[str, object]:
    (win, turns), error = decision.loss, decision.error
    answer: dict[str, object] = {
        "turn": decision.turn,
        "decision": decision.position.pending.decision,
        "action": action_text(decision.played),
        "best": action_text(decision.best),
        "loss": _rounded(turns),
        "interval": [_rounded(max(0, turns - error.turns)), _rounded(turns + error.turns)],
        "mistake": decision.mistake,
        "reason": Reasons(decision.position).of(decision.best),
    }
    if race:
        interval = [_rounded(max(0, win - error.win)), _rounded(win + error.win)]
        answer |= {"win_loss": _rounded(win), "win_interval": interval}
    return answer


def _roll(roll: ReviewedRoll, race: bool) -> dict[str, object]:
    told = {"turn": roll.turn, "roll": roll.kind, "text": roll.text}
    luck = {"luck": _rounded(roll.luck.turns)}
    return {**told, **luck, **({"win_luck": _rounded(roll.luck.win)} if race else {})}


def _rounded(figure: float) -> float:
    return round(figure, 4) + 0.0
