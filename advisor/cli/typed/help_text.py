"""What `help` says at each prompt, and the words that Tab completes."""

from collections.abc import Iterable

from advisor.cli.typed import words
from advisor.cli.typed.line_parts import VERBS
from advisor.kalahen.position import Position, known_series
from advisor.kalahen.rules.cards import ITEM_NAMES, card_label, series_text
from advisor.kalahen.rules.places import TERRAIN_NAMES, spellings
from advisor.kalahen.rules.rings import COLOUR_NAMES
from advisor.locale.messages import tr

QUIZ_WORDS = ("keep", "reroll", "none", "stop", "garde", "relance", "aucun", "help", "quit")


def follow_help() -> list[str]:
    how = tr(
        "Enter takes the advice, and next the runner-up. Otherwise say what happened, in plain "
        "words:\n  I go to Urgehal and search, I rolled 1, monster 7        or just   2, 1, 7"
    )
    dice = tr(
        "Dice        1 2 3 are digits and 1p 2p 3p pips. After advice, type just the dice thrown "
        "again.\n"
        "Chests      key sword owl1 fox1 potion3 | -key (as last time, less the key) | none"
    )
    rivals = tr(
        "Rivals      Marie 5 (flips the marker) | Marie 5 + (and takes a card) | Marie teleport 5\n"
        "            marsh red | taken 3 by C | attacked by C | invited by C | name C Luc\n"
        "            C life 4 | C rings 2 | C store rrb | C backs green red | C dead | C won\n"
        "            C shows key | C uses potion3 | C deposits owl1 | C robs D green | traps +A-V1"
    )
    corrections = tr(
        "Corrections life 9 | gold +5 | rings -r | cards +key | store rings bb | chest 3 -key\n"
        "            at 4 | set power 8 | set dice 3 2 1 | rules traps | skip (the rest of the "
        "turn)\n"
        "Commands    undo | show | options | new (once the game is over)"
    )
    return "\n".join([how, _choices(), dice, rivals, corrections]).splitlines()


def play_help() -> list[str]:
    return [
        tr("Say what you do. Enter, or hint, shows the advice; Enter again takes it."),
        *_choices().splitlines(),
        tr("Commands    hint | options | undo | show"),
    ]


def quiz_help() -> list[str]:
    return tr(
        "Type the dice to keep: 1 2 3 are digits and 1p 2p 3p pips. none rerolls all three, stop "
        "keeps them,\nand reroll 1p names the dice to throw again."
    ).splitlines()


def prompt_help() -> str:
    return tr("Tab completes. English and French words both work. quit or Ctrl-D leaves.")


def _choices() -> str:
    return tr(
        "Moves       3, V1, home | teleport 5 | levitate 2 | pass | dragon | attack C | drink\n"
        "Choices     yes, no | rry (colours) | spend 2 | keep 3 3 | reroll 1p | stop | take key\n"
        "            buy rry life 2 | pack rrb | steal red | stake gold | trap A-V1 | invite C"
    )


def completions(position: Position, *, reports: bool) -> Iterable[str]:
    """The names in play and the verbs, without those of `reports` where the program throws."""
    places = [name for place in position.board.places for name in spellings(place)[:3]]
    choices = [*words.COMMANDS, *words.ANSWERS, *words.ACTIONS]
    return [
        *map(card_label, position.pending.offer),
        *(rival.name for rival in position.rivals if rival.name),
        *(name for name in places if " " not in name),
        *map(series_text, sorted(known_series(position))),
        *(name for it in (ITEM_NAMES, COLOUR_NAMES, TERRAIN_NAMES) for name in it.spellings()),
        *(name for name in VERBS.spellings() if reports or VERBS.find(name) in choices),
    ]
