"""The hands that a rollout deals to rivals, beside those that they really held in self-play.

`python -m benchmarks.hands fit` prints new odds for `advice/likely_deals.py`.
"""

import sys
from collections import Counter
from functools import partial

from advisor.kalahen.advice.evaluators import compile_now
from advisor.kalahen.advice.likely_deals import ODDS, likely_game, sort_of, sort_of_hand
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.engine.dealing import deepest_first
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.board import stand_in_board
from advisor.trials.parallel import cores, in_order, seeded
from benchmarks.measure import report
from benchmarks.strength import FRESH_SEED, share_of

SEATS = 4
FITTING_SEED, FITTING_STEPS = 1, 8


def a_move(seed, number):
    """What a player knew at one move of a game between advisors, and the true state."""
    random, met = seeded(seed, "hands", number), []

    def note(game, _):
        if not game.chance and game.state.pending.decision is Decision.MOVE:
            met.append((game.view(game.actor).position(), game.state.copy()))

    game = Game.new(random.sample(stand_in_board().castles, SEATS), random)
    play_out(game, [AdvisorBot(compiled=True)] * SEATS, random, note)
    return random.choice(met[len(met) // 3 :])


def sorts(position, state):
    """The sorts of card and of hand among the rivals who hold cards face down."""
    found = Counter()
    for rival in position.rivals:
        if not rival.hidden:
            continue
        warrior, owned = state.warrior_of(rival.castle), rival.cards + rival.stored_cards
        unseen = Counter(warrior.cards) - Counter(rival.cards)
        for back in deepest_first({backed.back for backed in warrior.backs}):
            for card in (backed.card for backed in warrior.backs if backed.back == back):
                if unseen[card]:
                    unseen[card] -= 1
                    found[sort_of(card, owned)] += 1
                    owned += (card,)
        found.update((sort_of_hand(owned), "hands"))
    return found


def dealt_sorts(deal, position):
    return sorts(position, deal(position, seeded(0, "deal", str(position.rivals))).state)


def tallies(seed, games):
    """The true sorts, and a function that gives those of a way of dealing."""
    moves = list(in_order(partial(a_move, seed), range(games), cores()))
    true = sum((sorts(*move) for move in moves), Counter())
    return true, lambda deal: sum((dealt_sorts(deal, p) for p, _ in moves), Counter())


def fit(games=1_000):
    """Each odds is moved part of the way by the ratio of true to dealt, until the two agree."""
    (true, dealt_by), odds = tallies(FITTING_SEED, games), dict(ODDS)
    for _ in range(FITTING_STEPS):
        dealt = dealt_by(partial(likely_game, odds=odds))
        odds = {s: o * ((true[s] + 1) / (dealt[s] + 1)) ** 0.7 for s, o in odds.items()}
    for sort, each in odds.items():
        print(f'"{sort}": {each:.2g},  # true {true[sort]}, dealt {dealt[sort]}')


def main(games=1_000):
    true, dealt_by = tallies(FRESH_SEED, games)
    likely, blind = dealt_by(likely_game), dealt_by(Game.from_position)
    print(f"Of {true['hands']:,} hands with a face-down card: as held; as dealt; any cards alike")
    for sort in ("2 of a formula", "3 of a formula", "key", "shield", "sword"):
        report(sort, "; ".join(share_of(t[sort], t["hands"]) for t in (true, likely, blind)))


if __name__ == "__main__":
    compile_now()
    fit() if sys.argv[1:] == ["fit"] else main()
