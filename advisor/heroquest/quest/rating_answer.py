"""How hard a quest is: the answer, in words and in JSON."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from textwrap import shorten
from typing import NamedTuple

from advisor.heroquest.cards import EDITIONS
from advisor.heroquest.names import name_label
from advisor.heroquest.quest.board import CORRIDOR, ROOM_OF, ROOMS, first, square_text
from advisor.heroquest.quest.engine.state import Ending
from advisor.heroquest.quest.files.survey import Survey
from advisor.heroquest.quest.ladder import Place, place
from advisor.heroquest.quest.party import Heroes, drafts, hero_text, parse_party
from advisor.heroquest.quest.rating import MEASURES, Record, Series, count_interval, records
from advisor.heroquest.quest.survey_text import goal_text, left_out_lines, remarks_json
from advisor.heroquest.text import source_text
from advisor.locale.figures import decimal, labelled, listed, percent, percentage
from advisor.locale.messages import Message, tr, trc, trn
from advisor.sheets.screen import columns, spare_width, wrapped
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, Tally

WORST_SHOWN = 3
UNWINNABLE = Message("The goal or the way out cannot be reached, so no party can succeed.")
_CARELESS_GAMES = 250
_HEADINGS = {
    "deaths": (Message("Deaths", "HeroQuest"), 2),
    "body_lost": (Message("Body lost"), 1),
    "turns": (Message("Turns", "HeroQuest"), 0),
    "gold": (Message("Gold", "HeroQuest"), 0),
}
"""Each measure's name and its decimals."""


class Rating(NamedTuple):
    """`place` is None for a party or cards that the base quests were not rated with."""

    survey: Survey
    heroes: Heroes
    seed: int
    careful: Record
    careless: Record
    place: Place | None

    def verdict(self) -> str:
        chance = win_text(self.careful)
        if self.survey.is_whole:
            return tr("the party succeeds {chance}", chance=chance)
        return tr("in the part that can be played, the party succeeds {chance}", chance=chance)

    def lines(self, show_all: bool = False) -> list[str]:
        rows = [
            ("", tr("Careful party"), tr("Careless party")),
            *record_rows((self.careful, self.careless), MEASURES),
        ]
        notes = [line for note in self._notes() for line in wrapped(note)]
        return [
            *wrapped(labelled(self.survey.name, self.verdict())),
            *wrapped(self._place_text()),
            "",
            *columns(rows),
            *self._rooms_table(show_all),
            "",
            *notes,
            *left_out_lines(self.survey),
            source_text(self.survey.quest.cards),
        ]

    def as_json(self) -> dict[str, object]:
        record = self.careful
        rooms = [
            {
                "room": room,
                "square": None if room == CORRIDOR else square_text(first(ROOMS[room])),
                **_mean_json("deaths", record.deaths[room], record.heroes),
                **_mean_json("body_lost", record.wounds[room]),
            }
            for room in record.worst_rooms()
        ]
        return {
            "seed": self.seed,
            "edition": self.survey.quest.cards.edition,
            "goal": self.survey.quest.goal,
            "unread_goal": self.survey.unread_goal,
            **record_json(record),
            "rooms": rooms,
            "careless": record_json(self.careless),
            "place": self.place._asdict() if self.place else None,
            "unreachable": self.survey.unreachable,
            **remarks_json(self.survey),
        }

    def _place_text(self) -> str:
        if not self.survey.can_be_won:
            return UNWINNABLE()
        if not self.survey.is_whole:
            return tr("Some monsters are never met, so this is no rating of the whole quest.")
        if not self.place:
            return tr(
                "Only the usual four, with the printed cards, are set beside the base quests."
            )
        harder, least, most, among, nearest = self.place
        return tr(
            "By wounds, deaths and failures, it is harder than {count} of the {among} "
            "base quests{doubt}; the nearest is {nearest}.",
            count=harder,
            among=among,
            doubt=f" ({range_text(least, most)})" if least < most else "",
            nearest=nearest,
        )

    def _rooms_table(self, show_all: bool) -> list[str]:
        record = self.careful
        rooms = record.worst_rooms()[: None if show_all else WORST_SHOWN]
        rows = [(room_label(room), *room_figures(record, room)) for room in rooms]
        header = (tr("Deadliest"), trc("HeroQuest", "Deaths"), tr("Body lost"))
        space = spare_width([header, *rows])
        holds = [
            tr("Holds"),
            *(shorten(self._contents(it), space, placeholder=" ...") for it in rooms),
        ]
        table = [(*row, cell) for row, cell in zip([header, *rows], holds, strict=True)]
        return ["", *columns(table)] if rows else []

    def _contents(self, room: int) -> str:
        quest = self.survey.quest
        things = Counter(
            it.title or name_label(it.figure.name)
            for it in quest.monsters
            if ROOM_OF[it.square] == room
        )
        things.update(name_label(it.kind) for at, it in quest.traps.items() if ROOM_OF[at] == room)
        named = [f"{count} × {name}" if count > 1 else name for name, count in things.most_common()]
        return ", ".join(named)

    def _notes(self) -> list[str]:
        quest = self.survey.quest
        party = listed([hero_text(hero, quest.cards) for hero in self.heroes])
        notes = [
            tr(
                "Estimates for our bots' play, with 95% intervals: {games} careful games and "
                "{others} careless, seed {seed}.",
                games=self.careful.games,
                others=self.careless.games,
                seed=self.seed,
            ),
            f"{labelled(tr('Party'), party)}. {labelled(tr('Goal'), goal_text(quest))}.",
        ]
        if self.careful.cut_off or self.careless.cut_off:
            notes.append(
                tr(
                    "Successes in which fallen rock had cut off monsters: {careful} of the "
                    "careful party's, {careless} of the careless party's.",
                    careful=self.careful.cut_off,
                    careless=self.careless.cut_off,
                )
            )
        if stopped := sum(it.endings[Ending.UNFINISHED] for it in (self.careful, self.careless)):
            notes.append(
                trn(
                    "{count} game was stopped unfinished, and counts as lost.",
                    "{count} games were stopped unfinished, and count as lost.",
                    stopped,
                )
            )
        return notes


