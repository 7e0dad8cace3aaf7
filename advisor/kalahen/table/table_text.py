"""What `follow`, `play` and `review` all say: a kit, a rival, a chest, a fight, a step."""

from collections.abc import Iterable

from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Step
from advisor.kalahen.engine.story import narrate
from advisor.kalahen.odds.fights import OUT_OF_REACH, score_needed
from advisor.kalahen.position import Foe, Position, Rival, Trap, rival_text
from advisor.kalahen.rules.board import road_code
from advisor.kalahen.rules.cards import Card, card_label
from advisor.kalahen.rules.kit_text import rings_text
from advisor.kalahen.rules.places import (
    CHESTS,
    FOREST,
    TERRAINS,
    TOWER,
    Place,
    place_text,
    terrain_text,
)
from advisor.kalahen.rules.rings import colour_text
from advisor.kalahen.rules.special_dice import dice_text
from advisor.kalahen.table.choices import total_to_win
from advisor.locale.figures import in_series, labelled, listed
from advisor.locale.messages import tr, trc, trn


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards)) or trc("cards", "none")


def kit_line(position: Position) -> str:
    """`11 life, 15 gold, 2 red rings; key owl:1; at home fox:1.`"""
    gold = trn("{count} gold", "{count} gold", position.gold)
    parts = [f"{_life(position.life)}, {gold}, {rings_text(position.rings)}"]
    if position.cards:
        parts.append(cards_text(position.cards))
    if position.experience:
        parts.append(trn("{count} experience", "{count} experience", position.experience))
    return in_series(parts + _at_home(position, rings_text(position.stored_rings))) + "."


def _life(count: int) -> str:
    return trn("{count} life", "{count} life", count)


def _rings(count: int) -> str:
    return trn("{count} ring", "{count} rings", count)


def _at_home(warrior: Position | Rival, rings: str) -> list[str]:
    stored = [rings] if warrior.stored_rings.size else []
    stored += map(card_label, warrior.stored_cards)
    return [tr("at home {things}", things=" ".join(stored))] if stored else []


def markers_line(position: Position) -> str:
    dangerous = [terrain_text(terrain) for terrain in TERRAINS if terrain in position.dangerous]
    line = tr("Dangerous: {terrains}.", terrains=listed(dangerous))
    sentences = [line if dangerous else tr("Dangerous: nothing.")]
    if position.traps:
        sentences.append(tr("Traps: {traps}.", traps=" ".join(map(_trap_label, position.traps))))
    return " ".join(sentences)


def _trap_label(trap: Trap) -> str:
    road = road_code(trap.road)
    return tr("{road}:bridge", road=road) if trap.blocks_bridge else road


def turn_lines(position: Position, turn: int) -> list[str]:
    """The heading of one of the player's turns."""
    place = tr("Turn {turn}, at {place}.", turn=turn, place=place_text(position.at))
    return ["", f"{place} {markers_line(position)}", kit_line(position)]


def rival_line(rival: Rival) -> str:
    who = f"{rival.name} ({rival.castle})" if rival.name else tr("Rival {name}", name=rival.castle)
    if rival.at != rival.castle:
        who = trc("a rival's place", "{rival} at {place}", rival=who, place=place_text(rival.at))
    cards = list(map(card_label, rival.cards))
    if rival.hidden:
        hidden = trn("{count} face down", "{count} face down", rival.hidden)
        backs = tr("({backs})", backs=" ".join(map(colour_text, rival.backs)))
        cards.append(f"{hidden} {backs}" if rival.backs else hidden)
    parts = [
        f"{_life(rival.life)}, {_rings(rival.rings.size)}",
        tr("cards {cards}", cards=", ".join(cards)) if cards else tr("cards none"),
        *_at_home(rival, _rings(rival.stored_rings.size)),
    ]
    return labelled(who, in_series(parts)) + "."


def chest_line(position: Position, place: Place) -> str:
    cards, seen, taken = position.chest(place)
    held = cards_text(cards)
    if not seen:
        held = tr("{cards} and more", cards=held) if cards else trc("a chest", "unseen")
    if taken:
        held = trn("{cards}, less {count} taken", "{cards}, less {count} taken", taken, cards=held)
    name = {TOWER: tr("Chest tower"), FOREST: tr("Chest forest")}.get(place)
    return labelled(name or tr("Chest {number}", number=place), held) + "."


def whole_position(position: Position) -> list[str]:
    """All that the player knows."""
    where = tr("Castle {name}, at {place}.", name=position.castle, place=place_text(position.at))
    return [
        f"{where} {markers_line(position)}",
        kit_line(position),
        *(chest_line(position, place) for place in CHESTS if place in position.chests),
        *map(rival_line, position.rivals),
    ]


def fight_line(position: Position) -> str:
    """The dice on the table, and what they must reach."""
    pending = position.pending
    dice = trn(
        "Dice {dice}, {count} reroll left",
        "Dice {dice}, {count} rerolls left",
        pending.rerolls_left,
        dice=dice_text(pending.dice),
    )
    return in_series([dice, aim_text(position)]) + "."


def aim_text(position: Position) -> str:
    """What the special dice must reach."""
    pending = position.pending
    if pending.foe is Foe.SATYRS:
        return tr("the target is {target}", target=pending.power)
    if pending.power is None:
        return trn(
            "{rival} spent {count} ring",
            "{rival} spent {count} rings",
            pending.rival_spent,
            rival=rival_text(position, pending.rival),
        )
    power = total_to_win(position)
    need = score_needed(power, pending.spent, position.bonus, position.rules.bonus_order)
    return tr("no throw can win") if need == OUT_OF_REACH else tr("you need {score}", score=need)


def actors_story(before: Game, step: Step, after: Game) -> list[str]:
    """A step told from the side of whoever takes it, even on another warrior's turn."""
    return list(narrate(before.as_actors_turn(), step, after))
