"""From a tap on a followed game's page to the dialogue's steps."""

from advisor.kalahen import rules
from advisor.kalahen.engine import reports
from advisor.kalahen.files.traps import named_trap
from advisor.kalahen.files.warrior_reader import parse_rival_name
from advisor.kalahen.position import Chest, Decision, Position
from advisor.kalahen.rules.cards import Card, parse_card
from advisor.kalahen.rules.deck import BACK_OF
from advisor.kalahen.rules.places import CASTLE_NAMES, PLACE_NAMES, TERRAIN_NAMES, Place
from advisor.kalahen.rules.rings import NO_RINGS, parse_rings
from advisor.kalahen.rules.special_dice import parse_faces
from advisor.kalahen.table import steps
from advisor.kalahen.table.draft import Draft
from advisor.kalahen.table.steps import FollowStep, ListChange
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.names import parse_flag
from advisor.reading.numbers import parse_whole
from advisor.web.card_tiles import MOST_ALIKE, counted_cards
from advisor.web.fields import Fields
from advisor.web.kit_form import correct_kit
from advisor.web.menu import tapped_action
from advisor.web.rule_switches import checked_rules
from advisor.web.visit import unknown_tap


def take_tap(draft: Draft, form: Fields) -> None:
    """A form's `tap` is a verb and its details. A panel's other fields hold the rest."""
    match form.text("tap").split():
        case ["kit", castle]:
            correct_kit(draft, CASTLE_NAMES.parse(castle), form)
        case ["chest", place]:
            draft.take(_known_chest(PLACE_NAMES.parse(place), form))
        case ["rival", name, *deed]:
            castle = CASTLE_NAMES.parse(name)
            # Only a rival who has a name is kept track of from turn to turn.
            if any(it.castle == castle and not it.name for it in draft.now.position.rivals):
                draft.take(steps.ListRival(castle, castle))
            draft.take(_of_a_rival(castle, deed, form))
        case words:
            draft.take(_own_step(words, form, draft.now.position))


def open_back(position: Position) -> str | None:
    """The backs of the cards that the player is looking at, if those are a chest's."""
    return BACK_OF[position.at] if position.pending.decision is Decision.CARD else None


def _own_step(words: list[str], form: Fields, position: Position) -> FollowStep:
    match words:
        case ["do", *_]:
            return tapped_action(form)
        case ["roll", face]:
            return steps.Rolled(parse_whole(face, 0, rules.MAX_POWER))
        case ["dice"]:
            return steps.Thrown(parse_faces(form.text("dice")))
        case ["monster"]:
            return _monster(form.text("power"), form.text("wound"), "experience" in form)
        case ["monster", power, wound, *experience]:
            return _monster(power, wound, bool(experience))
        case ["cards"]:
            cards = counted_cards(form, "cards", open_back(position))
            return steps.CardsSeen(ListChange(cards, whole=True))
        case ["spent", count]:
            return reports.RivalSpends(parse_whole(count, 0, rules.MAX_FIGHT_RINGS))
        case ["total", *total]:
            text = "".join(total) or form.text("total")
            return reports.RivalTotals(parse_whole(text, 0, reports.MAX_TOTAL))
        case ["lost"]:
            return reports.RivalSteals(None)
        case ["lost", "ring", colour] if parse_rings(colour).size == 1:
            return reports.RivalSteals(parse_rings(colour))
        case ["lost", "card", *card]:
            return reports.RivalSteals(parse_card(" ".join(card)))
        case ["joins", answer]:
            return reports.RivalAnswers(parse_flag(answer))
    return _of_the_table(words, form)


def _of_the_table(words: list[str], form: Fields) -> FollowStep:
    match words:
        case ["flip", terrain]:
            return steps.FlipMarkers(frozenset([TERRAIN_NAMES.parse(terrain)]))
        case ["restart"]:
            return steps.RestartTurn()
        case ["restart", place]:
            return steps.RestartTurn(PLACE_NAMES.parse(place))
        case ["traps"]:
            traps = tuple(named_trap(text) for text in form.all("trap") if text)
            return steps.SetTraps(ListChange(traps, whole=True))
        case ["gone"]:
            return steps.SetGone(ListChange(counted_cards(form, "cards"), whole=True))
        case ["rules"]:
            return steps.SetRules(checked_rules(form))
        case ["friend"]:
            castle = CASTLE_NAMES.parse(form.text("castle"))
            return steps.ListRival(castle, parse_rival_name(form.text("name")) or castle)
    raise unknown_tap()


def _of_a_rival(castle: Place, deed: list[str], form: Fields) -> FollowStep:
    match deed:
        case ["walks", to]:
            return steps.RivalWalks(castle, PLACE_NAMES.parse(to))
        case ["walks", to, terrain]:
            return steps.RivalWalks(castle, PLACE_NAMES.parse(to), TERRAIN_NAMES.parse(terrain))
        case ["appears", to]:
            return reports.RivalMoves(castle, PLACE_NAMES.parse(to))
        case ["takes", chest]:
            return steps.CardsTaken(PLACE_NAMES.parse(chest), by=(castle,))
        case ["deposits"]:
            return steps.SetCards(ListChange(_some_cards(form)), True, castle)
        case ["uses"]:
            return steps.RivalUses(castle, _some_cards(form))
        case ["robs", loser, "ring" | "card" as loot]:
            ring = NO_RINGS if loot == "ring" else None
            return steps.RivalRobs(castle, CASTLE_NAMES.parse(loser), ring)
        case ["attacks"]:
            return reports.RivalAttacks(castle)
        case ["calls"]:
            return reports.RivalInvites(castle)
        case ["wins"]:
            return reports.RivalWins(castle)
        case ["dies"]:
            return steps.RivalDies(castle)
    raise unknown_tap()


def _some_cards(form: Fields) -> tuple[Card, ...]:
    if not (cards := counted_cards(form, "cards")):
        raise BadInput(tr("tap the cards first"))
    return cards


def _monster(power: str, wound: str, experience: bool) -> steps.MonsterMet:
    return steps.MonsterMet(
        parse_whole(power, 0, rules.MAX_POWER), parse_whole(wound, 0, rules.MAX_LIFE), experience
    )


def _known_chest(place: Place, form: Fields) -> steps.KnowChest:
    cards = counted_cards(form, "cards", BACK_OF.get(place))
    taken = form.whole("taken", 0, MOST_ALIKE, 0)
    return steps.KnowChest(place, Chest(cards, "whole" in form, taken))
