"""What holds on every screen: all its text is translated, and every control has a name."""

import re

import pytest

from advisor.locale import messages
from advisor.reading.names import fold
from tests.languages.test_pseudo_language import NAMES, WORD, Pseudo
from tests.web.screens import screens
from tests.web.tab import Tab

SPOKEN = ("aria-label", "title", "alt", "placeholder")


def test_every_screen_is_in_the_catalogue_and_names_its_controls(server, folder, monkeypatch):
    monkeypatch.setattr(messages, "catalogue", lambda _: Pseudo())
    tab = Tab(server.address, "fr")
    known = set(WORD.findall(f"{NAMES} marie francais english games")) | {
        *WORD.findall(folder.name)
    }
    for address in screens(folder):
        page = tab.go(address).page
        assert tab.status == (404 if address == "/nowhere" else 200), address
        attributes = [it[name] for name in SPOKEN for it in page.select(f"[{name}]")]
        text = re.sub(r"screen-\w+", "", " ".join([page.get_text(" "), *attributes]))
        assert set(WORD.findall(fold(text))) <= known, address
        for control in page.select("a, button, input:not([type=hidden]), select"):
            label = control.find_parent("label") or control
            is_named = (
                control.get("aria-label") or label.text.strip() or label.select("[aria-label]")
            )
            assert is_named or control.has_attr("hidden"), (address, control)
        ids = [it["id"] for it in page.select("[id]")]
        assert len(ids) == len(set(ids)) and len(page.select("h1")) == 1, address


@pytest.mark.parametrize(("asked", "browser"), [(None, "fr-CH,en;q=0.8"), ("fr", "en-GB")])
def test_the_language_is_the_readers_else_the_commands_else_the_browsers(serve, asked, browser):
    tab = Tab(serve(language=asked).address, language="")

    def first_page():
        return tab.request("/", headers={"Accept-Language": browser}).body.decode()

    assert "Suivre une vraie partie" in first_page()
    tab.go("/").press("[value=en]").press("[value=dark]")
    assert '<html lang="en" data-theme="dark">' in first_page()
