"""The app in headless Chromium, at a phone's size."""

import re
import signal
import subprocess
import sys

import pytest

from advisor.kalahen.engine.record import read_record
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.table.match import Match
from tests.chromium import chromium, needs_chromium
from tests.web.screens import screens
from tests.web.shadow import Shadow
from tests.web.tab import valued

pytestmark = [needs_chromium, pytest.mark.slow]


class Phone:
    """The controls of `Tab`, as real touches. Any fault or outside request is noted."""

    def __init__(self, browser, address, width=390, height=780, **options):
        size = {"width": width, "height": height}
        context = browser.new_context(viewport=size, is_mobile=True, has_touch=True, **options)
        self.address, self.page, self.faults = address.rstrip("/"), context.new_page(), []
        self.page.on("pageerror", self.faults.append)
        self.page.on(
            "console", lambda line: "Policy" in line.text and self.faults.append(line.text)
        )
        self.page.on("request", lambda it: it.url.startswith(address) or self.faults.append(it.url))

    @property
    def url(self):
        return self.page.url

    def go(self, path):
        self.page.goto(self.address + path)
        return self

    def has(self, selector):
        return bool(self.page.locator(selector).count())

    def text(self, selector="#page"):
        return " ".join(self.page.locator(selector).all_text_contents())

    def press(self, selector):
        # These touches come faster than a hand's, and are no double taps.
        ready = "it => { lastSent = null; const d = it.closest('details'); if (d) d.open = true }"
        target = self.page.locator(selector).last
        target.evaluate(ready)
        target.tap()
        return self.settle()

    def settle(self):
        self.page.wait_for_selector("body:not(.busy) #page")
        self.page.wait_for_load_state()
        return self

    def tap(self, value):
        return self.press(valued(value))

    def fill(self, name, value):
        self.page.locator(f'[name="{name}"]').first.fill(str(value))

    def check(self, name, value, on=True):
        self.page.locator(f'[name="{name}"][value="{value}"]').set_checked(on)

    def tiles(self):
        return self.page.evaluate(
            "Object.fromEntries([...document.querySelectorAll('.tile input')]"
            ".map(it => [it.name, Number(it.value)]))"
        )

    def count(self, name, change=1):
        self.press(f'.tile:has([name="{name}"]) [data-step="{change}"]')

    def throw(self, faces):
        for face in faces:
            self.press(f'[data-face="{face}"]')


def lose_the_answer(route):
    route.fetch()
    route.abort()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def phone(browser, server):
    opened = Phone(browser, server.address)
    yield opened
    opened.page.context.close()
    assert not opened.faults


def test_a_whole_real_game_is_followed_by_touch(phone, folder):
    shadow = Shadow(phone, folder)
    shadow.play(10)
    assert "Paul has won" in phone.text(".ending")
    assert {"walks", "cards", "Keep", "total", "lost"} <= set(shadow.seen)


def test_a_whole_game_against_bots_is_played_and_reviewed_by_touch(phone, folder):
    phone.page.clock.install()
    phone.go("/play").check("rivals", 1)
    phone.page.evaluate("document.querySelector('[name=seed]').value = 2")
    phone.press("#new-play .main")
    while not phone.has(".ending"):
        if phone.has("[data-auto]"):
            phone.page.clock.run_for(500)
            phone.settle()
        else:
            phone.press("#hint").press(".take")
    game = Match.of(read_record(next(folder.glob("*.jsonl")))).game
    assert (game.winner == 0) == ("You have won" in phone.text(".ending")) and game.round > 5
    phone.press(".ending .main").page.wait_for_selector(".graph")
    assert "No mistakes" in phone.text()


