"""The odds of one attack."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import Cards, Figure
from advisor.heroquest.combat import attack_wounds
from advisor.heroquest.figures import in_use, parse_figures
from advisor.heroquest.names import name_text, name_to_type
from advisor.heroquest.text import (
    chances_json,
    line_up_text,
    source_text,
    verdict_lines,
    wounds_table,
)
from advisor.locale.figures import agreeing_count, capitalised, chance_text, mean_text
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput


class AttackOdds(NamedTuple):
    """`wounds` are not capped by the defender's Body."""

    attacker: Figure
    defender: Figure
    cards: Cards
    kill: Fraction
    wounds: Distribution[int]

    def lines(self, exact: bool = False) -> list[str]:
        kills = tr(
            "{attacker} kills {defender} {chance}",
            attacker=capitalised(name_text(self.attacker.name)),
            defender=name_text(self.defender.name),
            chance=chance_text(self.kill, exact),
        )
        mean = self.wounds.mean(int)
        wounds = trn(
            "{mean} wounds on average",
            "{mean} wounds on average",
            agreeing_count(mean, 2),
            mean=mean_text(mean, exact),
        )
        return [
            *verdict_lines(kills, wounds),
            *wounds_table(self.wounds, exact),
            "",
            line_up_text([self.attacker, self.defender]),
            source_text(self.cards),
        ]

    def as_json(self) -> dict[str, object]:
        return {
            "kill": self.kill,
            "mean_wounds": self.wounds.mean(int),
            "wounds": chances_json(self.wounds),
        }


def parse_attack(text: str, cards: Cards) -> tuple[Figure, Figure]:
    """An attacker and a defender, neither with a spell or a potion."""
    pair = [in_use(figure) for figure in parse_figures(text, cards)]
    if len(pair) != 2:
        raise BadInput(
            tr("an attack takes two figures, not {count}; write it as in: elf orc", count=len(pair))
        )
    if magic := [card for figure in pair for card in figure.magic]:
        raise BadInput(
            tr(
                "{card} is weighed by fight, not attack; or add its dice with attack=",
                card=name_to_type(magic[0]),
            )
        )
    return pair[0], pair[1]


def attack_odds(attacker: Figure, defender: Figure, cards: Cards) -> AttackOdds:
    wounds = attack_wounds(attacker, defender)
    if any(piece.strikes_twice(defender) for piece in attacker.equipment):
        wounds = wounds.summed(2)
    return AttackOdds(attacker, defender, cards, wounds.chance(defender.body.__le__), wounds)
