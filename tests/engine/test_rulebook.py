"""A scripted game for each rule of the rulebook, and for each ruling."""

from dataclasses import replace
from random import Random

import pytest

from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game, IllegalMove
from advisor.kalahen.engine.notation import action_text, parse_action, parse_outcome
from advisor.kalahen.engine.state import Ending
from advisor.kalahen.engine.variant import Variant, known_quest
from advisor.kalahen.position import Chest, Decision, Position, Rival, Trap
from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.board import stand_in_board
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.rings import parse_rings as rings

FORMULA = "owl:1 owl:2 owl:3"
LISTED = Variant(listed_chests=True)


def cards(text):
    return tuple(sorted(map(parse_card, text.split())))


class Script:
    """A game driven by words: an action, or the dice when chance moves."""

    def __init__(self, at="B", held="", kit="", chests=(), house=(), variant=LISTED, **facts):
        chests = {place: Chest(cards(text)) for place, text in dict(chests).items()}
        position = Position("B", at, cards=cards(held), rings=rings(kit), chests=chests)
        position = replace(position, rules=HouseRules(**dict(house)), **facts)
        self.game = Game.from_position(position, Random(0), variant)
        self.me, *self.rivals = self.game.state.warriors

    def __call__(self, script):
        for step in script.split(","):
            if self.game.chance:
                self.game.resolve(parse_outcome(step, self.game.chance))
            else:
                self.game.apply(parse_action(step))
        return self

    def refuses(self, action, reason):
        before = self.game.key()
        with pytest.raises(IllegalMove, match=reason):
            self(action)
        assert self.game.key() == before
        return self

    @property
    def asks(self):
        return self.game.state.pending.decision

    @property
    def options(self):
        return [action_text(action) for action in self.game.actions()]

    def seen_by(self, seat):
        return self.game.view(seat).position()


def rival(at, held="", kit="", castle="C", **facts):
    return Rival(castle, at, cards=cards(held), rings=rings(kit), **facts)


def test_set_up():
    play = Script()
    play.game = Game.new(3, Random(1))
    play("castle A, rings rrb").refuses("castle A", "not open")
    play("castle C").refuses("rings rr", "due are 3")("rings ygb, castle H, rings rrr")
    assert dict(play.game.chance.outcomes.weights) == {1: 1, 2: 1, 3: 1}
    play("3, pass")
    state = play.game.state
    assert (play.game.turn, play.game.round, state.dangerous) == (0, 1, frozenset())
    assert {(w.life, w.gold, w.rings.size, w.at == w.castle) for w in state.warriors} == {
        (12, 15, 3, True)
    }
    assert [len(chest) for chest in state.chests.values()] == [8, 8, 8, 8, 12, 12, 12, 10]
    stars = [{card.value for card in chest if card.series} for chest in state.chests.values()]
    assert stars == [{1}] * 4 + [{2}] * 2 + [{3}] * 2
    assert play("pass, pass").game.round == 2


def test_a_road_flips_its_marker_and_a_red_one_costs_a_life():
    play = Script()("walk 2, decline")
    assert (play.me.life, play.game.state.dangerous) == (12, {"steppe"})
    play("walk B")
    assert (play.me.life, play.game.state.dangerous) == (11, frozenset())


def test_a_road_can_kill_and_the_dead_lose_their_cards():
    play = Script("2", "key", life=1, dangerous=frozenset({"forest"}), rivals=(rival("C"),))
    play("walk 5, pass")
    assert (play.game.dead, play.game.turn, play.game.ending) == ((0,), 1, None)
    assert play.seen_by(1).rivals == ()
    assert (
        Script("2", life=1, dangerous=frozenset({"forest"}))("walk 5").game.ending
        is Ending.ALL_DEAD
    )


def test_where_a_warrior_may_not_go():
    play = Script("V1", kit="rrr")
    play.refuses("walk A", "another castle").refuses("teleport A rrr", "another castle")
    play.refuses("walk 5", "no road").refuses("teleport tower rrr", "neither reaches")
    play.refuses("teleport forest rrr", "on foot").refuses("teleport 5 rr", "3 rings")
    play.refuses("teleport 5", "its card").refuses("teleport 5 bbb", "you carry 3 red")
    play.refuses("levitate 1 rr", "not in play").refuses("search", "the decision now is move")
    Script("gate1").refuses("walk tower", "takes a key")
    Script("tower", "key", "rrr").refuses("teleport B rrr", "nor leaves").refuses(
        "walk forest", "shield"
    )


