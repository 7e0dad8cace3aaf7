"""The answers about attacking a player and about bribing one, in words and in JSON."""

from typing import NamedTuple

from advisor.locale.figures import chance_text, mean_text
from advisor.locale.messages import tr, trn
from advisor.slohar.duels import Bribe, DuelOdds, Player, duel_odds, fair_bribe
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import HAND_LIMIT
from advisor.slohar.text import NOT_MODELLED, gold_text


class DuelAdvice(NamedTuple):
    me: Player
    rival: Player
    values: GoldValues
    odds: DuelOdds

    @property
    def attacks(self) -> bool:
        return self.odds.gain > 0

    def lines(self, exact: bool = False) -> list[str]:
        odds, gain = self.odds, gold_text(abs(self.odds.gain), exact)
        chance = chance_text(odds.knockout, exact)
        knockout = [tr("You eliminate him {chance}.", chance=chance)] if odds.knockout else []
        return [
            tr("Attack   a duel gains {gold} on average, all counted", gold=gain)
            if self.attacks
            else tr("Walk on   a duel loses {gold} on average, all counted", gold=gain),
            tr(
                "You win {win}, tie {tie} and lose {loss}. It costs {life} life; "
                "eliminated {death}.",
                win=chance_text(odds.win, exact),
                tie=chance_text(odds.tie, exact),
                loss=chance_text(odds.loss, exact),
                life=mean_text(odds.life_lost, exact),
                death=chance_text(odds.death, exact),
            ),
            *knockout,
            "",
            *_assumptions(self.me, self.rival, self.values),
        ]

    def as_json(self) -> dict[str, object]:
        return {"action": "attack" if self.attacks else "pass", **self.odds._asdict()}


class BribeAdvice(NamedTuple):
    me: Player
    rival: Player
    values: GoldValues
    bribe: Bribe

    def lines(self, exact: bool = False) -> list[str]:
        worth = tr(
            "A duel is worth {his} to him, and {yours} to you.",
            his=gold_text(self.bribe.least, exact),
            yours=mean_text(-self.bribe.most, exact),
        )
        return [self._verdict_text(), worth, "", *_assumptions(self.me, self.rival, self.values)]

    def as_json(self) -> dict[str, object]:
        return self.bribe._asdict()

    def _verdict_text(self) -> str:
        if self.bribe.fair is None:
            return tr("Fight: no sum of gold that you have suits you both")
        if not self.bribe.fair:
            return tr("Offer nothing: his threat is empty")
        return trn("Offer {count} gold", "Offer {count} gold", self.bribe.fair)


def advise_duel(me: Player, rival: Player, values: GoldValues, steps_left: int = 0) -> DuelAdvice:
    """Whether to attack, giving up the `steps_left` of my move."""
    return DuelAdvice(me, rival, values, duel_odds(me, rival, values, steps_left))


def advise_bribe(me: Player, rival: Player, values: GoldValues, steps_left: int = 0) -> BribeAdvice:
    """What to offer a rival who would give up the `steps_left` of his move to attack."""
    return BribeAdvice(me, rival, values, fair_bribe(me, rival, values, steps_left))


def _assumptions(me: Player, rival: Player, values: GoldValues) -> list[str]:
    holdings = tr(
        "You have {yours}; he has {his}.", yours=_holdings_text(me), his=_holdings_text(rival)
    )
    notes = [holdings, values.text()]
    if any(duel_odds(one, other, values).knockout for one, other in ((me, rival), (rival, me))):
        gold = float(values.knockout)
        notes.append(tr("Eliminating a rival is worth {gold:g} (--knockout-gold).", gold=gold))
    if max(me.hand, rival.hand) + 2 > HAND_LIMIT:
        notes.append(
            tr("Cards beyond {limit} are discarded, and count for nothing.", limit=HAND_LIMIT)
        )
    return [*notes, NOT_MODELLED()]


def _holdings_text(player: Player) -> str:
    return trn(
        "{life} life, {gold} and {count} card",
        "{life} life, {gold} and {count} cards",
        player.hand,
        life=player.life,
        gold=trn("{count} gold", "{count} gold", player.gold),
    )
