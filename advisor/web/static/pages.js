// Sends forms and follows a page's own links without a reload, and swaps the answer in.
// The server decides everything: a request that is sent twice is taken once.
"use strict";

const BOT_PAUSE_MS = 500;
const ROUTE_PAUSE_MS = 400;
const RETRY_MS = 2000;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

const page = () => document.getElementById("page");
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const done = (part, sent) => part?.dispatchEvent(new CustomEvent("done", { bubbles: true, detail: { sent } }));
let queue = Promise.resolve();
let swapping = false;
let timers = [];
let lastTap = null;
let lastSent = null;
const nextTaps = new Map();
let onBack = null;

// Resolves once the server has answered, however long the connection stays down.
async function answerTo(address, body) {
  const banner = document.getElementById("offline");
  for (;;) {
    try {
      const response = await fetch(address, body ? { method: "POST", body } : {});
      const html = await response.text();
      banner.hidden = true;
      document.body.append(banner);
      return { response, fresh: parsed(html) };
    } catch {
      // An open panel covers everything that is outside it.
      (page().querySelector("dialog") ?? document.body).append(banner);
      banner.hidden = false;
      await new Promise((again) => {
        banner.querySelector("button").onclick = again;
        setTimeout(again, RETRY_MS);
      });
    }
  }
}

// One request at a time, so that each form is read with the version that the last one left.
function inTurn(job) {
  queue = queue.then(job).catch(reportError);
}

function show(request, source, toTop) {
  if (swapping) return;
  swapping = { source };
  document.body.classList.add("busy");
  inTurn(async () => {
    try {
      const [address, body] = request();
      const { response, fresh } = await answerTo(address, body);
      const arrived = new URL(response.url);
      if (response.redirected || !fresh.getElementById("page")) {
        done(page());
        return location.assign(arrived);
      }
      // A refused form keeps its panel, and a taken one leaves for the page's own address.
      const own = fresh.getElementById("page").dataset.address;
      const stays = !body || response.status === 400 || !own;
      await remember(stays ? arrived : own, Boolean(fresh.querySelector("dialog")));
      if (!body || response.ok) done(page().querySelector("dialog") ?? (body && page()), Boolean(body));
      swap(fresh, source, toTop);
      if (page().querySelector(".refusal")) nextTaps.clear();
    } finally {
      swapping = false;
      document.body.classList.remove("busy");
      sendNextTap();
    }
  });
}

// A tap whose button has gone is dropped, so that none is left to be sent after a later step.
function sendNextTap() {
  const byHand = lastSent;
  for (const [key, value] of nextTaps) {
    nextTaps.delete(key);
    [...page().querySelectorAll("[data-stay] button")].find((it) => it.value === value)?.click();
    if (swapping) break;
  }
  lastSent = byHand;
}

// An open panel is a step of the history, so that a phone's Back closes it.
async function remember(address, isPanel) {
  if (isPanel && history.state !== "panel") {
    // `swap` keeps the scroll, which the browser would otherwise move on coming back.
    history.scrollRestoration = "manual";
    return history.pushState("panel", "", address);
  }
  if (!isPanel && history.state === "panel") {
    await new Promise((gone) => ((onBack = gone), history.back()));
    onBack = null;
  }
  history.replaceState(history.state, "", address);
  if (!isPanel) history.scrollRestoration = "auto";
}

addEventListener("popstate", () => (onBack ? onBack() : show(() => [location.href], null, false)));

function swap(fresh, source, toTop) {
  const anchor = source?.closest("[data-stay]");
  const top = anchor?.getBoundingClientRect().top;
  const opener = page().dataset.opener;
  const scrolled = scrollY;
  const alerted = page().querySelector(".alert")?.textContent;
  page().replaceWith(fresh.getElementById("page"));
  document.title = fresh.title;
  const twin = anchor && document.getElementById(anchor.id);
  const isPanel = Boolean(page().querySelector("dialog"));
  scrollTo(0, toTop && !twin && !isPanel ? 0 : scrolled);
  if (twin) scrollBy(0, twin.getBoundingClientRect().top - top);
  const alert = page().querySelector(".alert");
  if (alert && alert.textContent !== alerted) alert.scrollIntoView({ block: "nearest" });
  if (isPanel) page().dataset.opener = opener || source?.id || "";
  arrive();
  if (!isPanel) refocus(source, twin, toTop ? null : opener);
  say();
}

// The keyboard stays where it was if that still exists, and else goes to the next thing to do.
function refocus(source, twin, opener) {
  const alike = [...(twin?.querySelectorAll("button") ?? [])];
  const heading = page().querySelector("main h2") ?? page().querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  const candidates = [
    document.getElementById(opener || ""),
    document.getElementById(source?.id || ""),
    alike.find((button) => button.value === source.value) ?? alike[0],
    page().querySelector("[data-first]"),
    heading,
  ];
  candidates.find((element) => element && !element.disabled)?.focus({ preventScroll: true });
}

