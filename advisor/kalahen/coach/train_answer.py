"""The end of a course of training, and the answer of `train` in words and as JSON."""

from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.advice.estimate_text import range_text
from advisor.kalahen.advice.weights import write_network
from advisor.kalahen.coach.adoption import adopt_if_better
from advisor.kalahen.coach.boxes import Box
from advisor.kalahen.coach.course import Course, Trained
from advisor.kalahen.coach.head_to_head import HeadToHead
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.figures import percent
from advisor.locale.messages import tr, trn
from advisor.trials.experiment import Progress


class TrainAnswer(NamedTuple):
    """A network is either written to `output` or put to a `test`. No box means random ones."""

    games: int
    box: Box | None
    output: Path | None = None
    test: HeadToHead | None = None

    def lines(self) -> list[str]:
        outcome = _test_lines(self.test) if self.test else [tr("Wrote {path}.", path=self.output)]
        effort = trn(
            "It trained on {count:,} game against itself.",
            "It trained on {count:,} games against itself.",
            self.games,
        )
        return [*outcome, effort, *self.notes()]

    def notes(self) -> list[str]:
        return stand_in_notes(*self.box) if self.box else []

    def as_json(self) -> dict[str, object]:
        answer: dict[str, object] = {"games": self.games, "kept": False}
        if test := self.test:
            answer["kept"] = test.proved_better
            answer["test"] = {"games": test.games, "share": test.share, "interval": test.interval}
        return answer | {"notes": self.notes()}


def finish_course(
    course: Course, trained: Trained, output: Path | None, workers: int, progress: Progress
) -> TrainAnswer:
    """Write the network to `output`, or else test it and keep it if it is better."""
    answer = TrainAnswer(trained.games, course.box, output)
    if output:
        write_network(output, trained.network)
    else:
        assert course.box
        test = adopt_if_better(trained, course.box, course.seed, workers, progress)
        answer = answer._replace(test=test)
    course.file.unlink(missing_ok=True)
    return answer


def _test_lines(test: HeadToHead) -> list[str]:
    if test.proved_better:
        verdict = tr("Kept: advice on this box now uses the new network.")
    else:
        verdict = tr(
            "Not kept: the new network was not shown to be better, so the advice is unchanged."
        )
    score = tr(
        "It won {share} of {games:,} games against the older one (95% interval {range}).",
        share=percent(test.share),
        games=test.games,
        range=range_text(*map(percent, test.interval)),
    )
    return [verdict, score]
