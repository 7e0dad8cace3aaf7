"""A duel: the secret choice of rings, and the odds once they are shown."""

from fractions import Fraction
from typing import NamedTuple

from advisor.kalahen.odds.duels import DuelOdds, defence_odds, score_to_win
from advisor.kalahen.odds.fight_text import bonus_order_notes
from advisor.kalahen.odds.fights import SCORES
from advisor.kalahen.odds.matchup import Matchup
from advisor.kalahen.odds.ring_share import DEFAULT_SHARE, RingShare, share_text
from advisor.kalahen.odds.spending import Mix
from advisor.locale.figures import chance_text
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns


class Commitment(NamedTuple):
    """A number of rings to commit, against each number of the rival's."""

    rings: int
    against: tuple[DuelOdds, ...]
    cost: Fraction
    """The share of a win by which it trails the best, against the rival's best play."""


class SecretChoiceAnswer(NamedTuple):
    """How often each side should commit each number of rings, and the odds that follow."""

    matchup: Matchup
    mix: Mix
    rival_mix: Mix
    odds: DuelOdds
    commitments: tuple[Commitment, ...]
    worth: RingShare
    is_close_call: bool

    def as_json(self) -> dict[str, object]:
        """`win`, `tie` and `loss` are the odds with no ring on either side."""
        bare = self.commitments[0].against[0]
        mixes = {"mix": self.mix, "rival_mix": self.rival_mix}
        return {**bare._asdict(), **mixes, **self.worth.as_json()}

    def lines(self, exact: bool = False) -> list[str]:
        return [
            _mix_advice(self.mix, exact),
            _rival_mix_text(self.rival_mix, exact),
            tr("Then you win {win}, tie {tie}, lose {loss}", **_chances(self.odds, exact)),
            "",
            *self._table(),
            "",
            tr(
                "Each pair is your chance to win / to lose. "
                "A ring is worth the same to both of you."
            ),
            *self.worth.notes(self.is_close_call),
            *_assumptions(self.matchup),
        ]

    def _table(self) -> list[str]:
        against = [
            trc("dice table", "Against {count}", count=n) for n in range(len(self.rival_mix))
        ]
        header = (trc("dice table", "Rings"), *against, tr("Against best play"))
        rows = []
        for rings, replies, cost in self.commitments:
            pairs = (f"{chance_text(odds.win)} / {chance_text(odds.loss)}" for odds in replies)
            if cost:
                verdict = tr("{share} of a win worse", share=share_text(cost))
            else:
                verdict = trc("choice of rings", "best")
            rows.append((rings, *pairs, verdict))
        return columns([header, *rows], right=range(len(header) - 1))


class AttackScore(NamedTuple):
    """A score that the attacker may make, and the player's odds once it is made."""

    score: int
    total: int
    defender_needs: int | None
    odds: DuelOdds


class CommittedAnswer(NamedTuple):
    """The player's odds once both have shown their rings."""

    matchup: Matchup
    rings: int
    rival_rings: int
    odds: DuelOdds
    scores: tuple[AttackScore, ...]

    def as_json(self) -> dict[str, object]:
        return dict(self.odds._asdict())

    def lines(self, exact: bool = False) -> list[str]:
        chances = _chances(self.odds, exact)
        if self.matchup.defending:
            advice = tr(
                "Throw second, to beat the rival's total: you win {win}, tie {tie}, lose {loss}",
                **chances,
            )
            follow_up = tr(
                "For each throw, ask: advisor reroll DICE --rival-total TOTAL, "
                "with the rings and bonuses."
            )
        else:
            advice = tr(
                "Throw first, for a high score: you win {win}, tie {tie}, lose {loss}", **chances
            )
            follow_up = tr(
                "For each throw, ask: advisor reroll DICE --attack, with the rings and bonuses."
            )
        committed = trn(
            "You have committed {count} ring and the rival {rival}.",
            "You have committed {count} rings and the rival {rival}.",
            self.rings,
            rival=self.rival_rings,
        )
        return [advice, "", *self._table(), "", follow_up, committed, *_assumptions(self.matchup)]

    def _table(self) -> list[str]:
        header = (
            trc("dice table", "Attacker's score"),
            trc("dice table", "Total"),
            trc("dice table", "Defender wins with"),
            trc("dice table", "You win"),
            trc("dice table", "Tie"),
            trc("dice table", "You lose"),
        )
        rows = [
            (score, total, "-" if need is None else need, *map(chance_text, odds))
            for score, total, need, odds in self.scores
        ]
        return columns([header, *rows], right=range(len(header)))


