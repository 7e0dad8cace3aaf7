"""`advisor duel`: the secret choice of rings, and the odds once they are shown."""

from typing import Any

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    ring_count,
    rival_bonus_option,
    rival_rings_option,
    scoring_options,
    ties_option,
)
from advisor.cli.kalahen.ring_worth import Stakes, stakes_options
from advisor.cli.options import exact_option, json_option, refuse_unused
from advisor.cli.output import say, say_json
from advisor.kalahen.odds.duel_answer import (
    CommittedAnswer,
    SecretChoiceAnswer,
    committed_answer,
    secret_choice_answer,
)
from advisor.kalahen.odds.matchup import Matchup, matchup_in
from advisor.kalahen.rules import MAX_FIGHT_RINGS, MAX_RINGS
from advisor.locale.messages import Message


@click.command()
@click.option("--rings", type=ring_count(MAX_FIGHT_RINGS), help="Rings that you have committed.")
@rival_rings_option
@click.option("--held", type=ring_count(MAX_RINGS), help="Rings in your hand.  [default: 2]")
@click.option("--rival-held", type=ring_count(MAX_RINGS), help="The rival's.  [default: 2]")
@click.option("--defend", is_flag=True, help="The rival attacks you, and throws first.")
@scoring_options
@rival_bonus_option
@ties_option
@stakes_options
@exact_option
@json_option
def duel(
    rings: int | None,
    rival_rings: int | None,
    held: int | None,
    rival_held: int | None,
    defend: bool,
    scoring: Scoring,
    rival_bonus: int | None,
    stakes: Stakes,
    exact: bool,
    as_json: bool,
) -> None:
    """A duel with another warrior.

    Before the hands open: how many rings to commit in secret. With --rings or --rival-rings:
    the odds with those rings committed.

    \b
    Example: advisor duel --sword --rival-held 1
    Example: advisor duel --rings 1 --rival-rings 0 --rival-bonus 1
    """
    if stakes.position:
        matchup = matchup_in(stakes.position, defend)
    else:
        matchup = Matchup(scoring.rules, defending=defend)
    stated = {"rival_bonus": rival_bonus, "held": held, "rival_held": rival_held}
    given: dict[str, Any] = {name: value for name, value in stated.items() if value is not None}
    matchup = matchup._replace(bonus=scoring.bonus, **given)
    answer: SecretChoiceAnswer | CommittedAnswer
    if rings is None and rival_rings is None:
        answer = secret_choice_answer(matchup, stakes.worth(in_duel=True))
    else:
        refuse_unused(
            Message(
                "{option} is for the secret choice; leave it out, "
                "or leave out --rings and --rival-rings"
            ),
            held=held,
            rival_held=rival_held,
            ring_worth=stakes.stated,
        )
        answer = committed_answer(matchup, rings or 0, rival_rings or 0)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact))
