"""What is made of single cells and columns: numbers, gaps, names and labels."""

import pickle
from decimal import Decimal
from fractions import Fraction
from math import isnan

import pytest
from support import DATA, load

from linalg import InputError
from pca import PCA, read_table
from pca.data.reading import looks_typed, parse_table

PEOPLE = "id,name,height,weight,team,Class\n7,Ann,1,2,red,1\n8,Bo,3,5,red,0\n9,Cy,4,4,blue,1"


def column(*cells, **options):
    text = "x\ty\n" + "".join(f"{cell}\t{i}\n" for i, cell in enumerate(cells))
    return [row[0] for row in parse_table(text, **options)]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["−1.5", "+2", ".5", "1E+03", "１２．５"], [-1.5, 2, 0.5, 1000, 12.5]),
        (["1,234.5", "2,000", "12,34,567"], [1234.5, 2000, 1234567]),
        (["1.234,5", "2.000", "1,5e3"], [1234.5, 2000, 1500]),
        (["1,234,567", "1,234"], [1234567, 1234]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1\u202f234,5", "1 000"], [1234.5, 1000]),
        (["1'234.5", "1’000"], [1234.5, 1000]),
        (["12%", "3.5 %", "0"], [12, 3.5, 0]),
        (["$1,200.50", "-$3", "$-4", "5"], [1200.5, -3, -4, 5]),
        (["3,50 €", "4 €"], [3.5, 4]),
        (["1/2", "-3/4", "2"], [0.5, -0.75, 2]),
        (["1e-300", "1.7e308", "1.7e308", "0"], [1e-300, 1.7e308, 1.7e308, 0]),
    ],
)
def test_notations(cells, values):
    assert column(*cells) == values


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("about 3", "is not a number"),
        ("#DIV/0!", "is not a number"),
        ("1_000", "is not a number"),
        ("10²", "is not a number"),
        ("1,23,4", "is not a number"),
        ("2020-01-02", "is not a number"),
        ("-inf", "not a finite number"),
        ("1/0", "divides by zero"),
        ("1e999999999", "outside the range"),
        ("1e-999999999", "outside the range"),
        ("1e-330", "outside the range"),
        ("9" * 5000, "over the limit"),
        ("4%", "different units"),
    ],
    ids=lambda text: text[:12],
)
@pytest.mark.parametrize("number", [float, Fraction])
def test_one_bad_cell_is_an_error_with_its_place(cell, message, number):
    with pytest.raises(InputError, match=rf"line 3, column 1 \(x\).*{message}"):
        column("1", cell, "2", number=number)


def test_a_zero_with_an_absurd_exponent_is_not_worked_out():
    with pytest.raises(InputError, match="outside the range"):
        column("0e999999999", "1", number=Fraction)


def test_an_ambiguous_mark_is_asked_about():
    with pytest.raises(InputError, match="'1,234' at line 2, column 1 .* decimal='.'"):
        column("1,234", "987")
    assert column("1,234", "987", decimal=".") == [1234, 987]
    assert column("1,234", "987", decimal=",") == [1.234, 987]
    with pytest.raises(InputError, match="'1.234' at line 2"):
        parse_table("a;b\n1.234;5\n987;6")
    with pytest.raises(InputError, match="'2,5' .* decimal mark, .* '1.5' at line 2"):
        column("1.5", "2,5")
    assert "thousands" in parse_table('a,b\n"1,234",5.5\n2,6').notes[0]


def test_exact_numbers_keep_what_was_typed():
    assert column("0.1", "1/3", "NA", number=Fraction) == [Fraction(1, 10), Fraction(1, 3), None]
    assert list(map(str, column("0,50", "−1,0e-3", number=Decimal))) == ["0.50", "-0.0010"]


