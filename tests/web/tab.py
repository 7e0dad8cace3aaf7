"""A browser's tab without the browser: it can only use the links and forms that a page shows."""

from html import escape
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes


def valued(value):
    """The selector of a tap's button."""
    return f'button[value="{escape(value, quote=False)}"]'


class Tab:
    def __init__(self, address, language="en"):
        self.port, self.cookies, self.taps = urlsplit(address).port, {"language": language}, 0
        self.status = self.url = self.html = self._page = None

    def request(self, path, body=None, headers=(), method=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        sent = {"Cookie": cookies, **({} if body is None else FORM), **dict(headers)}
        connection.request(method or ("GET" if body is None else "POST"), path, body, sent)
        response = connection.getresponse()
        if cookie := response.getheader("set-cookie"):
            name, value = cookie.split(";")[0].split("=")
            self.cookies[name] = value
        reply = Reply(response.status, dict(response.getheaders()), response.read())
        connection.close()
        return reply

    def go(self, path, fields=None):
        reply = self.request(path, None if fields is None else urlencode(fields))
        if reply.status == 303:
            return self.go(reply.headers["location"])
        self.status, self.url, self.html, self._page = reply.status, path, reply.body.decode(), None
        return self

    @property
    def page(self):
        if self._page is None:
            # The icons and the roads are most of a page, and nothing taps them.
            html = self.html[self.html.index('<div id="page"') :]
            if '<rect class="land"' in html:
                start, end = html.index('<rect class="land"'), html.index('<g class="place ')
                html = f"{html[:start]}</g>{html[end:]}"
            self._page = BeautifulSoup(html, "html.parser")
        return self._page

    @property
    def version(self):
        return self.page.select_one("#page")["data-version"]

    def has(self, selector):
        return self.page.select_one(selector) is not None

    def text(self, selector="#page"):
        return " ".join(" ".join(it.get_text() for it in self.page.select(selector)).split())

    def press(self, selector, status=200):
        """Follow a link or send a form."""
        element = self.page.select_one(selector)
        assert element is not None and not element.has_attr("disabled"), (selector, self.text())
        self.taps += 1
        if element.name == "a":
            self.go(urljoin(self.url, element["href"]))
        else:
            self._submit(element)
        assert self.status == status, self.text(".notice")
        return self

    def tap(self, value, status=200):
        return self.press(valued(value), status)

    def fill(self, name, value):
        field = self.page.select_one(f'[name="{name}"]')
        if field.name == "select":
            for option in field.select("option"):
                option.attrs.pop("selected", None)
                if option.get("value", option.text) == str(value):
                    option["selected"] = ""
            assert field.select_one("[selected]"), (name, value)
        else:
            field["value"] = str(value)

    def check(self, name, value=None, on=True):
        box = self.page.select_one(f'[name="{name}"]' + (f'[value="{value}"]' if value else ""))
        for other in self.page.select(f'[type=radio][name="{name}"]'):
            other.attrs.pop("checked", None)
        box.attrs.pop("checked", None)
        if on:
            box["checked"] = ""

    def tiles(self):
        return {it["name"]: int(it["value"]) for it in self.page.select(".tile input")}

    def count(self, name, change=1):
        """Tap a card's tile, or its minus."""
        self.taps += 1
        self.fill(name, int(self.page.select_one(f'[name="{name}"]')["value"]) + change)

    def throw(self, faces):
        assert len(self.page.select("[data-slot]")) == len(faces)
        self.taps += len(faces) - 1
        self.fill("dice", " ".join(faces))
        self.press(f'[data-face="{faces[-1]}"]')

    def _submit(self, button):
        owner = button.get("form")
        form = self.page.find("form", id=owner) if owner else button.find_parent("form")
        fields = [(it["name"], _value(it)) for it in form.select("[name]") if _is_sent(it)]
        fields += [(button["name"], button.get("value", ""))] if button.has_attr("name") else []
        action = urljoin(self.url, form.get("action", self.url))
        if form.get("method") == "post":
            self.go(action, fields)
            if self.status != 400:
                self.url = self.page.select_one("#page")["data-address"] or self.url
        else:
            self.go(f"{action}?{urlencode(fields)}")


def _is_sent(field):
    is_box = field.get("type") in ("checkbox", "radio")
    return field.name != "button" and (not is_box or field.has_attr("checked"))


def _value(field):
    if field.name == "select":
        option = field.select_one("[selected]") or field.select_one("option")
        return option.get("value", option.text)
    return field.get("value", "on" if field.get("type") == "checkbox" else "")
