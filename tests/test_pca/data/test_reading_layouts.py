"""The same table, saved in the many ways that people and programs save one."""

import csv
import io
from random import Random

import pytest
from support import DATA, labels, load

from linalg import InputError
from pca.data.reading import parse_table, read_table

ARRESTS = (DATA / "usarrests.csv").read_text()
IRIS = (DATA / "iris.csv").read_text()
NAMES = ("Murder", "Assault", "UrbanPop", "Rape")
HEADER, BODY = ARRESTS.split("\n", 1)
SUMS, MEANS = "389.4,8538,3277,1061.6", "7.788,170.76,65.54,21.232"


def saved(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(csv.reader(text.splitlines()))
    return out.getvalue()


SAME = {
    "plain": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", "   "),
    "quoted spaces": lambda text: saved(text, delimiter=" "),
    "space after comma": lambda text: text.replace(",", ", "),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "decimal commas in quotes": lambda text: saved(text, quoting=csv.QUOTE_ALL).replace(".", ","),
    "decimal commas and spaces": lambda text: text.replace(",", " ").replace(".", ","),
    "byte-order mark": lambda text: "\ufeff" + text,
    "windows": lambda text: text.replace("\n", "\r\n"),
    "windows twice": lambda text: text.replace("\n", "\r\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n \n", 3) + ",,,,\n\n",
    "trailing separators": lambda text: text.replace("\n", ",\n"),
    "some trailing separators": lambda text: text.replace("\n", ",,\n", 4),
    "code fence": lambda text: f"```csv\n{text}```",
    "markdown": lambda text: "".join(
        f"| {line.replace(',', ' | ')} |\n" + "|---|---|---|---|---|\n" * (i == 0)
        for i, line in enumerate(text.splitlines())
    ),
}


@pytest.mark.parametrize("change", SAME.values(), ids=SAME)
def test_dialects_give_the_same_table_with_nothing_to_note(change):
    arrests, iris = parse_table(change(ARRESTS)), parse_table(change(IRIS))
    assert arrests.values.tolist() == load("usarrests")
    assert (arrests.columns, arrests.row_names[31], arrests.labels) == (NAMES, "New York", None)
    assert iris.values.tolist() == load("iris")
    assert (list(iris.labels), iris.row_names) == (labels("iris"), None)
    assert arrests.notes == iris.notes == ()


EXTRAS = {
    "title": (f"Arrests\n{ARRESTS}", 1),
    "padded title": (f"Arrests,,,,\n,,,,\n{ARRESTS}", 1),
    "title with a number": (f"Arrests, 1973\n{ARRESTS}", 1),
    "title of as many words": ("Arrests in the fifty states\n\n" + ARRESTS.replace(",", " "), 1),
    "details": (f"Rows,50\nMade by,hand\n\n{ARRESTS}", 2),
    "excel's hint": (f"sep=,\n{ARRESTS}", 1),
    "groups": (f",crime,crime,people,crime\n{ARRESTS}", 1),
    "units": (f"{HEADER}\n,rate,rate,%,rate\n{BODY}", 2),
    "units in brackets": (f"{HEADER}\n(name),(a),(b),(c),(d)\n{BODY}", 2),
    "comment": (f"{HEADER}\n# checked, 2 times\n{BODY}", 2),
    "footnote": (f"{ARRESTS}Source: McNeil, 1977\n", 52),
    "padded footnote": (f"{ARRESTS}\nRates per 100000,,,,\n", 53),
    "total": (f"{ARRESTS}Total,{SUMS}\n", 52),
    "total in part": (f"{ARRESTS}TOTAL:,,8538,,\n", 52),
    "total with a rate": (f"{ARRESTS}US total,389.4,8538,73,1061.6\n", 52),
    "total in the middle": (ARRESTS.replace("Alaska", f"Total,{SUMS}\nAlaska"), 3),
    "average with a longer name": (f"{ARRESTS}US average,{MEANS}\n", 52),
    "total in Korean": (f"{ARRESTS}합계,{SUMS}\n", 52),
    "total with no name": (f"{ARRESTS},{SUMS}\n", 52),
    "total with decimal commas": (f"{ARRESTS},{SUMS}".replace(",", ";").replace(".", ","), 52),
    "total first": (f"{HEADER}\nTotal,{SUMS}\n{BODY}", 2),
    "mean with no name": (f"{ARRESTS},{MEANS}\n", 52),
    "sum and mean with no name": (f"{ARRESTS},{SUMS}\n,{MEANS}\n", 53),
    "statistics": (f"{ARRESTS}Mean,7.8,171,66,21\nSD,4.4,83,14,9.4\n", 53),
    "abbreviations": (f"{ARRESTS}Mean,{MEANS}\nStd. Dev.,4.4,83,14,9.4\nS.E.,1,12,2,1\n", 54),
    "statistics first": (f"{ARRESTS}Min,0.8,45,32,7.3\nMax,17.4,337,91,46\nMean,{MEANS}\n", 52),
    "count": (f"{ARRESTS}Count,50,50,50,50\nMean,{MEANS}\n", 52),
    "mean first": (f"{HEADER}\nMean,{MEANS}\n{BODY}", 2),
    "short total in Korean": (f"{ARRESTS}계,,8538,,\n", 52),
}


@pytest.mark.parametrize(("text", "line"), EXTRAS.values(), ids=EXTRAS)
def test_lines_that_are_not_data_are_left_out_with_a_note(text, line):
    table = parse_table(text)
    assert (table.values.tolist(), table.columns) == (load("usarrests"), NAMES)
    assert f"line {line}" in " ".join(table.notes)


@pytest.mark.parametrize("name", ["padded title", "footnote", "padded footnote", "total"])
def test_the_table_may_start_in_the_second_column(name):
    table = parse_table("".join(f",{line}\n" for line in EXTRAS[name][0].splitlines()))
    assert (table.values.tolist(), table.columns) == (load("usarrests"), NAMES)


@pytest.mark.parametrize("last", ["876.5,458.6,563.7,179.9,", "Total,458.6,563.7,179.9,"])
def test_a_total_below_iris(last):
    assert parse_table(IRIS + last).values.tolist() == load("iris")


def test_a_total_in_a_column_of_row_numbers():
    rows = [f"{i},{','.join(map(str, row))}" for i, row in enumerate(load("usarrests"))]
    table = parse_table("\n".join([",a,b,c,d", *rows, f"All,{SUMS}"]))
    assert table.values.tolist() == load("usarrests")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{ARRESTS}US total,9.4,200,73,24.5\n", 52),
        (f"{HEADER}\naverage,1,2,3,4\n{BODY}", 2),
        (f"{ARRESTS}Yhteensä,389.4,8538,65.54,1061.6\n", 52),
        (f"{ARRESTS}Keskiarvo,{MEANS}\n", 52),
        (f"{HEADER}\nUnited States,{SUMS}\n{BODY}", 2),
        (ARRESTS.replace("Alaska", f"Yhteensä,{SUMS}\nAlaska"), 3),
    ],
    ids=range(6),
)
def test_a_total_by_its_name_alone_or_its_figures_alone_is_asked_about(text, line):
    with pytest.raises(InputError, match=f"line {line} .* skip={line}, .* keep_totals=True"):
        parse_table(text)
    assert len(parse_table(text, keep_totals=True)) == 51
    assert parse_table(text, skip=line).values.tolist() == load("usarrests")


