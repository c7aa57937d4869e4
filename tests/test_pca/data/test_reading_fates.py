"""Every line and column is read, set aside with a note, or stops the run with its remedy."""

import csv
import io
import re
from fractions import Fraction
from random import Random

import pytest
from support import DATA

from linalg import InputError
from pca.data.reading import parse_table, read_table


def parse(lines, **options):
    return parse_table(lines.replace(" / ", "\n"), **options)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('a,b,t,z,n / 1,2,A,N,ok / 3,5,B,N,"big / 4,1,C,S,ok / 2,2,D,S,ok', "line 3 has a quot"),
        ('a,t,z,n / 1,A,N,"x / 3,B,N,ok / 4,C,S,5" / 2,D,S,ok', "line 2 has a quot"),
        ('a,b,n / 1,2,"x / 3,5,y / 4,1,"z" / 2,2,w', "line 2 has a quot"),
        ('a,b,n / 1,2,x / 3,5,"y', "line 3 has a quot"),
        ("probe,0,0,4,4 / A,201,198,230,199 / B,190,205,221,210 / C,215,200,195,204", "header=T"),
        ("grade,a,b / good,1,2 / good,3,5 / poor,2,1 / average,4,4", "line 5 .* keep_totals"),
        ("nerve,v,t / ulnar,51,3 / radial,60,2.5 / median,48,3.4", "line 4 .* keep_totals"),
        ("firm,a,b / Shell,38,9 / BP,24,7 / Eni,13,3 / Total,26,10", "line 5 .* skip=5"),
        ("name,a,b / A,1,100 / B,2,300 / C,6,200 / Yhteensä,3,200", "line 5 holds the sums or"),
        ("a,b / 1,50 / 2,30 / 6,20 / 4,5 / 7,1 / 20,106", "line 7 holds the sums or"),
        ("n,a,b / A,1,2 / B,3,5 / C,9,1 / Min,1,1 / Max,9,5", "line 5 .* skip='5,6'"),
        ("n,a,b / A,1,2 / B,3,2 / median,3,1 / C,1,1 / D,3,3 / Mean,2,2", "line 4 .* skip=4"),
        ("t,0,5,10,15 / A,5,14,3,8 / B,6,4,12,9 / C,1,9,3,11", "line 1 .* header=True"),
        ("n,a,b / A,1,2 / B,5,1 / C,4,9 / Sao Tome and Principe,4", "line 5 has 2 cells"),
        ("site,pb,cd / S1,ND,ND / S2,1,2 / S3,3,5 / S4,4,4", "line 2, .* skip=2"),
        ("site,pb,cd / S1,lost,lost / S2,1,2 / S3,3,5 / S4,4,4", "line 2, .* skip=2"),
        (",pb,cd / S1,ND,<1 / S2,1,2 / S3,3,5 / S4,4,4", "line 2, .* skip=2"),
        ("pb,cd / <0.1,<0.2 / 1,2 / 3,5 / 4,4", "line 2, .* skip=2"),
        ("site,pb,cd / S2,1,2 / S3,3,5 / S4", "line 4 has 1 cell.* skip=4"),
        ("site,pb,cd / S2,1,2 / S3,3,5 / S4,ND", "line 4 has 2 cells.* skip=4"),
        ("price / 1,200 / 2,500 / 3,100", "line 2 .* decimal='.'"),
        ("Shop /  / price / 1,200 /  / 2,500 / 3,100 / Source: us", "line 4 .* decimal='.'"),
        (",Pop,GDP / land,2019,2020 / A,1,2 / B,3,5", "line 2 .* skip=2"),
        ("a,b" + " / u,v" * 6 + " / 1,2 / 3,5 / 4,4", "'u' is not a number"),
        ("a,b / $1.50,2 / -,3 / $4,4", "line 3, .* zero as in accounts"),
        ("a,b /  1.50 ,2 /  -   ,3 /  4.00 ,4", "line 3, .* zero as in accounts"),
        (
            "지역,성별,a,b / 전국,계,37,100 / ,남자,17,40 / ,여자,20,60 / 가,계,12,30 / ,남자,5,10"
            " / ,여자,7,20 / 나,계,25,70 / ,남자,12,30 / ,여자,13,40",
            "line 3 .* skip='3,4',",
        ),
    ],
)
def test_mixed_evidence_stops_the_run(lines, message):
    with pytest.raises(InputError, match=message):
        parse(lines)


