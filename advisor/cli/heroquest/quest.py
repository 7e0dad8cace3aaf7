"""`advisor heroquest quest`: a whole quest, on its board.

Each command imports its own answer, so that HeroQuest's quick commands need not wait for them.
"""

from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from advisor.cli.heroquest.options import cards_of, cards_option, edition_option
from advisor.cli.options import (
    FILE,
    MAX_GAMES,
    Command,
    json_option,
    seed_option,
    whole,
    workers_option,
)
from advisor.cli.output import progress_bar, say, say_json
from advisor.cli.output_files import picture_option
from advisor.heroquest import defaults
from advisor.heroquest.cards import MAX_GOLD
from advisor.locale.messages import tr
from advisor.reading.errors import NoSolution

if TYPE_CHECKING:
    from advisor.heroquest.quest.files.survey import Survey
    from advisor.heroquest.quest.party import Heroes

_HEROES_HELP = """Heroes are named as for fight, in their order of play, as in
barbarian:helmet elf:fire,healing. By default they are the usual four, and a caster with no spell
named is dealt his sets."""
_MOST_PREPARING_GAMES = 100_000

_file_argument = click.argument("file", type=FILE)
_heroes_argument = click.argument("heroes", nargs=-1)


def _with_quest(command: Command) -> Command:
    """Adds the options that say how to read FILE, and passes its `survey` to the command."""

    @click.option(
        "--notes",
        "notes_file",
        type=FILE,
        help="What the quest's notes say, in TOML.  [default: the .toml beside it]",
    )
    @edition_option("Rules and cards: eu or us.  [default: the quest's region]")
    @cards_option
    @wraps(command)
    def with_quest(
        file: Path,
        notes_file: Path | None,
        edition: str | None,
        cards_file: Path | None,
        **others: Any,
    ) -> None:
        from advisor.heroquest.quest.files.heroscribe import read_document
        from advisor.heroquest.quest.files.survey import edition_of, notes_beside, survey

        document = read_document(file)
        cards = cards_of(edition or edition_of(document), cards_file)
        command(survey=survey(document, cards, notes_file or notes_beside(file)), **others)

    return with_quest


def _party(words: tuple[str, ...], survey: "Survey") -> "Heroes":
    from advisor.heroquest.quest.party import check_start, parse_party

    heroes = parse_party(" ".join(words), survey.quest.cards)
    check_start(survey.quest, heroes)
    return heroes


@click.group()
def quest() -> None:
    """Check a HeroScribe quest, and find how hard it is.

    \b
    Example: advisor heroquest quest show examples/heroquest/bell.xml
    """


@quest.command()
@_file_argument
@picture_option("--draw", help="Draw the map in this SVG or PDF file.")
@_with_quest
@click.option("--all", "show_all", is_flag=True, help="List every slip and note.")
@json_option
def show(survey: "Survey", draw: Path | None, show_all: bool, as_json: bool) -> None:
    """What a quest holds, its slips, and its map.

    \b
    Example: advisor heroquest quest show examples/heroquest/bell.xml --draw bell.pdf
    """
    from advisor.heroquest.quest.survey_text import survey_json, survey_lines

    if draw:
        from advisor.heroquest.quest.picture import save_map

        save_map(survey, draw)
    if as_json:
        say_json(survey_json(survey))
    else:
        say(*survey_lines(survey, show_all))


@quest.command(epilog=_HEROES_HELP)
@_file_argument
@_heroes_argument
@click.option(
    "--games",
    type=whole(2, MAX_GAMES),
    default=defaults.RATING_GAMES,
    show_default=True,
    help="Games for the careful party.",
)
@seed_option
@workers_option
@picture_option("--draw", help="Draw the deadliest rooms in this SVG or PDF file.")
@_with_quest
@click.option("--all", "show_all", is_flag=True, help="List every room.")
@json_option
def rate(
    survey: "Survey",
    heroes: tuple[str, ...],
    games: int,
    seed: int,
    workers: int | None,
    draw: Path | None,
    show_all: bool,
    as_json: bool,
) -> None:
    """How hard a quest is, for a careful party and a careless one.

    \b
    Example: advisor heroquest quest rate examples/heroquest/bell.xml --games 200
    """
    from advisor.heroquest.quest import rating_answer
    from advisor.trials.parallel import cores

    party = _party(heroes, survey)
    with progress_bar(tr("Playing")) as progress:
        rating = rating_answer.rate(survey, party, games, seed, workers or cores(), progress)
    if draw:
        from advisor.heroquest.quest.picture import save_rated_map

        save_rated_map(rating, draw)
    if as_json:
        say_json(rating.as_json())
    else:
        say(*rating.lines(show_all))


@quest.command(epilog=_HEROES_HELP)
@_file_argument
@_heroes_argument
@click.option("--gold", type=whole(0, MAX_GOLD), required=True, help="The party's gold, pooled.")
@click.option(
    "--games",
    type=whole(2, _MOST_PREPARING_GAMES),
    default=defaults.PREPARING_GAMES,
    show_default=True,
    help="Games to play in all.",
)
@seed_option
@workers_option
@_with_quest
@json_option
def prepare(
    survey: "Survey",
    heroes: tuple[str, ...],
    gold: int,
    games: int,
    seed: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """The spells to choose and the gear to buy for a quest.

    \b
    Example: advisor heroquest quest prepare examples/heroquest/bell.xml --gold 400
    """
    party = _party(heroes, survey)
    from advisor.heroquest.quest import preparing
    from advisor.heroquest.quest.preparing_answer import PreparationAnswer
    from advisor.heroquest.quest.rating_answer import UNWINNABLE
    from advisor.trials.parallel import cores

    if not survey.can_be_won:
        raise NoSolution(UNWINNABLE())
    with progress_bar(tr("Playing")) as progress:
        found = preparing.prepare(
            survey.quest, party, gold, games, seed, workers or cores(), progress
        )
    answer = PreparationAnswer(survey, gold, seed, found)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())


@quest.command(epilog=_HEROES_HELP)
@_file_argument
@_heroes_argument
@click.option(
    "--game",
    "number",
    type=whole(1, MAX_GAMES),
    default=1,
    show_default=True,
    help="Which of the games that rate plays with this seed.",
)
@seed_option
@click.option("--careless", is_flag=True, help="Follow the careless party.")
@_with_quest
@click.option("--all", "show_all", is_flag=True, help="Tell every step and search.")
@json_option
def story(
    survey: "Survey",
    heroes: tuple[str, ...],
    number: int,
    seed: int,
    careless: bool,
    show_all: bool,
    as_json: bool,
) -> None:
    """One simulated game, told turn by turn.

    \b
    Example: advisor heroquest quest story examples/heroquest/bell.xml --game 2
    """
    from advisor.heroquest.quest.party import drafts
    from advisor.heroquest.quest.rating import Series, play_game
    from advisor.heroquest.quest.story import story_of

    party = drafts(survey.quest, _party(heroes, survey))[0]
    series = Series(survey.quest, party, not careless, str(seed), games=1)
    told = story_of(survey, play_game(series, number, told=True))
    if as_json:
        say_json(told.as_json())
    else:
        say(*told.lines(show_all))
