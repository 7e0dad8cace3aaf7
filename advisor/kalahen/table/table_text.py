"""What the companion and the tutor say: the kit, the question in hand and the advice."""

from collections.abc import Iterable, Iterator

from advisor.kalahen.engine.chance import ADDED_TO_WOUND, Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import trap_text
from advisor.kalahen.engine.record import Step
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.engine.story import narrate
from advisor.kalahen.odds.fights import OUT_OF_REACH, score_needed
from advisor.kalahen.position import Decision, Foe, Position, Rival
from advisor.kalahen.rules.cards import ITEM_NAMES, Card
from advisor.kalahen.rules.events import EVENTS, Fight
from advisor.kalahen.rules.kit_text import rings_text
from advisor.kalahen.rules.places import CHESTS, TERRAIN_NAMES, TERRAINS, place_text, spellings
from advisor.kalahen.rules.rings import COLOUR_NAMES
from advisor.kalahen.rules.special_dice import DICE, dice_text
from advisor.kalahen.table.card_lists import known_series
from advisor.kalahen.table.choosing import total_to_win
from advisor.kalahen.table.followed_game import ATTACKED, SET, Due, Entry, FollowedGame
from advisor.wording.figures import counted, listed

_ROLLS = {
    Luck.GOLD: "the d6 for gold",
    Luck.HEALING: "the d6 for the magician's care",
    Luck.VOYAGE: "the d6 for the voyage",
    Luck.FOREST: "the d6 of life that the Forest takes",
    Luck.TARGET: "the d10 for the Satyrs' target",
    Luck.MONSTER: "the monster's power, and the life that it takes (like 8 2)",
}


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards)) or "none"


def kit_line(position: Position) -> str:
    """`11 life, 15 gold, 2 red rings; key owl:1; at home fox:1.`"""
    parts = [f"{position.life} life, {position.gold} gold, {rings_text(position.rings)}"]
    if position.cards:
        parts.append(cards_text(position.cards))
    if position.experience:
        parts.append(f"{position.experience} experience")
    return "; ".join(parts) + _at_home(position, rings_text(position.stored_rings)) + "."


def _at_home(warrior: Position | Rival, rings: str) -> str:
    stored = [rings] if warrior.stored_rings.size else []
    stored += map(str, warrior.stored_cards)
    return f"; at home {' '.join(stored)}" if stored else ""


def markers_line(position: Position) -> str:
    dangerous = [terrain for terrain in TERRAINS if terrain in position.dangerous]
    traps = f" Traps: {' '.join(map(trap_text, position.traps))}." if position.traps else ""
    return f"Dangerous: {listed(dangerous) or 'nothing'}.{traps}"


def turn_lines(position: Position, turn: int) -> list[str]:
    """The heading of one of the player's turns."""
    place = f"Turn {turn}, at {place_text(position.at)}."
    return ["", f"{place} {markers_line(position)}", kit_line(position)]


def rival_line(rival: Rival) -> str:
    cards = list(map(str, rival.cards))
    if rival.hidden:
        backs = f" ({' '.join(rival.backs)})" if rival.backs else ""
        cards.append(f"{rival.hidden} face down{backs}")
    stored = _at_home(rival, counted(rival.stored_rings.size, "ring"))
    kit = f"{rival.life} life, {counted(rival.rings.size, 'ring')}"
    where = "" if rival.at == rival.castle else f" at {place_text(rival.at)}"
    return f"Rival {rival.castle}{where}: {kit}; cards {', '.join(cards) or 'none'}{stored}."


def chest_line(position: Position, place: str) -> str:
    cards, seen, taken = position.chest(place)
    held = cards_text(cards) if seen else f"{cards_text(cards)} and more" if cards else "unseen"
    return f"Chest {place}: {held}{f', less {taken} taken' if taken else ''}."


def whole_position(position: Position) -> list[str]:
    """All that the player knows."""
    return [
        f"Castle {position.castle}, at {place_text(position.at)}. {markers_line(position)}",
        kit_line(position),
        *(chest_line(position, place) for place in CHESTS if place in position.chests),
        *map(rival_line, position.rivals),
    ]


def fight_line(position: Position) -> str:
    """The dice on the table, and what they must reach."""
    pending = position.pending
    line = f"Dice {dice_text(pending.dice)}, {counted(pending.rerolls_left, 'reroll')} left"
    if pending.foe is Foe.SATYRS:
        return f"{line}; the target is {pending.power}."
    if pending.power is None:
        return f"{line}; castle {pending.rival} spent {counted(pending.rival_spent, 'ring')}."
    power = total_to_win(position)
    need = score_needed(power, pending.spent, position.bonus, position.rules.bonus_order)
    return f"{line}; " + ("no throw can win." if need == OUT_OF_REACH else f"you need {need}.")


def expected_cards(moment: FollowedGame) -> tuple[Card, ...]:
    """The cards last known to be in the open chest, or in the beaten rival's hand."""
    position = moment.position
    if position.pending.decision is Decision.CARD:
        return position.chest(position.at).cards
    return position.rival(position.pending.rival).cards


