"""A name for one version of some code, so that nothing made by another version is reused."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path


@cache
def source_digest(file: Path, root: Path = Path(__file__).parents[2]) -> str:
    """A digest of a module and of all that it imports from the package at `root`, at any remove."""
    found, waiting = {file}, [file]
    while waiting:
        new = set(_imported(waiting.pop(), root)) - found
        found |= new
        waiting += new
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(found))).hexdigest()[:32]


def _imported(file: Path, root: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            names = [node.module or "", *(f"{node.module}.{name.name}" for name in node.names)]
        elif isinstance(node, ast.Import):
            names = [name.name for name in node.names]
        else:
            continue
        for package, *parts in (name.split(".") for name in names):
            path = root.joinpath(*parts)
            if package == root.name:
                files = (path.with_suffix(".py"), path / "__init__.py")
                yield from (each for each in files if each.is_file())