def test_teleporting_costs_three_rings_or_the_card_and_flips_nothing():
    play = Script("B", "teleport", "rrgb")("teleport V3 rgb, 2, decline, teleport 6")
    assert (play.me.rings, play.me.cards, play.me.gold) == (rings("r"), (), 17)
    assert (play.asks, play.game.state.dangerous) == (Decision.SEARCH, frozenset())


@pytest.mark.parametrize(
    ("purchase", "price"),
    [
        ("r", 5),
        ("rrb", 10),
        ("rrbbg", 15),
        ("life 1", 5),
        ("life 3", 10),
        ("life 5", 15),
        ("rr life 1", 15),
    ],
)
def test_a_village_pays_a_die_and_then_sells(purchase, price):
    play = Script(life=6, gold=11)(f"walk V1, 4, buy {purchase}")
    bought = parse_action(f"buy {purchase}")
    assert (play.me.gold, play.me.rings, play.me.life) == (
        15 - price,
        bought.rings,
        6 + bought.life,
    )


def test_purchases_stop_at_the_caps_and_passing_earns_nothing():
    play = Script(kit="rrrrr", life=11, gold=9)("walk V1, 1")
    play.refuses("buy bbb", "7 rings").refuses("buy life 2", "12 life").refuses(
        "buy bb life 1", "costs 15"
    )
    assert play("decline, pass").me.gold == 10
    assert play.game.chance is None


def test_home_takes_parchments_gives_two_rings_and_keeps_a_reserve():
    play = Script("2", "owl:1 key", "rrrrrr", rivals=(rival("C"),))("walk B, rings gb")
    play.refuses("pack rrrrrrgb", "over 7")("pack rrrgb, pass")
    assert (play.me.cards, play.me.stored_rings) == (cards("key"), rings("rrr"))
    assert play.seen_by(1).rivals[0].stored_cards == cards("owl:1")
    assert play("pack rrrrrrb").me.stored_rings == rings("g")


def test_the_magician_heals_a_die_but_not_two_turns_running():
    play = Script(life=2)("pass, 4, pass")
    assert (play.me.life, play.game.chance) == (6, None)
    assert play("pass, 5, pass, pass, 6").me.life == 12


def test_a_gate_is_only_a_halt():
    assert Script("5")("walk gate1").game.turns == 2


def test_clear_opens_the_chest_for_one_card_which_rivals_do_not_see():
    play = Script(chests={"2": "owl:1 key"}, rivals=(rival("C"),), variant=Variant())
    play("walk 2, search, 5, take owl:1")
    assert (play.me.cards, play.game.turn) == (cards("owl:1"), 1)
    theirs = play.seen_by(1)
    assert (theirs.chest("2"), theirs.rivals[0].cards, theirs.rivals[0].hidden) == (
        Chest(taken=1),
        (),
        1,
    )
    assert play.seen_by(0).chest("2") == Chest(play.game.state.chests["2"], seen=True)
    play("pass").refuses("search", "the decision now is move")


def test_a_voyage_opens_another_chest_without_an_event():
    play = Script("gate1", "key", chests={"3": "sword"})("walk tower, search, 4, 3, take sword")
    assert (play.me.at, play.me.cards) == ("3", cards("key sword"))


def test_a_spell_spends_its_rings_but_no_weapon():
    play = Script("gate1", "key sword", "rrb", {"tower": "owl:3"})("walk tower, search, 3")
    play.refuses("counter rb", "does not counter")("counter rr, take owl:3")
    assert (play.me.rings, play.me.cards) == (rings("b"), cards("key sword owl:3"))
    assert Script("gate1", "key sword")("walk tower, search, 0").options == ["decline"]


@pytest.mark.parametrize(
    ("start", "script", "lost"),
    [
        ("B", "walk 2, search, 6, decline, 3p", 3),
        ("2", "walk 5, search, 1, decline, 6", 7),
        ("gate1", "walk tower, search, 1, decline, 1", 4),
        ("gate1", "walk tower, search, 1, decline, 6", 9),
    ],
)
def test_the_wound_for_failing(start, script, lost):
    assert Script(start, "key")(script).me.life == 12 - lost


