"""Every message is translated, with the same fields, and the committed files are fresh."""

import pytest

from advisor.locale.messages import catalogue_file
from tools import catalogue
from tools.catalogue import Source, fault

MEND = "run: python -m tools.catalogue"


@pytest.fixture(scope="module")
def sources():
    return catalogue.messages()


@pytest.mark.parametrize("code", catalogue.TRANSLATED)
def test_every_message_is_translated_and_compiled(code, sources):
    stored = catalogue.stored(code)
    forms = {message: catalogue.translation(stored, message) for message in sources}
    assert {m.text: what for m in sources if (what := fault(m, forms[m]))} == {}, MEND
    assert len(stored) == len(sources), MEND
    _, compiled = catalogue.files(code, sources, forms.get)
    is_fresh = compiled == catalogue_file(code).read_bytes()
    assert is_fresh, MEND


@pytest.mark.parametrize(
    ("message", "forms", "sound"),
    [
        (Source("Keep {dice}"), ("Gardez {dice}",), True),
        (Source("Keep {dice}"), (), False),
        (Source("Keep {dice}"), ("Gardez {des}",), False),
        (Source("{limit:,} at most"), ("{limit} au plus",), False),
        (Source("a ring", plural="{count} rings"), ("{count} anneau", "{count} anneaux"), True),
        (Source("a {x}", plural="{count} {x}"), ("un {x}", "{count}"), False),
    ],
)
def test_a_missing_translation_or_a_changed_field_is_a_fault(message, forms, sound):
    assert (fault(message, forms) is None) == sound


def test_messages_are_found_inside_f_strings_and_must_be_literals(tmp_path):
    file = tmp_path / "source.py"
    file.write_text("""f"{tr('one')} {trc('sense', 'two')}" """, encoding="utf-8")
    assert list(catalogue.marked(file)) == [Source("one"), Source("two", "sense")]
    file.write_text('tr(f"{glued}")', encoding="utf-8")
    with pytest.raises(ValueError, match="literal"):
        list(catalogue.marked(file))
