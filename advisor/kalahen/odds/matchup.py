"""A duel as the player sees it, whichever of the two throws first."""

from fractions import Fraction
from typing import NamedTuple

from advisor.kalahen.odds.duels import DuelOdds, Side, duel_odds
from advisor.kalahen.odds.spending import Mix, secret_rings
from advisor.kalahen.position import Foe, Position, Rival
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_FIGHT_RINGS, HouseRules
from advisor.kalahen.rules.cards import fight_bonus
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, NoSolution

# By whether the player defends.
_TOO_WEAK = {
    True: Message("below {least} life you lose without a throw"),
    False: Message("below {least} life you cannot attack"),
}
_RIVAL_TOO_WEAK = {
    True: Message("below {least} life the rival cannot attack"),
    False: Message("below {least} life the rival loses without a throw: spend no ring"),
}


class Matchup(NamedTuple):
    """Each warrior's bonus and rings in hand, and who attacks."""

    rules: HouseRules
    bonus: int = 0
    rival_bonus: int = 0
    held: int = MAX_FIGHT_RINGS
    rival_held: int = MAX_FIGHT_RINGS
    defending: bool = False

    def sides(self, rings: int, rival_rings: int) -> tuple[Side, Side]:
        """The attacker, then the defender."""
        me, rival = Side(rings, self.bonus), Side(rival_rings, self.rival_bonus)
        return (rival, me) if self.defending else (me, rival)

    def odds(self, rings: int, rival_rings: int) -> DuelOdds:
        """The player's chances with those rings committed."""
        odds = duel_odds(*self.sides(rings, rival_rings), self.rules)
        return odds.opposite if self.defending else odds

    def mixes(self, worth: Fraction) -> tuple[Mix, Mix]:
        """The player's best secret choice, then the rival's."""
        attack, defence = secret_rings(*self.sides(self.held, self.rival_held), self.rules, worth)
        return (defence, attack) if self.defending else (attack, defence)


def matchup_in(position: Position, defending: bool = False) -> Matchup:
    """The duel with the rival whom the position names, or puts in the same place.

    Raises `NoSolution` if one of the two is too weak for dice to be thrown.
    """
    defending = defending or position.pending.foe is Foe.ATTACKER
    rival = _opponent(position)
    if position.life < LIFE_TO_FIGHT:
        raise NoSolution(_TOO_WEAK[defending](least=LIFE_TO_FIGHT))
    matchup = Matchup(position.rules, position.bonus, held=position.rings.size, defending=defending)
    if rival is None:
        return matchup
    if rival.life < LIFE_TO_FIGHT:
        raise NoSolution(_RIVAL_TOO_WEAK[defending](least=LIFE_TO_FIGHT))
    bonus = fight_bonus(rival.cards, rival.experience)
    return matchup._replace(rival_bonus=bonus, rival_held=rival.rings.size)


def _opponent(position: Position) -> Rival | None:
    if position.pending.rival:
        return position.rival(position.pending.rival)
    here = [rival for rival in position.rivals if rival.at == position.at]
    if len(here) > 1:
        raise BadInput(tr("--position: several rivals are here; name one as rival under [pending]"))
    return here[0] if here else None
