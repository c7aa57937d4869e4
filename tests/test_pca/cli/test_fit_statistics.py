"""`pca fit` with --tests, --samples and --supplementary, and the order of its report."""

import io
from pathlib import Path

import pytest
from support import DATA, close, load

import pca

ARRESTS, IRIS = str(DATA / "usarrests.csv"), str(DATA / "iris.csv")
# FactoMineR's quanti.sup for UrbanPop, and psych's cortest.bartlett and KMO of all four columns.
URBAN = [0.273344244194128, 0.360397031817459, 0.170584298962048]
BARTLETT, KMO = [88.2881468659554, 6, 6.86842307335832e-17], 0.65381500627402
SUPPLEMENTARY = ("fit", ARRESTS, "--standardize", "--supplementary", "UrbanPop")


def words(text):
    return " ".join(text.split())


def with_gaps(name, *cells):
    rows = [line.split(",") for line in Path(ARRESTS).read_text().splitlines()]
    for i, j in cells:
        rows[i][j] = "NA"
    Path(name).write_text("\n".join(map(",".join, rows)))
    return name


def test_the_tests_of_a_table_and_of_its_matrix(run):
    matrix = "; ".join(" ".join(map(repr, row)) for row in pca.covariance(load("usarrests")))
    for data in [ARRESTS], [matrix, "--covariance", "--samples", "50"]:
        found = run("fit", *data, "--tests", "--json", "-k", "2")
        close([found["bartlett"][x] for x in ("statistic", "df", "p_value")], BARTLETT, 1e-9)
        assert close(found["kmo"]["overall"], KMO) and len(found["kmo"]["variables"]) == 4
        margin = 1.959963984540054 * 0.2
        expected = [[x / (1 + margin), x / (1 - margin)] for x in found["variances"]]
        assert close(found["variance_intervals"], expected, 1e-9) and found["n_samples"] == 50
        report = words(run("fit", *data, "--tests", "--html", "page.html"))
        assert "Rows 50" in report
        assert "χ² = 88.2881, df = 6, p = 6.868e-17 KMO measure 0.6538" in report
        assert "normal data, and distinct" in report


def test_the_report_says_why_it_has_no_intervals(run):
    assert "do not hold for standardised" in words(run("fit", IRIS, "--tests", "--standardize"))
    assert "more than 7 rows" in words(run("fit", "1 2; 2 1; 4 4; 0 3", "--tests"))
    assert run("fit", IRIS, "--tests", "--standardize", "--json")["variance_intervals"] is None


def test_figures_that_a_float_cannot_hold(run):
    given = ("fit", "1 -2 0; -2 5 0; 0 0 2", "--covariance", "--samples", "9000", "--tests")
    assert "p < 1e-307" in run(*given) and "x3 none" in words(run(*given))
    assert run(*given, "--json")["kmo"]["variables"][2] is None


def test_filled_values_are_no_evidence(run):
    given = ("fit", with_gaps("gaps.csv", (1, 1), (7, 4)), "--tests", "--json", "--missing")
    dropped, filled = run(*given, "drop"), run(*given, "impute")
    assert (filled["bartlett"], filled["kmo"]) == (dropped["bartlett"], dropped["kmo"])
    assert dropped["variance_intervals"] and filled["variance_intervals"] is None


@pytest.mark.parametrize(
    "choice", [["UrbanPop"], ["urbanpop"], ["4"], ["UrbanPop", "--columns", "2,3,5"]]
)
def test_a_supplementary_column_takes_no_part(choice, run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(Path(ARRESTS).read_bytes())))
    found = run("fit", "-", "--standardize", "--json", "--supplementary", *choice)
    close(map(abs, found.pop("supplementary")["UrbanPop"]), URBAN)
    assert found.pop("set_aside")[-1] == {"column": "UrbanPop", "reason": "supplementary"}
    without = run("fit", ARRESTS, "--standardize", "--json", "--drop", "UrbanPop")
    assert found.items() <= without.items()


@pytest.mark.parametrize("missing", ["drop", "impute"])
def test_a_gap_in_a_supplementary_column_costs_only_its_own_pair(missing, run):
    given = ("fit", with_gaps("gaps.csv", (2, 3), (5, 4)), "--missing", missing, "--json")
    found = run(*given, "--supplementary", "UrbanPop", "-o", "scores.csv")
    assert found["components"] == run(*given, "--drop", "UrbanPop")["components"]
    scores, states = pca.read_table("scores.csv"), pca.read_table(ARRESTS)
    urban = dict(zip(states.row_names, states.values[:, 2]))
    pairs = [[t[0], urban[x]] for x, t in zip(scores.row_names, scores) if x != "Alaska"]
    close(found["supplementary"]["UrbanPop"][0], pca.correlation(pairs)[0, 1])
    assert "0.2" in run("fit", with_gaps("gaps.csv", (2, 3)), *SUPPLEMENTARY[2:])