def test_a_monster_of_power_zero_flees():
    assert Script()("walk 2, search, 1, 0").asks is Decision.CARD


@pytest.mark.parametrize(("power", "wins"), [(5, True), (6, False)])
def test_the_annex_example_scores_five_with_a_shield(power, wins):
    play = Script(held="shield")(
        f"walk 2, search, 1, {power}, spend, 3 3p 1, keep 3, 2p 2, keep 3 2, 1p"
    )
    assert (play.game.chance is None) == wins


@pytest.mark.parametrize(
    ("spend", "order", "wins"),
    [("", "before", False), ("r", "before", False), ("rb", "before", True), ("rb", "after", False)],
)
def test_rings_multiply_and_are_spent_win_or_lose(spend, order, wins):
    play = Script("2", "sword", "rrb", house={"bonus_order": BonusOrder(order)})
    play("walk 5, search, 4, 5").refuses("spend rrb", "limit is 2")
    play(f"spend {spend}, 1 1 1").refuses("keep 3", "not on the table")("keep 1 1 1")
    assert (play.asks is Decision.CARD, play.me.rings.size) == (wins, 3 - len(spend))


def test_below_five_life_only_a_potion_allows_a_search():
    assert Script(life=4)("walk 2").game.turns == 2
    play = Script(held="potion:3", life=4)("walk 2").refuses("search", "5 life")
    assert play("drink potion:3, search").me.life == 7
    assert Script(held="potion:6", life=9)("drink potion:6").me.life == 12


def test_holding_limits_and_purses():
    chest = {"2": "owl:1 hare:1 key sword shield purse:10"}
    play = Script("V1", "owl:2 fox:1 key sword shield", chests=chest, stored_cards=cards("stag:1"))
    play("walk 2, search, 5").refuses("take hare:1", "3 series").refuses("take key", "one key")
    play.refuses("discard fox", "forbid")
    assert play.options == ["take owl:1", "take purse:10", "decline"]
    assert (play("take purse:10").me.gold, play.seen_by(0).gone) == (25, cards("purse:10"))
    play = Script("V1", "owl:2 fox:1 stag:1", chests=chest, house={"discard": True})
    assert play("walk 2, search, 5, discard fox, take hare:1").me.cards == cards(
        "owl:2 stag:1 hare:1"
    )


def test_the_forest_takes_a_die_and_gives_a_card_seven_rings_and_the_way_home():
    play = Script("tower", "key shield", "bb", {"forest": "owl:3"})
    play("walk forest, 4, take owl:3, rings rrrrrrr, pack rrrrrbb")
    assert (play.me.at, play.me.life, play.me.stored_cards) == ("B", 8, cards("owl:3"))
    assert (play.me.stored_rings, play.game.turns) == (rings("rr"), 2)
    assert Script("tower", "shield", life=8)("walk forest, 4").asks is Decision.RINGS
    assert (
        Script("tower", "shield potion:6", life=4)("walk forest, 4").game.ending is Ending.ALL_DEAD
    )
    assert (
        Script("tower", "shield potion:6", life=8)("walk forest, 4, drink potion:6, search").asks
        is Decision.CARD
    )


def test_the_dragon_is_met_on_arrival_and_again_each_turn():
    play = Script("2", "owl:3", "bb", stored_cards=cards("owl:1 owl:2"))("walk B, rings rr")
    play.refuses("decline", "the decision now is fight")("spend rr, 3 1 1, keep 3 1 1")
    assert (play.me.life, play.me.rings, play.game.turns) == (11, rings("bb"), 2)
    play("dragon, spend bb, 3 2 1, keep 3 2 1")
    assert (play.game.winner, play.game.ending, play.game.turns) == (0, Ending.VICTORY, 2)
    play.refuses("pass", "over")


def test_the_dragon_needs_a_formula_and_five_life():
    Script(held="owl:1 owl:2 fox:3").refuses("dragon", "whole formula")
    Script("2", FORMULA, life=4)("walk B, rings rr").refuses("dragon", "5 life")
    play = Script("2", FORMULA, stored_rings=rings("gg"))("walk B, rings rr, pack rrgg")
    assert play.asks is Decision.FIGHT


def duel(**facts):
    return Script("V1", "key", "rr", rivals=(rival("V1", "owl:1 teleport", "bb"),), **facts)


