"""The checks of a run, as text and as JSON."""

from collections.abc import Sequence
from textwrap import wrap

from advisor.locale.figures import decimal, percent, percentage
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns
from advisor.trials.checking import FALSE_ALARM, Check

_WIDEST_TITLE = 46


def checks_json(checks: Sequence[Check]) -> dict[str, object]:
    return {
        "checks": [
            {
                "name": experiment.name,
                "predicted": experiment.predicted,
                "observed": observed,
                "interval": allowed,
                "trials": experiment.trials,
                "ok": ok,
            }
            for experiment, observed, allowed, ok in checks
        ]
    }


def checks_lines(checks: Sequence[Check]) -> list[str]:
    rows = [
        (
            trc("validate", "Check"),
            tr("Predicted"),
            tr("Observed"),
            trc("validate", "Allowed"),
            tr("Trials"),
            "",
        )
    ]
    for check in checks:
        title, *rest = wrap(check.experiment.title(), _WIDEST_TITLE, subsequent_indent="  ")
        rows.append((title, *_figures(check), "" if check.ok else tr("FAIL")))
        rows += [(more, "", "", "", "", "") for more in rest]
    return [
        _summary(checks),
        "",
        *columns(rows, right=(1, 2, 3, 4)),
        "",
        tr(
            "Correct odds fail a check on at most 1 seed in {seeds:,}.",
            seeds=round(1 / FALSE_ALARM),
        ),
        tr("Routes and quests are played on stand-in boards and invented maps."),
    ]


def _summary(checks: Sequence[Check]) -> str:
    if failed := sum(not check.ok for check in checks):
        return trn(
            "{count} of {checks} checks FAILED.",
            "{count} of {checks} checks FAILED.",
            failed,
            checks=len(checks),
        )
    return tr("All {checks} checks pass.", checks=len(checks))


def _figures(check: Check) -> tuple[str, str, str, str]:
    experiment, observed, (low, high), _ = check
    trials = tr("{number:,}", number=experiment.trials)
    if experiment.bounds == (0, 1):
        allowed = tr("{low} to {high}", low=percentage(low), high=percent(high))
        return percent(experiment.predicted), percent(observed), allowed, trials
    allowed = tr("{low} to {high}", low=decimal(low), high=decimal(high))
    return decimal(experiment.predicted), decimal(observed), allowed, trials
