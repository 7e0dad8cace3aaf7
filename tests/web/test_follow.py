"""A real game, tapped in."""

import io
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Chest, Trap
from advisor.kalahen.rules.cards import KEY, SWORD, Card, parchment
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.game_files import GameFiles
from tests.web.shadow import Shadow, begin
from tests.web.tab import Tab

MARIE = '[[rivals]]\ncastle = "A"\nname = "Marie"\nrings = "rgb"\n'
PAUL = '[[rivals]]\ncastle = "D"\nname = "Paul"\nrings = "rg"\n'


@pytest.fixture
def noted(folder):
    return lambda: read_position(folder / "friday.toml")


@pytest.fixture
def files(folder):
    return lambda: {path.name: path.read_bytes() for path in folder.glob("friday.*")}


@pytest.mark.slow
def test_a_refereed_game_with_every_optional_rule_can_be_tapped_in(tab, folder):
    shadow = Shadow(tab, folder)
    game = shadow.play(5)
    assert (
        f"{shadow.noted.rival(game.state.warriors[game.winner].castle).name} has won" in tab.text()
    )
    assert {"takes", "attacks", "Attack", "calls", "Join", "Stake", "SetTrap", "monster"} <= set(
        shadow.seen
    )
    tab.press("[href^='/follow?like']").press("#new-follow .main")
    assert [rival.name for rival in shadow.noted.rivals] == ["Marie", "Paul", "Luc"]
    assert shadow.noted.rules.satyrs


@pytest.mark.parametrize(
    "keys",
    [
        'cards = ["teleport", "potion:3", "owl:1"]\nlife = 7\nstore.rings = "bb"\n'
        "[rules]\nlevitation = true\ndiscard = true",
        'at = "V1"\nlife = 10\ngold = 20\n[pending]\ndecision = "shop"',
        'at = "2"\ntraps = ["A-V1"]\n[pending]\ndecision = "trap"',
        'store.rings = "bbgy"\n[pending]\ndecision = "pack"',
        'at = "2"\n[pending]\ndecision = "throw"\nfoe = "monster"\npower = 8\ndice = "3 2 1p"',
    ],
    ids=["move", "shop", "trap", "pack", "throw"],
)
def test_one_tap_takes_the_advice_and_every_legal_action_is_two_away(seated, noted, keys):
    tab = seated(keys)
    position = noted()

    def offered():
        return {it["value"] for it in tab.page.select('button[value^="do "]')}

    found, links = offered(), [link["href"] for link in tab.page.select("#choices a")]
    for link in links:
        tab.go(link)
        found |= offered()
    assert found == {f"do {action_text(action)}" for action in position_actions(position)}
    best = advise(position).options[0].action
    assert tab.page.select_one(".take")["value"] == f"do {action_text(best)}"


def test_a_friends_turn_is_one_tap_or_two_with_a_card(seated, noted):
    tab = seated(MARIE).tap("rival A walks 1 mountain")
    assert (noted().rival("A").at, noted().dangerous) == ("1", {"mountain"})
    tab.tap("rival A takes 1")
    assert (noted().rival("A").backs, noted().chest("1").taken, tab.taps) == (("green",), 1, 2)
    assert not tab.has(".took")
    tab.go("/follow/friday?uses=A").count("cards/potion:3")
    assert not tab.press("dialog .main").has(".took")
    tab.tap("flip mountain").press(".take")
    assert "mountain" not in noted().dangerous


def test_a_friend_at_home_puts_parchments_down_and_one_unreported_is_lost(seated, noted):
    tab = seated(f'{MARIE}at = "V1"\nbacks = ["green", "red"]\ncards = ["potion:3"]\nlife = 6')
    tab.tap("rival A walks A steppe").press(".friends [href='?deposit=A']")
    assert tab.press("dialog .main", 400).text("dialog .refusal") == "Tap the cards first."
    assert tab.has("dialog form > .tiles [name='cards/owl:2']") and not tab.has(
        "[name='cards/key']"
    )
    tab.count("cards/owl:2")
    tab.press("dialog .main").press("#friend-A").press("[href='?uses=A']").count("cards/potion:3")
    tab.press("dialog .main")
    marie = noted().rival("A")
    assert (marie.stored_cards, marie.backs) == ((parchment("owl", 2),), ("green",))
    assert (marie.life, marie.cards) == (9, ())
    tab.tap("rival A walks 1 mountain").tap("do pass")
    assert tab.html.index('class="friends"') < tab.html.index('class="take"')
    for _ in range(3):
        tab.tap("do pass")
    assert "Place unknown" in tab.text(".friends") and not tab.has(".friends button")
    assert tab.html.index('class="friends"') > tab.html.index('class="take"')


