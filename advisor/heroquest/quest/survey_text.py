"""What a quest's file holds, in words and in JSON."""

from collections import Counter
from functools import partial

from advisor.heroquest.names import name_label, name_text
from advisor.heroquest.quest.board import ROOM_OF, first, square_text
from advisor.heroquest.quest.files.survey import Survey
from advisor.heroquest.quest.quest import Quest
from advisor.heroquest.quest.remarks import Remark, in_english
from advisor.heroquest.text import source_text
from advisor.locale.figures import labelled, listed
from advisor.locale.messages import Message, tr, trn
from advisor.sheets.screen import wrapped

_NOTE_OPENING = 70
_FEW = 8
_GOALS = {
    "explore": Message("explore everything, kill what is met, and leave"),
    "kill": Message("kill {targets}, and leave"),
    "find": Message("search for treasure at {targets}, and leave"),
    "reach": Message("reach {targets}, and leave"),
    "escape": Message("find the way out"),
}


def survey_lines(survey: Survey, show_all: bool = False) -> list[str]:
    quest, slips = survey.quest, survey.remarks.slips
    verdict = tr("no slip found") if survey.boards == 1 else tr("only partly checked")
    if slips:
        verdict = trn("{count} slip to check", "{count} slips to check", len(slips))
    doors = [
        trn("{count} door", "{count} doors", survey.doors),
        trn("{count} secret door", "{count} secret doors", survey.secret_doors),
    ]
    rows = [
        (tr("Monsters"), _counted(survey.monsters)),
        (tr("Doors"), ", ".join(doors)),
        (tr("Traps"), _counted(Counter(trap.kind for trap in quest.traps.values()))),
        (tr("Wandering monster"), _counted(Counter(it.name for it in quest.wandering))),
        (tr("Goal"), goal_text(quest)),
    ]
    lines = [labelled(survey.name, verdict), *_bullets(slips, show_all), ""]
    lines += [line for row in rows for line in wrapped(labelled(*row), "  ")]
    if remarks := [*_map_and_goal(survey), *_notes(survey)]:
        lines += ["", tr("Not modelled:"), *_bullets(remarks, show_all)]
    if survey.notes_file:
        source = tr("The notes' rules are read from {path}.", path=survey.notes_file)
    else:
        source = tr("A TOML file beside the quest can give its goal, bosses and treasure.")
    return [*lines, "", *wrapped(source), source_text(quest.cards)]


def survey_json(survey: Survey) -> dict[str, object]:
    quest = survey.quest
    return {
        "name": survey.name,
        "edition": quest.cards.edition,
        "monsters": dict(survey.monsters),
        "doors": survey.doors,
        "secret_doors": survey.secret_doors,
        "traps": dict(Counter(trap.kind for trap in quest.traps.values())),
        "wandering_monsters": [monster.name for monster in quest.wandering],
        "goal": quest.goal,
        "unread_goal": survey.unread_goal,
        "unreachable": survey.unreachable,
        **remarks_json(survey),
    }


def remarks_json(survey: Survey) -> dict[str, object]:
    return {
        "slips": in_english(survey.remarks.slips),
        "unmodelled": in_english([*survey.remarks.left_out, *_notes(survey)]),
    }


def left_out_lines(survey: Survey) -> list[str]:
    """What the games did without, for the foot of an answer that rests on them."""
    remarks, notes = _map_and_goal(survey), len(survey.remarks.notes)
    if survey.unreachable:
        remarks.insert(0, partial(_unreachable_text, survey.unreachable))
    if slips := len(survey.remarks.slips):
        remarks.insert(0, partial(_slips_text, slips))
    if notes:
        remarks.append(partial(_notes_text, notes))
    return [tr("Left out of the games:"), *_bullets(remarks, show_all=True)] if remarks else []


def goal_text(quest: Quest) -> str:
    targets = [it.title or name_text(it.figure.name) for it in quest.monsters if it.wanted]
    targets += [square_text(hoard.square) for hoard in quest.hoards if hoard.wanted]
    if quest.destination:
        square = first(quest.destination)
        room = tr("room {number}", number=ROOM_OF[square])
        targets.append(room if ROOM_OF[square] else square_text(square))
    return _GOALS[quest.goal](targets=listed(targets))


def _unread_goal_text() -> str:
    return tr("The task set by the parchment; give goal in the TOML file.")


def _unreachable_text(count: int) -> str:
    return trn(
        "{count} monster that cannot be reached.", "{count} monsters that cannot be reached.", count
    )


def _slips_text(count: int) -> str:
    return trn(
        "Whatever {count} slip on the map spoils; show lists it.",
        "Whatever {count} slips on the map spoil; show lists them.",
        count,
    )


def _notes_text(count: int) -> str:
    return trn(
        "Any rule in {count} note of the quest; show lists it.",
        "Any rule in {count} notes of the quest; show lists them.",
        count,
    )


def _map_and_goal(survey: Survey) -> list[Remark]:
    goal = [_unread_goal_text] if survey.unread_goal else []
    return [*goal, *survey.remarks.left_out]


def _notes(survey: Survey) -> list[Remark]:
    return [partial(_note_text, *it) for it in survey.remarks.notes]


def _note_text(number: int, text: str) -> str:
    opening = text if len(text) <= _NOTE_OPENING else f"{text[:_NOTE_OPENING].rstrip()}..."
    return tr("Note {number}: {text}", number=number, text=opening)


def _bullets(remarks: list[Remark], show_all: bool) -> list[str]:
    shown = remarks if show_all or len(remarks) <= 2 * _FEW else remarks[:_FEW]
    said = [remark() for remark in shown]
    if len(shown) < len(remarks):
        said.append(tr("... and {count} more; --all lists them.", count=len(remarks) - len(shown)))
    return [line for text in said for line in wrapped(f"  {text}", "    ")]


def _counted(things: Counter[str]) -> str:
    return (
        ", ".join(f"{count}\u00a0×\u00a0{name_label(name)}" for name, count in things.items())
        or "0"
    )
