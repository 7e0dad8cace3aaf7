"""The ready phone pages, tapped in headless Chromium and compared with the commands."""

import io
import re
from fractions import Fraction
from random import Random

import pytest
from PIL import Image

from advisor.kalahen.rules.places import CURSED
from advisor.kalahen.rules.rings import COLOURS
from advisor.kalahen.rules.special_dice import FACES, face_names
from advisor.locale.figures import decimal, percent
from advisor.locale.messages import speaking
from tests.chromium import chromium, needs_chromium

pytestmark = [needs_chromium, pytest.mark.slow, pytest.mark.xdist_group("phone page")]


LOST_FIGHT = "monster_12 spend_1 face_3 face_2 face_-1 face_-3 face_-2"
FITS = "n => n.scrollWidth <= n.clientWidth + 1 && n.scrollHeight <= n.clientHeight + 1"


class Phone:
    """One tab, which every test shares and opens afresh."""

    def __init__(self, context, root):
        self.page, self.faults, self._tables = context.new_page(), [], root / "tables"
        self.tools = context.new_cdp_session(self.page)
        self.page.on("pageerror", self.faults.append)
        self.page.on("request", lambda r: r.url.startswith("file:") or self.faults.append(r.url))

    def open(self, language="en", size=(390, 700), text=16):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.tools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        self.page.goto((self._tables / f"kalahen-{language}.html").as_uri())

    def tap(self, buttons):
        for button in buttons.split():
            self.page.tap(f"#{button}")

    def press(self, buttons):
        """Quicker than real taps."""
        click = "ids => ids.forEach(id => document.getElementById(id).click())"
        self.page.evaluate(click, buttons.split())

    def read(self, *parts):
        """The text of each part, with a die as `[3]` or `[-2]`; `None` for a part not shown."""
        script = """ids => ids.map(id => {
            const copy = document.getElementById(id)?.cloneNode(true);
            copy?.querySelectorAll(".die").forEach(d => d.replaceWith(`[${d.dataset.face ?? ""}]`));
            return copy?.textContent.trim();
        })"""
        texts = self.page.evaluate(script, list(parts))
        return texts[0] if len(parts) == 1 else tuple(texts)

    def each(self, selector, script):
        return self.page.evaluate(f"s => [...document.querySelectorAll(s)].map({script})", selector)

    def in_sight(self, selector):
        script = """n => {
            const box = n.getBoundingClientRect();
            return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
        }"""
        return set(self.each(selector, script)) == {True}


@pytest.fixture(scope="module")
def shared_phone(root):
    with chromium() as browser:
        yield Phone(browser.new_context(is_mobile=True, has_touch=True, offline=True), root)


@pytest.fixture
def phone(shared_phone):
    yield shared_phone
    shared_phone.page.evaluate("localStorage.clear(); history.replaceState(null, '')")
    faults, shared_phone.faults[:] = list(shared_phone.faults), []
    assert not faults


def set_rules(phone, random):
    """Change the weapons and the house rules at random, and give the same as options."""
    order, ties = random.choice(["before", "after"]), random.choice(["nobody", "defender"])
    weapon = random.choice(["sword", "shield"])
    phone.press(f"tab_rules order_{order} ties_{ties} tab_places {weapon}")
    carried = phone.each("#weapons [aria-pressed=true]", "button => `--${button.id}`")
    return ["--bonus-order", order, *carried], ["--defender-wins-ties"] * (ties == "defender")