def test_rows_above_a_total_that_only_resemble_statistics_are_kept():
    assert len(parse_table("name,x,y\nAda,1,2\nBo,3,5\nMax,4,1\nTotal,8,8")) == 3
    assert len(parse_table("day,wind,x\na,N,1\nb,SE,3\nc,N,4\nd,SE,2\nTotal,,10")) == 4


def test_subtotals():
    text = "n,x,y\na,10,20\nb,30,40\nEast total,40,60\nc,5,6\nd,7,8\nWest total,12,14\nTotal,52,74"
    assert parse_table(text).row_names == ("a", "b", "c", "d")
    assert len(parse_table(text, keep_totals=True)) == 7


@pytest.mark.parametrize(
    "text",
    [
        "10 20\n30 40\n40 60",
        "1,2,3\n4,5,6\n7,8,9\n12,15,18",
        "1 2 3\n4 5 6\n7 8 10",
        "2000 2001\n2001 2003",
        "2000/3 1900/7\n1900/7 5",
        "x,y\n10,20\n30,40\n40,60",
        "x,y\n1,0\n-1,0\n0,1\n0,-1\n2,2\n-2,-2\n0,0",
        "x,y,grade\n1,2,average\n3,5,good\n4,1,poor\n2,2,average",
        "name,x,y\nAda,1,2\nBo,3,5\nCy,4,1\nMax,4,5",
        ",a,b,Total\na,20,10,30\nb,10,20,30\nTotal,30,30,60",
        "x,y,z\n6,8,1\n8,6,2\n7,7,5\n6,6,3\n8,8,9\n7,7,4\n7,7,NA",
        "born,died\n1900,1980\n1850,1911\n1920,1999",
    ],
)
def test_rows_of_data_that_only_resemble_totals_or_headers_are_kept(text):
    table = parse_table(text)
    assert len(table) == len(text.splitlines()) - (text[0] not in "012")


