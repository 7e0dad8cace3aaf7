"""Entering one's own cards: the series are named, and the rest is counted."""

from collections import Counter
from contextlib import suppress

from starlette.responses import Response

from advisor.kalahen import rules
from advisor.kalahen.files import box_changes
from advisor.kalahen.files.box import read_box
from advisor.kalahen.files.box_contents import box_deck
from advisor.kalahen.rules.cards import MAX_SERIES_NAME, has_formula, parchment, parse_card
from advisor.kalahen.rules.deck import BACKS, MAX_CARDS, MAX_COPIES, Deck, Monster, piles_text
from advisor.kalahen.rules.deck_check import BOX_SERIES, differences, size_text
from advisor.kalahen.rules.deck_counts import DeckCounts
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.web.box_drafts import BoxDraft
from advisor.web.card_tiles import COMMON_ITEMS, MOST_ALIKE, Tiles, counted_cards
from advisor.web.fields import Fields
from advisor.web.visit import Notice, Visit, unknown_tap

_DRAFT, _SAVED_AS = ".box-cards.json", "cards.toml"
_BLANK_MONSTERS = 3


def cards(visit: Visit) -> Response:
    box = read_box()
    own = box_deck(box)
    in_box = DeckCounts.of(own) if own else DeckCounts()
    path = visit.site.folder / _DRAFT
    draft = BoxDraft(path, box.deck, in_box, DeckCounts.values, DeckCounts.from_values)
    visit = visit.after_tap(draft.version, lambda form: _take(draft, form))
    counts, deck, fault = draft.now, None, ""
    try:
        deck = _deck(counts)
    except BadInput as error:
        fault = Notice.of(error).text
    return visit.page(
        "box_cards.html",
        draft=draft,
        series=[*counts.series, *[""] * max(1, BOX_SERIES - len(counts.series))],
        copies=counts.copies,
        tiles={back: _tiles(counts, back) for back in BACKS},
        monsters=[*Counter(counts.monsters).items(), *[(None, 1)] * _BLANK_MONSTERS],
        fault=fault,
        size=[size_text(deck), piles_text(deck)] if deck else [],
        differences=list(differences(deck)) if deck else [],
        has_own=own is not None,
        MAX_COPIES=MAX_COPIES,
        MAX_SERIES_NAME=MAX_SERIES_NAME,
    )


def _take(draft: BoxDraft[DeckCounts], form: Fields) -> str | None:
    match form.text("tap"):
        case "undo":
            draft.undo()
            return tr("Undone.")
        case "forget":
            draft.saved_as(box_changes.forget(["deck"]).deck)
            return tr("Your new games will use the stand-in cards. Yours stay here, to save again.")
        case "count":
            draft.change(_counts(form))
            return None
        case "save":
            draft.change(_counts(form))
            # The box sorts the series and the monsters, and the page must show what it holds.
            draft.change(DeckCounts.of(_deck(draft.now)))
            original = box_changes.Original(_SAVED_AS, draft.now.file_text())
            draft.saved_as(box_changes.remember_checked(None, original, {}, None).deck)
            return tr("Saved. Your new games will use these cards.")
    raise unknown_tap()


def _deck(counts: DeckCounts) -> Deck:
    """The commonest faults are told in this page's words, before the file's reader names a key."""
    names = list(map(_series_named, counts.series))
    if not names:
        raise BadInput(tr("name the series"))
    for number, (name, typed) in enumerate(zip(names, counts.series, strict=True)):
        if not name or name in names[:number]:
            taken = tr(
                "{name} already names an item or a series; choose another", name=quoted(typed)
            )
            raise BadInput(taken)
    if not counts.copies and not has_formula([c for it in counts.others.values() for c in it]):
        raise BadInput(tr("count the three parchments of at least one series"))
    return counts.deck(tr("your cards"))


def _series_named(name: str) -> str:
    """Empty if no series can have that name."""
    with suppress(BadInput):
        return parse_card(f"{name}:1").series
    return ""


def _tiles(counts: DeckCounts, back: str) -> Tiles:
    names = filter(None, map(_series_named, counts.series))
    parchments = [parchment(name, stars) for name in names for stars in rules.STARS]
    return Tiles.of(counts.others[back], COMMON_ITEMS, parchments)


def _counts(form: Fields) -> DeckCounts:
    monsters = []
    for row, field in form.under("power"):
        if form.text(field):
            power = form.whole(field, 0, rules.MAX_POWER)
            wound = form.whole(f"wound/{row}", 0, rules.MAX_LIFE)
            monster = Monster(power, wound, f"experience/{row}" in form)
            monsters += [monster] * form.whole(f"count/{row}", 0, MOST_ALIKE)
    series = [" ".join(name.split())[:MAX_SERIES_NAME] for name in form.all("series") if name]
    if max(len(monsters), len(series) * len(BACKS)) > MAX_CARDS:
        raise BadInput(tr("too many cards; the limit is {limit:,}", limit=MAX_CARDS))
    others = {back: counted_cards(form, back) for back in BACKS}
    return DeckCounts(tuple(series), form.whole("copies", 0, MAX_COPIES), others, tuple(monsters))
