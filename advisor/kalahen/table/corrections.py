"""Corrections and notes, as changes to the keys of the position file, whose reader checks them."""

from copy import deepcopy

from advisor.kalahen import rules
from advisor.kalahen.engine.observed import assorted
from advisor.kalahen.files.pending_reader import PENDING_KEYS
from advisor.kalahen.files.position_writer import Values, changed_values
from advisor.kalahen.files.traps import trap_text
from advisor.kalahen.position import Chest, Decision
from advisor.kalahen.rules.cards import Card, card_label, parse_card, written_card
from advisor.kalahen.rules.deck import BACK_OF
from advisor.kalahen.rules.places import CHESTS, FOREST, Place, place_text
from advisor.kalahen.table import steps
from advisor.kalahen.table.entries import SET, Entry
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.kit_corrections import Kit, RivalKit, change_cards
from advisor.kalahen.table.steps import Correction, Due, KitCorrection, ListChange
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput


class Corrections:
    """A draft of the position's keys. `entry` is the correction made so far."""

    def __init__(self, now: FollowedGame) -> None:
        self._now, self._position = now, now.position
        self._old = now.values()
        self._values, self._restarts = deepcopy(self._old), False

    def entry(self) -> Entry | None:
        changes = changed_values(self._old, self._values)
        changes |= {"pending": self._values.get("pending")} if self._restarts else {}
        return Entry(SET, changes) if changes else None

    def correct(self, step: Correction) -> None:
        values, position = self._values, self._position
        if isinstance(step, KitCorrection):
            (self.rival(step.rival) if step.rival else Kit(values, position)).correct(step)
            return
        match step:
            case steps.RestartTurn(at):
                values["at"] = at or (position.castle if position.at == FOREST else position.at)
                values.pop("pending", None)
                self._restarts = True
            case steps.SetMarkers(change):
                kept = set() if change.whole else position.dangerous
                self._set_markers({*kept, *change.added} - set(change.removed))
            case steps.FlipMarkers(terrains):
                self._set_markers({*position.dangerous} ^ terrains)
            case steps.SetTraps(change):
                values["traps"] = list(map(trap_text, change.applied(position.traps, trap_text)))
                if values["traps"]:
                    values.setdefault("rules", {})["traps"] = True
            case steps.SetGone(change):
                change_cards(values, "gone", change)
            case steps.SetChest(place, change):
                self._set_chest(place, self._changed_chest(place, change))
            case steps.KnowChest(place, chest):
                self._set_chest(_with_chest(place), chest)
            case steps.CardsTaken():
                self._take_cards(step)
            case steps.SetRules(changed):
                values.setdefault("rules", {}).update(changed)
            case steps.SetValue(key, value):
                self._set_value(key, value)
            case steps.SetRivals(rivals):
                values["rivals"] = [self.rival(it.castle, it.name).values for it in rivals]
            case steps.ListRival(castle, name):
                self.rival(castle, name)
            case steps.RivalAt(castle, place):
                self.rival(castle).values["at"] = place
            case steps.RivalBacks(castle, change):
                self.rival(castle).set_backs(change)
            case steps.RivalShows(castle, cards):
                self.rival(castle).show(cards)
            case steps.RivalUses(castle, cards):
                for card in cards:
                    self.rival(castle).use(card)
                change_cards(values, "gone", ListChange(cards))
            case steps.RivalRobs(castle, loser, loot):
                if loser == castle:
                    raise BadInput(tr("name the other rival, who was robbed"))
                self.rival(castle).rob(self.rival(loser), loot)
            case steps.RivalDies(castle):
                self._remove_rival(castle)

    def rival(self, castle: Place, name: str = "") -> RivalKit:
        """The notes on a rival. One never met is taken to be as at the start of a game."""
        if castle == self._position.castle:
            raise BadInput(tr("{castle} is your own castle; name a rival's", castle=castle))
        rivals: list[Values] = self._values.setdefault("rivals", [])
        if castle not in [rival["castle"] for rival in rivals]:
            start = {"life": rules.MAX_LIFE, "gold": rules.START_GOLD}
            rivals.append(
                {"castle": castle, "rings": assorted(rules.START_RINGS).colours(), **start}
            )
        values = next(rival for rival in rivals if rival["castle"] == castle)
        if name:
            values["name"] = name
        return RivalKit(values, self._position)

    def face(self, castle: Place) -> None:
        """Make way for an attack that the player reports.

        Between two turns there is no telling which of them it belongs to, so earlier duels cannot
        forbid it.
        """
        rival, position = self.rival(castle), self._position
        if position.at != position.castle:
            rival.values["at"] = position.at
        if position.pending.decision is Decision.MOVE:
            self._values.pop("attacked", None)
            self._values.pop("pending", None)

    def know_chest(self, place: Place, chest: Chest) -> None:
        if chest != self._position.chest(place):
            values = chest._asdict() | {"cards": list(map(written_card, chest.cards))}
            self._values.setdefault("chests", {})[place] = values

    def _set_markers(self, dangerous: set[str]) -> None:
        if dangerous != self._position.dangerous:
            self._values["dangerous"] = sorted(dangerous)

    def _remove_rival(self, castle: Place) -> None:
        rival = self.rival(castle).values
        self._values["rivals"].remove(rival)
        if known := rival.get("cards", []) + rival.get("store", {}).get("cards", []):
            change_cards(self._values, "gone", ListChange(tuple(map(parse_card, known))))

    def _changed_chest(self, place: Place, change: ListChange[Card]) -> Chest:
        known, seen, taken = self._position.chest(_with_chest(place))
        cards = tuple(sorted(change.applied(known, card_label)))
        if change.whole:
            seen, taken = True, 0
        else:
            # A card now known to be gone accounts for one of those taken face down.
            taken = max(0, taken - max(0, len(known) - len(cards)))
        return Chest(cards, seen, taken)

    def _set_chest(self, place: Place, chest: Chest) -> None:
        self.know_chest(place, chest)
        is_open = self._values.get("pending", {}).get("decision") == Decision.CARD
        if is_open and place == self._position.at:
            self._values["pending"]["offer"] = list(map(written_card, chest.cards))

    def _take_cards(self, step: steps.CardsTaken) -> None:
        place, count = _with_chest(step.place), step.count
        known, seen, taken = self._position.chest(place)
        for rival in map(self.rival, step.by):
            for _ in range(count):
                rival.gain_face_down(BACK_OF[place])
            for _ in range(-count):
                if not rival.lose_face_down([BACK_OF[place]]):
                    raise BadInput(tr("{rival} has no such card face down", rival=rival.text))
        taken += count * max(1, len(step.by))
        if seen and count > 0 and taken > len(known):
            raise BadInput(
                trn(
                    "chest {place} was seen with {count} card, too few for {taken} taken; "
                    "list what it holds, like chest {place} key owl1",
                    "chest {place} was seen with {count} cards, too few for {taken} taken; "
                    "list what it holds, like chest {place} key owl1",
                    len(known),
                    place=place,
                    taken=taken,
                )
            )
        self.know_chest(place, Chest(known, seen, taken))

    def _set_value(self, key: str, value: object) -> None:
        if key not in PENDING_KEYS:
            self._values[key] = value
        elif self._now.due is Due.ACTION:
            self._values.setdefault("pending", {})[key] = value
        else:
            raise BadInput(tr("{key} can be set only at a decision; use undo", key=key))


def _with_chest(place: Place) -> Place:
    if place not in CHESTS:
        raise BadInput(
            tr("there is no chest at {place}; use 1 to 6, tower or forest", place=place_text(place))
        )
    return place