@pytest.mark.parametrize(
    "text",
    [
        ARRESTS.removeprefix("state"),
        ARRESTS.removeprefix("state,"),
        saved(ARRESTS.removeprefix("state,"), delimiter=" ", quoting=csv.QUOTE_ALL),
        ARRESTS.replace("state", "Unnamed: 0"),
    ],
    ids=["pandas", "R's short header", "R's write.table", "pandas twice"],
)
def test_row_names(text):
    table = parse_table(text)
    assert (table.values.tolist(), table.columns) == (load("usarrests"), NAMES)
    assert table.row_names[0] == "Alabama"


@pytest.mark.parametrize(
    ("text", "columns", "first"),
    [
        (",0,1\n0,1.5,2\n1,3,4", ("0", "1"), [1.5, 2]),
        (",0\n0,7.5\n1,2", ("0",), [7.5]),
        ('"x"\n"1" 8.5\n"2" 1.5', ("x",), [8.5]),
        ("# a b\n1 2\n3 4", ("a", "b"), [1, 2]),
        ("country,2019,2020\nA,1,2\nB,3,5", ("2019", "2020"), [1, 2]),
        ("id,1990,2000,2005\n1,5,6,7\n2,7,9,1", ("1990", "2000", "2005"), [5, 6, 7]),
        (",GDP,GDP\ncountry,2019,2020\nA,1,2\nB,3,5", ("2019", "2020"), [1, 2]),
        ("club,2018/19,2019/20\nA,1,2\nB,3,5", ("2018/19", "2019/20"), [1, 2]),
        ("A survey\n\n2019,2020\n1,2\n3,5", ("2019", "2020"), [1, 2]),
        ("2019,2020\n1,2\n3,5\n4,4", ("2019", "2020"), [1, 2]),
        ("0,1,2,3,4\n" + IRIS.split("\n", 1)[1], ("0", "1", "2", "3"), [5.1, 3.5, 1.4, 0.2]),
        ("nm,400,410,420,430,440\nA,1,2,4,3,1\nB,3,5,2,2,2", None, [1, 2, 4, 3, 1]),
        ("키,몸무게\ncm,kg\n170,60\n180,70", ("키", "몸무게"), [170, 60]),
        ('"a\nb", c \n1,2\n3,4', ("a b", "c"), [1, 2]),
        ("a,a,\n1,2,3\n4,5,6", ("a", "a (2)", "column 3"), [1, 2, 3]),
    ],
)
def test_headers(text, columns, first):
    table = parse_table(text)
    assert table.has_header and list(table[0]) == first
    assert table.columns == (columns or ("400", "410", "420", "430", "440"))


