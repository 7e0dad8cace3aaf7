"""The answer about which branch to take and getting out, in words and in JSON."""

from typing import NamedTuple

from advisor.locale.figures import labelled, percent, ranked
from advisor.locale.messages import tr, trc
from advisor.maps.map_file import INVENTED_MAP
from advisor.sheets.screen import wrapped
from advisor.slohar.castle import Castle, kind_label
from advisor.slohar.moves import NextMove, Pawn, Route, next_move, onward
from advisor.slohar.race import ERROR, Branch, Race, RaceOdds, RaceSetting
from advisor.slohar.text import NOT_MODELLED, turns_text


class RouteAdvice(NamedTuple):
    """After a roll there are `branches`, best first, and `odds` are the best one's.

    Before a roll there is a `next_move` instead.
    """

    castle: Castle
    pawn: Pawn
    setting: RaceSetting
    odds: RaceOdds
    branches: list[Branch]
    next_move: NextMove | None

    def lines(self, show_all: bool = False) -> list[str]:
        lines = self._before_roll_lines(self.next_move) if self.next_move else []
        for rank, (route, odds) in enumerate(self.branches if show_all else self.branches[:2]):
            lines.append(ranked(self._move_text(route), rank, odds.first == self.odds.first))
            lines.append(f"  {_odds_text(odds)}")
        return [*lines, "", *race_assumptions(self.castle, self.pawn, self.setting)]

    def as_json(self) -> dict[str, object]:
        return {
            **self.odds._asdict(),
            "error": ERROR,
            "invented": self.castle.invented,
            "options": [
                {"to": route[-1], "route": route, **odds._asdict()} for route, odds in self.branches
            ],
        }

    def _before_roll_lines(self, move: NextMove) -> list[str]:
        ahead = tr(
            "The next roll forces a fight {fight} and can bring a card {card}. "
            "Give --roll for the branch to take.",
            fight=percent(move.forced_fight),
            card=percent(move.cards.chance(bool)),
        )
        start = trc("Slohar", "From {square}", square=self.pawn.square)
        return [labelled(start, _odds_text(self.odds)), *wrapped(ahead)]

    def _move_text(self, route: Route) -> str:
        end, turnings = route[-1], self._turnings(route)
        kind = kind_label(self.castle.kinds[end])
        if end in self.castle.levels:
            kind = tr("{kind}, level {level}", kind=kind, level=self.castle.levels[end])
        if turnings in ([], [end]):
            return tr("go to {square} ({kind})", square=end, kind=kind)
        return tr(
            "go to {square} ({kind}) by {turnings}",
            square=end,
            kind=kind,
            turnings=", ".join(turnings),
        )

    def _turnings(self, route: Route) -> list[str]:
        """The squares of a route that are chosen at a fork."""
        pawn, turnings = self.pawn, []
        for square in route:
            if len(onward(self.castle, pawn)) > 1:
                turnings.append(square)
            pawn = Pawn(square, pawn.square)
        return turnings


def advise_route(race: Race, roll: int | None = None) -> RouteAdvice:
    castle, pawn = race.castle, race.start
    if roll is None:
        return RouteAdvice(castle, pawn, race.setting, race.odds, [], next_move(castle, pawn))
    branches = race.branches(roll)
    return RouteAdvice(castle, pawn, race.setting, branches[0].odds, branches, None)


def race_assumptions(castle: Castle, pawn: Pawn, setting: RaceSetting) -> list[str]:
    notes = [INVENTED_MAP()] if castle.invented else []
    if pawn.behind is None and len(castle.ways[pawn.square]) > 1:
        notes.append(
            tr("You may leave {square} by any way; give --from if you may not.", square=pawn.square)
        )
    rival = tr(
        "With {life} life and the same gear throughout, against a rival who needs "
        "{turns} turns on average.",
        life=setting.life,
        turns=setting.rival_turns,
    )
    error = tr("Worked out in floating point, to a millionth.")
    return [*notes, *wrapped(rival), *wrapped(f"{NOT_MODELLED()} {error}")]


def _odds_text(odds: RaceOdds) -> str:
    if odds.turns is None:
        return tr("never gets out alive")
    return tr(
        "out first {first}, out alive {alive}, in {turns} on average",
        first=percent(odds.first),
        alive=percent(odds.survival),
        turns=turns_text(odds.turns, digits=1),
    )
