"""The answer about one more treasure card, in words and in JSON."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import Cards, Figure
from advisor.heroquest.names import name_label, name_text
from advisor.heroquest.text import body_text, chances_json, chances_table, source_text
from advisor.heroquest.treasure import Deck, Draw, GoldValues, hazards_in, next_draw
from advisor.locale.figures import agreeing_count, capitalised, chance_text, mean_text
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import wrapped


class TreasureAdvice(NamedTuple):
    """`hazards` counts the traps and monsters in `draws` draws, or in one if that is None."""

    hero: Figure
    monster: Figure
    cards: Cards
    values: GoldValues
    cards_left: int
    draw: Draw
    draws: int | None
    hazards: Distribution[int]

    @property
    def draw_pays(self) -> bool:
        return self.draw.gain > 0

    def lines(self, exact: bool = False) -> list[str]:
        draw, gain = self.draw, _gold_text(abs(self.draw.gain), exact)
        lines = [
            tr("Draw   a card gains {gold} on average, risks counted", gold=gain)
            if self.draw_pays
            else tr("Stop   a card loses {gold} on average, risks counted", gold=gain),
            tr(
                "It brings {gold}, and a potion {chance} of the time.",
                gold=_gold_text(draw.gold, exact),
                chance=chance_text(draw.potion, exact),
            ),
            tr(
                "It is a trap or a monster {hazard}, costs {loss} and kills {death}.",
                hazard=chance_text(draw.hazard, exact),
                loss=body_text(draw.body_lost, exact),
                death=chance_text(draw.death, exact),
            ),
        ]
        if self.draws:
            heading = trn("Hazards in {count} draw", "Hazards in {count} draws", self.draws)
            lines += chances_table(heading, dict(self.hazards.items()), exact)
        return [*lines, "", *self._assumptions(), source_text(self.cards)]

    def as_json(self) -> dict[str, object]:
        action = "draw" if self.draw_pays else "stop"
        return {"action": action, **self.draw._asdict(), "hazards": chances_json(self.hazards)}

    def _assumptions(self) -> list[str]:
        left = trn("{count} card left.", "{count} cards left.", self.cards_left)
        fight = tr(
            "{hero} (Body {body}) fights a wandering {monster} alone, without magic.",
            hero=capitalised(name_text(self.hero.name)),
            body=self.hero.body,
            monster=name_label(self.monster.name),
        )
        values = tr(
            "In gold, 1 Body is worth {body:g}, a potion {potion:g} and staying alive {death:g} "
            "(--body-gold and the like).",
            **{thing: float(gold) for thing, gold in self.values._asdict().items()},
        )
        return [*wrapped(f"{left} {fight}"), *wrapped(values)]


def advise_treasure(
    deck: Deck,
    hero: Figure,
    monster: Figure,
    cards: Cards,
    values: GoldValues,
    draws: int | None = None,
) -> TreasureAdvice:
    """Whether a hero should search, when `monster` is the quest's wandering one."""
    if hero.in_pit:
        raise BadInput(tr("a hero in a pit cannot search; leave out pit"))
    draw, hazards = next_draw(deck, hero, monster, values), hazards_in(deck, draws or 1)
    return TreasureAdvice(hero, monster, cards, values, deck.total(), draw, draws, hazards)


def _gold_text(mean: Fraction, exact: bool) -> str:
    return trn(
        "{mean} gold", "{mean} gold", agreeing_count(mean, 1), mean=mean_text(mean, exact, 1)
    )
