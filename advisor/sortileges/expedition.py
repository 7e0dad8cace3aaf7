"""A whole expedition played die by die, from the village to the castle and back."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from advisor.sortileges import rules
from advisor.sortileges.band import Adviser, Band
from advisor.sortileges.board import Board
from advisor.sortileges.party import Party
from advisor.sortileges.rules import Draw
from advisor.sortileges.simulator import arrive, roll


class Itinerary(NamedTuple):
    """A walk through `rooms` from its first place, and the next step home from every place."""

    walk: tuple[str, ...]
    homeward: Mapping[str, str]
    rooms: frozenset[str]


class Plan(NamedTuple):
    """Turn home after so many rooms, or once the party is below a percentage of its full life."""

    rooms: int
    life_percent: int = 0


class Setup(NamedTuple):
    """Everything that is settled before the first die."""

    board: Board
    itinerary: Itinerary
    party: Party
    bowl: Mapping[str, int]
    gold: int = 0


class Result(NamedTuple):
    """Gold counts only if someone brings it home."""

    survivors: int
    gold: int
    turns: float


class Expedition:
    """One party's journey. `play` runs it to the end."""

    def __init__(self, dice: Random, setup: Setup, adviser: Adviser) -> None:
        self._dice, self._board, self._itinerary = dice, setup.board, setup.itinerary
        self._adviser, self._gold = adviser, setup.gold
        self._band = Band(dice, setup.party, setup.bowl, adviser)
        self._full_life = sum(character.full_life for character in self._band.party)
        self._place = setup.itinerary.walk[0]
        self._sprung: set[str] = set()
        self._looted: set[str] = set()
        self._fountains: dict[str, str | None] = {}

    def play(self, plan: Plan) -> Result:
        """Follow the itinerary until the plan says to turn, then take the safest way home."""
        band = self._band
        for place in self._itinerary.walk[1:]:
            weary = not band.life or 100 * band.life < plan.life_percent * self._full_life
            if weary or len(self._looted) >= plan.rooms:
                break
            # A party that failed to open the secret door is already where the walk comes out.
            if place != self._place and self._may_enter(place):
                self._step(place)
        while band.life and self._place != self._board.village:
            self._step(self._itinerary.homeward[self._place])
        return Result(len(band.party), self._gold + band.gold if band.life else 0, band.turn)

    def _may_enter(self, place: str) -> bool:
        if self._board.points[place] != "magic room":
            return True
        while self._band.has("thief"):
            if roll(self._dice) >= rules.OPEN_ON:
                return True
            self._wait(1)
            self._free_statues()
        return False

    def _wait(self, turns: int) -> None:
        for _ in range(turns):
            self._band.turn += 1
            self._meet(arrive(self._dice, rules.WAITING_POINT)[0])

    def _step(self, place: str) -> None:
        self._place = place
        self._band.turn += 1 if place in self._board.indoors else 1 / rules.OUTDOOR_PACE
        if place in self._itinerary.rooms:
            self._looted.add(place)
        draw, trap = arrive(self._dice, self._board.points[place])
        if trap and place not in self._sprung:
            self._sprung.add(place)
            self._band.spring_trap()
        if self._meet(draw) and place in self._board.fountains:
            self._fountains[place] = self._band.drink(self._fountains.get(place))
        self._free_statues()

    def _meet(self, draw: Draw) -> bool:
        """Fight what is drawn and take its treasure; say whether the party holds the place."""
        indoors = self._place in self._board.indoors
        landing = self._board.points[self._itinerary.homeward[self._place]]
        loot, held = self._band.meet(draw, landing, indoors)
        for treasure in loot:
            self._band.take(treasure, indoors)
        return held and self._band.life > 0

    def _free_statues(self) -> None:
        band = self._band
        while band.may_free_statue():
            band.try_to_free_statue()
            if not (band.may_free_statue() and self._adviser.waits(band.party)):
                break
            self._wait(rules.UNPETRIFY_TURNS)
        band.leave_statues()
