"""Have a release write down what it promises, from the inputs in its folder of test data.

PYTHONPATH=CHECKOUT_OF_THE_RELEASE python tests/promises/record.py tests/data/releases/1.0.0
"""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args

import surface

import advisor
from advisor.cli import main
from advisor.kalahen.bots.registry import BOT_NAMES
from advisor.kalahen.engine import Action

PACKAGES = ("advisor.dice", "advisor.kalahen.engine")
REGISTER = "advisor.kalahen.bots.openspiel:register"
VIEW = "advisor.kalahen.engine:View"
EVERY_RULE = "--all-rules --discard"


def run(command, folder, lines=()):
    typed = "".join(f"{line}\n" for line in lines)
    arguments = [sys.executable, "-B", "-m", "advisor", *command.split()]
    done = subprocess.run(arguments, input=typed, cwd=folder, capture_output=True, text=True)
    if done.returncode or "Not taken" in done.stdout + done.stderr:
        sys.exit(f"advisor {command}\n{done.stdout}{done.stderr}")
    return done.stdout


def commands():
    def promise(name, parameter):
        words = BOT_NAMES.spellings() if name == "--bots" else getattr(parameter.type, "_words", ())
        return {"usage": surface.usage(parameter)} | ({"words": sorted(words)} if words else {})

    return {
        path: {name: promise(name, each) for name, each in surface.parameters(command).items()}
        for path, command in surface.command_tree(main.advisor).items()
    }


def library():
    waiting = [f"{module}:{name}" for module in PACKAGES for name in import_module(module).__all__]
    waiting += [f"advisor.kalahen.engine:actions.{kind.__name__}" for kind in get_args(Action)]
    waiting.append(REGISTER)
    promises, met = {}, set()
    for path in waiting:
        thing = surface.imported(path)
        if thing not in met:
            met.add(thing)
            promises[path] = surface.interface(thing)
            if isinstance(thing, type):
                waiting += [f"{path}/{name}" for name in surface.held_classes(thing)]
    del promises[VIEW]["call"]  # Only the engine builds a view.
    return promises


def games(inputs, folder):
    """Each game typed in is also kept without its last line, which is a pass after a potion."""
    folder.mkdir(exist_ok=True)
    for old in folder.iterdir():
        old.unlink()
    bots = "--bots idler.py:Idler,greedy,greedy --games 1 --seed 38"
    run(f"simulate {bots} {EVERY_RULE} -o {folder / 'simulate.jsonl'}", inputs)
    for name, end in (("", None), ("-after-a-potion", -1)):
        played = (inputs / "play.txt").read_text().splitlines()[:end]
        table = f"--bots greedy,greedy --seed 13 --no-tutor {EVERY_RULE}"
        run(f"play play{name}.jsonl {table}", folder, played)
        followed = (inputs / "follow.txt").read_text().splitlines()[:end]
        run(f"follow follow{name}.toml", folder, followed)
    facts = {}
    for record in sorted(folder.glob("*.jsonl")):
        review = json.loads(run(f"review {record.name} --castle B --json", folder))
        facts[record.name] = {"review": {key: review[key] for key in ("name", "result", "turns")}}
        if not record.name.startswith("follow"):
            replay = json.loads(run(f"replay {record.name} --json", folder))
            ending = {key: replay[key] for key in ("players", "ending", "winner", "rounds")}
            facts[record.name]["replay"] = ending
    return facts


def answers(inputs):
    shapes = {}
    for question in (inputs / "questions.txt").read_text().splitlines():
        shape = surface.json_shape(json.loads(run(f"{question} --json", inputs)))
        shapes[question] = {path: sorted(kinds) for path, kinds in shape.items()}
    return shapes


def write(path, promises):
    """One promise to a line, so that the file can be read and compared."""
    blocks = []
    for name, parts in promises.items():
        lines = [f"\n    {json.dumps(key)}: {json.dumps(part)}" for key, part in parts.items()]
        blocks.append(f"  {json.dumps(name)}: {{{','.join(lines)}\n  }}")
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n")


if __name__ == "__main__":
    data = Path(sys.argv[1]).resolve()
    sys.stdout.write(f"Recording {Path(advisor.__file__).parent}\n")
    write(data / "commands.json", commands())
    write(data / "library.json", library())
    write(data / "games.json", games(data / "inputs", data / "games"))
    write(data / "answers.json", answers(data / "inputs"))
