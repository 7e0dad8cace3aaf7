"""Games that start from a position file."""

from dataclasses import replace
from random import Random

import pytest

from advisor.kalahen.actions import Pass
from advisor.kalahen.bots.bot import RandomBot, play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.position_writer import rewritten
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rules.cards import parse_card, series_of
from advisor.kalahen.rules.rings import Rings
from advisor.reading.errors import BadInput

RIVAL = '[[rivals]]\ncastle = "C"\nat = "V1"\nrings = "bb"\n'


@pytest.fixture
def position(tmp_path):
    def read(text):
        (tmp_path / "position.toml").write_text(f'castle = "B"\n{text}')
        return read_position(tmp_path / "position.toml")

    return read


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ('at = "5"\nrings = "ry"\n[pending]\nevent = 0', "counter red yellow"),
        ('at = "5"\n[pending]\npower = 9\ndice = "3 2 1p"', "keep 3 2 1p"),
        ('at = "3"\n[pending]\noffer = ["moon:1"]', "take moon:1"),
        ('cards = "a:1,a:2,a:3"\n[pending]\nfoe = "dragon"', "spend"),
        (f'at = "V1"\n{RIVAL}[pending]\ndecision = "steal"\nrival = "C"', "steal blue"),
        (f'at = "V1"\n{RIVAL}[pending]\nfoe = "attacker"\nrival = "C"', "spend"),
        ('at = "2"\ntraps = "2-5"\n[pending]\ntoward = "5"\npower = 7\nwound = 2', "spend"),
        ('[pending]\ndecision = "castle"', "castle A"),
    ],
)
def test_a_pending_decision_is_taken_up_and_played_on(position, text, first):
    actions = position_actions(position(text))
    assert action_text(actions[0]) == first
    game, random = Game.from_position(position(text), Random(0)), Random(0)
    assert game.actions() == actions
    while not game.ending and game.turns < 3:
        if game.chance:
            game.resolve(game.chance.draw(random))
        else:
            game.apply(game.actions()[0])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('[pending]\ndecision = "shop"', "B is not a village"),
        ('at = "5"\n[pending]\npower = 3', "the power there is 7 to 12"),
        ('at = "5"\nlife = 4\n[pending]\npower = 9', "below 5 life"),
        ('at = "5"\n[pending]\ndecision = "spell"\nevent = 2', "no spell"),
        ('at = "5"\n[pending]\ndice = "3 2 1"', "give the power"),
        ('[pending]\nfoe = "dragon"', "formula"),
        ('at = "V1"\n[pending]\nfoe = "defender"\nrival = "C"', "rivals"),
        (f'at = "V2"\n{RIVAL}[pending]\nfoe = "defender"\nrival = "C"', "is at V1"),
        ('at = "gate1"\n[pending]\ndecision = "stake"', "turn satyrs on"),
        ('at = "V1"\n[pending]\ndecision = "shop"\ndice = "1 1 1"', "remove dice"),
        ('[pending]\ndecision = "join"', "name a rival"),
        (f'{RIVAL}[pending]\ndecision = "move"\nrival = "C"\nguest = true', "remove guest"),
    ],
)
def test_an_impossible_decision_is_refused_in_one_line(position, text, reason):
    with pytest.raises(BadInput, match=reason):
        position_actions(position(text))


def test_made_up_names_stand_for_distinct_series_of_the_deck(position):
    start = position('cards = "moon:1"\n[chests]\n5 = ["sun:2", "owl:2"]')
    state = Game.from_position(start, Random(3)).state
    cards = [*sum(state.chests.values(), ()), *state.warriors[0].stored_cards]
    assert len(series_of(cards)) == 8
    assert [cards.count(parse_card(card)) for card in ("moon:1", "sun:3", "owl:2")] == [2, 2, 2]
    with pytest.raises(BadInput, match="names 9 series"):
        Game.from_position(position(f"gone = {[f'{name}:1' for name in 'abcdefghi']}"), Random(0))


