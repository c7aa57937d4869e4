"""A first row of numbers: a header is never read as data, and data is seldom taken for a header."""

from collections import Counter
from random import Random

import pytest
from support import load

from linalg import InputError
from pca.data.reading import parse_table

DATA_SETS = [load(name) for name in ("iris", "wine", "usarrests")]


def parse(lines, **options):
    return parse_table(lines.replace(" / ", "\n"), **options)


def independent(draw):
    return lambda random, n, d: [[draw(random) for _ in range(d)] for _ in range(n)]


def body_sizes(random, n, d):
    """Columns on different scales, which all grow with one hidden size."""
    means, sizes = (
        [10 ** random.uniform(0, 3) for _ in range(d)],
        [random.gauss() for _ in range(n)],
    )
    return [[round(m * (1 + 0.1 * s + 0.05 * random.gauss()), 1) for m in means] for s in sizes]


def marks(random, n, d):
    abilities = [random.gauss(65, 12) for _ in range(n)]
    return [[min(100, round(random.gauss(a, 8))) for _ in range(d)] for a in abilities]


def time_series(random, n, d):
    return [[t, *[round(random.gauss(t, 2), 2) for _ in range(d - 1)]] for t in range(n)]


def part_of_a_data_set(random, n, d):
    return [row[:d] for row in random.sample(random.choice(DATA_SETS), min(n, 50))]


KINDS = {
    "homework": independent(lambda random: random.randint(0, 9)),
    "homework with signs": independent(lambda random: random.randint(-5, 5)),
    "ratings": independent(lambda random: random.randint(1, 5)),
    "counts": independent(lambda random: int(random.expovariate(0.05))),
    "normal": independent(lambda random: round(random.gauss(), 3)),
    "skewed": independent(lambda random: round(random.lognormvariate(3, 1), 2)),
    "marks": marks,
    "body sizes": body_sizes,
    "time series": time_series,
    "data sets": part_of_a_data_set,
}
HEADERS = {
    "from 0": lambda d: range(d),
    "from 1": lambda d: range(1, d + 1),
    "tens": lambda d: range(10, 10 * d + 1, 10),
    "minutes": lambda d: range(0, 5 * d, 5),
    "wavelengths": lambda d: [400 + 2.5 * j for j in range(d)],
    "falling": lambda d: range(4000, 4000 - 4 * d, -4),
    "years": lambda d: range(2015, 2015 + d),
}


def tables(kind, count, seed=0):
    random = Random(seed)
    for _ in range(count):
        n, d = random.choice([3, 4, 5, 6, 8, 10, 20, 50, 150]), random.choice([2, 3, 4, 5, 6, 10])
        yield KINDS[kind](random, n, d), random.random() < 0.3, random.choice(",;\t ")


def outcome(header, rows, named, separator):
    lines = [[f"s{i}"] * named + row for i, row in enumerate(rows)]
    lines = [["name"] * named + header] * bool(header) + lines
    try:
        table = parse_table("\n".join(separator.join(map(str, line)) for line in lines))
    except InputError as error:
        assert "header=" in str(error) or "keep_totals=" in str(error)
        return "stopped"
    return "right" if table.values.tolist() == rows else "misread"


@pytest.mark.parametrize("kind", KINDS)
def test_no_counting_or_evenly_spaced_header_is_read_as_data(kind):
    for rows, named, separator in tables(kind, 25):
        for name, numbers in HEADERS.items():
            header = list(numbers(len(rows[0])))
            if len(header) > 2 or name in ("from 0", "years"):
                assert outcome(header, rows, named, separator) != "misread", (header, rows)


def test_few_tables_without_a_header_are_stopped_or_misread():
    found = Counter(outcome([], *table) for kind in KINDS for table in tables(kind, 150))
    assert found["right"] > 0.97 * found.total() and found["misread"] < 0.003 * found.total()


MARKS = "61,70,55 / 82,45,90 / 48,88,73 / 75,62,41"
PLOTS = "p1,5.1,3.5,1.4,0.2 / p2,4.9,3.0,1.9,0.3 / p3,6.7,3.1,4.4,1.4 / p4,5.6,2.9,3.6,1.3"


@pytest.mark.parametrize(
    ("lines", "columns"),
    [
        (f"0,1,2 / {MARKS}", "0|1|2"),
        (f"1,2,3 / {MARKS}", "1|2|3"),
        (f"Marks,, / 0,1,2 / {MARKS}", "0|1|2"),
        (f"0,1,2, / {MARKS}", "0|1|2"),
        (f"0,1,2 / {MARKS.replace(' /', ', /')},", "0|1|2"),
        (f"5,8,20,40 / {PLOTS}", "5|8|20|40"),
        ("   0  1 / 0  5  2 / 1  3  7 / 2  4  4 / 3  9  1", "0|1"),
        (f"0,1,2,3,4 / {PLOTS}", "1|2|3|4"),
        (f"plot,Leaf,,Root, / ,1,2,1,2 / {PLOTS}", "Leaf 1|Leaf 2|Root 1|Root 2"),
        (f"plot,Leaf,,depth,pH / ,1,2,, / {PLOTS}", "Leaf 1|Leaf 2|depth|pH"),
        (f"plot,Leaf,,depth,pH / ,min,max,, / {PLOTS}", "Leaf min|Leaf max|depth|pH"),
    ],
)
def test_numbers_that_are_plainly_names(lines, columns):
    table = parse(lines)
    assert (table.columns, len(table)) == (tuple(columns.split("|")), 4)


def test_an_array_that_pandas_wrote():
    rows = load("usarrests")
    assert outcome([0, 1, 2, 3], rows, False, ",") == "right"


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ("0 1 2 / 3 4 5 / 6 7 9", 1),
        ("p 0 1 / q 1 8 / r 4 4 / s 9 5", 1),
        ("0,1 / 0.1,0.995 / 0.2,0.98 / 0.3,0.955", 1),
        ("name,10,20,30 / A,61,70,55 / B,82,45,90 / C,48,88,73", 1),
        ("t,0,5,10 / A,6,7,5 / B,8,4,9 / C,4,8,7", 1),
        (f"1,5,20 / {MARKS}", 1),
        (f"plot,Leaf,,Root, / plot,1,2,1,2 / {PLOTS}", 2),
        ("Leaf,,Root, / 1,2,1,2 / 5,3,1,2 / 4,3,2,3 / 6,1,4,1", 2),
    ],
)
def test_numbers_that_may_be_names_stop_the_run(lines, line):
    with pytest.raises(InputError, match=f"numbers on line {line} may be .* header=True"):
        parse(lines)


@pytest.mark.parametrize(
    "lines", ["2,1,0 / 1,2,1 / 0,1,2", "0,1,2 / 1,0,1 / 2,1,0", "x,y,x,y / 3,1,4,2 / 1,5,9,2"]
)
def test_symmetric_matrices_and_shared_names_are_no_sign(lines):
    assert len(parse(lines)) == lines.count("/") + (lines[0] != "x")


def test_a_note_says_that_there_is_no_header_unless_the_user_did():
    assert "found no header, so line 1 is data" in parse(MARKS).notes[0]
    assert parse(MARKS, header=False).notes == parse_table("1 2; 3 5", typed=True).notes == ()
