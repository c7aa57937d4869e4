"""The reader's options: each is a keyword, and each message that names one carries it as a fact."""

import inspect
import pickle

import pytest

from linalg import InputError
from linalg.core.messages import Message
from pca import read_table
from pca.data.reading import parse_table

FIRMS = "firm,a,b\nShell,38,9\nBP,24,7\nEni,13,3\n"


def options_in(text):
    """The options that the text carries. Any that it only mentions would leave an = behind."""
    found = []
    assert "=" not in Message(text).worded(lambda option: found.append(str(option)) or "option")
    return found


@pytest.mark.parametrize(
    "text, options, named",
    [
        ('a,b\n1,"2\n3,4\n5,6', {}, ["skip=2"]),
        ("price\n1,200\n3,400", {}, ["decimal='.'", "decimal=','", "skip=1"]),
        ("a;b\n1,200;3\n3,400;5", {}, ["decimal='.'", "decimal=','"]),
        (FIRMS, {"drop": "a,b"}, ["columns="]),
        (FIRMS, {"skip": 9}, ["skip="]),
        (FIRMS, {"decimal": ";"}, ["decimal"]),
        (FIRMS + "Total,26,10", {}, ["skip=5", "keep_totals=True"]),
        (FIRMS + "Esso,oops,1", {}, ["skip=5", "drop="]),
        (FIRMS + "Esso,1", {}, ["skip=5"]),
        ("1,2\n3,x\n5,7\n2,9", {}, ["skip=2", "drop=", "header=True", "skip="]),
        ("a,b\n1,13.2 kg\n2,14.1 kg", {}, ["drop=", "label="]),
        ("900,500\n1,2\n2,1\n3,5", {}, ["header=True", "header=False"]),
        ("1 2; 3 4", {"header": True}, ["header="]),
    ],
)
def test_errors_carry_their_options(text, options, named):
    with pytest.raises(InputError) as caught:
        parse_table(text, **options)
    assert options_in(caught.value.message) == named


@pytest.mark.parametrize(
    "text, named",
    [
        (FIRMS + "Total,75,19", "keep_totals=True"),
        ("2019,2020,2021\n1,2,4\n3,1,5", "header=False"),
        ("a,b,c\n4,2,1\n2,3,0.5\n1,0.5,6", "covariance=True"),
        ("year,a,b\n2019,1.5,2\n2020,2.5,1\n2021,1,4\n2022,7,3", "drop='year'"),
    ],
)
def test_notes_are_strings_that_carry_their_options(text, named):
    (note,) = pickle.loads(pickle.dumps(parse_table(text))).notes
    assert isinstance(note, str) and named in note and options_in(note) == [named]


@pytest.mark.parametrize("options, named", [({}, "encoding="), ({"sheet": "S"}, "sheet=")])
def test_errors_about_the_file_carry_their_options(tmp_path, options, named):
    (path := tmp_path / "old.csv").write_bytes("café,b\n1,2".encode("cp1252"))
    with pytest.raises(InputError) as caught:
        read_table(path, **options)
    assert options_in(caught.value.message) == [named]


def test_read_table_explains_every_option_and_passes_it_on(tmp_path, monkeypatch):
    (path := tmp_path / "firms.csv").write_text(FIRMS)
    names = list(inspect.signature(read_table).parameters)
    assert all(f" {name}: " in read_table.__doc__ for name in names)
    given = {name: object() for name in names if name not in ("path", "encoding", "sheet")}
    monkeypatch.setattr("pca.data.reading.reader.parse_table", lambda text, **options: options)
    assert read_table(path, **given) == given


def test_further_columns_join_only_a_choice_of_variables():
    text = "gene,s1,s2,s3\na,10,12,40\nb,7,5,2\nd,90,80,85\n"
    assert parse_table(text, transpose=True, columns="a", also=["d"]).columns == ("a", "d")
    samples = parse_table(text, transpose=True, columns="s1,s2", also=["d"])
    assert (samples.columns, samples.row_names) == (("a", "b", "d"), ("s1", "s2"))


def test_an_encoding_of_none_is_utf_8(tmp_path):
    (tmp_path / "t.csv").write_text("é,b\n1,2\n3,5\n", encoding="utf-8")
    assert read_table(tmp_path / "t.csv", encoding=None).columns == ("é", "b")
