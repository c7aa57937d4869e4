import csv
import json
import re
from contextlib import nullcontext
from random import Random

import pytest
from support import DATA, close

from pca.cli.main import main

FILE = "name,a,b,group\nw,1.0,2.00,x\nv,2,4e0,x\nu,10,,y\nt,3,6,y\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "in.csv").write_text(FILE)
    return str(tmp_path / "in.csv")


def cells(text):
    return list(csv.reader(text.splitlines()))


def test_airquality_is_filled_and_nothing_else_changes(tmp_path, capsys):
    source, out = DATA / "airquality.csv", tmp_path / "out.csv"
    assert main(["impute", str(source), "-o", str(out)]) == 0
    printed, notes = capsys.readouterr()
    assert not printed and re.search(r"filled 44 missing values .* k = [1-5], chosen", notes)
    assert "negative" not in notes
    for before, after in zip(cells(source.read_text()), cells(out.read_text()), strict=True):
        for old, new in zip(before, after, strict=True):
            assert 0 <= float(new) < 340 if old == "NA" else new == old


def test_text_order_and_spelling_are_kept(path, capsys):
    assert main(["impute", path, "-k", "1"]) == 0
    printed, notes = capsys.readouterr()
    filled = cells(printed)[3][2]
    close(float(filled), 20, 1e-6)
    assert printed == FILE.replace(",,", f",{filled},")
    assert notes.endswith("filled 1 missing value by probabilistic PCA with k = 1\n")


@pytest.mark.parametrize(
    ("typed", "printed", "note"),
    [
        ("1 2; 3 5", "1,2\n3,5\n", "no missing values"),
        ("1 7; NA 7; 3 7", "1,7\n2.0,7\n3,7\n", "column means"),
    ],
)
def test_nothing_to_learn(typed, printed, note, capsys):
    assert main(["impute", typed]) == 0
    out, err = capsys.readouterr()
    assert out == printed and note in err


def test_a_negative_fill_is_possible_only_beside_negative_values_and_gets_a_note(capsys):
    assert main(["impute", "2 1; 3 3; 5 7; 8 13; 0.5 NA"]) == 0  # y = 2x − 3
    printed, notes = capsys.readouterr()
    assert float(cells(printed)[4][1]) == 0 and "negative" not in notes
    assert main(["impute", "-2 1; -3 3; -5 7; -8 13; -0.5 NA"]) == 0
    printed, notes = capsys.readouterr()
    close(float(cells(printed)[4][1]), -2, 1e-3)
    assert "some filled values of x2 are negative" in notes


@pytest.mark.parametrize(
    ("data", "new", "filled"),
    [
        ("2 1; 3 3; 5 7", "0.5,NA", "0.5,0"),
        ("2 1; 3 3; 5 7", "4,NA", "4,5"),
        ("2 1; 3 3; 5 7", "-1,NA", "-1,-5"),
        ("1 -1; 3 3; 5 7", "0.5,NA", "0.5,-2"),
    ],
)
def test_new_rows_get_no_negative_fill_unless_a_negative_value_was_seen(
    data, new, filled, tmp_path, capsys
):
    model, rows = str(tmp_path / "model.json"), f"{new}; {filled}"
    for command in (["fit", data, "--save", model, "--project", rows], ["apply", model, rows]):
        assert main([*command, "--missing", "impute", "--json"]) == 0
        close(*json.loads(capsys.readouterr().out)["scores"], 1e-6)


def test_an_empty_column_is_named_and_can_be_left(tmp_path, capsys):
    (tmp_path / "e.csv").write_text("a,b,c\n1,NA,2\n2,NA,\n3,NA,7\n")
    assert main(["impute", str(tmp_path / "e.csv")]) == 2
    assert "no observed value to learn from in column 'b'" in capsys.readouterr().err
    assert main(["impute", str(tmp_path / "e.csv"), "--drop", "b"]) == 0
    assert cells(capsys.readouterr().out)[2][:2] == ["2", "NA"]


def test_refusals(path, capsys, monkeypatch):
    monkeypatch.setattr("pca.cli.impute.MOST_WORK", 10)
    for options, message in [
        (["-k", "3"], "-k must be a whole number from 1 to 2"),
        (["-k", "0"], "-k must be a whole number from 1 to 2"),
        (["-o", path], "never written over"),
        (["-k", "2"], "would take too long"),
    ]:
        assert main(["impute", path, *options]) == 2
        printed, notes = capsys.readouterr()
        assert not printed and message in notes


@pytest.mark.parametrize("command", [["impute"], ["fit", "--missing", "impute"]])
def test_a_table_that_would_take_too_long_is_refused_before_any_work(command, tmp_path, capsys):
    random, (source, out) = Random(0), (tmp_path / name for name in ("in.csv", "out.csv"))
    rows = (random.choices(["NA", "1.5", "2.5", "4"], [3, 1, 1, 1], k=150) for _ in range(3000))
    source.write_text("\n".join(map(",".join, [[f"x{j}" for j in range(150)], *rows])))
    assert main([command[0], str(source), *command[1:], "-o", str(out)]) == 2
    assert "3,000 × 150 data would take too long" in capsys.readouterr().err and not out.exists()


@pytest.mark.parametrize("command", [["impute"], ["fit", "--missing", "impute"]])
def test_every_command_that_fills_reports_its_steps(command, path, monkeypatch):
    details = []
    monkeypatch.setattr("pca.cli.impute.progress", lambda _: nullcontext(details.append))
    assert main([command[0], path, *command[1:]]) == 0
    assert "trying k = 1" in details or "k = 1, step 1 of EM" in details