def start(phone, random, kind):
    """Set up a contest at random, and give the same as options of `advisor reroll`."""
    arms, ties = set_rules(phone, random)
    tab = {"monster": "fight", "satyrs": "satyrs"}.get(kind, "duel")
    phone.press(f"tab_{tab}")
    if phone.read("reset"):
        phone.press("reset")
    goal = random.randrange({"monster": 19, "attack": 9, "defence": 22, "satyrs": 10}[kind])
    if kind == "satyrs":
        phone.press(f"satyrs_{goal}")
        return ["--satyrs", goal]
    rings = random.randrange(3)
    phone.press(f"role_{kind} " * (tab == "duel") + f"{kind}_{goal} spend_{rings}")
    goals = {
        "monster": ["--power", goal],
        "attack": ["--attack", "--rival-bonus", goal // 3, "--rival-rings", goal % 3, *ties],
        "defence": ["--rival-total", goal, *ties],
    }
    return [*goals[kind], "--rings", rings, *arms]


def figure(kind, option):
    if kind == "monster":
        return f"wins {percent(Fraction(option['value']))}"
    if kind == "satyrs":
        return f"mean gain {decimal(Fraction(option['value']))} × your stake"
    if option["tie"] == "1":
        return "a tie"
    return f"wins {percent(Fraction(option['win']))}, loses {percent(Fraction(option['loss']))}"


def faces(option):
    return [-int(name[0]) if "p" in name else int(name) for name in option["keep"]]


def deed(option):
    kept = faces(option)
    if len(kept) == 3:
        return f"stop at {abs(sum(kept))}"
    return "keep " + "".join(f"[{face}]" for face in kept) if kept else "reroll all three"


def assert_ending(phone, kind, option):
    advice, chance, result = phone.read("advice", "chance", "result")
    assert re.search(r"\d+", result)[0] == str(abs(sum(faces(option))))
    if kind == "attack":
        assert (advice.split()[-1], chance) == (result.split()[-1], figure(kind, option))
        return
    endings = {
        "monster": {"1": "You win", "0": "You lose"},
        "defence": {"1": "You win", "0": "A tie", "-1": "You lose"},
        "satyrs": {
            "3": "You win 3 times your stake",
            "2": "You win 2 times your stake",
            "0": "You get your stake back",
            "-1": "You lose your stake",
        },
    }
    assert (advice, chance) == (endings[kind][option["value"]], None)


@pytest.mark.parametrize(
    ("kind", "contests"), [("monster", 22), ("attack", 10), ("defence", 10), ("satyrs", 8)]
)
def test_whole_contests_match_the_reroll_command(phone, advisor, kind, contests):
    phone.open()
    random = Random(kind)
    for _ in range(contests):
        flags, kept = start(phone, random, kind), []
        for left in (2, 1, 0):
            thrown = random.choices(FACES, k=3 - len(kept))
            phone.press(" ".join(f"face_{face}" for face in thrown))
            line = [*face_names(kept + thrown), *flags, "--rerolls-left", left]
            best, *others = advisor.json("reroll", *line)["options"]
            if len(kept := faces(best)) == 3:
                assert_ending(phone, kind, best)
                break
            advice, chance, runner_up = phone.read("advice", "chance", "runner-up")
            assert (advice.split(",")[0], chance) == (deed(best), figure(kind, best)), line
            rank = "As good" if others[0]["value"] == best["value"] else "Next best"
            assert runner_up == f"{rank}: {deed(others[0])} ({figure(kind, others[0])})", line


def test_the_odds_before_a_throw_match_the_commands(phone, advisor):
    phone.open()
    phone.press("sword tab_duel attack_7 spend_2")
    duel = advisor.json("duel", "--sword", "--rings", 2, "--rival-bonus", 2, "--rival-rings", 1)
    assert phone.read("chance") == figure("attack", duel)
    phone.press("tab_satyrs satyrs_4")
    gain = advisor.json("satyrs")["rows"][4]["gain"]
    assert phone.read("chance") == figure("satyrs", {"value": gain})


def test_places_match_the_place_command(phone, advisor):
    phone.open("fr")
    random, keys = Random(2), ("pass", "voyage", "fail", "death")
    for _ in range(30):
        place, life = random.choice(CURSED), random.randint(5, 12)
        rings = random.choices(COLOURS, k=random.randrange(8))
        arms, _ = set_rules(phone, random)
        counts = [f"{c}_0" for c in COLOURS] + [f"{c}_{min(rings.count(c), 2)}" for c in COLOURS]
        phone.press(f"place_{place} life_{life} {' '.join(counts)}")
        flags = [*arms, "--life", life, "--rings", ",".join(rings) or 0]
        answer = advisor.json("place", place, *flags)
        with speaking("fr"):
            assert phone.read(*keys) == tuple(percent(Fraction(answer[key])) for key in keys)


def test_a_new_power_after_a_fight_starts_a_new_fight(phone):
    phone.open()
    phone.tap(LOST_FIGHT)
    assert phone.read("situation") == "Power 12 · 1 ring · Bonus 0 · Throw 3 of 3"
    phone.press("monster_7 face_3 face_3 face_-2")
    assert phone.read("situation", "advice", "chance") == (
        "Power 7 · 0 rings · Bonus 0 · Throw 1 of 3",
        "keep [3][3], reroll [-2]",
        "wins 75.0%",
    )


def test_settings_the_fight_and_its_undoing_survive_a_reload(phone):
    phone.open()
    phone.press("sword tab_rules order_after tab_fight monster_13 spend_1 face_3 face_2 face_-1")
    before = phone.read("advisor")
    phone.page.reload()
    assert phone.read("advisor") == before
    assert phone.read("aim") == "You need 6 on the dice"
    phone.press("undo")
    assert phone.read("advice") == "One more die"


def test_a_reload_loses_nothing_where_storage_is_denied(phone):
    phone.open()
    phone.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error(); }; }")
    phone.press("shield monster_9")
    phone.page.reload()
    assert phone.read("situation") == "Power 9 · 0 rings · Bonus 1 · Throw 1 of 3"