@pytest.mark.parametrize("also_removed", [False, True])
def test_a_card_put_in_store_leaves_the_hand_once(seated, noted, also_removed):
    tab = seated(f'at = "V2"\ncards = ["owl:1", "owl:1"]\n{MARIE}backs = ["green", "green"]')
    for panel, removed, added in (
        ("B", "cards/owl:1", "cards/key"),
        ("A", "backs/green", "backs/red"),
    ):
        tab.go(f"/follow/friday?kit={panel}").count("stored/owl:1")
        tab.count(added)
        tab.count(removed, -also_removed)
        tab.press("dialog .main")
    owl = parchment("owl", 1)
    assert (noted().cards, noted().stored_cards) == ((KEY, owl), (owl,))
    assert (noted().rival("A").backs, noted().rival("A").stored_cards) == (("green", "red"), (owl,))


def test_the_back_that_the_player_lowers_is_the_one_that_goes(seated, noted):
    tab = seated(f'{MARIE}backs = ["green", "red"]').go("/follow/friday?kit=A")
    tab.count("cards/potion:3")
    tab.count("backs/red", -1)
    tab.press("dialog .main")
    assert (noted().rival("A").backs, noted().rival("A").hidden) == (("green",), 1)


def test_cards_to_list_come_with_what_the_notes_have_of_them(seated):
    tab = seated(f'at = "2"\n{MARIE}at = "2"\nlife = 3\nbacks = ["red"]').tap("do attack A")
    assert "Marie has 3 life" in tab.text(".notice") and "1 card face down" in tab.text(".notice")
    assert tab.has("#seen-cards > .tiles [name='cards/owl:2']") and not tab.has("[name*=purse]")
    seen = 'chests.2 = {cards = ["key", "sword"], seen = true, taken = 1}'
    tab = seated(seen).tap("do walk 2").tap("do search").tap("roll 5")
    assert "1 has been taken since" in tab.text(".notice")


def test_nothing_is_offered_that_would_spoil_the_set_up(tab):
    begin(tab).press("#table")
    assert not tab.has("#kit, [value=restart], [href='?kit=B']")
    assert not tab.press("[href='?friend=A']").has("[value$=attacks]")


def test_a_new_chest_is_a_tap_for_each_card_and_one_more(seated, noted):
    tab = seated('at = "2"\n[pending]\ndecision = "search"').tap("do search").tap("roll 5")
    tab.taps = 0
    for card in ("owl:1", "owl:1", "key", "purse:15"):
        tab.count(f"cards/{card}")
    tab.fill("cards-typed", "Étoile filante; potion 7")
    tab.press("#seen-cards .main")
    seen = {KEY, parchment("owl", 1), parchment("etoile filante", 1), Card("potion", 7)}
    assert (tab.taps, len(noted().chest("2").cards)) == (5, 6)
    assert set(noted().chest("2").cards) == {*seen, Card("purse", 15)}
    assert "étoile filante" in tab.text()


def test_rings_can_be_counted_instead_of_found(seated, noted):
    tab = seated('at = "V1"\nlife = 10\ngold = 20\n[pending]\ndecision = "shop"', "[]")
    tab.press("#more-buy-3-2")
    for colour, count in {"red": 0, "yellow": 0, "green": 9, "blue": 1}.items():
        tab.fill(f"rings/{colour}", count)
    tab.press("#counted .main", 400)
    for colour, count in {"red": 0, "yellow": 0, "green": 2, "blue": 1}.items():
        tab.fill(f"rings/{colour}", count)
    tab.press("#counted .main")
    assert (noted().rings, noted().life, noted().gold) == (Rings(green=2, blue=1), 12, 0)


def test_a_rival_about_to_win_is_warned_of(seated):
    formula = 'at = "V1"\ncards = ["owl:1", "owl:2", "owl:3"]'
    assert "Marie is about to win" in seated(MARIE + formula).text(".alert")
    assert not seated(MARIE).has(".alert")


