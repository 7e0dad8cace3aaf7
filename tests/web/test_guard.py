"""Nobody is let in, nothing outside is reached, and a bad request changes nothing."""

import json
import re
import socket
from random import Random
from urllib.parse import quote, urlencode

import pytest

from advisor.web import guard
from tests.web.shadow import begin
from tests.web.tab import Tab

MARKUP = "<img src=x>\"'{{7*7}}"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_listens_on_this_computer_alone_unless_shared(server):
    assert server.listener.getsockname()[0] == "127.0.0.1"
    assert not Tab(server.address).go("/").has("[src='/share.svg']")


def test_a_foreign_host_or_origin_is_refused(seated, folder):
    tab = seated()
    own, before = f"127.0.0.1:{tab.port}", contents(folder)
    form = urlencode({"seen": tab.version, "tap": "do pass"})
    for headers in (
        {"Host": f"games.example:{tab.port}"},
        {"Host": f"games.example:{tab.port}", "Origin": f"http://games.example:{tab.port}"},
        {"Host": "127.0.0.1"},
        {"Host": f"{own}.games.example"},
        {"Origin": "http://games.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        for body in (form, None):
            reply = tab.request(tab.url, body, headers)
            assert (reply.status, b"friday" in reply.body) == (403, False), headers
    assert contents(folder) == before
    local = {"Host": f"localhost:{tab.port}", "Origin": f"http://localhost:{tab.port}"}
    assert tab.request(tab.url, form, local).status == 200


def test_a_shared_advisor_wants_its_token(serve, monkeypatch):
    monkeypatch.setattr("advisor.web.server.network_host", lambda: "192.0.2.7")
    server, other = serve(share=True), serve(share=True)
    token = server.address.split("=")[1]
    assert len(token) >= 22 and token not in other.address
    tab = Tab(server.address)
    for path in ("/", "/share.svg", "/games", "/static/../share.svg", f"/?token={token[:-1]}"):
        reply = tab.request(path)
        assert reply.status in (403, 404) and token.encode() not in reply.body, path
    tab.cookies[f"token-{tab.port}"] = other.address.split("=")[1]
    assert "scan the QR code" in tab.go("/box", {"tap": "rules"}).text(".refusal")
    welcome = tab.request(f"/?token={token}")
    assert (welcome.status, "HttpOnly" in welcome.headers["set-cookie"]) == (303, True)
    assert f"http://192.0.2.7:{tab.port}/?token={token}" in tab.go("/").text(".share")
    assert tab.request("/share.svg").headers["content-type"] == "image/svg+xml"


def test_a_request_is_limited_in_size(seated, folder):
    tab, before = seated(), contents(folder)
    form = urlencode({"seen": tab.version, "tap": "do pass", "x": "x" * guard.MAX_FORM_BYTES})
    assert tab.request(tab.url, form).status == 413
    assert tab.request(tab.url, iter([form[:50].encode(), form[50:].encode()])).status == 413
    assert tab.request("/?" + "x" * guard.MAX_ADDRESS_BYTES).status == 414
    assert tab.request(tab.url, "{}", {"Content-Type": "application/json"}).status == 415
    assert tab.request(tab.url, "a=1&" * 5_000).status == 400
    assert tab.request(tab.url, "tap=%ff").status == 400
    assert contents(folder) == before


def test_no_name_or_link_leads_out_of_the_folder(seated, folder):
    tab = seated()
    for suffix in (".toml", ".jsonl"):
        outside = (folder / f"friday{suffix}").rename(folder.parent / f"outside{suffix}")
        (folder / f"link{suffix}").symlink_to(outside)
    before = contents(folder.parent)
    names = (
        "../outside",
        "..%2Foutside",
        "..%5Coutside",
        quote(str(outside)[:-6], ""),
        "link",
        "%00",
    )
    for page in ("follow", "play", "review", "retry", "route", "ahead", "static", "sheets"):
        for name in names:
            assert tab.request(f"/{page}/{name}").status in (400, 404), (page, name)
    assert tab.request("/static/..%2Fapp.py").status == 404
    assert tab.go("/follow?like=../outside").status == 404
    assert tab.go("/follow", {"game": "../new", "castle": "B"}).status == 400
    assert "link" not in tab.go("/games").text()
    assert contents(folder.parent) == before


def test_the_files_that_a_position_names_are_not_opened(seated, folder):
    tab = seated()
    (folder.parent / "secret.csv").write_text("from,to,terrain\nsesame,A,marsh\n")
    position = folder / "friday.toml"
    position.write_text('board = "../secret.csv"\n' + position.read_text())
    assert "sesame" not in tab.go("/follow/friday").tap("do pass").html
    assert "../secret.csv" in position.read_text()


def test_no_bot_of_a_users_is_run(tab, folder):
    tab.go("/play").press("#new-play .main")
    (record,) = folder.glob("*.jsonl")
    bot, trace = folder / "mine.py", folder / "ran"
    bot.write_text(f"open({str(trace)!r}, 'w')\nclass Bot:\n    def choose(s, v, a): return a[0]\n")
    record.write_text(record.read_text().replace('"greedy"', json.dumps(f"{bot}:Bot")))
    assert tab.go(tab.url).status == 400
    form = {"game": "kalahen-2026-01-01-0000", "castle": "B", "rivals": 1, "seed": 1}
    assert tab.go("/play", form | {"strength": f"{bot}:Bot"}).status == 400
    assert not trace.exists()


def test_names_stay_text(tab, folder):
    url = begin(tab, {"A": MARKUP}).press(".take").url
    tab.press("#table").press("[href='?table=gone']").fill("cards-typed", f"{MARKUP}:2")
    tab.press("dialog .main").tap("rival A walks 1 mountain")
    for suffix in (".toml", ".jsonl"):
        (folder / f"<img>#?{suffix}").write_bytes(next(folder.glob(f"kal*{suffix}")).read_bytes())
    assert MARKUP in tab.go("/").press(".games .entry").text()
    for query in ("", "?friend=A", "?kit=A", "?kit=B", "?place=1", "?table=gone"):
        assert "<img" not in tab.go(url + query).html and MARKUP in tab.text()
    for path in ("/games", f"/follow/{quote(MARKUP)}", f"/reroll?total={quote(MARKUP)}"):
        assert "<img" not in tab.go(path).html
    assert "script-src 'self'" in tab.request("/").headers["content-security-policy"]


def test_nothing_is_loaded_from_elsewhere(root):
    for file in (*(root / "advisor" / "web").glob("*/*.html"), *root.glob("advisor/web/static/*")):
        text = file.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"https?:|[\"'(]//", text), file


def test_any_form_is_taken_or_refused_in_a_line_with_nothing_changed(seated, folder):
    random, refused = Random(1), 0
    tab = seated('at = "2"\n[[rivals]]\ncastle = "A"\nname = "Marie"')
    taps = (
        "do walk ?,do ?,do buy ? ?,do take ?,do steal ?,do attack ?,do trap ?,do discard ?,roll ?,"
        "dice,monster ? ?,monster,cards,spent ?,total ?,lost ring ?,lost card ?,joins ?,flip ?,"
        "restart ?,traps,gone,rules,friend,kit ?,chest ?,rival ? walks ? ?,rival A walks ?,"
        "rival A appears ?,rival ? takes ?,rival A robs ? card,rival ? attacks,rival ? calls,?"
    )
    words = [
        "A",
        "B",
        "H",
        "V1",
        "2",
        "forest",
        "marsh",
        "-1",
        "9" * 30,
        "",
        "é",
        "red",
        "key",
        "A-2",
    ]
    names = ["life", "gold", "experience", "dice", "castle", "trap", "taken", "cards/x:1", "name"]
    for _ in range(150):
        tap = re.sub(r"\?", lambda _: random.choice(words), random.choice(taps.split(",")))
        form = {name: random.choice(words) for name in random.sample(names, 6)}
        before = contents(folder)
        version = re.search(r'data-version="(\w+)"', tab.html)[1]
        tab.go("/follow/friday", form | {"seen": version, "tap": tap})
        assert tab.status in (200, 400), (tap, form, tab.text(".notice"))
        if tab.status == 400:
            refused += 1
            assert contents(folder) == before, (tap, form)
    assert 80 < refused < 150


@pytest.mark.parametrize("option", ["--port", "--folder"])
def test_a_port_or_a_folder_that_cannot_be_had_is_refused_in_a_line(advisor, tmp_path, option):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        values = {"--port": taken.getsockname()[1], "--folder": tmp_path / "file"}
        assert str(values[option]) in advisor.refusal(
            "serve", "--no-browser", option, values[option]
        )