def test_a_memory_that_makes_no_sense_is_dropped(phone):
    phone.open()
    phone.press("monster_9")
    phone.page.evaluate("""() => {
        const key = localStorage.key(0);
        localStorage[key] = localStorage[key].replace('"goal":9', '"goal":99');
    }""")
    phone.page.reload()
    assert phone.read("advice") == "What is the monster’s power?"


def test_equalling_the_attacker_is_a_tie_unless_the_table_rules_otherwise(phone):
    phone.open()
    phone.press("tab_duel role_defence defence_12 spend_1 face_3 face_2 face_1")
    assert phone.read("aim") == "You need 7 on the dice to win"
    assert phone.read("runner-up") == "Next best: stop at 6 (a tie)"
    phone.press("die_2")
    assert phone.read("advice", "result") == ("A tie", "Score 6, total 12")
    assert phone.read("runner-up").startswith("Better: keep [3][2]")
    phone.press("tab_rules ties_defender tab_duel")
    assert phone.read("advice", "result") == ("You win", "Stop at 6, for a total of 12")


def luminance(pixel):
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in pixel[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pips_stand_out_in_forced_dark_mode(phone, scheme):
    phone.open()
    phone.press("monster_9")
    phone.page.emulate_media(color_scheme=scheme)
    phone.tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    picture = Image.open(io.BytesIO(phone.page.screenshot()))
    box = phone.page.locator("#face_-1 .die").bounding_box()
    phone.tools.send("Emulation.setAutoDarkModeOverride", {})
    phone.page.emulate_media(color_scheme="light")
    middle = box["y"] + box["height"] / 2
    pip, face = (picture.getpixel((box["x"] + box["width"] * x, middle)) for x in (0.5, 0.2))
    # Where the system asks for a light theme, Chromium inverts the page whatever it declares.
    darker, lighter = sorted(map(luminance, (pip, face)))
    assert (lighter + 0.05) / (darker + 0.05) > 7
    if scheme == "dark":
        assert picture.getpixel((2, 690))[:3] == (0x1B, 0x17, 0x13)


def test_a_new_fight_asks_for_the_power_on_a_small_phone(phone):
    phone.open("fr", (320, 568))
    phone.press("monster_12 face_3 face_2")
    assert phone.in_sight("#answer, #pad")
    phone.page.evaluate("scrollTo(0, 999)")
    phone.tap("reset")
    assert phone.read("advice", "situation") == ("Quelle est la puissance du monstre\xa0?", None)
    assert phone.in_sight("#answer, #goals button")


def test_a_rerolled_die_starts_the_next_throw_and_any_tap_is_undone(phone):
    phone.open()
    phone.press("monster_12 spend_1 face_-1 face_3 face_2")
    first = phone.read("advisor")
    assert phone.read("chance", "pad_name") == ("wins 75.0%", "Throw 2: tap the rerolled dice")
    phone.press("face_-3")
    assert phone.read("situation").endswith("Throw 2 of 3")
    assert phone.read("advice", "chance") == ("keep [3][2], reroll [-3]", "wins 50.0%")
    phone.press("undo")
    assert phone.read("advisor") == first
    # The player also rerolls the 2, against the advice.
    phone.press("die_2 face_3")
    assert phone.read("advice", "chance", "tray") == ("One more die", None, "Your dice[3][3][]")
    phone.press("reset undo undo undo")
    assert phone.read("advisor") == first


def test_a_fight_ends_as_won_or_lost_in_its_own_colour(phone):
    phone.open()
    colour = "n => getComputedStyle(n).color"
    phone.press(LOST_FIGHT)
    assert phone.read("advice", "result", "chance") == ("You lose", "Score 3, total 6", None)
    assert phone.each("#advice", colour) == ["rgb(138, 47, 29)"]
    phone.press("undo face_1")
    assert phone.read("advice", "result") == ("You win", "Score 6, total 12")
    assert phone.each("#advice", colour) == ["rgb(47, 107, 58)"]


def test_a_places_outcomes_add_up_and_death_is_part_of_failing(phone):
    phone.open()
    phone.press("tab_places place_5 life_5")
    rows = dict(phone.each("dl > div", "row => [...row.children].map(n => n.textContent)"))
    *outcomes, death = (float(chance.rstrip("%")) for chance in rows.values())
    assert list(rows)[2:] == ["You fail", "of which death, at 5 life"]
    assert sum(outcomes) == pytest.approx(100, abs=0.11)
    assert death == pytest.approx(outcomes[-1] / 2, abs=0.1)


@pytest.mark.parametrize(("size", "text"), [((320, 568), 16), ((320, 568), 32), ((568, 320), 16)])
def test_nothing_spills_and_a_scrolled_table_keeps_its_labels(phone, size, text):
    phone.open("fr", size, text)
    assert phone.each("body", "n => getComputedStyle(n).fontSize") == [f"{text}px"]
    for taps in (
        "monster_13 spend_1 face_3 face_-2 face_-3",
        "tab_duel",
        "attack_4 spend_2 face_3 face_-2 face_-1",
        "tab_satyrs satyrs_4 face_3 face_2 face_-1",
        "tab_places place_5",
        "tab_rules",
        "tab_tables",
    ):
        phone.press(taps)
        assert all(phone.each("#answer, #answer p, button", FITS)), taps
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= size[0], taps
    labels = phone.each(
        "#tables_before details",
        """table => {
            table.open = true;
            const frame = table.querySelector(".wide");
            frame.scrollLeft = 9999;
            const edge = frame.getBoundingClientRect();
            return [...table.querySelectorAll("tbody th")].map(label => {
                const box = label.getBoundingClientRect();
                const stays = box.left >= edge.left - 1 && box.right < edge.right - 60;
                return stays ? label.textContent : "";
            });
        }""",
    )
    assert len(labels) == 10
    assert all(all(rows) and len(set(rows)) == len(rows) for rows in labels)


def test_the_tables_follow_the_bonus_order(phone):
    phone.open()
    phone.press("tab_rules order_after tab_tables")
    assert "Total = score ×" in phone.page.inner_text("body")
    assert "Total = (score" not in phone.page.inner_text("body")


def test_a_fight_by_keyboard_is_read_out(phone):
    phone.open()
    phone.page.evaluate("window.region = document.querySelector('[role=status]')")
    phone.page.focus("#monster_12")
    one_ring, two_threes = ["Tab", "Tab", "Space"], ["Tab"] * 4 + ["Enter"] * 2
    for key in ("Enter", *one_ring, *two_threes, "Tab", "Enter"):
        phone.page.keyboard.press(key)
    assert phone.page.evaluate("[region.isConnected, document.activeElement.id]") == [
        True,
        "face_-1",
    ]
    assert 'heading "keep 3 3 , reroll 1 in pips"' in (
        phone.page.get_by_role("status").aria_snapshot().lower()
    )
    assert phone.page.get_by_role("button", name="Keep 3", pressed=True).count() == 2
