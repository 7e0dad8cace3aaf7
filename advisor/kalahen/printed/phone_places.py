"""The phone page's answers for the cursed places."""

from itertools import product

from advisor.kalahen.odds.searches import WEAPON_SETS, Arms, kit_ladder, search_odds, wounded
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, MAX_RINGS, BonusOrder
from advisor.kalahen.rules.kit_text import choice_text
from advisor.kalahen.rules.places import CURSED, NUMBERED, Place, place_label, place_name
from advisor.kalahen.rules.rings import COLOURS, Rings, colour_text
from advisor.locale.figures import capitalised, percent
from advisor.locale.messages import trc

_ALIKE = 2
"""No spell asks for more rings of one colour, and no fight for more in all."""
_KITS = [Rings(*counts) for counts in product(range(_ALIKE + 1), repeat=len(COLOURS))]
_LIVES = range(LIFE_TO_FIGHT, MAX_LIFE + 1)


def place_answers() -> dict[str, object]:
    """The odds of every kit at every place."""
    return {
        "colours": {colour: capitalised(colour_text(colour)) for colour in COLOURS},
        "alike": _ALIKE,
        "mostRings": MAX_RINGS,
        "lives": list(_LIVES),
        "places": [_names(place) for place in CURSED],
        # By bonus order, weapons and place.
        "searches": {
            order: [{p: _search(p, arms, order) for p in CURSED} for arms in WEAPON_SETS]
            for order in BonusOrder
        },
    }


def _names(place: Place) -> dict[str, str]:
    return {
        "id": place,
        "number": place if place in NUMBERED else "",
        "name": capitalised(place_name(place)),
        "label": capitalised(place_label(place)),
    }


def _search(place: Place, arms: Arms, order: BonusOrder) -> object:
    """The distinct odds there, which of them each kit has, and the best kit."""
    by_kit = [search_odds(place, kit, arms, order)[:3] for kit in _KITS]
    distinct = list(dict.fromkeys(by_kit))
    deaths = [[fail * wounded(place, life)[0] for life in _LIVES] for *_, fail in distinct]
    *_, best = kit_ladder(place, arms, order)
    top = percent(search_odds(place, best[0], arms, order).passes)
    return {
        "odds": [[percent(chance) for chance in odds] for odds in distinct],
        "deaths": [[percent(chance) for chance in row] for row in deaths],
        "kits": [distinct.index(odds) for odds in by_kit],
        "best": trc(
            "phone",
            "Best rings: {kit}. They open the chest {chance} of the time.",
            kit=choice_text(best),
            chance=top,
        ),
    }