def test_gaps_are_located():
    table = parse_table("n,a,b\np,1,\n\nq,NA,2\nr,3,4\ns,n/a,NaN")
    places = [(2, "b", 0, 1), (4, "a", 1, 0), (6, "a", 3, 0), (6, "b", 3, 1)]
    assert list(table.gaps) == places and all(isnan(table[i][j]) for *_, i, j in places)
    complete = table.without_gaps()
    assert (complete.values.tolist(), complete.row_names, complete.gaps) == ([[3, 4]], ("r",), ())
    with pytest.raises(InputError, match="every row has a missing value"):
        parse_table("a,b\n1,\n,2").without_gaps()


def test_a_gap_does_not_hide_what_else_is_in_its_column():
    assert column("1,5", "NA", "2")[::2] == [1.5, 2]
    for cell in ("1_0", "1e-999", "inf"):
        with pytest.raises(InputError, match="line 4, column 1"):
            column("1", "NA", cell, "2")


def test_default_roles():
    table = parse_table(PEOPLE)
    assert (table.columns, table.row_names) == (("height", "weight"), ("7", "8", "9"))
    assert (table.labels, table.label_codes) == (("1", "0", "1"), (0, 1, 0))
    reasons = {"id": "row names", "name": "text", "team": "text", "Class": "labels"}
    assert dict(table.set_aside) == reasons


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        ({"columns": "weight,ID"}, ("weight", "id")),
        ({"columns": ["3-4", 6]}, ("height", "weight", "Class")),
        ({"drop": "height"}, ("weight",)),
        ({"label": "weight"}, ("height",)),
        ({"columns": "3-4", "drop": 3}, ("weight",)),
    ],
)
def test_choosing_columns(options, columns):
    table = parse_table(PEOPLE, **options)
    assert table.columns == columns
    assert len(table.set_aside) == 6 - len(columns)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "heigth"}, "no column 'heigth': give one of 'id', 'name'"),
        ({"drop": "1-99999999999"}, "from 1 to 6"),
        ({"label": 0}, "from 1 to 6"),
        ({"columns": "name"}, "'Ann' is not a number"),
        ({"drop": "height,weight"}, "no column of measurements"),
    ],
)
def test_bad_choices(options, message):
    with pytest.raises(InputError, match=message):
        parse_table(PEOPLE, **options)


def test_columns_that_are_not_measurements():
    rows = [f"r{i},2020-01-{i + 1:02},120/{70 + i},,{i + 1},{i * i},{i}.5" for i in range(12)]
    table = parse_table("\n".join(["n,when,pressure,spare,day,x,y", *rows]), label="n")
    reasons = {"n": "labels", "when": "row names", "pressure": "text", "spare": "empty"}
    assert dict(table.set_aside) == reasons
    assert table.columns == ("day", "x", "y") and "drop='day'" in table.notes[0]


def test_a_column_that_counts_the_rows():
    body = "".join(f"{i},{i % 3}.5,{i * i}\n" for i in range(12))
    assert parse_table("No.,x,y\n" + body).columns == ("x", "y")
    assert parse_table("x,y,NO\n" + body).columns == ("x", "y", "NO")
    assert "use drop='x1'" in parse_table(body).hints["drop"]
    assert (parse_table(body, drop=1).shape, parse_table(body, columns="1-3").shape) == (
        (12, 2),
        (12, 3),
    )


def test_numbers_with_units_do_not_pass_for_names():
    text = "a,b,c\n1.5 kg,2,1\n3.5 kg,4,0"
    with pytest.raises(InputError, match="line 2, column 1 .* number with text attached"):
        parse_table(text)
    assert parse_table(text, label="a").labels == ("1.5 kg", "3.5 kg")


@pytest.mark.parametrize("form", ["{}kg", "{}원", "{}°C", "USD {}.5", "'{}.5", "{}.5 ± 0.2"])
def test_text_that_may_be_a_measurement_is_set_aside_with_a_note(form):
    text = "a,b\n" + "".join(f"{form.format(7 * i)},{i % 3}\n" for i in range(8))
    assert "a is set aside as text, but has cells such as" in parse_table(text).notes[0]
    assert parse_table(text, label="a").notes == parse_table(text, drop="a").notes == ()


