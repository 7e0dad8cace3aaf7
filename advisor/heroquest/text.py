"""The phrases and the table that several of HeroQuest's answers share."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import EDITIONS, Cards, Figure
from advisor.heroquest.names import name_label
from advisor.locale.figures import agreeing_count, capitalised, chance_text, labelled, mean_text
from advisor.locale.messages import Message, tr, trc, trn
from advisor.sheets.screen import WIDTH, columns

_PRINTED_VALUES = {
    "eu": Message("European card values, from fan transcriptions: the rulebook prints none."),
    "us": Message("North American card values, from fan transcriptions: the rulebook prints none."),
}
_OWN_VALUES = {
    "eu": Message("Your own card values, over the European ones."),
    "us": Message("Your own card values, over the North American ones."),
}


def source_text(cards: Cards) -> str:
    """Where the values come from."""
    sources = _PRINTED_VALUES if cards is EDITIONS[cards.edition] else _OWN_VALUES
    return sources[cards.edition]()


def stats_text(figure: Figure) -> str:
    return tr(
        "attack {attack}, defend {defend}, Body {body}",
        attack=figure.attack_dice,
        defend=figure.defence_dice,
        body=figure.body,
    )


def line_up_text(figures: Sequence[Figure]) -> str:
    """Each figure's name and values, as a paragraph."""
    return " ".join(f"{labelled(capitalised(name_label(f.name)), stats_text(f))}." for f in figures)


def body_text(mean: Fraction | float, exact: bool) -> str:
    return trn("{mean} Body", "{mean} Body", agreeing_count(mean, 2), mean=mean_text(mean, exact))


def turns_text(mean: Fraction, exact: bool = False) -> str:
    return trn("{mean} turns", "{mean} turns", agreeing_count(mean, 2), mean=mean_text(mean, exact))


def verdict_lines(verdict: str, odds: str) -> list[str]:
    """What to do with its odds beside it, or under it if only that makes them fit."""
    beside, under = f"{verdict}   {odds}", f"  {odds}"
    return [verdict, under] if max(len(verdict), len(under)) <= WIDTH < len(beside) else [beside]


def chances_table(heading: str, chances: Mapping[int, Fraction], exact: bool) -> list[str]:
    rows = [(count, chance_text(chance, exact)) for count, chance in sorted(chances.items())]
    return columns([(heading, trc("HeroQuest", "Chance")), *rows], right=[0, 1])


def wounds_table(wounds: Distribution[int], exact: bool) -> list[str]:
    return chances_table(trc("HeroQuest", "Wounds"), dict(wounds.items()), exact)


def chances_json(counts: Distribution[int]) -> dict[str, Fraction]:
    return {str(count): chance for count, chance in sorted(counts.items())}