def is_unchanged_likely(moment: FollowedGame) -> bool:
    """Whether the open chest was seen whole, and no card is known to have left it since."""
    chest = moment.position.chest(moment.position.at)
    return moment.position.pending.decision is Decision.CARD and chest.seen and not chest.taken


def request(moment: FollowedGame) -> str:
    """What to type when no decision is due: `give the d6 for gold`."""
    state, position = moment.game.state, moment.position
    rival = state.pending.rival if state.actor == ME else state.warriors[state.actor].castle
    match moment.due:
        case Due.ROLL:
            return f"give {_roll(moment)}"
        case Due.SAW if state.pending.decision is Decision.STEAL:
            return f"list the cards that castle {rival} carries, or none"
        case Due.SAW if known := expected_cards(moment):
            enter = "Enter if unchanged, " if is_unchanged_likely(moment) else ""
            return (
                f"list the chest's cards; it had {cards_text(known)} ({enter}-{known[0]} if gone)"
            )
        case Due.SAW:
            return f"list the cards at {place_text(position.at)}, like key owl1 potion3"
        case Due.SPENT:
            return f"give the number of rings that castle {rival} spent"
        case Due.TOTAL:
            return f"give the total that castle {rival} threw, with rings and weapons"
        case Due.LOST:
            return f"name what castle {rival} took from you: a card, a ring's colour, or none"
        case Due.JOINED:
            return f"say whether castle {rival} comes: yes or no"
    return "undo takes the last line back, and Enter leaves"


def _roll(moment: FollowedGame) -> str:
    chance, at, pending = moment.game.chance, moment.position.at, moment.position.pending
    assert chance
    faces = len(chance.outcomes.weights)
    match chance.luck:
        case Luck.EVENT:
            return f"the d{faces} for the event"
        case Luck.POWER:
            fight = EVENTS[at][(pending.event or 0) - 1]
            assert isinstance(fight, Fight)
            added = f"{fight.base} + " if fight.base else ""
            return f"the monster's power ({added}d{faces})"
        case Luck.WOUND if ADDED_TO_WOUND[at]:
            return f"the d6 for the wound, before {ADDED_TO_WOUND[at]} is added"
        case Luck.WOUND:
            return "the special die for the wound"
        case Luck.DICE if pending.dice:
            return f"the {counted(DICE - len(pending.dice), 'new die', 'new dice')}"
        case Luck.DICE:
            return "the three dice, like 3 2 1p"
    return _ROLLS[chance.luck]


def actors_story(before: Game, step: Step, after: Game) -> list[str]:
    """A step told from the side of whoever takes it, even on another warrior's turn."""
    seen = before.copy()
    seen.state.turn = seen.actor
    return list(narrate(seen, step, after))


def consequences(before: FollowedGame, entry: Entry, after: FollowedGame) -> Iterator[str]:
    """The echo of an entry that is neither the player's action nor a roll."""
    was, now = before.position, after.position
    if new := known_series(now) - known_series(was):
        yield f"New series: {listed(sorted(new))}."
    if entry.kind == Due.SAW:
        yield f"{counted(len(now.pending.offer), 'card').capitalize()} seen."
    elif entry.kind == Due.TOTAL:
        yield from _duel_verdict(before, after)
    elif entry.kind == ATTACKED:
        yield rival_line(now.rival(entry.value))
    elif entry.kind == Due.SPENT:
        yield from (rival_line(rival) for rival in now.rivals if rival not in was.rivals)
    elif entry.kind != SET:
        if was.life != now.life:
            yield f"Life {now.life}."
    else:
        # A turn's heading shows the kit and the markers anyway.
        if after.decision is not Decision.MOVE:
            lines = (kit_line, markers_line)
            yield from (line(now) for line in lines if line(now) != line(was))
        yield from (chest_line(now, p) for p in CHESTS if now.chest(p) != was.chest(p))
        yield from (rival_line(rival) for rival in now.rivals if rival not in was.rivals)
        if entry.value.keys() & {"rules", "gone", "rested"} and "rivals" not in entry.value:
            yield "Noted."
        yield from (f"Rival {castle} is out." for castle in _castles(was) - _castles(now))


def _castles(position: Position) -> set[str]:
    return {rival.castle for rival in position.rivals}


def _duel_verdict(before: FollowedGame, after: FollowedGame) -> Iterator[str]:
    if before.game.state.pending.foe is Foe.ATTACKER:
        yield {Due.SAW: "You win.", Due.LOST: "You lose."}.get(after.due, "A tie.")


def names_in_play(position: Position) -> list[str]:
    """The places, cards, colours and terrains that are worth completing."""
    places = [name for place in position.board.places for name in spellings(place)[:3]]
    names = (ITEM_NAMES, COLOUR_NAMES, TERRAIN_NAMES)
    return [
        *map(str, position.pending.offer),
        *(name for name in places if " " not in name),
        *sorted(known_series(position)),
        *(name for vocabulary in names for name in vocabulary.spellings()),
    ]