def test_a_double_tap_a_reload_and_a_dropped_connection_lose_nothing_and_play_once(
    phone, seated, folder
):
    def steps():
        return (folder / "friday.jsonl").read_text().count("\n") - 1

    seated()
    page = phone.go("/follow/friday").page
    # The taps bear their own times, since a busy machine could let a real one come late.
    tap_at = """(it, at) => it.dispatchEvent(Object.defineProperty(
        new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1}),
        "timeStamp", {value: at}))"""
    for at, count in ((0, 1), (250, 1), (900, 2)):
        page.locator(valued("flip marsh")).evaluate(tap_at, at)
        assert phone.settle() and steps() == count
    phone.tap("do walk 2").tap("do search")
    page.route("**/friday", lose_the_answer, times=1)
    page.locator(valued("roll 5")).tap()
    page.locator("#offline button").tap()
    assert phone.settle().has("#seen-cards") and steps() == 5 and not phone.has(".refusal")
    for card in ("key", "owl:1", "key", "sword"):
        phone.count(f"cards/{card}")
    phone.count("cards/sword", -1)
    phone.press("#kit").press("[data-counter]:has([name=life]) [data-step='-1']")
    page.context.set_offline(True)
    page.evaluate("lastSent = null")
    page.locator("[data-close]").tap()
    page.locator("#offline button").tap()
    page.context.set_offline(False)
    page.wait_for_selector("dialog", state="detached")
    phone.press("#kit").press("[data-counter]:has([name=gold]) [data-step='1']")
    phone.press("dialog .main")
    page.reload()
    phone.press("#seen-cards .main")
    assert list(map(str, read_position(folder / "friday.toml").chest("2").cards)) == [
        *("key", "key", "owl:1")
    ]
    seated('at = "V3"')
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_selector("#place-V3[aria-label$=you]")


def test_a_friend_tapped_twice_in_a_hurry_holds_up_nobody(phone, seated, folder):
    seated("".join(f'[[rivals]]\ncastle = "{it}"\nname = "{it}"\n' for it in "ACD"))
    page = phone.go("/follow/friday").page
    roads = (
        "#turn-of-A .walks button:first-child",
        "#turn-of-C .walks button",
        "#turn-of-D .walks button:first-child",
    )
    page.evaluate(
        "all => document.querySelectorAll(all).forEach(it => it.click())", ",".join(roads)
    )
    page.wait_for_selector("#friend-D .is-done")
    assert all(it.at != it.castle for it in read_position(folder / "friday.toml").rivals)


def test_a_card_and_a_road_tapped_in_a_hurry_both_count(phone, seated, folder):
    seated("".join(f'[[rivals]]\ncastle = "{it}"\nname = "{it}"\n' for it in "CA"))
    page = phone.go("/follow/friday").tap("rival A walks 1 mountain").page
    taps = "#turn-of-C .walks button:first-child, #turn-of-A .walks button:nth-child(-n+2)"
    page.evaluate("all => document.querySelectorAll(all).forEach(it => it.click())", taps)
    phone.settle()
    rival = read_position(folder / "friday.toml").rival("A")
    assert (rival.hidden, rival.at != "1") == (1, True)


def test_quick_taps_on_two_friends_both_count_and_back_closes_a_panel(phone, seated, folder):
    seated("".join(f'[[rivals]]\ncastle = "{it}"\nname = "{it}"\n' for it in "AD"))
    page = phone.go("/follow/friday").page
    page.evaluate(
        "document.querySelectorAll('.walks button:first-child').forEach(it => it.click())"
    )
    page.wait_for_selector("#friend-D .is-done")
    assert [it.at for it in read_position(folder / "friday.toml").rivals] == ["V1", "V2"]
    phone.press("#kit").press("[data-counter]:has([name=life]) [data-step='-1']")
    page.go_back()
    page.wait_for_selector("dialog", state="detached")
    assert phone.press("#kit").page.input_value("[name=life]") == "12"
    phone.press("dialog .main")
    assert page.evaluate("[history.state, location.search]") == [None, ""]
    seated()
    phone.tap("rival D walks 2 mountain")
    assert 0 < page.locator(".refusal").bounding_box()["y"] < 200


def test_a_new_power_after_a_throw_is_a_new_fight(phone):
    phone.go("/reroll?power=12&rings=1&rerolls=1&die0=3&die1=3&die2=2p")
    assert "power 12 · 1 ring · bonus 0 · 1 reroll left" in phone.text("#answer")
    phone.check("power", 7)
    phone.page.wait_for_selector("#answer:has-text('Tap your three dice')")
    for die, face in enumerate(("3", "3", "2p")):
        phone.check(f"die{die}", face)
    phone.page.wait_for_selector("#answer:has-text('power 7 · 0 rings · bonus 0 · 2 rerolls')")
    assert "Keep 3 3" in phone.text("#answer")