def test_no_header():
    assert len(parse_table("p 0 2\nq 1 8\nr 4 4\ns 9 5")) == 4
    table = parse_table(BODY)
    assert (table.values.tolist(), table.has_header) == (load("usarrests"), False)
    assert table.columns == ("x2", "x3", "x4", "x5")


def test_a_first_row_that_could_be_either_is_asked_about():
    text = "600,400,500\n" + "".join(f"{i}.5,2.5,{i * i}\n" for i in range(12))
    with pytest.raises(InputError, match="line 1 .* header=True or header=False"):
        parse_table(text)
    assert parse_table(text, header=True).columns == ("600", "400", "500")
    assert list(parse_table(text, header=False)[0]) == [600, 400, 500]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (HEADER, "no rows of numbers"),
        (ARRESTS.replace("Alaska,10,", "Alaska,10,5,"), "line 3 has 6 cells"),
        (ARRESTS.replace("Alabama,13.2,", "Alabama,"), "line 2 has 4 cells"),
        (ARRESTS[:-12], "line 51 has 3 cells"),
        (ARRESTS.replace("Alaska", '"Alaska'), "line 3 has a quotation mark"),
        (ARRESTS.replace("Wyoming", '"Wyoming'), "line 51 has a quotation mark"),
        (ARRESTS.replace("13.2,236,58", "x,y,z"), r"line 2, column 2 \(Murder\): 'x'"),
        (ARRESTS + ARRESTS, "line 52, column 2"),
        ("a,b\n1,5,2,5\n3,5,4,5", "header on line 1 has 2 names, but line 2 has 4"),
        ("a,b\n1,2,3\n4,5,6", "header on line 1 has 2 names, but line 2 has 3"),
        ("1,x\n2,3\n4,5", "line 1, column 2: 'x' .* header=True"),
    ],
    ids=range(12),
)
def test_a_broken_table_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_table(text)


def test_random_tables_are_read_back_unchanged():
    random, questions = Random(0), 0
    for _ in range(300):
        m, n, size = random.choice([2, 3, 5, 12]), random.randint(1, 5), random.choice([3, 999])
        rows = [[random.randint(-size, size) for _ in range(n)] for _ in range(m)]
        named, header = random.random() < 0.5, random.random() < 0.5
        lines = [[f"row{i}"] * named + list(map(str, row)) for i, row in enumerate(rows)]
        lines = [["name"] * named + list("abcde"[:n])] * header + lines
        text = "\n".join(map(random.choice(",;\t ").join, lines))
        try:
            table = parse_table(text)
        except InputError:  # by chance, a row looks like a header or a total
            table, questions = parse_table(text, header=header, keep_totals=True), questions + 1
        assert table.values.tolist() == rows, text
    assert questions <= 3


