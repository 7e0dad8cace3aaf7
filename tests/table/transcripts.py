"""The dialogues in the manual. To rewrite them: python -m tests.table.transcripts

Each is a `text` block that opens with its command. What follows a prompt is typed in, and all the
rest is printed. They run in a page's order, in a folder of the page's own.
"""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "docs" / f"{name}.md" for name in ("table", "first-game", "premiere-partie")]
TRANSCRIPT = re.compile(r"(?<=^```text\n)\$ advisor (.*)\n((?s:.*?))(?=^```)", re.M)


def rerun(page, folder):
    """The page, with each transcript as the product gives it now."""

    def run(transcript):
        command, shown = transcript.groups()
        typed = re.findall(r"^[a-zà-ÿ][a-zà-ÿ ]*>(?: (.*))?$", shown, re.M)
        printed = subprocess.run(
            [sys.executable, "-m", "advisor", *shlex.split(command)],
            input="".join(f"{line}\n" for line in typed),
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1", "COLUMNS": "100"},
            check=True,
        ).stdout
        return f"$ advisor {command}\n" + re.sub(" +$", "", printed, flags=re.M)

    return TRANSCRIPT.sub(run, page)


if __name__ == "__main__":
    os.environ["ADVISOR_CONFIG"] = str(ROOT / ".pytest_cache" / "no-box")
    for path in PAGES:
        with tempfile.TemporaryDirectory() as folder:
            page = rerun(path.read_text(encoding="utf-8"), folder)
        path.write_text(page, encoding="utf-8", newline="\n")
