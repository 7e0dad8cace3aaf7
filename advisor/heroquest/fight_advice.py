"""The answer about a fight to the end, as data. `fight_text` puts it in words and in JSON."""

from typing import NamedTuple

from advisor.heroquest.cards import Figure
from advisor.heroquest.fight_state import Action, Monster, Number, Setting
from advisor.heroquest.fights import FLOAT_ERROR, CardAlone, Fight, Odds
from advisor.heroquest.figures import Sides, in_use
from advisor.heroquest.rounds import FightRules

_HARDLY_EVER = 0.001


class FirstAction(NamedTuple):
    """A card, or none for a plain attack, and the risk of playing best after it."""

    card: str
    target: Figure
    risk: Number


class UsualPlay(NamedTuple):
    """A card's likeliest target, and the Body then left to the hero helped or in most danger."""

    target: Figure
    hero: Figure
    body: int


class CardAdvice(NamedTuple):
    """The fight when only this card may be played. `usual_play` is None if it is better kept."""

    holder: Figure
    card: str
    odds: Odds
    played: Number
    usual_play: UsualPlay | None


class FightAdvice(NamedTuple):
    """`options` are the first hero's, best first; there are none if the monsters begin,
    and `drink_first` is then the hero and the potion, if any, that should not wait for their blows.

    Of the `cards_held` that serve in a fight, the plan plays at most `cards_planned`. With
    `fixed_order`, targets go by threat. Unless `in_fractions`, odds are within `FLOAT_ERROR`.
    """

    sides: Sides
    setting: Setting
    kinds: list[Figure]
    odds: Odds
    options: list[FirstAction]
    runner_up_odds: Odds | None
    order: list[Figure]
    without_cards: Odds
    cards: list[CardAdvice]
    cards_held: int
    cards_planned: int
    fixed_order: bool
    in_fractions: bool
    drink_first: tuple[Figure, str] | None

    @property
    def proved_best(self) -> bool:
        """Whether every target and every use of the cards was weighed."""
        return not self.fixed_order and self.cards_planned == self.cards_held

    @property
    def runner_up_ties(self) -> bool:
        best, runner_up = self.options[:2]
        return runner_up.risk - best.risk <= best.risk * FLOAT_ERROR


def advise_fight(sides: Sides, setting: Setting) -> FightAdvice:
    for hero in sides.heroes:
        in_use(hero)
    fight = Fight(sides, setting)
    rules, odds, options = fight.rules, fight.odds(), fight.options()
    first = fight.first_action()
    drinks = setting.monsters_first and first.card
    return FightAdvice(
        sides=sides,
        setting=setting,
        kinds=rules.kinds,
        odds=odds,
        options=[FirstAction(act.card, _target(rules, act), risk) for risk, act in options],
        runner_up_odds=fight.odds(options[1][1]) if len(options) > 1 else None,
        order=fight.order(),
        without_cards=fight.odds_without_cards() if fight.hands else odds,
        cards=[_card_advice(rules, alone) for alone in fight.cards_alone()],
        cards_held=len(fight.hands),
        cards_planned=fight.allowance,
        fixed_order=rules.fixed_order,
        in_fractions=fight.exact,
        drink_first=(_target(rules, first), first.card) if drinks else None,
    )


def _target(rules: FightRules, action: Action) -> Figure:
    if isinstance(action.target, Monster):
        return rules.kinds[action.target.kind]
    return rules.heroes[action.target or 0]


def _card_advice(rules: FightRules, alone: CardAlone) -> CardAdvice:
    plays, usual = alone.odds.plays, None
    played = sum(plays.values(), rules.number(0))
    if played >= _HARDLY_EVER:
        action, hero, body = max(plays, key=plays.__getitem__)
        usual = UsualPlay(_target(rules, action), rules.heroes[hero], body)
    return CardAdvice(rules.heroes[alone.hero], alone.card, alone.odds, played, usual)