def test_rubbish_is_read_or_refused_but_never_crashes():
    random, outcomes = Random(0), set()
    cells = [
        *[
            "1",
            "2",
            "3.5",
            "2019",
            "1,5",
            "1/0",
            "NA",
            "a",
            "Total",
            "id",
            "#",
            "inf",
            "5%",
            "²",
            "]",
            "---",
            "\x00",
        ],
        '"',
        "",
        "# c",
    ]
    for _ in range(1000):
        join, width = random.choice(",;\t |").join, random.randint(1, 4)
        text = "\n".join(join(random.choices(cells, k=width)) for _ in range(random.randint(1, 5)))
        try:
            table = parse_table(text, header=random.choice([None, None, True, False]))
            assert {len(row) for row in table} == {len(table.columns)}
            outcomes.add("read")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("encoding", ["cp949", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(tmp_path, encoding):
    path = tmp_path / "data.csv"
    path.write_bytes(
        ("a,b\n1,2\n" if encoding == "utf-16-le" else "몸무게,b\n1,2\n").encode(encoding)
    )
    with pytest.raises(InputError, match="encoding=, such as cp949"):
        read_table(path)
    assert read_table(path, encoding=encoding).columns in (("몸무게", "b"), ("a", "b"))
    with pytest.raises(InputError, match="no text encoding called 'korea'"):
        read_table(path, encoding="korea")


@pytest.mark.parametrize("start", [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"])
def test_a_workbook_that_cannot_be_read(tmp_path, start):
    pytest.importorskip("openpyxl")
    (tmp_path / "book").write_bytes(start + b"\xff" * 50)
    with pytest.raises(InputError, match="save the sheet as CSV"):
        read_table(tmp_path / "book")


def test_the_size_limits(tmp_path):
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_table(tmp_path / "huge.csv")
    for row in ("1,2,3,4,5\n", "1 2 3 4 5\n", "1\n" * 6, "1," * 6, "1 " * 6):
        with pytest.raises(InputError, match="limit of 5,000,000 cells"):
            parse_table(row * 1_000_001)


PLOTS = "p1,5.1,3.5,1.4,0.2\np2,4.9,3.0,1.9,0.3\np3,6.7,3.1,4.4,1.4\n"


@pytest.mark.parametrize(
    ("header", "first_name"),
    [
        (",Leaf,Leaf,Root,Root\n,len,wid,len,wid\n", "Leaf len"),
        (",Leaf,Leaf,Root,Root\n,1,2,1,2\n", "Leaf 1"),
        ("organ,Leaf,Leaf,Root,Root\nrepeat,1,2,1,2\n", "Leaf 1"),
        (",a,b,c,d\n,mean,mean,mean,mean\n", "a"),
        (",sales,sales,sales,sales\nyear,2019,2020,2021,2022\n", "2019"),
    ],
)
def test_the_line_on_which_pandas_names_its_index_is_not_a_row(header, first_name):
    table = parse_table(header + "plot,,,,\n" + PLOTS)
    assert (table.row_name_column, table.row_names) == ("plot", ("p1", "p2", "p3"))
    assert (table.shape, table.columns[0], table.n_input_rows) == ((3, 4), first_name, 3)
    numbered = parse_table(header + "plot,,,,\n" + PLOTS.replace("p", "1"))
    assert (numbered.shape, numbered.row_names) == ((3, 4), ("11", "12", "13"))


@pytest.mark.parametrize(
    "header",
    [
        ",a,b,c,d\n",
        "plot,a,b,c,d\n,cm,cm,kg,kg\n",
        "Plots,,,,\n,a,b,c,d\n",
        "plot,Leaf,,Root,\n,len,wid,len,wid\n",
    ],
)
def test_a_first_row_of_missing_values_is_still_a_row(header):
    table = parse_table(header + "p0,,,,\n" + PLOTS)
    assert (table.row_names[0], len(table.gaps)) == ("p0", 4)


def test_a_sum_stops_a_short_table_whose_rows_have_no_names():
    with pytest.raises(InputError, match="line 5 holds the sums"):
        parse_table("a,b,c\n1.5,2.1,4.2\n3.2,1.4,2.2\n2.1,5.3,1.9\n6.8,8.8,8.3\n")
    homework = parse_table("a,b,c\n1,2,4\n3,1,2\n2,5,1\n6,8,7\n")
    assert len(homework) == 4 and "line 5 holds the sums" in homework.notes[0]


def test_both_margins_of_a_pandas_table_are_set_aside():
    table = parse_table("k,a,b,All\nx,12,30,42\ny,15,41,56\nz,19,22,41\nAll,46,93,139\n")
    assert table.values.tolist() == [[12, 30], [15, 41], [19, 22]]
    assert ("All", "total") in table.set_aside


def test_quoted_numbers_that_never_repeat_get_a_note():
    table = parse_table('a,b,c\n"1200",2,3\n"1350",7,1\n"990",3,8\n')
    assert table.columns == ("b", "c") and "a has its numbers in quotes" in table.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "c,d"}, "takes one column"),
        ({"skip": 2.5}, "takes lines from 1 to 3"),
        ({"columns": 1.5}, "there is no column '1.5'"),
    ],
)
def test_a_choice_that_cannot_be_followed_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        parse_table("a,b,c,d\n1.5,2,x,u\n3,4,y,u\n", **options)
