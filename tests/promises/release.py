"""The files that a release wrote with `record.py`. Never edit them: they are the promise."""

import json
from pathlib import Path

RELEASE = Path(__file__).parent.parent / "data" / "releases" / "1.0.0"


def promised(name):
    return json.loads((RELEASE / f"{name}.json").read_text(encoding="utf-8"))
