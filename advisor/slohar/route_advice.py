"""The answer about which branch to take and getting out, in words and in JSON."""

from typing import NamedTuple

from advisor.locale.figures import labelled, listed, percent, ranked
from advisor.locale.messages import tr, trc, trn
from advisor.maps.map_file import INVENTED_MAP
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import wrapped
from advisor.slohar.castle import kind_label
from advisor.slohar.moves import NextMove, Pawn, Route, next_move, onward
from advisor.slohar.plays import ERROR
from advisor.slohar.race import Branch, Race, RaceOdds
from advisor.slohar.text import NOT_MODELLED, turns_text

_SLIGHT = 0.0005
"""A difference that one decimal of a percentage would not show."""


class RouteAdvice(NamedTuple):
    """After a roll there are `branches`, best first, and `odds` are the best one's.

    Before a roll there is a `next_move` instead. `unshopped` is the chance of getting out first
    with no shopping, if that is less.
    """

    race: Race
    odds: RaceOdds
    branches: list[Branch]
    next_move: NextMove | None
    unshopped: float | None

    def lines(self, show_all: bool = False) -> list[str]:
        lines = self._before_roll_lines(self.next_move) if self.next_move else []
        for rank, branch in enumerate(self.branches):
            if show_all or rank < 2 or branch.duel is not None:
                lines += wrapped(
                    ranked(self._move_text(branch), rank, branch.odds.first == self.odds.first)
                )
                lines.append(f"  {_odds_text(branch.odds)}")
        if self.unshopped is not None:
            chance = percent(self.unshopped)
            lines.append(
                tr("This counts on the shops: without them, out first {chance}.", chance=chance)
            )
        return [*lines, "", *race_assumptions(self.race)]

    def as_json(self) -> dict[str, object]:
        options = [
            {
                "to": route[-1],
                "route": route,
                **odds._asdict(),
                "buy": [item.name for item in buy],
                "attack": None if duel is None else duel + 1,
            }
            for route, odds, buy, duel in self.branches
        ]
        return {
            **self.odds._asdict(),
            "error": ERROR,
            "invented": self.race.castle.invented,
            "options": options,
            "without_shops": self.unshopped,
            "rivals": [
                {"survival": one.survival, "turns": one.turns} for one in self.race.rival_odds()
            ],
        }

    def _before_roll_lines(self, move: NextMove) -> list[str]:
        ahead = tr(
            "The next roll forces a fight {fight} and can bring a card {card}. "
            "Give --roll for the branch to take.",
            fight=percent(move.forced_fight),
            card=percent(move.cards.chance(bool)),
        )
        start = trc("Slohar", "From {square}", square=self.race.start.square)
        return [labelled(start, _odds_text(self.odds)), *wrapped(ahead)]

    def _move_text(self, branch: Branch) -> str:
        way = self._way_text(branch.route)
        if branch.duel is not None:
            return tr("{move}, and attack rival {number}", move=way, number=branch.duel + 1)
        if branch.buy:
            return tr(
                "{move}, and buy {gear}", move=way, gear=listed([one.name for one in branch.buy])
            )
        return way

    def _way_text(self, route: Route) -> str:
        castle, end, turnings = self.race.castle, route[-1], self._turnings(route)
        kind = kind_label(castle.kinds[end])
        if end in castle.levels:
            kind = tr("{kind}, level {level}", kind=kind, level=castle.levels[end])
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
        pawn, turnings = self.race.start, []
        for square in route:
            if len(onward(self.race.castle, pawn)) > 1:
                turnings.append(square)
            pawn = Pawn(square, pawn.square)
        return turnings


def advise_route(race: Race, roll: int | None = None) -> RouteAdvice:
    branches = race.branches(roll) if roll else []
    odds = branches[0].odds if roll else race.odds
    unshopped = _without_shops(race, roll) if race.castle.stocks else odds.first
    move = None if roll else next_move(race.castle, race.start)
    return RouteAdvice(
        race, odds, branches, move, unshopped if odds.first - unshopped > _SLIGHT else None
    )


def _without_shops(race: Race, roll: int | None) -> float:
    try:
        bare = Race(race.castle._replace(stocks={}), race.start, race.setting)
    except NoSolution:
        return 0
    return (bare.branches(roll)[0].odds if roll else bare.odds).first


def race_assumptions(race: Race) -> list[str]:
    castle, pawn, setting = race.castle, race.start, race.setting
    notes = [INVENTED_MAP()] if castle.invented else []
    if pawn.behind is None and len(castle.ways[pawn.square]) > 1:
        notes.append(
            tr("You may leave {square} by any way; give --from if you may not.", square=pawn.square)
        )
    if castle.stocks:
        gold = trn("{count} gold", "{count} gold", setting.gold)
        terms = [tr("You have {life} life and {gold}.", life=setting.life, gold=gold)]
    else:
        terms = [tr("You have {life} life, and the same gear throughout.", life=setting.life)]
    if not setting.rivals:
        terms.append(tr("A rival needs {turns} turns on average.", turns=setting.rival_turns))
    notes += wrapped(" ".join(terms))
    for number, (rival, odds) in enumerate(zip(setting.rivals, race.rival_odds(), strict=True), 1):
        about = tr(
            "Rival {number}, on {square} with {life} life",
            number=number,
            square=rival.pawn.square,
            life=rival.life,
        )
        notes += wrapped(labelled(about, _rival_text(odds)))
        if rival.pawn.behind is None and len(castle.ways[rival.pawn.square]) > 1:
            notes.append(tr("He may leave by any way; give --rival-from if he may not."))
    squares = [pawn.square, *(rival.pawn.square for rival in setting.rivals)]
    if not setting.walk_on and any(castle.kinds[square] == "barrier" for square in squares):
        notes.append(tr("A pawn that stands on a barrier is taken to have beaten it."))
    if setting.rivals:
        notes.append(tr("Rivals do not shop, and no duel is counted after this move."))
    error = tr("Worked out in floating point, to a millionth.")
    return [*notes, *wrapped(f"{NOT_MODELLED()} {error}")]


def _rival_text(odds: RaceOdds) -> str:
    if odds.turns is None:
        return tr("never gets out alive")
    turns = turns_text(odds.turns, digits=1)
    return tr("out alive {alive}, in {turns} on average", alive=percent(odds.survival), turns=turns)


def _odds_text(odds: RaceOdds) -> str:
    if odds.turns is None:
        return tr("never gets out alive")
    return tr(
        "out first {first}, out alive {alive}, in {turns} on average",
        first=percent(odds.first),
        alive=percent(odds.survival),
        turns=turns_text(odds.turns, digits=1),
    )
