import re

import pytest

from benchmarks.strategy_page import PAGE, page

DECIMAL = r"\d+\.\d+"


@pytest.mark.slow
def test_the_strategy_page_is_what_the_solver_says():
    stored, fresh = PAGE.read_text(encoding="utf-8"), page()
    assert re.sub(DECIMAL, "#", stored) == re.sub(DECIMAL, "#", fresh)
    # Another processor may round a last digit the other way.
    figures = [[float(n) for n in re.findall(DECIMAL, text)] for text in (stored, fresh)]
    assert figures[0] == pytest.approx(figures[1], abs=0.11)
