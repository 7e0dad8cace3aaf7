"""`advisor validate`: the printed odds, set against simulated play."""

from fractions import Fraction
from textwrap import wrap

import click

from advisor.cli.options import json_option, seed_option, workers_option
from advisor.cli.output import progress_bar, say, say_json
from advisor.drachen import checks as drachen
from advisor.heroquest import checks as heroquest
from advisor.kalahen.coach import calibration
from advisor.kalahen.validation import dice_checks as kalahen
from advisor.kalahen.validation import quest_checks as quests
from advisor.kalahen.validation import route_checks
from advisor.sheets.screen import columns
from advisor.slohar import checks as slohar
from advisor.sortileges import checks as sortileges
from advisor.trials.checking import FALSE_ALARM, Check, run_suites
from advisor.trials.parallel import cores
from advisor.wording.figures import decimal, percent

_CHECKED = (kalahen, quests, calibration, route_checks, heroquest, slohar, sortileges, drachen)
SUITES = [part.experiments for part in _CHECKED]
_NAME_WIDTH = 46


@click.command()
@seed_option
@workers_option
@json_option
def validate(seed: int, workers: int | None, as_json: bool) -> int:
    """Have a referee play the advice die by die, and compare the results with the odds.

    Exits with 1 if any check fails.

    \b
    Example:
      advisor validate --seed 7
    """
    with progress_bar("Playing") as progress:
        checks = run_suites(SUITES, seed, workers or cores(), progress)
    if as_json:
        say_json({"checks": list(map(_answer, checks))})
    else:
        say(*_report(checks))
    return 0 if all(check.ok for check in checks) else 1


def _answer(check: Check) -> dict[str, object]:
    return {
        "name": check.experiment.name,
        "predicted": check.experiment.predicted,
        "observed": check.observed,
        "interval": check.allowed,
        "trials": check.experiment.trials,
        "ok": check.ok,
    }


def _report(checks: list[Check]) -> list[str]:
    rows = [("Check", "Predicted", "Observed", "Allowed", "Trials", "")]
    for experiment, observed, allowed, ok in checks:
        figures: list[Fraction | float] = [experiment.predicted, observed, *allowed]
        predicted, seen, low, high = map(
            percent if experiment.bounds == (0, 1) else decimal, figures
        )
        verdict = "" if ok else "FAIL"
        allowance = f"{low.removesuffix('%')} to {high}"
        name, *rest = wrap(experiment.label(), _NAME_WIDTH, subsequent_indent="  ")
        rows.append((name, predicted, seen, allowance, f"{experiment.trials:,}", verdict))
        rows += [(more, "", "", "", "", "") for more in rest]
    failed = sum(not check.ok for check in checks)
    return [
        f"{failed} of {len(checks)} checks FAILED."
        if failed
        else f"All {len(checks)} checks pass.",
        "",
        *columns(rows, right=(1, 2, 3, 4)),
        "",
        f"Correct odds fail a check on at most 1 seed in {round(1 / FALSE_ALARM):,}.",
        "Routes and quests are played on stand-in boards and invented maps.",
    ]
