import os
import stat
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.reading import files
from advisor.reading.errors import BadInput
from advisor.reading.files import decode, read_text, write_atomically
from advisor.reading.names import Vocabulary, fold
from advisor.reading.numbers import parse_fraction, parse_whole
from advisor.reading.rows import read_rows
from advisor.reading.sections import read_toml

FRENCH = "de;à;forêt\nKhéridal;Mériden;épée\n"
COLUMNS = {"from": ("de",), "to": ("à",), "bridge": ("pont",)}


def rows_of(tmp_path, text):
    path = tmp_path / "map.csv"
    path.write_text(text, encoding="utf-8")
    return [dict(row.cells) for row in read_rows(path, COLUMNS, required=("from", "to"))]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 latin-1 mac_roman cp850".split(),  # noqa: SIM905
)
def test_any_usual_encoding_and_line_end_reads_alike(encoding, line_end):
    assert decode(FRENCH.replace("\n", line_end).encode(encoding)) == FRENCH


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04abc", "workbook"),
        (b"\x89PNG\0\0\0\x1aab", "not a text"),
        (b"\xff\xfea", "cut short"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(BadInput, match=cause):
        decode(data)


def test_missing_and_oversized_files_are_refused(tmp_path):
    with pytest.raises(BadInput, match=r"absent\.toml: cannot be read: no such file"):
        read_text(tmp_path / "absent.toml")
    (tmp_path / "big").write_bytes(b"x" * (files.MAX_FILE_BYTES + 1))
    with pytest.raises(BadInput, match="limit is 1,000,000 bytes"):
        read_text(tmp_path / "big")


@pytest.mark.parametrize(
    "text",
    [
        "from,to\nA,B\n",
        "#,from,to\n1,A,B\n# a remark\n#,C,D\n",
        "# of road;from;to\n1;A;B\n",
        "# columns,from,to\nfrom,to\nA,B\n",
        "My board\n\nFROM ; To ; notes\n A ; B ; first\n;;\n",
        "sep=;\nà;de\nB;A",
        'to\tfrom\n"B"\t="A"\n# a remark\nto\tfrom\n',
        'from,to,notes\nA,B,"two\nlines"\n',
    ],
)
def test_a_spreadsheet_reads_like_the_clean_table(tmp_path, text):
    assert rows_of(tmp_path, text) == [{"from": "A", "to": "B", "bridge": ""}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("from,too\nA,B", "line 1: the header lacks to"),
        ("from,to,brige\nA,B,yes", "did you mean 'bridge'"),
        ("from,to,de\nA,B,C", "two columns mean from"),
        ("from,to\nA,B,yes", "line 2: 'yes' stands under no heading"),
        ('from,to,notes\nA,B,"open\nB,C,\n', "line 2: a quotation mark is never closed"),
        ("from,to,\nA,B,yes", "line 2: 'yes' stands under no heading"),
        ("from,to\n", "no row"),
        ("", "no header"),
        ("from,to\n" + "A,B\n" * 5001, "limit is 5,000"),
    ],
    ids=range(9),
)
def test_a_table_that_could_be_misread_is_refused(tmp_path, text, cause):
    with pytest.raises(BadInput, match=cause):
        rows_of(tmp_path, text)


def test_toml_from_a_phone_reads_like_the_clean_file(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text("Château\u00a0= “B”\nVU = True\n", encoding="utf-8")
    section = read_toml(path, {"castle": ("château",), "seen": ("vu",)})
    assert (section.require("castle", str), section.flag("seen")) == ("B", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lief = 3", "unknown key 'lief'; did you mean 'life'"),
        ("life = 3\nvie = 4", "life is given twice"),
        ("format = 2\nnovelty = 1", "format 2 is newer"),
        ("life = B", "line 1.*words need quotes"),
        ("life = " + "[" * 5000, "deeply nested"),
        ("life = [0x" + "f" * 5000 + "]", "too long"),
        ("a." * 40_000 + "a = 1", "deeply nested"),
        ("\n" * 40_000 + " " * 20_000 + "é" * 15_000 + "!", "not valid TOML .at line 40001"),
        ("#" * 100_001, "limit is 100,000 bytes"),
    ],
    ids=range(9),
)
def test_a_settings_file_that_could_be_misread_is_refused(tmp_path, text, cause):
    path = tmp_path / "game.toml"
    path.write_text(text)
    with pytest.raises(BadInput, match=cause):
        read_toml(path, {"life": ("vie",)})


def test_names_ignore_case_accents_and_invisible_marks():
    places = Vocabulary("place", {3: ("Khéridal",), 9: ("gate 1",)})
    assert [places.parse(name) for name in (" KHERIDAL\u200b", "Khe\u0301ridal", "gate_1")] == [
        3,
        3,
        9,
    ]


@pytest.mark.parametrize(
    ("text", "number"),
    [("3", 3), (" +3 ", 3), ("3,0", 3), ("−3", -3), ("３", 3), ("3E+00", 3), ("3,00E+00", 3)],
)
def test_whole_numbers_as_typed(text, number):
    assert parse_whole(text, -5, 5) == number


@pytest.mark.parametrize(
    "text", ["", "3.5", "1,000", "1.5e0", "True", "6000", "9" * 5000], ids=range(7)
)
def test_what_is_not_a_whole_number_in_range_is_refused(text):
    with pytest.raises(BadInput):
        parse_whole(text, 0, 5000)


@pytest.mark.parametrize("text", ["0.25", "0,25", ".25", "1/4", "25 %", "¼", "2.5E-01", "0,250"])
def test_fractions_as_typed(text):
    assert parse_fraction(text, 0, 1) == Fraction(1, 4)


@pytest.mark.parametrize("text", ["1,000", "1 2", "1 1/2", "1½", "1/0", "nan"])
def test_a_number_that_could_be_misread_is_refused(text):
    with pytest.raises(BadInput):
        parse_fraction(text, 0, 5000)


def test_a_name_that_a_spreadsheet_took_for_a_number_is_still_that_name():
    places = Vocabulary("place", {"three": ("3",), "twelve": ("12",)})
    found = [places.find(text) for text in ("3.0", "3E+00", "1.2E+01", "-3", "1.2")]
    assert found == ["three", "three", "twelve", None, None]


@given(st.text())
def test_folding_twice_changes_nothing_more(text):
    assert fold(fold(text)) == fold(text)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.toml"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="no space left"):
        write_atomically(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "game.toml"
    path.write_text("old")
    # No mode stops the superuser, who may be running the tests.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(BadInput, match="read-only"):
        write_atomically(path, "new")
    assert path.read_text() == "old"


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_replacing_keeps_a_link_and_the_permissions(tmp_path):
    path, link = tmp_path / "game.toml", tmp_path / "link.toml"
    path.write_text("old")
    path.chmod(0o640)
    link.symlink_to(path)
    write_atomically(link, "new")
    assert (path.read_text(), link.is_symlink()) == ("new", True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


def test_a_file_that_windows_holds_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    path, replace, refusals = tmp_path / "game.toml", type(tmp_path).replace, [1, 2]

    def busy(self, target):
        if refusals:
            raise PermissionError(refusals.pop(), "in use")
        return replace(self, target)

    monkeypatch.setattr(type(tmp_path), "replace", busy)
    write_atomically(path, "new")
    assert (path.read_text(), refusals) == ("new", [])