def secret_choice_answer(matchup: Matchup, worth: RingShare = DEFAULT_SHARE) -> SecretChoiceAnswer:
    """Before the hands open. A ring is worth the same to both warriors."""
    mix, rival_mix = matchup.mixes(worth.share)
    grid = [tuple(matchup.odds(a, b) for b in range(len(rival_mix))) for a in range(len(mix))]
    replies = [DuelOdds.blend(row, rival_mix) for row in grid]
    nets = [odds.win - odds.loss - rings * worth.share for rings, odds in enumerate(replies)]
    commitments = tuple(Commitment(n, row, max(nets) - nets[n]) for n, row in enumerate(grid))
    is_close_call = worth.is_close_call(lambda share: matchup.mixes(share)[0])
    odds = DuelOdds.blend(replies, mix)
    return SecretChoiceAnswer(matchup, mix, rival_mix, odds, commitments, worth, is_close_call)


def committed_answer(matchup: Matchup, rings: int, rival_rings: int) -> CommittedAnswer:
    """With those rings shown, before the first throw."""
    attacker, defender = matchup.sides(rings, rival_rings)
    scores = []
    for score in SCORES:
        total = attacker.total(score, matchup.rules)
        reply = defence_odds(total, defender, matchup.rules)
        need = score_to_win(total, defender, matchup.rules) if reply.win else None
        scores.append(
            AttackScore(score, total, need, reply if matchup.defending else reply.opposite)
        )
    odds = matchup.odds(rings, rival_rings)
    return CommittedAnswer(matchup, rings, rival_rings, odds, tuple(scores))


def _chances(odds: DuelOdds, exact: bool) -> dict[str, str]:
    return {result: chance_text(chance, exact) for result, chance in odds._asdict().items()}


def _mix_advice(mix: Mix, exact: bool) -> str:
    if 1 not in mix:
        return tr("Commit at random: {shares}", shares=_shares_text(mix, exact))
    if rings := mix.index(1):
        return trn("Commit {count} ring", "Commit {count} rings", rings)
    return tr("Commit no ring")


def _rival_mix_text(mix: Mix, exact: bool) -> str:
    if 1 not in mix:
        shares = _shares_text(mix, exact)
        return tr("The rival does best to commit at random: {shares}", shares=shares)
    if rings := mix.index(1):
        return trn(
            "The rival does best to commit {count} ring",
            "The rival does best to commit {count} rings",
            rings,
        )
    return tr("The rival does best to commit no ring")


def _shares_text(mix: Mix, exact: bool) -> str:
    def text(rings: int, chance: str) -> str:
        if not rings:
            return tr("no ring {chance}", chance=chance)
        return trn("{count} ring {chance}", "{count} rings {chance}", rings, chance=chance)

    return ", ".join(text(n, chance_text(share, exact)) for n, share in enumerate(mix) if share)


def _assumptions(matchup: Matchup) -> list[str]:
    mine, theirs, rules = matchup.bonus, matchup.rival_bonus, matchup.rules
    bonuses = tr("Your bonus is {mine} and the rival's {theirs}.", mine=mine, theirs=theirs)
    ties = (
        tr("The defender wins ties.") if rules.defender_wins_ties else tr("A tie changes nothing.")
    )
    return [
        f"{bonuses} {ties}",
        tr("Each side plays for the most wins less losses."),
        *bonus_order_notes(rules.bonus_order, mine, theirs),
    ]