function say(parts = page().querySelectorAll("[data-say]")) {
  const spoken = (node) =>
    node.nodeType === Node.TEXT_NODE ? node.data
    : node.ariaHidden ? ""
    : ` ${node.ariaLabel ?? [...node.childNodes].map(spoken).join("")} `;
  const text = [...parts].map(spoken).join(" ");
  document.getElementById("said").textContent = text.replace(/\s+/g, " ");
}

// What a page does by itself once it is on the screen.
function arrive() {
  timers.forEach(clearTimeout);
  timers = [];
  const panel = page().querySelector("dialog");
  const auto = page().querySelector("[data-auto]");
  const later = page().querySelector("[data-fetch]");
  if (panel) {
    panel.removeAttribute("open");
    panel.showModal();
    panel.querySelector("h2").focus();
  } else if (auto) {
    timers.push(setTimeout(() => auto.click(), BOT_PAUSE_MS));
  }
  if (later) timers.push(setTimeout(fetchPieces, ROUTE_PAUSE_MS, later));
  document.dispatchEvent(new Event("arrived"));
}

async function fetchPieces(asker) {
  // These only add to a page, which is whole without them.
  const response = await fetch(asker.dataset.fetch).catch(() => null);
  const html = response?.status === 200 ? await response.text() : "";
  if (asker.isConnected) replacePieces(parsed(html).querySelectorAll("[id]"));
}

function replacePieces(pieces) {
  for (const piece of pieces) document.getElementById(piece.id)?.replaceWith(piece);
}

function requestOf(form, submitter) {
  const fields = new URLSearchParams(new FormData(form, submitter));
  const action = form.getAttribute("action") ?? location.href;
  return form.method === "post" ? [action, fields] : [`${action}?${fields}`];
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  lastSent = lastTap;
  // One friend's turn may be tapped before the last one's has been answered.
  const [row, busyRow] = [submitter, swapping.source].map((it) => it?.closest(".friend[data-stay]"));
  if (row && busyRow && row !== busyRow) {
    // A second road replaces his first, but not the card that he took.
    nextTaps.set(`${row.id} ${submitter.matches(".took")}`, submitter.value);
  }
  // A change that is still on its way may replace the form or its button with a twin.
  const current = (element) => document.getElementById(element?.getAttribute("id")) ?? element;
  const request = () => requestOf(current(form), current(submitter));
  show(request, submitter ?? document.activeElement, true);
});

// A form that is sent at each change keeps its fields, and takes only the pieces marked live.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.hasAttribute("data-on-change") || form.dataset.waiting) return;
  form.dataset.waiting = "yes";
  inTurn(async () => {
    delete form.dataset.waiting;
    if (!form.isConnected || !form.checkValidity()) return;
    const [address, body] = requestOf(form);
    const { response, fresh } = await answerTo(address, body);
    // A change that was noted already has only lost its answer, and later ones must still go.
    if (response.status === 409 && fresh.querySelector(".refusal")) return swap(fresh, null, true);
    if (!body) history.replaceState(null, "", address);
    page().dataset.version = fresh.getElementById("page").dataset.version;
    const pieces = [...fresh.querySelectorAll("[data-live]")];
    replacePieces(pieces);
    say(pieces.flatMap((piece) => [...piece.querySelectorAll("[data-say]")]));
  });
});

// The second half of a double tap would land on the next page's button, so it is dropped.
document.addEventListener(
  "click",
  (event) => {
    const tap = event.detail ? { x: event.clientX, y: event.clientY, at: event.timeStamp } : null;
    const near = tap && lastSent && Math.hypot(tap.x - lastSent.x, tap.y - lastSent.y) < DOUBLE_TAP_PX;
    if (near && tap.at - lastSent.at < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastTap = tap;
    }
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

document.addEventListener("click", (event) => {
  const backdrop = event.target.matches("dialog") && event.target.querySelector("[data-close]");
  const link = backdrop || event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const address = new URL(link.getAttribute("href"), location.href);
  if (link.hasAttribute("data-back") && history.length > 1) {
    event.preventDefault();
    history.back();
  } else if (address.pathname === location.pathname) {
    event.preventDefault();
    show(() => [address], link, false);
  } else if (link.hasAttribute("data-slow")) {
    document.body.classList.add("busy");
  }
});

document.addEventListener(
  "cancel",
  (event) => {
    event.preventDefault();
    event.target.querySelector("[data-close]")?.click();
  },
  true,
);

// A phone that wakes, or a tab that comes back, may be behind the game.
function catchUp() {
  if (document.hidden || swapping) return;
  document.body.classList.remove("busy");
  if (!page().dataset.version) return;
  inTurn(async () => {
    const { fresh } = await answerTo(location.href);
    const version = fresh.getElementById("page")?.dataset.version;
    if (version !== undefined && version !== page().dataset.version && !swapping) swap(fresh, null, true);
  });
}

document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", (event) => event.persisted && catchUp());
document.addEventListener("DOMContentLoaded", arrive);