ABC = [[1, 10], [2, 30], [6, 20]]


@pytest.mark.parametrize(
    ("lines", "columns", "values"),
    [
        ("s,450,520,680 / A,.1,.2,.3 / B,.2,.1,.4 / C,.3,.4,.1", "450|520|680", None),
        ("name,a,b / A,1,10 / B,2,30 / C,6,20 / Overall,3,20", "a|b", ABC),
        ("name,a,b / A,1,10 / B,2,30 / C,6,20 / All,9,60", "a|b", ABC),
        (",a,b,Sum / A,1,10,11 / B,2,30,32 / C,6,20,26 / Sum,9,60,69", "a|b", ABC),
        ("n,a,b / A,1,10 / B,2,30 / C,6,20 / Mean,3,20 / SD,2.6,10 / n,3,3", "a|b", ABC),
        ("n,a,b / N,1,10 / SE,2,30 / N,6,20 / Mean,3,20", "a|b", ABC),
        ("n,a,b / A,1,10 / B,2,30 / C,6,20 / Median,2,20", "a|b", ABC),
        ("n,a,b / average,1,10 / good,2,30 / average,6,20 / Mean,3,20 / SD,2.6,10", "a|b", ABC),
        ("n,a / A,1 / B,2 / C,6 / Source: a survey, 2020", "a", [[1], [2], [6]]),
        ("a,b,codes / 1,10,4;5 / 2,30,x / 6,20,y", "a|b", ABC),
        ("n,a,b / ,-,- / A,1,10 / B,2,30 / C,6,20", "a|b", ABC),
        (
            "r,n,a,b / E,A,1,10 / ,B,2,30 / ,소계,3,40 / W,C,6,20 / ,소계,6,20 / 합계,,9,60",
            "a|b",
            ABC,
        ),
        ("t,a,b / 2020/01,1,10 / 2020/02,2,30 / 2020/03,6,20", "a|b", ABC),
        ("bp,a,b / 118/78,1,10 / 121/80,2,30 / 135/88,6,20", "a|b", ABC),
        ("118/78,1,10 / 121/80,2,30 / 135/88,6,20", "x2|x3", ABC),
        ("1/2,1 / 1/4,2", "x1|x2", [[0.5, 1], [0.25, 2]]),
        ("a,b / (403.40), -  / $(1),2 / ($2), $ -  ", "a|b", [[-403.4, 0], [-1, 2], [-2, 0]]),
        ("1,2 / 3,(4)", "x1|x2", [[1, 2], [3, -4]]),
        ("지역,2016,2016 / 지역,20대,30대 / 가,1,10 / 나,2,30 / 다,6,20", "20대|30대", ABC),
        (
            "구,인구,인구 / 구,한국인,한국인 / 구,남자,여자 / 가,1,10 / 나,2,30 / 다,6,20",
            "남자|여자",
            ABC,
        ),
        (",2016,,2017, / n,m,f,m,f / A,1,2,3,4 / B,5,7,6,8", "2016 m|2016 f|2017 m|2017 f", None),
        (",x,,y, / n,m,f,m,f / A,1,2,3,4 / B,5,7,6,8", "x m|x f|y m|y f", None),
        ("PatientID,a,b / 1000001,1,10 / 1000007,2,30 / 1000003,6,20", "a|b", ABC),
        ("lipid,pipe_ID / 1,1.5 / 5,2.5", "lipid|pipe_ID", [[1, 1.5], [5, 2.5]]),
    ],
)
def test_plain_evidence_is_followed(lines, columns, values):
    table = parse(lines)
    assert table.columns == tuple(columns.split("|"))
    assert values is None or table.values.tolist() == values