def test_duel_rings_are_secret_until_both_are_chosen():
    one, two = duel()("attack C, spend"), duel()("attack C, spend rr")
    assert one.seen_by(1) == two.seen_by(1)
    assert (two("spend b").me.rings, two.rivals[0].rings) == (rings(""), rings("b"))


def test_a_winning_attacker_steals_wounds_and_moves_on():
    play = duel()("attack C, spend r, spend, 1 1 1, keep 1 1 1, 2 2 1")
    assert play.seen_by(1).pending.power == 6
    play("keep 2 2 1").refuses("take teleport", "cannot be stolen")("take owl:1")
    assert (play.me.cards, play.rivals[0].life, play.asks) == (
        cards("key owl:1"),
        11,
        Decision.MOVE,
    )
    play.refuses("attack C", "this turn's duel")("walk 1, decline, walk 1, decline, decline")
    assert "attack C" in play.refuses("attack C", "last turn")("pass, pass").options


@pytest.mark.parametrize("action", ["drink potion:3", "discard owl", "attack C, decline"])
def test_a_pass_allows_no_action(action):
    rivals, house = (rival("V1", life=4),), {"discard": True}
    play = Script("V1", "potion:3 owl:1", life=6, rivals=rivals, house=house)
    assert "pass" in play.options
    assert play(action).seen_by(0).pending.acted
    play.refuses("pass", "a pass allows no action")("walk 1, decline")
    while play.game.turn == 0:
        play("decline")
    assert "pass" in play.options
    assert "pass" in play("pass").options


def test_sorting_rings_at_home_is_no_action():
    assert Script(kit="rr", life=6)("pack r, pass, 3").me.life == 9


def test_a_warrior_who_has_acted_may_pass_only_when_walled_in():
    walls = tuple(Trap(road.ends) for road in stand_in_board().exits["2"].values())

    def after_a_potion(**facts):
        return Script("2", "potion:2", house={"traps": True}, traps=walls, **facts)(
            "drink potion:2"
        )

    assert after_a_potion(life=2).options == ["pass"]
    assert "pass" not in after_a_potion(life=3).options
    assert "pass" not in after_a_potion(life=2, kit="rrr").options


def test_a_beaten_attacker_loses_three_life_and_an_item():
    play = duel()("attack C, spend, spend, 1 1 1, keep 1 1 1, 2 1 1, keep 2 1 1, steal r")
    assert (play.me.life, play.me.rings, play.rivals[0].rings) == (9, rings("r"), rings("rbb"))


@pytest.mark.parametrize("switch", [False, True])
def test_a_tie(switch):
    play = duel(house={"defender_wins_ties": switch})
    play("attack C, spend, spend, 1 1 1, keep 1 1 1, 1p 1p 1p, keep 1p 1p 1p")
    assert (play.game.actor, play.asks) == ((1, Decision.STEAL) if switch else (0, Decision.MOVE))


def test_a_weak_rival_is_beaten_outright_once_the_business_is_done():
    play = Script(rivals=(rival("V1", "key", life=1),))("walk V1, 1, decline, attack C, take key")
    assert (play.me.cards, play.game.dead, play.game.turn) == (cards("key"), (1,), 0)
    duel(life=4).refuses("attack C", "5 life")


def test_a_game_ends_at_the_round_limit():
    play = Script(house={"rounds": 2}, rivals=(rival("C"),))("pass, pass, pass")
    assert play.game.ending is None
    assert (play("pass").game.ending, play.game.round) == (Ending.ROUND_LIMIT, 2)


TRAPS = {"traps": True, "levitation": True}
MONSTER, BRIDGE = Trap(("2", "5")), Trap(("2", "5"), blocks_bridge=True)


def test_a_toll_earns_a_trap():
    assert Script(house=TRAPS)("walk 2").asks is Decision.SEARCH
    play = Script(house=TRAPS, traps=(MONSTER,), dangerous=frozenset({"steppe"}))("walk 2")
    play.refuses("trap 2-5:bridge", "not open").refuses("trap A-V1:bridge", "not open")
    assert play("trap 2-5:bridge from 2-5").game.state.traps == (BRIDGE,)
    four = tuple(
        Trap((village, "1" if village in ("V1", "V4") else "3"))
        for village in ("V1", "V2", "V3", "V4")
    )
    play = Script(house=TRAPS, traps=four, dangerous=frozenset({"steppe"}))("walk 2")
    assert all("from" in option for option in play.options[1:])


