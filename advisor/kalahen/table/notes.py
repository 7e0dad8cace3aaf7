"""Corrections and notes, as changes to the keys of the position file, whose reader checks them."""

import re
from copy import deepcopy

from advisor.kalahen import rules
from advisor.kalahen.engine.notation import trap_text
from advisor.kalahen.engine.reports import assorted
from advisor.kalahen.files.pending_reader import PENDING_KEYS
from advisor.kalahen.files.position_reader import POSITION_KEYS, parse_trap
from advisor.kalahen.files.position_writer import Values
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.deck import BACK_OF, MAX_CARDS
from advisor.kalahen.rules.places import (
    CASTLE_NAMES,
    CHESTS,
    FOREST,
    PLACE_NAMES,
    TERRAIN_NAMES,
    Place,
)
from advisor.kalahen.rules.switches import OPTIONAL_RULES, RULE_NAMES
from advisor.kalahen.table.card_lists import amended, amended_cards, is_change
from advisor.kalahen.table.clauses import (
    VERBS,
    Clause,
    castle_and_rest,
    is_one_of,
    parse_clause,
    parse_news,
    parse_place,
    place_and_rest,
    typed_list,
    unlinked,
)
from advisor.kalahen.table.followed_game import SET, Due, Entry, FollowedGame
from advisor.kalahen.table.kit_notes import KitNotes, RivalNotes
from advisor.reading.errors import BadInput
from advisor.reading.names import NOTHING, Vocabulary, parse_flag, split_words
from advisor.reading.numbers import parse_whole
from advisor.wording import table as words
from advisor.wording.figures import counted

_FLAGS = {key: POSITION_KEYS[key] for key in ("rested", "attacked")}
_SETTINGS = Vocabulary(
    "value",
    {key: (key, *others) for key, others in (PENDING_KEYS | _FLAGS).items()}
    | {"rerolls_left": ("rerolls", "rerolls_left", "relances")},
)


