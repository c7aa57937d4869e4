import csv
import io
import os

import pytest
from support import random_matrix

from pca.cli.main import main
from pca.data.reading import parse_table
from pca.data.writing import all_or_none, filled_text, table_text, write_file


def test_every_digit_name_and_label_survives():
    source = parse_table('town,x,kind\n"Ayr, ""old""",1,a\n서울,2,a\nC;D,3,b')
    rows = random_matrix(3, 2)
    again = parse_table(table_text(["PC1", "PC2"], rows, source))
    assert (again.values.tolist(), again.row_names) == (rows, ('Ayr, "old"', "서울", "C;D"))
    assert again.labels == ("a", "a", "b")
    assert again.set_aside == (("town", "row names"), ("kind", "labels"))


def test_formulas_and_terminal_codes_stay_text():
    source = parse_table("=n,x,label\n=1+1,1,-1\n@A1,2,+x\n-2+3,3,\x1b[2J")
    rows = list(csv.reader(io.StringIO(table_text(["y"], [[-1.0]] * 3, source))))
    assert [row[0] for row in rows] == ["'=n", "'=1+1", "'@A1", "'-2+3"]
    assert [row[1:] for row in rows[1:]] == [["-1.0", "-1"], ["-1.0", "'+x"], ["-1.0", "\\x1b[2J"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("n,a,b\np,1.50,NA\n=q,2e0,3\n", "n,a,b\np,1.50,7.5\n'=q,2e0,3\n"),
        ("Title\n\na;b;c\n1,5;;x\n2;3;\n", "Title\n\na;b;c\n1,5;7,5;x\n2;3;\n"),
        (
            "n a b\nNew York 1 NA\nOhio 2 3\nUtah 4 5\n",
            "n a b\nNew York 1 7.5\nOhio 2 3\nUtah 4 5\n",
        ),
        ('n,a,b\n"p\nq",1,\nr,2,3\nTotal,3,3\n', 'n,a,b\n"p\nq",1,7.5\nr,2,3\nTotal,3,3\n'),
        ("a,b\n1,2\n-,-\n\n\n3,5\n,\n", "a,b\n1,2\n7.5,7.5\n\n\n3,5\n,\n"),
        ('\ufeff"a","b"\r\n"1", NA\r\n2,3', '\ufeff"a","b"\r\n"1", 7.5\r\n2,3'),
        ("  a    b\n  1   NA\n 22    3\n", "  a    b\n  1   7.5\n 22    3\n"),
        ("|a|b|\n|---|---|\n| 1 | - |\n|2|3|", "|a|b|\n|---|---|\n| 1 | 7.5 |\n|2|3|"),
        ("a,b\n1%,$2\nNA,\n3%,$5", "a,b\n1%,$2\n7.5%,$7.5\n3%,$5"),
        ('a,b\n"1,5 €",2\n,3', 'a,b\n"1,5 €",2\n"7,5 €",3'),
        ("n,a\nx;=1+1,1\ny;z,\nw,2", 'n,a\n"x;=1+1",1\ny;z,7.5\nw,2'),
    ],
)
def test_only_the_gaps_are_filled(text, expected):
    table = parse_table(text)
    assert filled_text(table, [[7.5, 7.5]] * len(table)) == expected


def test_accounts_keep_their_dashes_and_brackets():
    table = parse_table("a,b\n(403.40), - \n1.5,NA\n2,3")
    assert filled_text(table, [[-7.5, -7.5]] * 3) == "a,b\n(403.40), - \n1.5,(7.5)\n2,3"


def test_skipped_lines_and_transposed_tables_come_back_as_they_were():
    table = parse_table('"odd\nn,p,q,r\na,1,NA,3\nb,,5,9\n', skip=1, transpose=True)
    filled = filled_text(table, [[1, 4.5], [2.5, 5], [3, 9]])
    assert filled == '"odd\nn,p,q,r\na,1,2.5,3\nb,4.5,5,9\n'


def test_a_typed_matrix_is_filled():
    table = parse_table("1 NA; 2 3", typed=True)
    assert filled_text(table, [[1, 7.5], [2, 3]]) == "1,7.5\n2,3\n"


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_replacing_a_file_keeps_its_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    write_file(real, b"old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_file(link, "새")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == ("새".encode(), 0o600)
    assert link.is_symlink() and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch, failure):
    def fail(_):
        raise failure

    (tmp_path / "out").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        write_file(tmp_path / "out", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("lines", "options", "numbers"),
    [
        ("a,b / 1,2 / 2,NA / 3,5 / 4,9", {}, [1, 3, 4]),
        ("a,b / 1,2 / 3,5 / 4,9 / 2,NA", {}, [1, 2, 3]),
        ("a,b / 1,2 / , / 3,5 / 4,9", {}, [1, 3, 4]),
        ("Title /  / a,b / , / 1,2 / NA,1 / 3,5 /  / 4,9 / ,", {}, [2, 4, 5]),
        ("a,b / 7,7 / 1,2 / x,y / 3,5 / 4,9", {"skip": "2,4"}, [2, 4, 5]),
        ("a,b / 1,2 / 3,5 / Total,7 / 4,9", {}, [1, 2, 4]),
        ("a,1,,3,4 / b,2,,5,9", {"transpose": True}, [1, 3, 4]),
        ("a,b / 1,2 /  / # checked / 3,5 / 4,9 / , / ,", {}, None),
        ("Survey 2020 / 1,2 / 3,5 / 4,9", {"skip": 1}, None),
    ],
)
def test_rows_are_numbered_if_any_row_has_no_result(lines, options, numbers):
    table = parse_table(lines.replace(" / ", "\n"), **options).without_gaps()
    assert list(table.row_numbers) == (numbers or [1, 2, 3])
    text = table_text(["a", "b"], table, table)
    assert text.startswith("row,a,b\n" if numbers else "a,b\n")
    again = parse_table(text)
    assert again.values == [[1, 2], [3, 5], [4, 9]]
    assert again.row_names == (numbers and tuple(map(str, numbers)))


@pytest.mark.parametrize("locked", [None, "a", "c", "d"])
def test_several_files_are_all_replaced_or_all_left(tmp_path, monkeypatch, locked):
    def unless_locked(move):
        def guarded(*paths):
            if locked in map(os.path.basename, paths):
                raise PermissionError(13, "The file is open in another program")
            move(*paths)

        return guarded

    def write():
        with all_or_none():
            for name in "abcd":
                write_file(tmp_path / name, "new")

    for name in "acd":
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(os, "replace", unless_locked(os.replace))
    monkeypatch.setattr(os, "rename", unless_locked(os.rename))
    if locked:
        with pytest.raises(PermissionError) as caught:
            write()
        assert caught.value.filename == str(tmp_path / locked)
    else:
        write()
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == (dict.fromkeys("acd", "old") if locked else dict.fromkeys("abcd", "new"))


@pytest.mark.parametrize("name", ["scores.xlsm", "scores.XLSB", "scores.ods", "scores.jpg"])
def test_text_is_not_saved_under_the_name_of_another_format(tmp_path, capsys, name):
    assert main(["fit", "1 2; 3 5; 4 4", "-o", str(tmp_path / name)]) == 2
    assert "use .csv or .xlsx" in capsys.readouterr().err and not list(tmp_path.iterdir())
