"""What the first `advise` of an installation costs, and what compiling for many games does."""

import tempfile
from pathlib import Path

from benchmarks.measure import command, importing, report
from benchmarks.quest import EXAMPLES

QUESTIONS = {
    "a chest, with a rival": "examples/chest.toml",
    "a move, alone": "examples/quest.toml",
    "a move, with traps": "examples/traps.toml",
}
HEAVY = {
    "the choice of a castle": 'castle = "A"\npending.decision = "castle"',
    "3,300 purchases": 'castle = "B"\nat = "V1"\nlife = 3\ngold = 99\nrings = []\n'
    'pending.decision = "shop"\n[[rivals]]\ncastle = "D"',
}


def first_answer(what, *arguments):
    numpy = importing("numpy", runs=9).seconds
    with tempfile.TemporaryDirectory() as folder:
        env = {"ADVISOR_CACHE": folder, "ADVISOR_DATA": folder}
        cost = command("advise", *arguments, runs=9, env=env)
        stored = list(Path(folder).iterdir())
    figure = f"{cost.seconds:.2f} s ({cost.seconds / numpy:.1f}x numpy), {cost.megabytes:.0f} MB"
    met = cost.seconds <= 10 * numpy and cost.megabytes <= 200 and not stored
    report(f"advise: {what}", figure, "10x, 200 MB, nothing stored", met)


def main():
    for what, path in QUESTIONS.items():
        first_answer(what, EXAMPLES.parent / path)
    first_answer(
        "on valley.csv", EXAMPLES / "chest.toml", "--board", EXAMPLES / "boards/valley.csv"
    )
    with tempfile.TemporaryDirectory() as folder:
        for what, text in HEAVY.items():
            Path(folder, "position.toml").write_text(text)
            first_answer(what, Path(folder, "position.toml"))
        line = ("advise", EXAMPLES / "chest.toml", "--rollout")
        for what, games in (("Compiling, once", 2), ("advise --rollout 500", 500)):
            cost = command(*line, games, runs=1, env={"ADVISOR_CACHE": folder})
            report(what, f"{cost.seconds:.0f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