def test_a_last_row_with_a_long_name_and_gaps_is_no_footnote():
    table = parse("n,a,b,c / A,1,2,3 / B,5,1,1 / C,4,9,4 / Sao Tome and Principe,4,NA,")
    assert (len(table), table[3][0], len(table.gaps)) == (4, 4, 2)


def test_one_column_with_thousands():
    assert parse("price / 1,200 / 2,500", decimal=".").values.tolist() == [[1200], [2500]]
    assert parse("Title / 1,200 / 2,500", skip=1).values.tolist() == [[1, 200], [2, 500]]


def test_a_column_without_a_header_has_one_name():
    lines = "M,1.2,10,7 / F,2.5,14,300 / M,3.1,11,20 / F,4.8,19,150 / M,2.2,12,90"
    assert parse(lines).columns == ("x2", "x3", "x4")
    assert parse(lines, drop="x4").columns == parse(lines, drop=4).columns == ("x2", "x3")


@pytest.mark.parametrize(
    ("header", "drop"),
    [("Year,patient_id,a,b,Type", "Year,Type"), ("연도,ID,a,b,시점", "연도,시점"), ("", "x1,x5")],
)
def test_possible_codes_are_used_and_named(header, drop):
    rows = [f"{2001 + i % 2},{10**6 + i * i},{i}.5,{i * i % 7}.5,{i % 3}" for i in range(6)]
    table = parse_table("\n".join([header, *rows]))
    assert table.hints["drop"].endswith(f"drop={drop!r}") and table.hints["drop"] in table.notes
    assert table.shape == (6, 4 if header else 5)


def test_labels_pick_rows_and_follow_those_that_are_kept():
    table = parse("x,label / 1,a / NA,c / 3,b / 4,a").without_gaps()
    assert (list(table.labels), list(table.label_codes)) == (["a", "b", "a"], [0, 1, 0])
    assert table[table.labels == "a"].tolist() == [[1], [4]]


def test_a_name_is_preferred_to_a_program_s_index():
    table = parse(",station,x,y / 0,Jungbu,1.2,10 / 1,Jongno,2.5,14 / 2,Mapo,3,9")
    assert table.row_names == ("Jungbu", "Jongno", "Mapo") and table.columns == ("x", "y")


@pytest.mark.parametrize("number", [float, Fraction])
@pytest.mark.parametrize(
    "lines",
    [
        ",p,q,r / p,1,, / q,0.6,1, / r,0.2,0.5,1",
        ",p,q,r / p,1,0.6,0.2 / q,,1,0.5 / r,,,1",
        ",p,q,r / p,1 / q,0.6,1 / r,0.2,0.5,1",
        ",0,1,2 / 0,1,, / 1,0.6,1, / 2,0.2,0.5,1",
        "p q r / p 1 0.6 0.2 / q 1 0.5 / r 1",
        "1 / 0.6 1 / 0.2 0.5 1",
        "1,0.6,0.2 / 1,0.5 / 1",
        "1; 0.6 1; 0.2 0.5 1",
    ],
)
def test_a_triangle_of_covariances(lines, number):
    table = parse(lines, covariance=True, number=number, typed=";" in lines)
    rows = [[1, 0.6, 0.2], [0.6, 1, 0.5], [0.2, 0.5, 1]]
    assert [list(map(float, row)) for row in table] == rows and not table.gaps


def test_samples_in_columns():
    table = parse("Title /  / n,A,B,C / a,1,2,6 / b,10,30,20 / kind,u,u,v / * note", transpose=True)
    assert (table.values.tolist(), table.columns) == (ABC, ("a", "b"))
    assert (table.row_names, table.labels) == (("A", "B", "C"), ("u", "u", "v"))
    assert parse_table("1 2 6; 10 30 20", typed=True, transpose=True).values.tolist() == ABC
    with pytest.raises(InputError, match=r"line 3, column 4 \(b\): 'x'"):
        parse("n,A,B,C / a,1,2,6 / b,10,30,x", transpose=True)