def test_a_rival_holds_what_has_gone_from_a_chest(position):
    cards = "owl:1, fox:1, fox:1, key, key, sword, purse:5, teleport"
    chest = f'[chests.3]\ncards = "{cards}"\nseen = true\ntaken = 1'
    start, hands = position(f"{RIVAL}hidden = 1\n{chest}"), set()
    for seed in range(12):
        state = Game.from_position(start, Random(seed)).state
        assert sorted(state.chests["3"] + state.warriors[1].cards) == list(start.chest("3").cards)
        hands.add(state.warriors[1].cards)
    assert len(hands) > 2
    assert (parse_card("purse:5"),) not in hands


def test_a_rival_seen_in_the_forest_is_a_partner_or_has_gone_home(position):
    def rival_at(text):
        return Game.from_position(position(text), Random(0)).state.warriors[1].at

    assert rival_at(RIVAL.replace("V1", "forest")) == "C"
    assert (
        rival_at(f'at = "forest"\n{RIVAL}[pending]\ndecision = "search"\nrival = "C"') == "forest"
    )


def test_any_position_is_refused_or_can_be_played_on(position):
    random, played = Random(0), 0
    places = ["B", "1", "V1", "5", "tower", "forest", "gate1"]
    warrior = {"at": places, "life": [1, 4, 12], "rings": ["r", "rrggbby"]}
    warrior["cards"] = ["key,shield", "a:1,a:2,a:3", "potion:3,teleport"]
    pending = {"foe": list(map(str, Foe)), "event": [1, 3, 10], "power": [0, 8, 18], "due": [2, 7]}
    pending |= {"dice": ["1 2 3p"], "offer": ["key"], "rival": ["C"], "toward": ["5"]}

    def some(keys, share):
        picks = {key: random.choice(values) for key, values in keys.items()}
        return "".join(f"{k} = {v!r}\n" for k, v in picks.items() if random.random() < share)

    for _ in range(400):
        text = (
            f"{some(warrior, 0.7)}[rules]\nrounds = 2\n"
            "traps = true\nsatyrs = true\ncollaboration = true\n"
            f'[[rivals]]\ncastle = "C"\n{some(warrior, 0.6)}'
            f'[pending]\ndecision = "{random.choice(list(Decision))}"\n{some(pending, 0.1)}'
        )
        try:
            game = Game.from_position(position(text), random)
        except BadInput:
            continue
        played += bool(play_out(game, [GreedyBot(), RandomBot()], random).ending)
    assert played >= 30


def test_a_rivals_reserve_and_backs_and_an_action_taken_are_read_and_written(position):
    english = 'backs = ["red", "green"]\nstore.rings = "yy"\n[pending]\nacted = true'
    french = 'dos = "rouge vert"\n"réserve".anneaux = "jaune jaune"\n["en cours"]\nagi = "oui"'
    start = position(RIVAL + english)
    rival = start.rival("C")
    assert (rival.hidden, rival.backs, rival.stored_rings) == (2, ("green", "red"), Rings(yellow=2))
    assert Pass() not in position_actions(start)
    assert position(RIVAL + french) == start
    assert position(rewritten("", start).replace('castle = "B"\n', "")) == start
    changed = replace(start, rivals=(rival._replace(hidden=3, backs=("blue",)),))
    assert 'dos = ["blue"]' in rewritten(f'castle = "B"\n{RIVAL}{french}', changed)


def test_a_duel_already_fought_rules_out_the_pass(position):
    assert Pass() not in position_actions(position(f'{RIVAL}[pending]\nduelled = "C"'))


@pytest.mark.parametrize(
    ("text", "reason"),
    [('hidden = 1\nbacks = "red, red"', r"more backs \(2\)"), ('backs = "yellow"', "unknown back")],
)
def test_impossible_backs_are_refused(position, text, reason):
    with pytest.raises(BadInput, match=reason):
        position(RIVAL + text)