def test_new_rows_need_no_supplementary_column(run):
    Path("three.csv").write_text("Rape,Murder,Assault\n21.2,13.2,236\n")
    run(*SUPPLEMENTARY, "--save", "model.json", "-o", "scores.csv")
    for new in "three.csv", ARRESTS:
        scores = run("apply", "model.json", new, "--json")["scores"]
        close(scores[0], pca.read_table("scores.csv")[0].tolist())


def test_the_workbook_has_the_supplementary_columns_and_the_tests(run):
    openpyxl = pytest.importorskip("openpyxl")
    run(*SUPPLEMENTARY, "--tests", "--rotate", "varimax", "-o", "out.xlsx")
    book = {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook("out.xlsx")}
    header, (name, *found) = book["Supplementary"]
    assert (header[1], name) == ("PC1", "UrbanPop") and close(map(abs, found), URBAN)
    rotated = book["Rotated supplementary"][1][1:]
    close(sum(r * r for r in rotated), sum(r * r for r in URBAN))
    assert book["Tests"][1][2::2] == (3, 50)


def test_findings_go_aside_when_the_scores_are_printed(run):
    assert run(*SUPPLEMENTARY, "--tests", "-o", "-").count("\n") == 51
    assert "Bartlett" in run.notes and "0.2733" in run.notes


def test_a_supplementary_total_is_not_doubted(run):
    Path("marks.csv").write_text("a,b,Total\n1,2,3\n4,1,5\n2,6,8\n5,5,10\n3,9,12\n")
    assert "--drop Total" in run("fit", "marks.csv")
    assert "--drop" not in run("fit", "marks.csv", "--supplementary", "Total")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([IRIS, "--samples", "9"], "add --covariance"),
        (["2 1; 1 2", "--covariance", "--tests"], "add --samples"),
        (["2 1; 1 2", "--covariance", "--samples", "1"], "--samples must be"),
        (["2 1; 1 2", "--covariance", "--samples", "2", "--tests"], "--samples must be"),
        (["2 1; 1 2", "--covariance", "--supplementary", "1"], "needs the rows"),
        (["1 2; 2 4; 4 8", "--tests", "-o", "out.csv"], "singular"),
        ([IRIS, "--supplementary", "label"], "columns of numbers"),
        ([IRIS, "--supplementary", "5"], "choose among sepal_length"),
        ([IRIS, "--supplementary", "1-4"], "none is left"),
    ],
)
def test_refusals(given, cause, run):
    assert cause in run("fit", *given, fails=True)


def test_the_answer_comes_first(run):
    report = run("fit", str(DATA / "wine.csv"))
    assert report.index("standardise them") < report.index("Std dev") and "h²" not in report
    Path("matrix.csv").write_text("a,b,c\n4,1,2\n1,5,1\n2,1,6\n")
    report = run("fit", "matrix.csv")
    assert report.index("may be a covariance") < report.index("Std dev")
    report = run("fit", ARRESTS, "--standardize", "-k", "2", "--rotate", "varimax")
    first_table = report.split("RC2")[1].split()
    assert first_table[:12:3] == ["Murder", "Assault", "Rape", "UrbanPop"] and "h²" in report
    assert report.index("RC1") < report.index("PC1")


def test_apply_ignores_a_stored_wish_for_data_frames(run):
    model = pca.PCA(1).set_output(transform="pandas").fit([[-1, 0], [1, 0]])
    model.save("model.json")
    assert run("apply", "model.json", "3 4; 5 6", "--json")["scores"] == [[3], [5]]


@pytest.mark.parametrize(
    ("columns", "rows", "features"),
    [("s1,s2,s3", 3, ["a", "b", "c"]), ("s1-s4,a,b", 4, ["a", "b"]), ("a,b", 5, ["a", "b"])],
)
def test_supplementary_variables_of_a_transposed_file(columns, rows, features, run):
    lines = ["name,s1,s2,s3,s4,s5", "a,1,2,4,7,3", "b,3,1,4,1,5", "c,2,7,1,8,2", "d,9,2,6,5,3"]
    Path("t.csv").write_text("\n".join(lines))
    found = run(
        "fit", "t.csv", "--transpose", "--columns", columns, "--supplementary", "d", "--json"
    )
    assert (found["n_samples"], found["features"]) == (rows, features)
    assert list(found["supplementary"]) == ["d"]


def test_the_page_of_a_filled_table_leaves_out_the_supplementary_columns(run):
    fit = ("fit", with_gaps("gaps.csv", (2, 1), (4, 3), (7, 4)), "--missing", "impute", "-k", "1")
    run(*fit, "--supplementary", "UrbanPop", "--html", "one.html")
    run(*fit, "--drop", "UrbanPop", "--html", "other.html")
    assert Path("one.html").read_bytes() == Path("other.html").read_bytes()
