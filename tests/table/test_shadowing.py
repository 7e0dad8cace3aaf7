"""A player who types only what the table shows must end up with what the referee has."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from advisor.cli.typed import words
from advisor.kalahen import actions as act
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import action_text, outcome_text
from advisor.kalahen.files.position_writer import from_values, position_values
from advisor.kalahen.files.traps import trap_text
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rules import HouseRules, fight_total
from advisor.kalahen.rules.cards import fight_bonus
from advisor.kalahen.rules.special_dice import score
from advisor.kalahen.table.choices import obvious
from advisor.kalahen.table.follow import Follow
from advisor.kalahen.table.follow_text import question_lines
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.history import History
from advisor.kalahen.table.player_record import PlayerRecord, read_player_record
from advisor.kalahen.table.review import review
from advisor.kalahen.table.seat_record import followed_seat
from advisor.kalahen.table.steps import Due
from advisor.reading.errors import BadInput, located
from tests.table.lines import typed

ALL_RULES = HouseRules(rounds=25, traps=True, levitation=True, collaboration=True, satyrs=True)
KIT = ("at", "life", "gold", "rings", "cards", "experience", "stored_rings", "stored_cards")


class Brawler(GreedyBot):
    """Seeks out the encounters that a good player would often avoid."""

    def choose(self, view, actions):
        rare = (act.Attack, act.Invite, act.Join, act.Stake, act.SetTrap, act.StealRing)
        keen = [action for action in actions if isinstance(action, rare)]
        if keen and view.random.random() < 0.6:
            return view.random.choice(keen)
        return super().choose(view, actions)


class Shadow:
    """Seat 0's player, typing as the referee's game goes on."""

    def __init__(self, game):
        self.record = PlayerRecord.of(FollowedGame.at(game.view(0).position()))
        self.decisions = 0

    def type(self, line):
        recent = self.record.entries.since(max(0, len(self.record.entries) - 5))
        with located(f"{line} after {[page.entry for page in recent]}"):
            self.record = typed(self.record, line, advise)

    def watch(self, game, step):
        if 0 in game.dead or (game.chance and game.chance.luck is Luck.FIRST):
            return
        if game.actor:
            self.watch_rival(game, step)
        elif game.chance:
            self.type(f"rolled {outcome_text(step)}")
        else:
            self.decide(game, step)

    def decide(self, game, action):
        true = game.view(0).position()
        if self.record.now.due is Due.SAW and true.pending.decision is not Decision.THROW:
            self.type(", ".join(map(str, true.pending.offer)) or "none")
        if true.pending.decision is Decision.MOVE:
            self.look_up(true)
        if isinstance(action, act.StealRing):
            return self.type(action_text(action))
        if true.pending.decision is Decision.END and self.record.now.decision is not Decision.END:
            # The notes know of no rival here, so the turn has ended; an attack opens the next.
            return self.type(action_text(action)) if action != act.Decline() else None
        if obvious(true, game.actions()) and self.record.now.decision != true.pending.decision:
            return None
        mine = self.record.now.position
        assert [getattr(mine, key) for key in KIT] == [getattr(true, key) for key in KIT]
        assert mine.pending.decision == true.pending.decision
        assert mine.pending.rival_spent == true.pending.rival_spent
        self.decisions += 1
        if action == act.Pass() and mine.pending.duelled:
            self.type("skip")  # The attack that seemed to open this turn ended the last.
        text = action_text(action)
        by_card = isinstance(action, act.Teleport) and not action.rings.size
        return self.type(text + " none" * (text in ("keep", "spend", "pack")) + " card" * by_card)

    def look_up(self, true):
        if self.record.now.decision is Decision.END:
            self.type("end")
        self.type(f"markers {' '.join(true.dangerous) or 'none'}")
        self.type(f"traps {' '.join(map(trap_text, true.traps)) or 'none'}")
        for rival in true.rivals:
            self.type(f"rival {rival.castle} life {rival.life}")

    def watch_rival(self, game, step):
        state, due = game.state, self.record.now.due
        pending, rival = state.pending, state.warriors[state.actor]
        if step in (act.Attack("B"), act.Invite("B")):
            self.type(f"{action_text(step).split()[0].removesuffix('e')}ed by {rival.castle}")
        elif due is Due.SPENT and isinstance(step, act.Spend):
            self.type(str(step.rings.size))
        elif due is Due.SPENT and pending.decision is Decision.THROW:
            self.type(str(pending.spent))
            self.watch_rival(game, step)
        elif due is Due.JOINED:
            self.type("yes" if step == act.Join() else "no")
        elif due is Due.LOST and pending.decision is Decision.STEAL:
            if not isinstance(step, act.Drink):
                self.type("".join(action_text(step).split()[1:]) or "none")
        elif due is Due.TOTAL and pending.foe in (Foe.ATTACKER, Foe.DEFENDER):
            last = game.chance and not pending.rerolls_left
            if last or step == act.Keep(pending.dice):
                dice = pending.dice + step if last else pending.dice
                bonus = fight_bonus(rival.cards, rival.experience)
                self.type(
                    str(fight_total(score(dice), pending.spent, bonus, state.rules.bonus_order))
                )


class Stopper(Brawler):
    """Stops on a winning throw, as the prompt does unasked."""

    def choose(self, view, actions):
        return obvious(view.position(), tuple(actions)) or super().choose(view, actions)


def shadowed(seed):
    random = Random(seed)
    game = Game.new(["B", "A", "C", "D"], random, ALL_RULES)
    shadow = Shadow(game)
    play_out(game, [Stopper(), Brawler(), Brawler(), Brawler()], random, shadow.watch)
    return game, shadow


@pytest.fixture(scope="module")
def games():
    return [shadowed(seed) for seed in range(16)]


def test_the_notes_agree_with_the_referee_at_every_decision(games):
    kinds = Counter(page.entry.kind for _, shadow in games for page in shadow.record.entries)
    assert sum(shadow.decisions for _, shadow in games) > 400
    for kind in ("attacked_by", "rival_spent", "rival_total", "lost", "saw"):
        assert kinds[kind], kind
    for game, shadow in games:
        over = game.winner == 0 or 0 in game.dead
        assert (shadow.record.now.due is Due.NOTHING) == over


def test_every_position_filed_reads_back_the_same(games):
    for _, shadow in games[:5]:
        for moment, _ in shadow.record.moments():
            filed = moment.filed
            read = from_values(position_values(filed), filed.board, filed.deck, "")
            assert replace(read, chests=filed.chests) == filed
            assert all(read.chest(place) == chest for place, chest in filed.chests.items())


def test_the_position_is_derived_from_the_record(games, tmp_path):
    for _, shadow in games[:5]:
        (tmp_path / "game.jsonl").write_text(shadow.record.text())
        record = read_player_record(tmp_path / "game.jsonl")
        assert record.now.position == shadow.record.now.position
        assert record.text() == shadow.record.text()


def test_a_followed_game_with_every_optional_rule_can_be_reviewed(games):
    found = review(followed_seat(games[0][1].record))
    assert found.turns == games[0][1].record.now.moves
    assert found.loss.win > 0
    assert len(found.rolls) > 5


TOKENS = [
    *(verb for group in (words.ACTIONS, words.REPORTS, words.NOTES) for verb in group.values()),
    *[("",)] * 15,
    *[("ok", "next", "yes", "no")] * 10,
]
VALUES = re.findall(
    "[^,]+",
    "0,1,2,3,5,7,12,13,-2,+1,99999,3 2 1p,2p,1 1,r,rry,+b,-r,A,C,E,B,V1,tower,forest,marsh,key,"
    "-key,+sword,owl1,potion 3,purse5,none,all,life 2,at 3,dead,by C,A-V1,1-5:bridge,power 9,"
    "decision fight,rerolls 0,hidden 2,cards,rings,traps,+,-,=,!,é,²,٣,A won,C uses,D robs A,"
    "C shows,A deposits,D backs,C store,A hidden,green,ring,red owl 1!",
)


@pytest.mark.slow
def test_any_line_at_any_moment_is_taken_whole_or_refused(games):
    random, taken = Random(1), 0
    moments = [moment for _, shadow in games for moment, _ in shadow.record.moments()]
    for _ in range(2500):
        moment = random.choice(moments)
        before = moment.game.key()
        line = ", ".join(
            " ".join(
                [random.choice(TOKENS)[0], *random.choices(VALUES, k=random.choice([0, 1, 1, 2]))]
            )
            for _ in range(random.choice([1, 1, 2]))
        )
        try:
            record = typed(PlayerRecord(moment, "", History()), line, advise)
        except BadInput:
            continue
        finally:
            assert moment.game.key() == before
        taken += 1
        now = record.now
        read = from_values(position_values(now.filed), now.filed.board, now.filed.deck, line)
        assert advise(read).options if now.decision else True, line
        assert question_lines(Follow(record, advise).question()), line
    assert taken > 100
