"""One game told in words, so that a designer can judge how the bots played."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from advisor.heroquest.cards import POTIONS
from advisor.heroquest.names import name_label, name_text
from advisor.heroquest.quest.board import CORRIDOR, square_text
from advisor.heroquest.quest.engine.state import Ending, Event, State
from advisor.heroquest.quest.engine.table import Piece
from advisor.heroquest.quest.files.survey import Survey
from advisor.heroquest.quest.rating import Result, result_of
from advisor.heroquest.quest.survey_text import left_out_lines, remarks_json
from advisor.locale.figures import capitalised, listed
from advisor.locale.messages import Message, speaking, tr, trn
from advisor.sheets.screen import wrapped

_SENTENCES = {
    "walks": Message("{actor} goes to {square}."),
    "opens": Message("{actor} opens the door to {place}."),
    "holy-water": Message("{actor} throws holy water at {target}."),
    "dies": Message("{actor} dies."),
    "drinks": Message("{actor} drinks {potion}."),
    "resists": Message("{actor} resists it."),
    "recovers-from": Message("{actor} throws off {thing}."),
    "misses": Message("{actor} misses a turn."),
    "jumps": Message("{actor} jumps {trap} at {square}."),
    "springs": Message("{actor} is caught by {trap} at {square}."),
    "disarms": Message("{actor} disarms {trap} at {square}."),
    "slips": Message("{actor} fumbles {trap} at {square}."),
    "finds-trap": Message("{actor} finds {trap} at {square}."),
    "finds-door": Message("{actor} finds a secret door at {square}."),
    "finds": Message("{actor} finds this: {thing}."),
    "finds-nothing": Message("There is nothing."),
    "recovers": Message("{actor} recovers what {target} carried."),
    "trapped-chest": Message("The treasure is trapped."),
    "trap-card": Message("The card is a trap."),
    "wanders": Message("A monster wanders in: {actor}, at {square}."),
    "goal": Message("The goal is met."),
    "leaves": Message("{actor} takes the way out."),
}
_BLOWS = {
    "strike": Message("{actor} strikes {target} ({dice})."),
    "shoot": Message("{actor} shoots at {target} ({dice})."),
    "throw": Message("{actor} throws his weapon at {target} ({dice})."),
    "genie": Message("The Genie strikes {target} ({dice})."),
}
_SEARCHES = {
    "traps": Message("{actor} searches {place} for traps."),
    "secret-doors": Message("{actor} searches {place} for secret doors."),
    "treasure": Message("{actor} searches {place} for treasure."),
}
_ENDINGS = {
    Ending.WON: Message("The heroes succeed."),
    Ending.KILLED: Message("All the heroes die."),
    Ending.FAILED: Message("The heroes fail: the goal, or the way out, is beyond their reach."),
    Ending.UNFINISHED: Message("The game is stopped unfinished."),
}
_QUIET = ("walks", "searches")


class Story(NamedTuple):
    survey: Survey
    events: list[Event]
    result: Result

    def lines(self, show_all: bool = False) -> list[str]:
        """Without `show_all`, quiet turns of walking and fruitless searching are skipped."""
        result = self.result
        tally = tr(
            "Turns: {turns}. Deaths: {deaths}. Body lost: {body}. Gold: {gold}.",
            turns=result.turns,
            deaths=sum(result.deaths),
            body=sum(result.wounds),
            gold=result.gold,
        )
        lines = [*wrapped(f"{_ENDINGS[result.ending]()} {tally}"), ""]
        for number, sentences in self._rounds(show_all):
            lines += wrapped(f"{number:>3}  {' '.join(sentences)}", " " * 5)
        notes = [tr("Squares are given as column,row, and rooms as numbered on the map.")]
        if not show_all:
            notes.append(tr("Quiet turns are skipped; --all tells every step."))
        return [*lines, "", *wrapped(" ".join(notes)), *left_out_lines(self.survey)]

    def as_json(self) -> dict[str, object]:
        result = self.result
        with speaking("en"):
            story = [{"turn": n, "events": told} for n, told in self._rounds(show_all=True)]
        return {
            "ending": result.ending.value,
            "turns": result.turns,
            "deaths": sum(result.deaths),
            "body_lost": sum(result.wounds),
            "gold": result.gold,
            "story": story,
            **remarks_json(self.survey),
        }

    def _rounds(self, show_all: bool) -> Iterator[tuple[int, list[str]]]:
        for number, group in groupby(self.events, key=lambda event: event.round):
            events = list(group)
            if not show_all:
                events = _worth_telling(events)
            if events:
                yield number, list(_sentences(events))


def story_of(survey: Survey, state: State) -> Story:
    return Story(survey, state.events or [], result_of(state))


def _worth_telling(events: list[Event]) -> list[Event]:
    """Steps matter only in a turn with monsters in it, and a search only if it finds something."""
    fighting = any(event.actor and not event.actor.figure.is_hero for event in events)
    fighting = fighting or any(event.kind == "attacks" for event in events)
    return [
        event
        for event in events
        if event.kind not in _QUIET or event.what == "treasure" or (fighting and not event.what)
    ]


def _sentences(events: list[Event]) -> Iterator[str]:
    for appearing, group in groupby(events, key=lambda event: event.kind == "appears"):
        if appearing:
            monsters = [
                tr(
                    "{figure} at {square}",
                    figure=_name(it.actor),
                    square=square_text(it.numbers[0]),
                )
                for it in group
            ]
            yield trn(
                "A monster appears: {monsters}.",
                "Monsters appear: {monsters}.",
                len(monsters),
                monsters=listed(monsters),
            )
        else:
            yield from (capitalised(_sentence(event)) for event in group)


def _sentence(event: Event) -> str:
    number = event.numbers[0] if event.numbers else 0
    fields = {"actor": _name(event.actor), "target": _name(event.target)}
    if event.kind == "attacks":
        return _BLOWS[event.what](dice=_dice_text(*event.numbers), **fields)
    if event.kind in ("wounded", "healed", "finds-gold"):
        return _counting_sentence(event.kind, fields["actor"], number)
    if event.kind == "finds" and event.what in POTIONS:
        return tr("{actor} finds {potion}.", potion=name_text(event.what), **fields)
    if event.kind == "searches":
        return _SEARCHES[event.what](place=place_text(number), **fields)
    if event.kind == "casts":
        if event.target:
            return tr("{actor} casts {spell} on {target}.", spell=name_label(event.what), **fields)
        return tr("{actor} casts {spell}.", spell=name_label(event.what), **fields)
    return _SENTENCES[event.kind](
        number=number,
        square=square_text(number),
        place=place_text(number),
        thing=name_label(event.what),
        potion=name_text(event.what),
        trap=name_text(event.what),
        **fields,
    )


def _counting_sentence(kind: str, actor: str, count: int) -> str:
    if kind == "wounded":
        return trn(
            "{actor} is down to {count} Body.",
            "{actor} is down to {count} Body.",
            count,
            actor=actor,
        )
    if kind == "healed":
        return trn(
            "{actor} is back to {count} Body.",
            "{actor} is back to {count} Body.",
            count,
            actor=actor,
        )
    return trn("{actor} finds {count} gold.", "{actor} finds {count} gold.", count, actor=actor)


def place_text(room: int) -> str:
    return tr("the corridor") if room == CORRIDOR else tr("room {number}", number=room)


def _dice_text(skulls: int, shields: int) -> str:
    if not skulls:
        return tr("no skull")
    thrown = trn("{count} skull", "{count} skulls", skulls)
    return f"{thrown}, {trn('{count} shield', '{count} shields', shields)}" if shields else thrown


def _name(piece: Piece | None) -> str:
    return piece.title or name_text(piece.figure.name) if piece else ""
