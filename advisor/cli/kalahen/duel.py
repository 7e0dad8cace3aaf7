"""`advisor duel`: the secret choice of rings, and the odds once they are shown."""

from fractions import Fraction
from typing import NamedTuple

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    ring_count,
    rings_text,
    rival_bonus_option,
    rival_rings_option,
    scoring_options,
    ties_option,
)
from advisor.cli.kalahen.ring_worth import Stakes, Worth, share_text, stakes_options
from advisor.cli.options import exact_option, json_option, refuse_unused
from advisor.cli.output import say, say_json
from advisor.kalahen.odds.duels import DuelOdds, Side, defence_odds, duel_odds, score_to_win
from advisor.kalahen.odds.fights import SCORES, SPENDS
from advisor.kalahen.odds.spending import Mix, secret_rings
from advisor.kalahen.position import Foe, Position, Rival
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_FIGHT_RINGS, MAX_RINGS, HouseRules
from advisor.kalahen.rules.cards import fight_bonus
from advisor.locale.figures import chance_text
from advisor.reading.errors import BadInput, NoSolution
from advisor.sheets.screen import columns
from advisor.wording.figures import counted

_AIM = "Each side plays for the most wins less losses."
_TIES = {False: "A tie changes nothing.", True: "The defender wins ties."}


class _Duel(NamedTuple):
    """A duel as the player sees it, whichever of the two throws first."""

    bonus: int
    rival_bonus: int
    defending: bool
    rules: HouseRules

    def sides(self, rings: int, rival_rings: int) -> tuple[Side, Side]:
        """The attacker, then the defender."""
        me, rival = Side(rings, self.bonus), Side(rival_rings, self.rival_bonus)
        return (rival, me) if self.defending else (me, rival)

    def odds(self, rings: int, rival_rings: int) -> DuelOdds:
        odds = duel_odds(*self.sides(rings, rival_rings), self.rules)
        return odds.opposite if self.defending else odds

    def mixes(self, held: int, rival_held: int, worth: Fraction) -> tuple[Mix, Mix]:
        """The player's mix, then the rival's."""
        attack, defence = secret_rings(*self.sides(held, rival_held), self.rules, worth)
        return (defence, attack) if self.defending else (attack, defence)


@click.command()
@click.option("--rings", type=ring_count(MAX_FIGHT_RINGS), help="Rings that you have committed.")
@rival_rings_option
@click.option("--held", type=ring_count(MAX_RINGS), help="Rings in your hand.  [default: 2]")
@click.option("--rival-held", type=ring_count(MAX_RINGS), help="The rival's.  [default: 2]")
@click.option("--defend", is_flag=True, help="The rival attacks you, and throws first.")
@scoring_options
@rival_bonus_option
@ties_option
@stakes_options
@exact_option
@json_option
def duel(
    rings: int | None,
    rival_rings: int | None,
    held: int | None,
    rival_held: int | None,
    defend: bool,
    scoring: Scoring,
    rival_bonus: int | None,
    stakes: Stakes,
    exact: bool,
    as_json: bool,
) -> None:
    """A duel with another warrior.

    Before the hands open: how many rings to commit in secret. With --rings or --rival-rings:
    the odds with those rings committed.

    \b
    Example: advisor duel --sword --rival-held 1
    Example: advisor duel --rings 1 --rival-rings 0 --rival-bonus 1
    """
    position = stakes.position
    defend = defend or (position is not None and position.pending.foe is Foe.ATTACKER)
    rival = _opponent(position, defend) if position else None
    if rival_bonus is None:
        rival_bonus = fight_bonus(rival.cards, rival.experience) if rival else 0
    match = _Duel(scoring.bonus, rival_bonus, defend, scoring.rules)
    odds = match.odds(rings or 0, rival_rings or 0)
    answer: dict[str, object] = dict(odds._asdict())
    if rings is None and rival_rings is None:
        if held is None:
            held = position.rings.size if position else MAX_FIGHT_RINGS
        if rival_held is None:
            rival_held = rival.rings.size if rival else MAX_FIGHT_RINGS
        worth = stakes.worth(in_duel=True)
        mine, theirs = match.mixes(held, rival_held, worth.share)
        answer |= {"mix": mine, "rival_mix": theirs, **worth.as_json()}
        lines = _secret_choice(match, mine, theirs, worth, exact)
    else:
        refuse_unused(
            "is for the secret choice; leave it out, or leave out --rings and --rival-rings",
            held=held,
            rival_held=rival_held,
            ring_worth=stakes.stated,
        )
        lines = _committed(match, rings or 0, rival_rings or 0, exact)
    if as_json:
        say_json(answer)
    else:
        bonuses = f"Your bonus is {match.bonus} and the rival's {rival_bonus}."
        ties = _TIES[match.rules.defender_wins_ties]
        say(*lines, f"{bonuses} {ties}", _AIM, *scoring.order_notes(rival_bonus))


