import csv
import re
import sys
import zipfile
from datetime import datetime
from fractions import Fraction

import pytest
from support import DATA, load

from linalg import InputError
from pca import read_table
from pca.cli.main import main

openpyxl = pytest.importorskip("openpyxl")
ROWS = [["a", "b"], [1, 2], [3, 5]]


@pytest.fixture
def save(tmp_path):
    def save(change=lambda sheet: None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(sheet)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def edit(path, pattern, replacement):
    """Change the XML of the sheets, to make what openpyxl would not write."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, re.sub(pattern, replacement, data) if "sheet1" in name else data)


def test_a_sheet_follows_the_rules_for_text(save):
    header, *rows = csv.reader((DATA / "usarrests.csv").read_text().splitlines())
    rows = [[None, name, *map(float, rest)] for name, *rest in rows]
    total = [None, "Total", 389.4, 8538, 3277, 1061.6]
    path = save(Notes=[["Read me"]], Data=[["Arrests"], [], [None, *header], *rows, total])
    edit(path, rb'<dimension ref="[^"]*"', b'<dimension ref="A1"')
    table = read_table(path)
    assert (table.values.tolist(), table.columns) == (load("usarrests"), tuple(header[1:]))
    assert table.row_names[0] == "Alabama" and "line 54" in table.notes[1]


def test_several_sheets_of_data(save):
    path = save(One=ROWS, Two=[*ROWS, [4, 4]])
    with pytest.raises(InputError, match="'One' and 'Two' with sheet="):
        read_table(path)
    assert len(read_table(path, sheet="two")) == 3
    with pytest.raises(InputError, match="no sheet 'Three'"):
        read_table(path, sheet="Three")
    with pytest.raises(InputError, match="no sheets"):
        read_table(DATA / "iris.csv", sheet="One")


def test_dates_per_cents_and_every_digit(save):
    def in_per_cent(sheet):
        sheet["C2"].number_format = sheet["C3"].number_format = "0%"

    rows = [
        ["day", "a", "b"],
        [datetime(2020, 1, 2), 1.234, 0.07],
        [datetime(2020, 1, 3), 2, 0.125],
    ]
    table = read_table(save(in_per_cent, S=rows), number=Fraction)
    assert table.values == ((Fraction("1.234"), 7), (2, Fraction("12.5")))
    assert table.row_names == ("2020-01-02", "2020-01-03")


def test_a_stored_number_is_never_taken_for_thousands(save):
    with pytest.raises(InputError, match="'2,5' is not a number with this decimal mark"):
        read_table(save(S=[["a", "b"], [1.234, "2,5"], [1, 2]]))


def test_a_formula_needs_its_stored_value(save):
    path = save(S=[*ROWS, [4, "=A4*2"]])
    with pytest.raises(InputError, match="cell B4, on line 4, has a formula with no stored value"):
        read_table(path)
    edit(path, rb"</f><v ?(/>|></v>)", b"</f><v>8</v>")
    assert list(read_table(path)[2]) == [4, 8]


def test_the_limits_hold_for_what_the_archive_expands_to(save, monkeypatch):
    path = save(S=ROWS)
    edit(path, rb"<sheetData>", b"<sheetData>" + b" " * 10**6)
    monkeypatch.setattr("pca.data.reading.limits.MOST_BYTES", 10**6)
    assert path.stat().st_size < 10**5
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_table(path)
    monkeypatch.setattr("pca.data.reading.limits.MOST_CELLS", 1000)
    with pytest.raises(InputError, match="limit of 1,000 cells"):
        read_table(save(lambda sheet: sheet.cell(3, 900, 1), S=ROWS))


def test_without_openpyxl(save, monkeypatch, capsys):
    path = save(S=ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    monkeypatch.delitem(sys.modules, "pca.data.reading.workbook", raising=False)
    assert main(["fit", str(path)]) == 2
    assert 'pip install ".[excel]"' in capsys.readouterr().err
