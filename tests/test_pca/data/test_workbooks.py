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
from pca.data.writing import filled_text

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


def edit(path, pattern, replacement, part="sheet1"):
    """Change the XML of a part, to make what openpyxl would not write."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, re.sub(pattern, replacement, data) if part in name else data)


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
    with pytest.raises(
        InputError, match="'2,5' is not a number with this decimal mark.*decimal=','"
    ):
        read_table(path := save(S=[["a", "b"], [1.234, "2,5"], [1, 2]]))
    assert read_table(path, decimal=",").values == [[1.234, 2.5], [1, 2]]
    assert read_table(save(S=[["a", "b"], [1234, "2,5"], [1, 2]])).values == [[1234, 2.5], [1, 2]]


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
    for name in [name for name in sys.modules if name.startswith("openpyxl")]:
        monkeypatch.setitem(sys.modules, name, None)
    monkeypatch.delitem(sys.modules, "pca.data.reading.workbook", raising=False)
    assert main(["fit", str(path)]) == 2
    assert 'pip install ".[excel]"' in capsys.readouterr().err


def merging(*areas):
    return lambda sheet: [sheet.merge_cells(area) for area in areas]


@pytest.mark.parametrize("mark", [";", "|", "\t", ",", '"', " ", "\n"])
def test_cells_are_never_split_again(save, mark):
    rows = [[f"BP sys{mark}dia", "a", "b"], [f"110{mark}x70", 1, 2], [f"120{mark}x80", 3, 5]]
    assert read_table(save(S=rows)).values == ROWS[1:]
    rows = [["a", "BP sys;dia", "b"], [1, "110;70", 2], [3, "120;80", 5]]
    assert read_table(save(S=rows)).values == ROWS[1:]


def test_formulas_that_were_never_calculated(save):
    path = save(S=[["a", "b"], [1, "=A2*2"], [0, "=A3*2"]])
    edit(path, rb"</f><v ?(/>|></v>)", b"</f><v>0</v>")
    with pytest.raises(InputError, match="cell B2, on line 2, .* never calculated"):
        read_table(path)
    edit(path, rb"A2\*2</f><v>0", b"A2*2</f><v>2")  # as when the program is given the values
    assert read_table(path).values == [[1, 2], [0, 0]]
    edit(path, rb"A2\*2</f><v>2", b"A2*0</f><v>0")
    edit(path, rb'fullCalcOnLoad="1"', b"", part="workbook.xml")
    assert read_table(path).values == [[1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("form", "value"),
    [("#,##0.0_%_)", 12.5), ('0.0"%"', 12.5), (r"0\%", 12.5), ("0*%", 12.5), ("0.0%_)", 1250)],
)
def test_only_a_real_per_cent_sign_scales_a_number(save, form, value):
    def change(sheet):
        sheet["A2"].number_format = form

    assert read_table(save(change, S=[["a", "b"], [12.5, 1]]))[0][0] == value


@pytest.mark.parametrize(("first", "second"), [("x", "y"), (1, 2)])
def test_merged_labels_reach_every_row(save, first, second):
    rows = [["class", "a", "b"], [first, 1, 2], [None, 3, 5], [second, 4, 4], [None, None, 9]]
    table = read_table(save(merging("A2:A3", "A4:A5", "B4:B5"), S=rows))
    assert list(table.labels) == [str(first)] * 2 + [str(second)] * 2
    assert [gap.line for gap in table.gaps] == [5]  # A merged measurement is not repeated.


def test_merged_headers_titles_and_footnotes(save):
    top = [["Lakes"], ["temp", None, "depth", "rain", None], ["min", "max", None, "min", "max"]]
    rows = [[1, 9, 4, 2, 7], [3, 5, 8, 1, 6]]
    areas = merging("A1:E1", "A2:B2", "C2:C3", "D2:E2", "A7:E7")
    table = read_table(save(areas, S=[*top, *rows, [], ["In degrees"]]))
    assert table.columns == ("temp min", "temp max", "depth", "rain min", "rain max")
    assert table.values == rows and not table.needs_row_numbers
    table = read_table(save(merging("A1:A2", "B1:B2"), S=[ROWS[0], [], *ROWS[1:]]))
    assert (table.columns, table.values, table.needs_row_numbers) == (("a", "b"), ROWS[1:], False)


def test_hidden_rows_and_columns_are_read_with_a_note(save):
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.row_dimensions[9].hidden = True
        sheet.column_dimensions.group("B", "C", hidden=True)

    path = save(hide, S=[["a", "b", "c"], [1, 2, 9], [3, 5, 1], [8, 4, 4], [7, 1, 2]])
    table = read_table(path)
    assert table.shape == (4, 3) and "read line 3, which the workbook has hidden" in table.notes[0]
    assert "read column 2 and column 3, which" in table.notes[1]
    assert "hidden" not in " ".join(read_table(path, skip=3, drop="b,c").notes)


def test_formats_codes_and_identifiers(save):
    def change(sheet):
        sheet["XFD1"].number_format = sheet["A90000"].number_format = "0.00"

    rows = [["id", "a_x000D_\nb", "c"], *[[1.001 + i, i % 7, i % 5] for i in range(400)]]
    table = read_table(save(change, S=rows))
    assert (table.shape, table.columns, table.row_names[0]) == ((400, 2), ("a b", "c"), "1.001")
    with pytest.raises(InputError, match="values as far as column XFD"):
        read_table(save(lambda sheet: sheet.cell(1, 2**14, "x"), S=rows))


def test_workbooks_that_cannot_be_read_say_why(save):
    with pytest.raises(InputError, match="the sheet 'S' is empty"):
        read_table(save(S=[]))
    path, strict = save(S=ROWS), b"purl.oclc.org/ooxml/spreadsheetml/main"
    edit(path, b"schemas.openxmlformats.org/spreadsheetml/2006/main", strict, part="xl/")
    with pytest.raises(InputError, match="Strict Open XML"):
        read_table(path)


def test_a_workbook_is_filled_as_csv(save):
    table = read_table(save(S=[["n", "a", "b"], ['p, "q"', 1.001, None], ["r;s", 3, 5]]))
    assert filled_text(table, [[0, 7.5]]) == 'n,a,b\n"p, ""q""",1.001,7.5\nr;s,3,5\n'
