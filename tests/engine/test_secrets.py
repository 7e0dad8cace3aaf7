"""What the table sees of a face-down card, and all that it must not."""

from collections import Counter
from importlib import import_module
from random import Random

import pytest

from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.invariants import broken_invariants
from advisor.kalahen.engine.notation import parse_action
from advisor.kalahen.engine.variant import REAL_GAME
from advisor.kalahen.position import Chest, Decision, Position, Rival
from advisor.kalahen.rules.cards import KEY, Card
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.play_text import story_lines
from tests.engine.test_random_games import moments
from tests.engine.test_rulebook import Script, rival


@pytest.mark.parametrize(("at", "script", "back"), [("2", "5", "green"), ("5", "2", "red")])
def test_a_key_shows_the_back_of_its_chest(at, script, back):
    start = "5" if at == "2" else "2"
    play = Script(start, chests={at: "key"}, rivals=(rival("C"),))
    play(f"walk {at}, search, {script}, take key")
    assert play.seen_by(1).rival("B").backs == (back,)


def test_a_back_travels_with_a_stolen_card_and_goes_once_the_face_is_shown():
    rivals = (rival("V1", life=4, hidden=2, backs=("blue", "red")), rival("D", castle="D"))
    play = Script("V1", rivals=rivals, variant=REAL_GAME)
    red = next(backed.card for backed in play.rivals[0].backs if backed.back == "red")
    play(f"attack C, take {red}")
    onlooker = play.seen_by(2)
    assert (onlooker.rival("B").backs, onlooker.rival("C").backs) == (("red",), ("blue",))
    assert play.seen_by(0).rival("C").backs == play.seen_by(1).rival("B").backs == ()


def test_a_stolen_potion_does_not_betray_its_twin():
    """The thief holds a blue potion of 4, and takes the red one."""
    potion = Card("potion", 4)
    play = Script("V1", "potion:4", rivals=(rival("V1", "potion:4", life=4),))
    (mine,), (theirs,) = play.me.backs, play.rivals[0].backs
    play.me.backs = (mine._replace(back="blue"),)
    play.rivals[0].backs = (theirs._replace(back="red"),)
    seen = play("attack C, take potion:4").seen_by(1).rival("B")
    assert (seen.cards, seen.backs) == ((potion,), ("blue",))


def test_a_reserve_is_public():
    play = Script(kit="rrb", rivals=(rival("C", stored_rings=Rings(green=2)),))("pack r")
    assert play.seen_by(1).rival("B").stored_rings == Rings(red=1, blue=1)
    assert play.seen_by(0).rival("C").stored_rings == Rings(green=2)


@pytest.mark.parametrize("seed", range(20))
def test_the_deal_gives_each_hand_its_backs_and_loses_no_card(seed):
    """A key may be green or red, but C holds the only red card that has left a chest."""
    chests = {"1": Chest(taken=2), "5": Chest(taken=1), "tower": Chest(taken=1)}
    rivals = (Rival("A", "A", hidden=1), Rival("C", "C", hidden=2, backs=("blue", "red")))
    position = Position("B", "B", cards=(KEY,), chests=chests, rivals=rivals)
    game = Game.from_position(position, Random(seed))
    backs = [sorted(each.back for each in warrior.backs) for warrior in game.state.warriors]
    assert backs == [["green"], ["green"], ["blue", "red"]]
    assert broken_invariants(game) == []


def test_stated_backs_stand_even_when_no_chest_is_known_to_have_lost_them():
    chests = dict.fromkeys(("5", "6"), Chest(seen=True))
    rivals = (Rival("C", "C", hidden=3, backs=("blue", "green", "red")),)
    position = Position("B", "B", chests=chests, rivals=rivals)
    assert Game.from_position(position, Random(0)).view(0).position() == position


def test_a_redeal_looks_the_same_and_owes_nothing_to_what_the_seat_cannot_see():
    met, stranger = Counter(), Card("unseen")
    for number, game in enumerate(moments(25)):
        state, seat = game.state, number % len(game.state.warriors)
        decision = state.pending.decision
        if not state.warriors[seat].life or (number % 40 and not state.pending.offer):
            continue
        redealt = game.redealt(seat, Random(number))
        position = game.view(seat).position()
        assert redealt.view(seat).position() == position
        assert all(len(other.backs) == other.hidden for other in position.rivals)
        if state.pending.offer and seat != state.actor:
            met[decision] += 1
            twin = game.copy()
            twin.state.pending = state.pending._replace(offer=(stranger,))
            assert twin.redealt(seat, Random(number)).key() == redealt.key()
            offered = redealt.state.pending
            if decision is Decision.CARD:
                assert offered.offer == redealt.state.chests[state.warriors[state.actor].at]
            else:
                assert offered.offer == redealt.state.warrior_of(offered.rival).cards
    assert min(met[Decision.CARD], met[Decision.STEAL]) > 3


def test_openspiel_shows_an_open_chest_only_to_whoever_may_see_it(peer):
    pyspiel, spiel = peer("pyspiel"), import_module("advisor.kalahen.bots.openspiel")
    spiel.register()
    play = Script(chests={"2": "moon:1"}, rivals=(rival("C"),))("walk 2, search, 5")
    game = pyspiel.load_game("kalahen(players=2)")
    state = spiel.SpielState(game, play.game)

    def sights(private):
        kind = pyspiel.IIGObservationType(perfect_recall=False, private_info=private)
        observer = game.make_py_observer(kind)
        return [observer.string_from(state, seat) for seat in (0, 1)]

    def shows(texts):
        return ["moon" in text for text in texts]

    play.rivals[0].chests = {}
    whose = pyspiel.PrivateInfoType
    assert shows(sights(whose.NONE)) == [False, False]
    assert len(set(sights(whose.NONE))) == 1
    assert shows(sights(whose.ALL_PLAYERS)) == [True, True]
    assert shows(sights(whose.SINGLE_PLAYER)) == [True, False]
    assert shows(map(state.observation_string, (0, 1))) == [True, False]
    assert shows(map(state.information_state_string, (0, 1))) == [True, False]
    assert "moon" not in str(state.resample_from_infostate(1, Random(0).random))


def test_a_weak_rivals_halt_is_told_alike_with_or_without_a_potion():
    def story(held, life):
        play = Script(rivals=(rival("V1", held, life=life),))("pass")
        match = Match("", play.game).after(parse_action("walk 2"))
        while match.game.turn:
            match = match.after(parse_action("decline"))
        return story_lines(match.seen_since(0))

    assert story("potion:3", life=4) == story("key", life=4)
    assert "Halt" in story("key", life=5)[0]