class Notes:
    """A draft of the position's keys. `entry` is the correction made so far."""

    def __init__(self, moment: FollowedGame) -> None:
        self._moment, self._position = moment, moment.position
        self._old = moment.values()
        self._values, self._restarts = deepcopy(self._old), False

    def entry(self) -> Entry | None:
        old, new = self._old, self._values
        changes = {key: new.get(key) for key in {**new, **old} if old.get(key) != new.get(key)}
        changes |= {"pending": new.get("pending")} if self._restarts else {}
        return Entry(SET, changes) if changes else None

    def note(self, clause: Clause) -> None:
        """Take in a clause such as `life -2`, `chest 3 -key` or `rival C at 5`."""
        values, position, verb = self._values, self._position, clause.verb
        rest = clause.rest.removeprefix("=").strip()
        if not rest and verb != "skip":
            raise BadInput(f"{verb} needs a value; see help")
        match verb:
            case "set":
                self._set(rest)
            case "at" | "skip":
                self._restart(clause)
            case "markers":
                values["dangerous"] = amended(values["dangerous"], typed_list(rest), _terrain)
            case "flip":
                flipped = {TERRAIN_NAMES.parse(word) for word in split_words(rest)}
                values["dangerous"] = sorted(set(values["dangerous"]) ^ flipped)
            case "traps" | "trap":
                typed = _listed("+" + rest if verb == "trap" and rest[0] not in "+-" else rest)
                values["traps"] = amended(values.get("traps", []), typed, self._trap)
                values.setdefault("rules", {})["traps"] = (
                    bool(values["traps"]) or position.rules.traps
                )
            case "gone":
                values["gone"] = amended_cards(position.gone, rest, position)
            case "chest":
                place, cards = _chest_and_rest(rest, position)
                self._chest(place, unlinked(cards))
            case "taken":
                self._taken(*_chest_and_rest(rest, position))
            case "rival":
                self._about_rival(rest)
            case "rivals":
                values["rivals"] = [self.rival(word).values for word in _listed(rest)]
            case "rules":
                self._rules(rest)
            case _:
                KitNotes(values, position).note(Clause(verb, rest))

    def rival(self, text: str) -> RivalNotes:
        """The notes on a rival. One never met is taken to be as at the start of a game."""
        castle = CASTLE_NAMES.parse(text)
        if castle == self._position.castle:
            raise BadInput(f"{castle} is your own castle; name a rival's")
        rivals: list[Values] = self._values.setdefault("rivals", [])
        if castle not in [rival["castle"] for rival in rivals]:
            start = {"life": rules.MAX_LIFE, "gold": rules.START_GOLD}
            rivals.append(
                {"castle": castle, "rings": assorted(rules.START_RINGS).colours(), **start}
            )
        values = next(rival for rival in rivals if rival["castle"] == castle)
        return RivalNotes(values, self._position)

    def face(self, castle: str) -> None:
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

    def _trap(self, text: str) -> list[str]:
        return [trap_text(parse_trap(text, self._position.board))]

    def _restart(self, clause: Clause) -> None:
        position = self._position
        if clause.verb == "skip":
            clause.require_bare()
        at = parse_place(clause.rest, position) if clause.rest else position.at
        self._values["at"] = position.castle if at == FOREST and not clause.rest else at
        self._values.pop("pending", None)
        self._restarts = True

    def _rival_and_rest(self, text: str) -> tuple[RivalNotes, str]:
        castle, rest = castle_and_rest(text)
        return self.rival(castle or text.partition(" ")[0]), rest

    def _about_rival(self, text: str) -> None:
        rival, news = self._rival_and_rest(text)
        if not news:
            return
        values, clause = rival.values, parse_news(news)
        match clause.verb:
            case "at" if is_one_of(unlinked(clause.rest), words.HOME):
                values["at"] = values["castle"]
            case "at":
                values["at"] = parse_place(clause.rest, self._position)
            case "dead":
                clause.require_bare()
                self._values["rivals"].remove(values)
                self._leave_game(values.get("cards", []) + values.get("store", {}).get("cards", []))
            case "uses" if clause.rest:
                cards = amended_cards([], clause.rest, self._position)
                for card in cards:
                    rival.use(card)
                self._leave_game(cards)
            case "robs" if clause.rest:
                loser, loot = self._rival_and_rest(clause.rest)
                if loser.values is values:
                    raise BadInput("name the other rival, who was robbed")
                rival.rob(loser, loot)
            case _:
                rival.note(clause)

    def _leave_game(self, cards: list[str]) -> None:
        if cards:
            self._values["gone"] = self._values.get("gone", []) + cards

    def _chest(self, place: Place, text: str) -> None:
        position = self._position
        if not text:
            raise BadInput(f"list the cards of chest {place}, or changes like -key, or none")
        known, seen, taken = position.chest(place)
        cards = amended_cards(known, text, position)
        if is_change(text):
            # A card now known to be gone accounts for one of those taken face down.
            taken = max(0, taken - max(0, len(known) - len(cards)))
        else:
            seen, taken = True, 0
        self._values.setdefault("chests", {})[place] = {
            "cards": cards,
            "seen": seen,
            "taken": taken,
        }
        if place == position.at and self._values.get("pending", {}).get("decision") == "card":
            self._values["pending"]["offer"] = cards

    def _taken(self, place: Place, text: str) -> None:
        known, seen, taken = self._position.chest(place)
        typed = [word for word in _listed(text) if word == "a" or word not in words.LINKS]
        counts = [word for word in typed if word.lstrip("+-").isdigit()]
        if len(counts) > 1:
            raise BadInput("give one count, like taken 3 by C 2")
        count = parse_whole(counts[0], -taken, MAX_CARDS) if counts else 1
        takers = [self.rival(word) for word in typed if word not in counts]
        for rival in takers:
            for _ in range(count):
                rival.gain_face_down(BACK_OF[place])
            for _ in range(-count):
                if not rival.lose_face_down([BACK_OF[place]]):
                    raise BadInput(f"rival {rival.values['castle']} has no such card face down")
        taken += count * max(1, len(takers))
        if seen and count > 0 and taken > len(known):
            raise BadInput(
                f"chest {place} was seen with {counted(len(known), 'card')}, too few for {taken} "
                f"taken; list what it holds, like chest {place} key owl1"
            )
        chest = {"cards": list(map(str, known)), "seen": seen, "taken": taken}
        self._values.setdefault("chests", {})[place] = chest

    def _rules(self, text: str) -> None:
        house, (*name, value) = self._values.setdefault("rules", {}), text.split()
        rule = RULE_NAMES.find(" ".join(name))
        if rule and not RULE_NAMES.find(value):
            house[rule] = value
        elif VERBS.find(text) in ("stop", "no"):
            house |= dict.fromkeys(OPTIONAL_RULES, VERBS.find(text) == "stop")
        else:
            house |= dict.fromkeys(map(RULE_NAMES.parse, split_words(text)), True)

    def _set(self, text: str) -> None:
        clause, (name, _, value) = parse_clause(text), text.partition(" ")
        if clause.verb in words.NOTES and clause.verb != "set":
            return self.note(clause)
        key, value = _SETTINGS.parse(name), value.removeprefix("=").strip()
        if not value:
            raise BadInput(f"{key} needs a value; see help")
        if key in _FLAGS:
            cleared = value in NOTHING or (key == "rested" and not parse_flag(value))
            self._values[key] = None if cleared else value
        elif self._moment.due is not Due.ACTION:
            raise BadInput(f"{key} can be set only at a decision; use undo")
        else:
            listed = amended_cards([], value, self._position) if key == "offer" else value
            self._values.setdefault("pending", {})[key] = listed
        return None


def _listed(text: str) -> list[str]:
    """A list in which a place's name, like `gate 1` or `castle C`, is one word."""

    def joined(name: re.Match[str]) -> str:
        return name[1] + name[2] if PLACE_NAMES.find(name[0]) else name[0]

    return typed_list(re.sub(r"\b([a-z]{2,}) (v?\d|[a-h])\b", joined, text))


def _terrain(text: str) -> list[str]:
    return [TERRAIN_NAMES.parse(text)]


def _chest_and_rest(text: str, position: Position) -> tuple[Place, str]:
    place, rest = place_and_rest(text, position)
    if place not in CHESTS:
        raise BadInput(f"there is no chest at {place}; use one of {', '.join(CHESTS)}")
    return place, rest