def test_skipping_lines():
    lines = "9,9 / 8,8 / a,b / 1,10 / 7,7 / 2,30 / 6,20"
    for skip in ("1-2,5", [1, 2, 5]):
        table = parse(lines, skip=skip)
        assert table.values.tolist() == ABC and "line 5 ('7,7')" in table.notes[0]
    for skip in (0, 8, "2-1", "x", "1-99999999999"):
        with pytest.raises(InputError, match="lines from 1 to 7"):
            parse(lines, skip=skip)


def test_new_rows_take_the_decimal_mark_that_the_data_proved():
    like = parse("a;b / 1.500,5;2 / 3;4").layout
    assert parse("a,b / 1.500,2", like=like).values.tolist() == [[1500, 2]]
    assert parse("a,b / 1.5,2", like=like).values.tolist() == [[1.5, 2]]


@pytest.mark.parametrize("typed", [True, False])
def test_a_square_root_is_left_to_a_function(typed):
    cells = ("sqrt(2)", "1/√2", "(1+√5)/2", "(1-sqrt(5))/2", "2*sqrt(3)")
    text = f"[[{', '.join(cells)}]]" if typed else "a,b,c,d,e\n" + ",".join(cells)
    assert parse_table(text, typed=typed, number=lambda cell: cell).values == (cells,)
    with pytest.raises(InputError, match="column 1.* has a square root"):
        parse_table(text, typed=typed)


@pytest.mark.parametrize("path", sorted(DATA.glob("*.csv")), ids=lambda path: path.name)
def test_the_demo_files_need_no_note(path):
    assert read_table(path).notes == ()


def random_table(random):
    """Rows of cells, and the numbers that they hold."""
    n, d = random.choice([4, 5, 6, 9, 10, 11, 30, 400]), random.randint(2, 6)
    places, low = random.choice([0, 1, 2]), random.choice([-400, 5, 200])
    rows = [[round(random.uniform(low, 900), places) for _ in range(d)] for _ in range(n)]
    cells = [[f"{x:.{places}f}" for x in row] for row in rows]
    header = [f"v{j}" for j in range(d)]
    if named := random.random() < 0.7:
        header, cells = ["name", *header], [[f"s{i}", *row] for i, row in enumerate(cells)]
    for k in range(random.choice([0, 0, 1, 3])):
        header, cells = [*header, f"t{k}"], [[*row, random.choice("uvw")] for row in cells]
    return header, cells, rows, int(named)


def spoil(defect, random, cells, rows, named):
    """Put one defect in. Where it is only another way to write the data, `rows` changes too."""
    i, j = random.choice([0, len(rows) - 1, random.randrange(len(rows))]), named
    d, rest = len(rows[0]), [""] * (len(cells[0]) - len(rows[0]) - named)
    sums = [f"{sum(column):.2f}" for column in zip(*rows)]
    if defect == "short":
        del cells[i][random.randint(1, len(cells[i]) - 1) :]
    elif defect == "long":
        cells[i].append("7")
    elif defect == "quote":
        cells[i][random.randrange(len(cells[i]))] = "\aopen"
    elif defect == "word":
        cells[i][j] = random.choice(["about", "#DIV/0!", "1_2", "<5"])
    elif defect == "words":
        cells[i][j : j + d] = [random.choice(["ND", "<0.1", "#N/A!"])] * d
    elif defect == "total":
        name = random.choice(["Total", "All", "합계", "Kaikki", ""])
        if named or len(rows) > 4:
            cells.insert(random.choice([0, len(cells)]), [name] * named + sums + rest)
    elif defect == "means" and named:
        means = [f"{sum(column) / len(rows):.3f}" for column in zip(*rows)]
        cells.append([random.choice(["Mean", "Overall", "Keski"]), *means, *rest])
    elif defect == "namesake" and named:
        cells[i][0] = random.choice(["Total", "median", "Max", "All"])
    elif defect == "brackets":
        rows[i][0] = -abs(rows[i][0])
        cells[i][j] = f"({cells[i][j].lstrip('-')})"
    elif defect == "pressures":
        for row in cells:
            row.append(f"{random.randint(100, 150)}/{random.randint(60, 95)}")
    elif defect == "footnote":
        cells.append(["Source: a survey"])


