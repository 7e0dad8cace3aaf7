"""The ready phone pages, tapped in headless Chromium and compared with the commands."""

import os
import shutil
from fractions import Fraction
from importlib.util import find_spec
from random import Random

import pytest

from advisor.kalahen.rules.places import CURSED
from advisor.kalahen.rules.rings import COLOURS
from advisor.kalahen.rules.special_dice import FACES, face_names
from advisor.locale.figures import percent
from advisor.locale.messages import speaking

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
FLAGS += ["--disable-gpu", "--disable-quic", "--no-first-run"]

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (CHROMIUM and find_spec("playwright"))),
    reason="needs playwright and chromium",
)


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


@pytest.fixture
def phone(browser, root):
    context = browser.new_context(is_mobile=True, has_touch=True, offline=True)
    faults = []

    def opened(language="en", width=390):
        address = (root / "tables" / f"kalahen-{language}.html").as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 700})
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not faults


def tap(page, *buttons):
    for button in buttons:
        page.tap(f"#{button}")


def press(page, *buttons):
    """Quicker than real taps, for the long comparisons."""
    page.evaluate("ids => ids.forEach(id => document.getElementById(id).click())", list(buttons))


def set_weapons(page, random):
    """Change the weapons and the bonus order at random, and give the same as options."""
    order = random.choice(["before", "after"])
    press(page, f"order_{order}", random.choice(["sword", "shield"]))
    carried = page.eval_on_selector_all("#weapons [aria-pressed=true]", "all => all.map(b => b.id)")
    return ["--bonus-order", order, *(f"--{weapon}" for weapon in carried)]


def test_fights_match_the_reroll_command(phone, advisor):
    page, random = phone(), Random(1)
    for _ in range(40):
        power, rings, throw = (
            random.randrange(19),
            random.randrange(3),
            random.choice([0, 0, 1, 1, 2]),
        )
        roll = random.choices(FACES, k=3)
        flags = [*set_weapons(page, random), "--rerolls-left", 2 - throw]
        dice = (f"die{n}_{face}" for n, face in enumerate(roll, 1))
        press(page, f"power_{power}", f"spend_{rings}", f"throw_{throw}", *dice)
        line = [*face_names(roll), "--power", power, "--rings", rings, *flags]
        best, *others = advisor.json("reroll", *line)["options"]
        assert page.inner_text("#chance") == f"Wins {percent(Fraction(best['value']))}"
        kept = page.eval_on_selector_all(
            "#advice .kept .die", "all => all.map(d => +d.dataset.face)"
        )
        stops = page.inner_text("#advice").startswith("Stop")
        assert face_names(roll if stops else kept) == best["keep"]
        for second in others[:1]:
            assert f"({percent(Fraction(second['value']))})" in page.inner_text("#runner-up")


def test_places_match_the_place_command(phone, advisor):
    page, random = phone("fr"), Random(2)
    tap(page, "tab_places")
    for _ in range(30):
        place, life = random.choice(CURSED), random.randint(5, 12)
        rings = random.choices(COLOURS, k=random.randrange(8))
        flags = [*set_weapons(page, random), "--life", life, "--rings", ",".join(rings) or 0]
        press(page, *(f"{colour}_0" for colour in COLOURS), f"place_{place}", f"life_{life}")
        press(page, *(f"{colour}_{min(rings.count(colour), 2)}" for colour in COLOURS))
        answer = advisor.json("place", place, *flags)
        for key in ("pass", "voyage", "fail", "death"):
            with speaking("fr"):
                assert page.inner_text(f"#{key}") == percent(Fraction(answer[key]))


def test_a_whole_fight_by_touch(phone):
    page = phone()
    tap(page, "power_12", "spend_1", "die1_-1", "die2_3", "die3_2")
    assert page.inner_text("#chance") == "Wins 75.0%"
    tap(page, "again")
    assert page.inner_text("#advice") == "Tap your three dice"
    tap(page, "die1_-3")
    assert page.inner_text("#chance") == "Wins 50.0%"
    tap(page, "again", "die1_1")
    assert (page.inner_text("#advice"), page.inner_text("#chance")) == ("Stop at 6", "Wins 100%")
    assert page.is_disabled("#again")
    tap(page, "reset")
    assert page.inner_text("#advice") == "Tap your three dice"


def test_the_tables_follow_the_bonus_order(phone):
    page = phone()
    tap(page, "order_after", "tab_tables")
    assert "Total = score ×" in page.inner_text("body")
    assert "Total = (score" not in page.inner_text("body")


def test_nothing_spills_on_a_small_phone(phone):
    page = phone("fr", width=320)
    fits = "n => n.scrollWidth <= n.clientWidth && n.scrollHeight <= n.clientHeight"
    for taps in (
        ["power_13", "spend_1", "die1_3", "die2_-2", "die3_-3"],
        ["tab_places", "place_5"],
    ):
        tap(page, *taps)
        assert page.eval_on_selector("#answer", fits)
        assert page.eval_on_selector_all("button", f"all => all.every({fits})")
    tap(page, "tab_tables")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
