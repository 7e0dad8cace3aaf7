"""`advisor quiz`: reroll drills."""

from random import Random

import click

from advisor.cli.kalahen.dice_options import bonus_order_option, table_order
from advisor.cli.kalahen.prompt import converse
from advisor.cli.kalahen.prompt_options import fresh_seed_option, seed_or_fresh
from advisor.cli.kalahen.quiz_prompt import QuizPrompt
from advisor.cli.options import whole
from advisor.cli.output import say
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.table.quiz import MAX_QUESTIONS, USUAL_QUESTIONS, Quiz, draw_drills
from advisor.locale.messages import tr


@click.command()
@click.option(
    "--questions",
    type=whole(1, MAX_QUESTIONS),
    default=USUAL_QUESTIONS,
    show_default=True,
    help="How many.",
)
@bonus_order_option
@fresh_seed_option
def quiz(questions: int, bonus_order: BonusOrder | None, seed: int | None) -> None:
    """Practise which dice to keep, mostly on throws where the natural choice is wrong.

    \b
    Example: advisor quiz --questions 5
    """
    seed = seed_or_fresh(seed)
    say(tr("Quiz with seed {seed}.", seed=seed))
    converse(QuizPrompt(Quiz(draw_drills(questions, table_order(bonus_order), Random(seed)))))