def _opponent(position: Position, defending: bool) -> Rival | None:
    """The rival whom the position names or puts in the same place, if a duel is to be thrown."""
    here = [rival for rival in position.rivals if rival.at == position.at]
    if position.pending.rival:
        here = [position.rival(position.pending.rival)]
    if len(here) > 1:
        raise BadInput("--position: several rivals are here; name one as rival under [pending]")
    if position.life < LIFE_TO_FIGHT:
        fate = "lose without a throw" if defending else "cannot attack"
        raise NoSolution(f"below {LIFE_TO_FIGHT} life you {fate}")
    if here and here[0].life < LIFE_TO_FIGHT:
        fate = "cannot attack" if defending else "loses without a throw: spend no ring"
        raise NoSolution(f"below {LIFE_TO_FIGHT} life the rival {fate}")
    return here[0] if here else None


def _odds_text(odds: DuelOdds, exact: bool) -> str:
    win, tie, loss = (chance_text(chance, exact) for chance in odds)
    return f"you win {win}, tie {tie}, lose {loss}"


def _mix_text(mix: Mix, exact: bool) -> str:
    names = [rings_text(rings) for rings in SPENDS]
    if 1 in mix:
        return names[mix.index(1)]
    shares = [f"{names[n]} {chance_text(share, exact)}" for n, share in enumerate(mix) if share]
    return f"at random: {', '.join(shares)}"


def _secret_choice(match: _Duel, mine: Mix, theirs: Mix, worth: Worth, exact: bool) -> list[str]:
    grid = [[match.odds(a, b) for b in range(len(theirs))] for a in range(len(mine))]
    replies = [DuelOdds.blend(row, theirs) for row in grid]
    nets = [odds.win - odds.loss - rings * worth.share for rings, odds in enumerate(replies)]
    rows = [
        (
            rings,
            *(f"{chance_text(odds.win)} / {chance_text(odds.loss)}" for odds in row),
            "best" if net == max(nets) else f"{share_text(max(nets) - net)} of a win worse",
        )
        for rings, (row, net) in enumerate(zip(grid, nets, strict=True))
    ]
    header = ("Rings", *(f"Against {n}" for n in range(len(theirs))), "Against best play")
    held = len(mine) - 1, len(theirs) - 1
    return [
        f"Commit {_mix_text(mine, exact)}",
        f"The rival does best to commit {_mix_text(theirs, exact)}",
        f"Then {_odds_text(DuelOdds.blend(replies, mine), exact)}",
        "",
        *columns([header, *rows], right=range(len(theirs) + 1)),
        "",
        "Each pair is your chance to win / to lose. A ring is worth the same to both of you.",
        *worth.notes,
        *worth.doubts(lambda share: match.mixes(*held, share)[0]),
    ]


def _committed(match: _Duel, rings: int, rival_rings: int, exact: bool) -> list[str]:
    attacker, defender = match.sides(rings, rival_rings)
    rows = []
    for final in SCORES:
        total = attacker.total(final, match.rules)
        reply = defence_odds(total, defender, match.rules)
        need = score_to_win(total, defender, match.rules) if reply.win else "-"
        odds = reply if match.defending else reply.opposite
        rows.append((final, total, need, *map(chance_text, odds)))
    header = ("Attacker's score", "Total", "Defender wins with", "You win", "Tie", "You lose")
    advice, goal = (
        ("Throw second, to beat the rival's total", "--rival-total TOTAL")
        if match.defending
        else ("Throw first, for a high score", "--attack")
    )
    return [
        f"{advice}: {_odds_text(match.odds(rings, rival_rings), exact)}",
        "",
        *columns([header, *rows], right=range(len(header))),
        "",
        f"For each throw, ask: advisor reroll DICE {goal}, with the rings and bonuses.",
        f"You have committed {counted(rings, 'ring')} and the rival {rival_rings}.",
    ]