def test_any_value_can_be_corrected_and_each_correction_undone(seated, noted, files):
    tab = seated(f'cards = ["owl:1"]\n{MARIE}hidden = 2\n{PAUL}')
    before = files()

    def correct(*links, fill=(), check=()):
        for link in links:
            tab.press(link)
        for name, value in dict(fill).items():
            tab.fill(name, value)
        for box in check:
            tab.check(*box)
        tab.press("dialog form .main")
        return noted()

    own = {"life": 7, "gold": 3, "experience": 1, "rings/blue": 2, "reserve/red": 4}
    own |= {"cards/sword": 1, "cards/owl:1": 0, "stored/owl:1": 1, "attacked": "D"}
    me = correct("#kit", fill=own, check=[("rested",)])
    assert (me.life, me.gold, me.experience, me.rested, me.attacked) == (7, 3, 1, True, "D")
    assert (me.rings, me.stored_rings) == (Rings(1, 1, 1, 2), Rings(red=4))
    assert (me.cards, me.stored_cards) == ((SWORD,), (parchment("owl", 1),))
    hers = {"name": "Zoé", "life": 4, "rings": 5, "reserve": 2, "cards/key": 1}
    rival = correct("#friend-A", "[href='?kit=A']", fill=hers).rival("A")
    assert (rival.name, rival.life, rival.rings.size, rival.stored_rings.size) == ("Zoé", 4, 5, 2)
    assert (rival.cards, rival.hidden) == ((KEY,), 1)
    rival = correct("#friend-A", "[href='?kit=A']", fill={"backs/red": 2}).rival("A")
    assert (rival.backs, rival.hidden) == (("red", "red"), 3)
    chest = {"cards/fox:2": 2, "taken": 1}
    chests = correct("#place-5", "[href='?chest=5']", fill=chest, check=[("whole",)]).chests
    assert chests["5"] == Chest((parchment("fox", 2),) * 2, True, 1)
    traps = correct("#table", "[href='?table=traps']", check=[("trap", "1-5:bridge")]).traps
    assert traps == (Trap(("1", "5"), True),)
    assert correct("#table", "[href='?table=gone']", fill={"cards/key": 1}).gone == (KEY,)
    rules = correct("#table", "[href='?table=rules']", check=[("rule", "bonus_order")]).rules
    assert (rules.bonus_order, rules.traps) == ("after", True)
    assert correct("#table", "[href='?table=friend']").rival("C").name == "C"
    tab.press("#place-V3").tap("restart V3").press("#friend-D").tap("rival D robs A ring")
    assert (noted().at, noted().rival("D").rings.size) == ("V3", 3)
    while not tab.has("#undo[disabled]"):
        tab.tap("undo")
    assert files()["friday.jsonl"] == before["friday.jsonl"]
    assert (noted().life, noted().rival("A").name, noted().chests) == (12, "Marie", {})


def test_a_refused_correction_changes_nothing_and_keeps_its_panel(seated, files):
    tab = seated().press("#kit")
    before = files()
    tab.fill("gold", 3)
    tab.fill("rings/blue", 7)
    tab.press("dialog .main", 400)
    assert tab.text("dialog .refusal") == "10 rings are too many; the limit is 7."
    assert files() == before


def test_a_double_tap_or_a_stale_tab_plays_once_and_is_shown_the_new_state(seated, server, files):
    tab = seated()
    stale, start = Tab(server.address).go(tab.url), files()["friday.jsonl"]
    form = urlencode({"seen": tab.version, "tap": "do pass"})
    with ThreadPoolExecutor(4) as taps:
        statuses = sorted(
            it.status for it in taps.map(lambda _: tab.request(tab.url, form), range(4))
        )
    assert statuses == [200, 409, 409, 409]
    assert files()["friday.jsonl"] == start + b'{"action": "pass"}\n'
    assert "noted already" in tab.tap("do pass", 409).text(".notice:not(.refusal)")
    assert "Turn 2" in stale.tap("do walk V1", 409).text("h1") and stale.has(".refusal")
    # Nor does a late twin play once the game has been taken back to where it was.
    stale.tap("undo")
    assert (tab.request(tab.url, form).status, files()["friday.jsonl"]) == (409, start)


def test_the_page_and_the_prompt_go_on_with_each_others_game(tab, advisor, folder, monkeypatch):
    begin(tab, {"A": "Marie", "D": ""}).press(".take").tap("do walk V1")
    (path,) = folder.glob("*.toml")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"4\nno\nMarie 1\nD 3\n")))
    assert "Not taken" not in advisor.text("follow", path)
    tab.tap("roll 6", 409)
    assert "Bardhural (1): Marie" in tab.html and "Khéridal (3): D" in tab.html
    tab.tap("do pass")
    assert (read_position(path).gold, "Turn 3" in tab.text("h1")) == (19, True)


def test_a_page_goes_on_with_a_server_that_was_started_again(seated, serve, noted):
    tab = seated().tap("do walk V1")
    tab.port = Tab(serve().address).port
    tab.tap("roll 3")
    assert noted().gold == 18


def test_a_game_that_version_1_0_saved_goes_on(tab, root, folder):
    saved = sorted((root / "tests" / "table" / "saved-by-1.0").glob("*.toml"))[0]
    for file in saved.parent.glob(f"{saved.stem}.*"):
        (folder / file.name).write_bytes(file.read_bytes())
    tab.go("/").press(f"[href='/follow/{saved.stem}']").tap("flip marsh")
    again = GameFiles(folder / saved.name, {})
    assert (again.open(), again.version) == ([], tab.version)


def test_a_form_sent_twice_starts_one_game(tab, folder):
    tab.go("/follow")
    form = {"game": tab.page.select_one("[name=game]")["value"], "castle": "C"}
    first = tab.go("/follow", form).press(".take").url
    assert (tab.go("/follow", form).url, tab.text("h1")) == (first, "Turn 1")
    assert len(list(folder.glob("*.jsonl"))) == 1


def test_too_many_friends_are_refused_and_leave_no_file(tab, folder):
    tab.go("/follow")
    for castle in "BCDEFGH":
        tab.check("friend", castle)
    assert "6" in tab.press("#new-follow .main", 400).text(".refusal")
    assert not list(folder.iterdir())
