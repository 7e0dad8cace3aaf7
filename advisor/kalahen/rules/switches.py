"""The house rules' names: in files, as typed in either language, and as shown."""

from collections.abc import Mapping
from typing import NamedTuple

from advisor.kalahen.rules import BONUS_ORDERS, MAX_ROUNDS, BonusOrder, HouseRules
from advisor.locale.messages import Message, tr, trn
from advisor.reading.names import Vocabulary, parse_flag
from advisor.reading.numbers import parse_whole


class Switch(NamedTuple):
    """A rule that is on or off."""

    spellings: tuple[str, ...]
    """What may be typed, beside its key."""
    label: Message
    """Its name in a list. This can always be typed back."""
    text: Message
    """Its name within a sentence."""
    help: str
    """Its option's help, which is translated with the help page."""
    optional: bool = False
    """Whether the rulebook offers it, as opposed to a ruling where the rulebook is silent."""


SWITCHES: Mapping[str, Switch] = {
    "traps": Switch(
        ("pièges", "piège", "trap"),
        Message("traps", "rule in a list"),
        Message("traps", "rule in a sentence"),
        "Play with traps and wandering monsters.",
        optional=True,
    ),
    "levitation": Switch(
        (),
        Message("levitation", "rule in a list"),
        Message("levitation", "rule in a sentence"),
        "Play with levitation.",
        optional=True,
    ),
    "collaboration": Switch(
        (),
        Message("collaboration", "rule in a list"),
        Message("collaboration", "rule in a sentence"),
        "Play with collaboration.",
        optional=True,
    ),
    "satyrs": Switch(
        ("satyres", "satyre", "satyr", "jeu des Satyres"),
        Message("satyrs", "rule in a list"),
        Message("satyrs", "rule in a sentence"),
        "Play with the Satyrs' game.",
        optional=True,
    ),
    "discard": Switch(
        ("défausse",),
        Message("discard", "rule in a list"),
        Message("discarding", "rule in a sentence"),
        "Play with discarding parchments.",
    ),
    "defender_wins_ties": Switch(
        ("égalité au défenseur",),
        Message("defender wins ties", "rule in a list"),
        Message("ties going to the defender", "rule in a sentence"),
        "Play with ties going to the defender.",
    ),
}
"""By their fields in `HouseRules`."""

OPTIONAL_RULES = tuple(key for key, switch in SWITCHES.items() if switch.optional)
RULE_KEYS: Mapping[str, tuple[str, ...]] = {
    "bonus_order": ("ordre du bonus",),
    "rounds": ("tours", "manches"),
    **{key: switch.spellings for key, switch in SWITCHES.items()},
}
"""Every field of `HouseRules`, with its other spellings."""


def rule_label(key: str) -> str:
    """A house rule in a list, as it may be typed: `traps`, `bonus_order`."""
    if key in SWITCHES:
        return SWITCHES[key].label()
    return tr("bonus order") if key == "bonus_order" else tr("rounds")


def switch_text(key: str) -> str:
    """A switch within a sentence, with its French article."""
    return SWITCHES[key].text()


RULE_NAMES = Vocabulary(
    "rule", {key: (key, *others) for key, others in RULE_KEYS.items()}, rule_label
)


def parse_rule(key: str, text: str) -> BonusOrder | int | bool:
    """The value of one house rule."""
    if key in SWITCHES:
        return parse_flag(text)
    return BONUS_ORDERS.parse(text) if key == "bonus_order" else parse_whole(text, 1, MAX_ROUNDS)


def changed_rules(rules: HouseRules) -> dict[str, object]:
    """The rules that differ from the usual ones, as files and JSON hold them."""
    usual = HouseRules()._asdict()
    return {
        key: value.value if isinstance(value, BonusOrder) else value
        for key, value in rules._asdict().items()
        if value != usual[key]
    }


def rule_labels(rules: HouseRules) -> list[str]:
    """Each rule that differs from the usual ones, for a list."""
    labels = [switch.label() for key, switch in SWITCHES.items() if getattr(rules, key)]
    if rules.bonus_order is BonusOrder.AFTER:
        labels.append(tr("bonus after the rings"))
    if rules.rounds != HouseRules().rounds:
        labels.append(trn("{count:,} round at most", "{count:,} rounds at most", rules.rounds))
    return labels
