"""What the Slohar commands share: a player's gear and life, and what things are worth."""

from functools import wraps
from typing import Any

import click

from advisor.cli.options import Command, Decorator, Parsed, number, stacked, whole
from advisor.slohar import defaults
from advisor.slohar.duels import Player
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import MAX_GOLD, MAX_HAND, MAX_LIFE, STARTING_LIFE, Gear, parse_faces

FACES = Parsed("faces", parse_faces)
LIFE = whole(1, MAX_LIFE)
GOLD = whole(0, MAX_GOLD)


def gear_options(prefix: str = "", whose: str = "Your") -> Decorator:
    return stacked(
        *(
            click.option(
                f"--{prefix}{item}",
                type=FACES,
                required=True,
                help=f"{whose} {item}'s six faces, as in {example}.",
            )
            for item, example in (("weapon", "0,1,1,2,2,3"), ("shield", "0,0,1,1,2,2"))
        )
    )


def _defaulted(name: str, kind: Parsed, default: int, meaning: str) -> Decorator:
    return click.option(name, type=kind, default=str(default), show_default=True, help=meaning)


life_option = _defaulted("--life", LIFE, STARTING_LIFE, "Your life.")


def with_players(command: Command) -> Command:
    """Adds the options that describe two players, and passes `me` and `rival` to the command."""

    @wraps(command)
    def with_players(**values: Any) -> None:
        me, rival = (
            Player(
                Gear(values.pop(f"{prefix}weapon"), values.pop(f"{prefix}shield")),
                *(values.pop(prefix + key) for key in ("life", "gold", "hand")),
            )
            for prefix in ("", "rival_")
        )
        command(me=me, rival=rival, **values)

    return stacked(_player_options("", "Your"), _player_options("rival-", "His"))(with_players)


def _player_options(prefix: str, whose: str) -> Decorator:
    return stacked(
        gear_options(prefix, whose),
        _defaulted(f"--{prefix}life", LIFE, STARTING_LIFE, f"{whose} life."),
        _defaulted(f"--{prefix}gold", GOLD, defaults.GOLD, f"{whose} gold."),
        _defaulted(
            f"--{prefix}hand",
            whole(0, MAX_HAND),
            defaults.HAND,
            f"{whose} cards in hand; those beyond six count for nothing.",
        ),
    )


def _with_values(**meanings: str) -> Decorator:
    """Adds the price in gold of each of these things, and passes `values`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_values(**given: Any) -> None:
            values = GoldValues(**{key: given.pop(f"{key}_gold") for key in meanings})
            command(values=values, **given)

        usual = GoldValues()._asdict()
        return stacked(
            *(
                _defaulted(
                    f"--{key}-gold",
                    number(0, MAX_GOLD),
                    int(usual[key]),
                    f"What {meaning}, in gold.",
                )
                for key, meaning in meanings.items()
            )
        )(with_values)

    return decorate


_MEANINGS = {
    "life": "1 life is worth",
    "card": "a card is worth",
    "turn": "a turn is worth",
    "death": "being eliminated costs",
}
with_gold_values = _with_values(**_MEANINGS)
with_duel_values = _with_values(**_MEANINGS, knockout="eliminating a rival is worth")