def test_no_row_column_or_value_is_lost_or_changed_in_silence():
    random, stops = Random(0), dict.fromkeys(DEFECTS, 0)
    for trial in range(1500):
        header, cells, rows, named = random_table(random)
        defect = DEFECTS[trial % len(DEFECTS)]
        spoil(defect, random, cells, rows, named)
        header += ["bp"] * (defect == "pressures")
        if defect == "doses":
            header[named : named + len(rows[0])] = random.choices(["9000", "20000"], k=len(rows[0]))
        top = random.choice([[], [header], [header], [["A survey"], [], header]])
        separator, out = random.choice(",;\t| "), io.StringIO()
        lines = [*(top or [header] * (defect == "doses")), *cells]
        lines = [[cell or "NA" * (separator == " ") for cell in line] for line in lines]
        csv.writer(out, delimiter=separator).writerows(lines)
        text = out.getvalue().replace("\a", '"')
        text = text.replace(".", ",") if separator == ";" else text
        try:
            table = parse_table(text)
        except InputError as error:
            assert re.search(r"line \d+.*(skip|header|drop|decimal)=", str(error)), (error, text)
            stops[defect] += 1
            continue
        read = table.values.tolist()
        if table.gaps:  # which every command reports
            assert defect in ("short", "total"), text
            continue
        if defect == "short" and read == rows[1:]:  # a bare name on top passes for a title
            assert "'s0'" in table.notes[0]
            continue
        assert read == rows, (defect, table.notes, text[:400])
        if defect in ("total", "means", "footnote") and len(cells) > len(rows):
            assert table.notes, text
    assert [stops[defect] for defect in ("none", "brackets", "pressures", "footnote")] == [0] * 4


DEFECTS = "none short long quote word words total means namesake brackets pressures footnote doses"
DEFECTS = DEFECTS.split()


def test_a_line_of_units_that_is_only_dashes_and_blanks_is_no_row():
    table = parse_table("a,b,c\n,-,-\n1,2,4\n3,7,5\n2,9,1\n")
    assert table.values == [[1, 2, 4], [3, 7, 5], [2, 9, 1]] and "line 2" in table.notes[0]


@pytest.mark.parametrize(
    "lines",
    [
        "student,math,eng / A,60,70 / B,80,90 / C,90,50 / D,50,70 / E,70,70",
        "student,a,b,remark / A,60,70,ok / B,80,90,ok / C,90,50,ok / D,50,70,ok / E,70,70,",
        "a,b / 1,10 / 2,30 / 6,20 / 4,5 / 7,1 / 20,66",
    ],
)
def test_homework_may_have_a_row_of_means_or_sums(lines):
    table = parse(lines)
    assert len(table) == lines.count("/")
    assert (
        f"is read as data: if it is not data, leave it out with skip={len(table) + 1}"
        in (table.notes[0])
    )


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("name,code,x,y / Perch,PER,4,9 / Sucker,SUM,1,2 / Pike,PIK,7,3 / Roach,ROA,12,8", 4),
        ("name,code,x,y / Perch,PER,4,9 / Sucker,SUM,4,2 / Pike,PIK,7,3 / Roach,ROA,12,8", 4),
        ("name,code,x,y / Perch,PER,4,9 / Sucker,SUM,1,2 / Pike,PIK,7,3 / Total,,12,14", 3),
        ("name,code,x,y / Perch,PER,4,9 / Pike,PIK,7,3 / Fish,SUM,11,12", 2),
        ("a,b,grade / 1,2,good / 3,5,good / 2,1,poor / 4,4,average", 4),
    ],
)
def test_a_word_outside_the_row_names_counts_only_if_the_figures_agree(lines, count):
    assert len(parse(lines)) == count


