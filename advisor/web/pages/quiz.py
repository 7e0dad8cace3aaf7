"""Reroll drills. The address holds the whole quiz so far, so a reload loses nothing."""

import secrets
from random import Random
from urllib.parse import urlencode

from starlette.responses import RedirectResponse, Response

from advisor.kalahen.files.box import read_box
from advisor.kalahen.rules.special_dice import face_names, parse_faces, without
from advisor.kalahen.table.quiz import USUAL_QUESTIONS, Quiz, draw_drills
from advisor.trials.limits import FRESH_SEEDS
from advisor.web.visit import Visit


def quiz(visit: Visit) -> Response:
    """Each `kept` is an earlier answer. With `answer`, the `keep` fields are a new one."""
    query = visit.query
    if "seed" not in query:
        return RedirectResponse(_address(secrets.randbelow(FRESH_SEEDS), []), 303)
    seed, answers = query.whole("seed", 0, FRESH_SEEDS), query.all("kept")
    answers += [" ".join(query.all("keep"))] if "answer" in query else []
    keeps = [parse_faces(answer) for answer in answers[:USUAL_QUESTIONS]]
    drills = Quiz(draw_drills(USUAL_QUESTIONS, read_box().rules.bonus_order, Random(seed)))
    for keep in keeps:
        drills = drills.take(keep)
    kept = ["".join(face_names(keep)) for keep in keeps]
    marked = drills.marks[-1] if drills.marks else None
    return visit.page(
        "quiz.html",
        here=_address(seed, kept),
        earlier=_address(seed, kept[:-1]) if kept else None,
        seed=seed,
        kept=kept,
        question=drills.question(),
        marks=drills.marks,
        total=USUAL_QUESTIONS,
        last_dice=(keeps[-1], without(marked.throw.dice, keeps[-1])) if marked else None,
        score=[line for line in drills.score().lines() if line],
    )


def _address(seed: int, kept: list[str]) -> str:
    return "/quiz?" + urlencode({"seed": seed, "kept": kept}, doseq=True)
