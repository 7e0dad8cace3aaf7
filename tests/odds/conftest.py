import json

import pytest


@pytest.fixture(scope="session")
def reference(root):
    return json.loads((root / "tests" / "data" / "kalahen.json").read_text())