def test_a_row_with_an_empty_name_is_named_by_its_other_cells():
    with pytest.raises(InputError, match="line 5 is named like a total"):
        parse("id,name,x,y / 1,A,4,9 / 2,B,1,2 / 3,C,7,3 / ,Total,50,50")


@pytest.mark.parametrize(("name", "options"), [("All", {"skip": 2}), ("Total", {})])
def test_a_row_that_is_left_out_still_shows_the_decimal_mark(name, options):
    rest = 'N,"400,000","150,200" / S,"520,000","201,100" / E,"330,000","129,200"'
    table = parse(f'area,pop,homes / {name},"1,250,000","480,500" / {rest}', **options)
    assert table.values == [[400_000, 150_200], [520_000, 201_100], [330_000, 129_200]]


@pytest.mark.parametrize("separator", ";, \t")
def test_numbers_in_needless_quotes_are_a_category(separator):
    lines = '"Tree";"age";"size" / "1";118;30 / "1";484;58 / "2";118;33 / "2";484;69'
    table = parse(lines.replace(";", separator))
    assert (table.columns, table.labels, table.notes) == (("age", "size"), tuple("1122"), ())
    assert parse(lines, columns="1-3").shape == (4, 3)


def test_quotes_that_mark_no_category():
    assert parse('a,b / "1","2" / "3","5"').values == [[1, 2], [3, 5]]
    assert parse('a,b / "1,5",2 / "3,5",5').values == [[1.5, 2], [3.5, 5]]
    assert "taken as a category" in parse('dose,a,b / "0.5",2,1 / "1",5,3').notes[0]


@pytest.mark.parametrize("names", ["123", "729"])
def test_r_s_write_table_needs_no_note(names):
    table = parse('"a" "b" / "{}" 4.5 1 / "{}" 2 8 / "{}" 7 3'.format(*names))
    assert (table.columns, table.row_names, table.notes) == (("a", "b"), tuple(names), ())


@pytest.mark.parametrize(
    ("options", "columns", "rows"),
    [
        ({"drop": "symbol"}, "E01 E02 E03", "s1 s2 s3 s4"),
        ({"drop": ["Symbol,E02", "s4"]}, "E01 E03", "s1 s2 s3"),
        ({"columns": "s1-s3"}, "E01 E02 E03", "s1 s2 s3"),
        ({"columns": "s1,s2,s4,E01,E03"}, "E01 E03", "s1 s2 s4"),
    ],
)
def test_a_transposed_file_s_own_columns_can_be_chosen(options, columns, rows):
    lines = "gene,symbol,s1,s2,s3,s4 / E01,Abc1,10,12,40,44 / E02,Def2,7,5,2,1"
    table = parse(lines + " / E03,Ghi3,90,80,85,99", transpose=True, **options)
    assert (table.columns, table.row_names) == (tuple(columns.split()), tuple(rows.split()))
    assert table[1][0] == 12
    with pytest.raises(InputError, match="'Abc1' is not a number.* drop='symbol'"):
        parse(lines, transpose=True)


@pytest.mark.parametrize(
    "lines",
    [
        "1 / 0.6 1",
        "1 / 0.6 1 / 0.3 0.5 1",
        ",p,q,r / p,1 / q,.6,1 / r,.2,.5,1",
        "1,.6,.2 / 1,.5 / 1",
        "1; 2 5; 1 3 9",
    ],
)
def test_a_triangle_is_advised_to_be_covariances(lines):
    with pytest.raises(InputError, match="triangle.* covariance=True"):
        parse(lines, typed=";" in lines)


def test_no_advice_leaves_fewer_than_two_columns():
    assert parse("korean,english / 1,2 / 2,1 / 3,3 / 4,5 / 5,4").notes == ()


@pytest.mark.parametrize("flag", ["transpose", "header", "keep_totals", "covariance"])
def test_a_flag_takes_only_a_truth_value(flag):
    with pytest.raises(InputError, match=f"{flag} must be True or False"):
        parse("a,b / 1,2 / 3,5", **{flag: "no"})