def test_a_wandering_monster():
    def meet(**facts):
        return Script(
            "2", kit="rr", house=TRAPS, traps=(MONSTER,), dangerous=frozenset({"forest"}), **facts
        )

    won = meet()("walk 5, 10, spend r, 3 1 1, keep 3 1 1")
    assert (won.me.at, won.me.life, won.me.experience, won.game.state.traps) == (
        "5",
        11,
        1,
        (MONSTER,),
    )
    assert (len(won.game.state.monsters), won.seen_by(0).bonus) == (20, 1)
    lost = meet()("walk 5, 8, spend, 3 1 1, keep 3 1 1")
    assert (lost.me.at, lost.me.life, lost.game.state.dangerous) == ("2", 10, {"forest"})
    meet(life=4).refuses("walk 5", "monster bars")


@pytest.mark.parametrize("trap", [MONSTER, BRIDGE])
def test_levitation_passes_over_tolls_monsters_and_blocked_bridges(trap):
    play = Script("2", kit="rrb", house=TRAPS, traps=(trap,), dangerous=frozenset({"forest"}))
    play("levitate 5 rb")
    assert (play.me.at, play.me.life, play.me.rings) == ("5", 12, rings("r"))
    assert play.game.state.dangerous == {"forest"}
    Script("2", house=TRAPS, traps=(BRIDGE,)).refuses("walk 5", "blocked")
    Script("gate1", kit="rr", house=TRAPS).refuses("levitate tower rr", "key")


@pytest.mark.parametrize(("at", "life"), [("V3", 11), ("tower", 12)])
def test_collaboration(at, life):
    helper = rival(at, "shield owl:1 owl:2")
    play = Script(
        "tower", "shield", "", {"forest": "owl:3 fox:3"}, {"collaboration": True}, rivals=(helper,)
    )
    play("walk forest, invite C, join, take fox:3, take owl:3, rings bbbbbbb, rings rrrrrrr")
    assert [(w.at, w.life, w.rings.size) for w in (play.me, *play.rivals)] == [
        ("B", 12, 7),
        ("C", life, 7),
    ]
    assert (play.game.turn, "dragon" in play.options) == (1, True)


def test_a_helper_needs_a_shield():
    play = Script("tower", "shield", house={"collaboration": True}, rivals=(rival("V3"),))
    play("walk forest, invite C").refuses("join", "shield")("decline")
    assert (play.game.chance.luck, play.game.actor) == (Luck.FOREST, 0)


@pytest.mark.parametrize(("target", "gain"), [(4, 3), (3, 2), (6, 0), (0, -1)])
def test_the_satyrs_pay_by_the_miss_and_ignore_weapons(target, gain):
    def bet(stake):
        play = Script("5", "sword", "rb", house={"satyrs": True}, life=10)
        return play(f"walk gate1, stake {stake}, {target}, 2 1 1, keep 2 1 1")

    assert (bet("gold").me.gold, bet("life").me.life) == (15 + gain, min(12, 10 + gain))
    play = bet("red")
    if gain > 0:
        play(f"rings {'g' * gain}")
    assert play.me.rings == rings("b" + "r" * (gain >= 0) + "g" * gain)


def test_the_last_life_cannot_be_staked():
    assert Script("5", house={"satyrs": True}, life=1)("walk gate1").options == [
        "stake gold",
        "decline",
    ]


def test_the_known_quest_variant():
    play = Script(
        "2", "potion:2", "rrrrrr", {"1": "potion:3"}, variant=known_quest(15), life=5, gold=40
    )
    assert (play.me.life, play.me.gold) == (7, 15)
    assert [chest.seen for chest in play.seen_by(0).chests.values()] == [True] * 8
    play("walk B, rings gb").refuses("pack rrr", "not open")("pack rrrrrgb")
    assert (play.me.stored_rings.size, len(play.game.chance.outcomes.weights)) == (0, 16)
    play("mountain marsh, walk V1, 6, decline, , walk 1, search, 6, take potion:3")
    assert (play.me.life, play.me.gold, play.me.cards, play.game.turns) == (9, 15, (), 4)


def test_the_key_forgets_the_past():
    first, later = Script()("pass"), Script()("pass, pass, pass")
    assert first.game.key() == later.game.key() != later("walk 2").game.key()
