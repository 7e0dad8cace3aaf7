"""`advisor validate`: the printed odds, set against simulated play."""

import click

from advisor.cli.options import json_option, seed_option, workers_option
from advisor.cli.output import progress_bar, say, say_json
from advisor.drachen import checks as drachen
from advisor.heroquest import checks as heroquest
from advisor.kalahen.coach import calibration
from advisor.kalahen.validation import dice_checks as kalahen
from advisor.kalahen.validation import quest_checks as quests
from advisor.kalahen.validation import route_checks
from advisor.locale.messages import tr
from advisor.slohar import checks as slohar
from advisor.sortileges import checks as sortileges
from advisor.trials.checking import run_suites
from advisor.trials.parallel import cores
from advisor.trials.report import checks_json, checks_lines

_CHECKED = (kalahen, quests, calibration, route_checks, heroquest, slohar, sortileges, drachen)
SUITES = [part.experiments for part in _CHECKED]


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
    with progress_bar(tr("Playing")) as progress:
        checks = run_suites(SUITES, seed, workers or cores(), progress)
    if as_json:
        say_json(checks_json(checks))
    else:
        say(*checks_lines(checks))
    return 0 if all(check.ok for check in checks) else 1