def test_a_keyboard_plays_and_a_screen_reader_is_told(phone, seated):
    seated()
    page = phone.go("/follow/friday").page

    def key(name, selector=None):
        if selector:
            page.focus(selector)
        page.keyboard.press(name)
        phone.settle()
        return page.evaluate("document.activeElement.id || document.activeElement.className")

    assert key("Enter", "#place-V1") == "panel-title"
    assert key("Escape") == "place-V1"
    key("Enter", valued("do walk V1"))
    assert "What did the d6 show" in phone.text("[role=status]")
    key("Tab")
    assert key("Enter") == "take" and "Earn 1 gold" in phone.text("[role=status]")


def test_places_are_dragged_and_cards_counted_as_one_goes(phone):
    page = phone.go("/box/board").page
    side, box = (
        page.locator(".board").bounding_box()["width"],
        page.locator("#place-A").bounding_box(),
    )
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch = page.context.new_cdp_session(page)
    for kind, down in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", None)):
        points = [] if down is None else [{"x": x, "y": y + down * side * 60 / 104}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait_for_selector("#undo:enabled")
    page.focus("#place-A")
    page.keyboard.press("ArrowRight")
    phone.settle().go("/box/board")
    assert page.get_attribute("[data-place=A]", "transform") == "translate(34.0 66.0)"
    phone.press("#place-A").press("#place-V1").tap("road A V1 marsh")
    assert phone.has(".road.marsh")
    phone.go("/box/cards").fill("series", "lune")
    page.route("**/cards", lose_the_answer, times=1)
    for card in ("green/key", "green/key", "blue/purse:5"):
        phone.count(card)
    page.wait_for_selector("#count:has-text('9 chest cards')")
    page.reload()
    assert "Saved" in phone.tap("save").text("#notice") and "9 chest" in phone.text("#count")


def test_every_screen_fits_the_narrowest_phone_with_controls_to_touch(browser, server, folder):
    phone = Phone(browser, server.address, 320, 568, locale="fr", color_scheme="dark")
    misfits = """() => [...document.querySelectorAll('#page :is(a, button, select, summary)')]
        .filter(it => it.checkVisibility() && !it.closest('svg, .stand-in, .small'))
        .filter(it => { const box = it.getBoundingClientRect();
            return box.left < 0 || box.right > 320 || Math.min(box.width, box.height) < 24
                || it.scrollWidth > it.clientWidth + 1 })
        .map(it => it.outerHTML)"""
    for address in screens(folder):
        page = phone.go(address).page
        assert page.evaluate("document.documentElement.scrollWidth") == 320, address
        assert page.evaluate(misfits) == [], address
    assert not phone.faults


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_the_command_opens_the_browser_and_a_killed_server_loses_no_step(
    browser, folder, tmp_path, monkeypatch
):
    def started(*options):
        command = [sys.executable, "-m", "advisor", "serve", "--folder", folder, *options]
        process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        return process, re.search(r"http\S+", process.stdout.readline())[0]

    opened = tmp_path / "opened"
    monkeypatch.setenv("BROWSER", f"sh -c 'echo $0 > {opened}' %s")
    process, address = started("--port", "0")
    try:
        phone = Phone(browser, address).go("/follow").press("#new-follow .main").press(".take")
        assert opened.read_text().strip() == address
        phone.tap("do walk V1")
        process.kill()
        process.communicate()
        phone.page.evaluate("lastSent = null")
        phone.page.locator(valued("roll 4")).tap()
        phone.page.wait_for_selector("#offline")
        process, _ = started("--no-browser", "--port", address.split(":")[2].rstrip("/"))
        assert "making 19" in phone.settle().text(".echo")
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=20)[1], process.returncode) == ("", 0)
    finally:
        process.kill()
