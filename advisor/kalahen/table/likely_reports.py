"""What a real table is likely to report next, for a face that offers it instead of asking."""

from itertools import islice
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.engine.reports import RivalMoves
from advisor.kalahen.position import Decision, Position, Rival
from advisor.kalahen.rules.cards import SHIELD, SWORD, Card, fight_bonus, may_be_stolen
from advisor.kalahen.rules.places import CHESTS, Place
from advisor.kalahen.rules.rings import kits
from advisor.kalahen.rules.special_dice import MAX_SCORE
from advisor.kalahen.table.entries import MOVED, report_in
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.kalahen.table.rival_roads import ordinary_walks
from advisor.kalahen.table.steps import RivalWalks

_ENTRIES_IN_A_ROUND = 40


class RivalsTurn(NamedTuple):
    """One who is `lost` has gone unreported for so long that the notes put them at home.

    `chest` is one that they have just reached and not yet taken from, and `may_deposit` whether
    they have just come home with cards.
    """

    rival: Rival
    walks: list[RivalWalks]
    lost: bool
    has_moved: bool
    chest: Place | None
    may_deposit: bool


def rivals_turns(record: PlayerRecord) -> list[RivalsTurn]:
    """Since the player's last move."""
    now = record.now
    position, turns = now.position, []
    for rival in position.rivals:
        has_moved, at_home = now.sightings.get(rival.castle) == now.moves, rival.at == rival.castle
        lost = bool(now.moves) and at_home and not has_moved and rival.castle not in now.tracked
        chest = _unopened_chest(record, rival) if has_moved else None
        carries = bool(rival.hidden) or any(card.series for card in rival.cards)
        walks, may_deposit = ordinary_walks(rival, position), has_moved and at_home and carries
        turns.append(RivalsTurn(rival, walks, lost, has_moved, chest, may_deposit))
    return turns


def awaits_rivals(now: FollowedGame) -> bool:
    """Whether a rival whose last turn was reported has yet to have this one reported."""
    return any(now.sightings.get(it.castle) == now.moves - 1 for it in now.position.rivals)


def has_cards_left(position: Position, place: Place) -> bool:
    chest = position.chest(place)
    return place in CHESTS and not (chest.seen and chest.taken >= len(chest.cards))


def likely_totals(now: FollowedGame) -> list[int]:
    """Of the rival who throws. Their weapons may be face down, so each is allowed for."""
    state = now.game.state
    bonuses = range(fight_bonus((SWORD, SHIELD), state.warriors[state.actor].experience) + 1)
    spent, order = state.pending.spent, state.rules.bonus_order
    scores = range(MAX_SCORE + 1)
    return sorted(
        {rules.fight_total(it, spent, bonus, order) for it in scores for bonus in bonuses}
    )


def losable_cards(position: Position) -> list[Card]:
    return list(filter(may_be_stolen, dict.fromkeys(position.cards)))


def possible_ring_thefts(position: Position) -> list[act.StealRing]:
    """The notes only guess at the colours of a rival's rings, so any colour may be there."""
    has_room = position.rings.size < rules.MAX_RINGS
    is_stealing = position.pending.decision is Decision.STEAL
    return [act.StealRing(ring) for ring in kits(1)] if is_stealing and has_room else []


def _unopened_chest(record: PlayerRecord, rival: Rival) -> Place | None:
    hidden_later = rival.hidden
    for entry, after, _ in islice(reversed(record.entries), _ENTRIES_IN_A_ROUND):
        hidden = sum(it.hidden for it in after.position.rivals if it.castle == rival.castle)
        if hidden < hidden_later:
            return None
        hidden_later = hidden
        move = report_in(entry) if entry.kind == MOVED else None
        if isinstance(move, RivalMoves) and move.castle == rival.castle:
            return move.to if has_cards_left(record.now.position, move.to) else None
    return None