def test_a_column_with_too_few_numbers_is_set_aside_with_a_note():
    text = "a,b\n" + "".join(f"{'ND' if i % 5 else i},{i % 3}\n" for i in range(50))
    assert "a is set aside as text, but has cells such as '0'" in parse_table(text).notes[0]


def test_names_and_classes_with_digits_are_not_questioned():
    rows = [f"S{i},{i % 3}반,2020.01.{i + 10},{i}A,{i * i}" for i in range(12)]
    assert parse_table("\n".join(["name,group,day,id,x", *rows])).notes == ()


def test_numpy_s_repr_is_not_read_as_its_middle_column():
    with pytest.raises(InputError, match="line 1, column 3: '4.]' is a number with text"):
        parse_table("array([[2., 1., 4.],\n       [1., 3., 5.],\n       [1., 3., 7.]])")


def test_labels_are_the_same_but_for_spaces_and_the_coding_of_accents():
    table = parse_table("x,label\n1,caf\u00e9\n2, cafe\u0301 \n3,Caf\u00e9")
    assert table.label_codes == (0, 0, 1)


@pytest.mark.parametrize(
    "text",
    [
        "2 1/2; -2 -1",
        "2,0.5;-2,-1;",
        "[2, .5; −2, −1]",
        "[[2, 0.5],\n [-2, -1]]",
        "[[ 2.\n  0.5]\n [-2.  -1. ]]",
        "(2, 0.5), (-2, -1)",
        "{{2,1/2},{-2,-1}}",
        "2 0.5\n-2 -1",
    ],
)
def test_typed_matrices(text):
    assert looks_typed(text)
    assert parse_table(text, typed=True).values.tolist() == [[2, 0.5], [-2, -1]]


@pytest.mark.parametrize("text", ["2 0.5; -2 -1\n", "[[2, 0.5],\n [-2, -1]]\n"])
def test_a_file_may_hold_a_typed_matrix(text):
    assert parse_table(text).values.tolist() == [[2, 0.5], [-2, -1]]


def test_rows_along_one_line_need_more_than_a_decimal_comma():
    assert parse_table("1,2,3;4,5,6").values.tolist() == [[1, 2, 3], [4, 5, 6]]
    assert parse_table("1,5;2,5").values.tolist() == [[1.5, 2.5]]


def test_options_that_a_typed_matrix_cannot_follow_are_refused():
    with pytest.raises(InputError, match="no header"):
        parse_table("1 2; 3 4", typed=True, header=True)
    with pytest.raises(InputError, match="no decimal commas"):
        parse_table("1,5;2,5", typed=True, decimal=",")
    assert parse_table("1.5, 2", typed=True, decimal=",").values.tolist() == [[1.5, 2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,000, 2,000; 3,000, 4,500", "may separate thousands"),
        ("1 2; 3", "row 2 has length 1"),
        ("1 x; 3 y", "row 1, column 2: 'x' is not a number"),
        ("1,5 2; 3 4", "decimal mark"),
        ("[]", "empty"),
    ],
)
def test_slips_in_typing(text, message):
    with pytest.raises(InputError, match=message):
        parse_table(text, typed=True)


@pytest.mark.parametrize("name", ["iris", "2024.csv", "1 2.txt", "a;1.csv", "2024/01/x", "[1] a"])
def test_file_names_are_not_matrices(name):
    assert not looks_typed(name)


def test_a_table_is_a_sequence_that_models_accept():
    table = pickle.loads(pickle.dumps(read_table(DATA / "iris.csv")))
    assert (len(table), table.shape, list(map(list, table))) == (150, (150, 4), load("iris"))
    assert PCA().fit(table).feature_names_in_ == table.columns
    assert repr(table).startswith("<Table of 150 × 4: sepal_length, ")