def rate(
    survey: Survey, heroes: Heroes, games: int, seed: int, workers: int, progress: Progress
) -> Rating:
    quest = survey.quest
    party = drafts(quest, heroes)[0]
    # The careless party is only a comparison, so it takes a small part of a long run.
    fewer = max(min(games, _CARELESS_GAMES), games // 4)
    both = [
        Series(quest, party, True, str(seed), games),
        Series(quest, party, False, str(seed), fewer),
    ]
    careful, careless = records(both, workers, progress)
    printed = EDITIONS[quest.cards.edition]
    usual = quest.cards is printed and heroes == parse_party("", printed)
    comparable = usual and survey.is_whole and survey.can_be_won
    rung = place(careful, printed.edition) if comparable else None
    return Rating(survey, party, seed, careful, careless, rung)


def record_rows(side_by_side: Sequence[Record], measures: Sequence[str]) -> list[tuple[str, ...]]:
    """The chance of success and then each measure, with a column for each record."""
    rows = [(tr("Succeeds"), *map(win_text, side_by_side))]
    for measure in measures:
        name, digits = _HEADINGS[measure]
        cells = (mean_text(it.totals[measure], digits, it.most(measure)) for it in side_by_side)
        rows.append((name(), *cells))
    return rows


def room_figures(record: Record, room: int) -> tuple[str, str]:
    """A room's deaths, and the Body that it costs."""
    return mean_text(record.deaths[room], 2, record.heroes), mean_text(record.wounds[room], 1)


def room_label(room: int) -> str:
    if room == CORRIDOR:
        return tr("Corridors")
    name = tr("Room {number}", number=room)
    return f"{name} ({square_text(first(ROOMS[room]))})"


def range_text(low: object, high: object) -> str:
    return trc("an interval", "{low} to {high}", low=low, high=high)


def win_text(record: Record) -> str:
    """An estimate is never certain, even if every game went one way."""
    low, high = record.interval
    share = percent(record.win)
    if record.win in (0, 1):
        share = tr("{count} of {games}", count=record.endings[Ending.WON], games=record.games)
    return f"{share} ({range_text(percentage(low), percent(high))})"


def mean_text(tally: Tally, digits: int, most: float = inf) -> str:
    return estimate_text(tally.mean, count_interval(tally, most), digits)


def estimate_text(mean: float, interval: Interval, digits: int) -> str:
    low, high = (decimal(end, digits) for end in interval)
    return f"{decimal(mean, digits)} ({range_text(low, high)})"


def record_json(record: Record) -> dict[str, object]:
    means = {
        k: v
        for it in MEASURES
        for k, v in _mean_json(it, record.totals[it], record.most(it)).items()
    }
    return {
        "games": record.games,
        "win": record.win,
        "interval": record.interval,
        **means,
        "cut_off": record.cut_off,
        "all_dead": record.endings[Ending.KILLED],
        "gave_up": record.endings[Ending.FAILED],
        "unfinished": record.endings[Ending.UNFINISHED],
    }


def _mean_json(key: str, tally: Tally, most: float = inf) -> dict[str, object]:
    return {key: tally.mean, f"{key}_interval": count_interval(tally, most)}
