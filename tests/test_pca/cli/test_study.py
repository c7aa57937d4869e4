"""What a study adds to `pca fit`, and `pca apply`."""

import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import correlation, pvariance

import pytest
from support import DATA, ROOT, close, load

import pca
from pca.data.reading import parse_table

ARRESTS, IRIS = str(DATA / "usarrests.csv"), str(DATA / "iris.csv")
TWO = ("fit", ARRESTS, "--standardize", "-k", "2")
NEW = "Rape,Murder,Assault,UrbanPop,state\n20,8,170,65,Erewhon\n90,1,20,30,Utopia\n"
# R's psych::principal. Its varimax stops when a sweep gains less than 1e-5 of the criterion.
PSYCH = [
    [0.93895778, 0.92005589, 0.07222874, 0.72687005],
    [-0.06115496, 0.17891907, 0.96990884, 0.48148727],
]


@pytest.fixture
def run(run):
    Path("new.csv").write_text(NEW)
    return run


def test_loadings_and_their_rotation(run):
    result = run(*TWO, "--rotate", "varimax", "--json", "-o", "scores.csv")
    close(result["rotated_loadings"], PSYCH, 6e-4)
    close(result["communalities"], [a * a + b * b for a, b in zip(*PSYCH)], 1e-7)
    close([sum(x * x for x in row) for row in result["loadings"]], [2.4802416, 0.9897652], 1e-7)
    scores = pca.read_table("scores.csv")
    assert scores.columns == ("RC1", "RC2")
    for column, loadings in zip(scores.values.T, result["rotated_loadings"]):
        close(pvariance(column), 1)
        close([correlation(column, x) for x in zip(*load("usarrests"))], loadings)
    report = run(*TWO, "--rotate", "varimax")
    assert "Rotated loadings" in report and "0.8854" in report and "0.969" in report


def test_outliers_are_listed_by_name(run):
    result = run(*TWO, "--outliers", "--project", "new.csv", "--json")
    assert [(row["row"], row["past"]) for row in result["outliers"]] == [("Utopia", ["residual"])]
    close(result["outlier_limits"]["t2"], 10.572152378256849 * 50 / 49, 1e-9)
    assert "Alaska" in run(*TWO, "--outliers")
    assert "Alaska" not in run(*TWO, "--outliers", "--level", "0.99999")
    assert run(*TWO, "--outliers", "-o", "-").startswith("state,PC1") and "T² limit" in run.notes
    assert run("fit", ARRESTS, "--outliers", "--json")["outlier_limits"]["residual"] is None


def test_rows_keep_their_numbers_when_others_are_dropped(run):
    rows = ["NA,1", *[f"{i % 5},{i % 3}" for i in range(30)], "9,1"]
    Path("data.csv").write_text("\n".join(["a,b", *rows]))
    [outlier] = run("fit", "data.csv", "--missing", "drop", "--outliers", "--json")["outliers"]
    assert outlier["row"] == "row 32"


def test_parallel_analysis_says_when_it_keeps_none(run):
    square = ("fit", "1 1; 1 -1; -1 1; -1 -1", "-k", "parallel")
    assert "keeps none" in run(*square)
    assert len(run(*square, "--json")["variances"]) == 1 and "keeps none" in run.notes


@pytest.mark.parametrize("more", [(), ("--rotate", "varimax")])
@pytest.mark.parametrize(
    ("data", "new"),
    [
        (Path(ARRESTS).read_text(), NEW),
        (Path(IRIS).read_text(), Path(IRIS).read_text()),
        ("n;a;b\np;1.500,5;2\nq;7,5;1\nr;3;9", "b;a\n1.500;2\n"),
        ("id,a,b\n101,1,2\n102,5,1\n103,2,9", "104,3,4\n"),
        ("M,1.2,10\nF,2.5,14\nM,3.1,11", "F,3,4\n"),
        ("s,450,520,680\nA,.1,.2,.3\nB,.3,.1,.2\nC,.4,.6,.1", "s,520,450,680\nD,.3,.5,.2\n"),
    ],
    ids=["names", "labels", "decimal comma", "by position", "no header", "wavelengths"],
)
def test_apply_gives_what_project_gives(run, data, new, more):
    Path("data.csv").write_text(data)
    Path("new.csv").write_text(new)
    projected = run("fit", "data.csv", "--project", "new.csv", "--save", "model.json", *more)
    assert run("apply", "model.json", "new.csv") == projected
    assert run("apply", "model.json", "new.csv", *more) == projected


@pytest.mark.parametrize("more", [(), ("--whiten",), ("--outliers",)])
def test_a_saved_rotation_is_applied_everywhere(run, more):
    fitted = run(
        *TWO, "--rotate", "varimax", "--project", "new.csv", "--save", "M", "--json", *more
    )
    applied = run("apply", "M", "new.csv", "--json", *(set(more) - {"--whiten"}))
    assert "rotation" in applied and applied.items() <= fitted.items()
    assert pca.load("M").transform(parse_table(NEW)).tolist() == fitted["scores"]
    run(*TWO, "--save", "plain", *more)
    assert run("apply", "plain", "new.csv", "--rotate", "varimax") == run("apply", "M", "new.csv")


def test_apply_with_models_from_python(run):
    states, new = pca.read_table(ARRESTS), parse_table(NEW)
    for model in pca.PCA(2), pca.KernelPCA(2, gamma=1e-4), pca.KMeans(2):
        model.fit(states).save("model")
        result = run("apply", "model", "new.csv", "--json")
        assert result == {
            "scores": model.transform(new).tolist(),
            "row_names": ["Erewhon", "Utopia"],
        }
    assert "need a PCA" in run("apply", "model", "new.csv", "--outliers", fails=True)
    old = str(ROOT / "tests/data/saved/pca.pickle")
    assert "row 2" in run("apply", old, "5 3 1.5 0.2; 9 1 1 9", "--outliers")


def test_a_probabilistic_model_scores_rows_with_gaps_as_they_are(run):
    model = pca.ProbabilisticPCA(1).fit(pca.read_table(ARRESTS))
    model.save("model")
    found = run("apply", "model", "8,NA,65,20", "--json")
    assert found["scores"] == model.transform([[8, None, 65, 20]]).tolist() and not run.notes


def test_apply_refuses(run):
    run(*TWO, "--save", "model")
    pca.PCA().save("blank")
    Path("gap.csv").write_text(NEW + "NA,1,1,1,Nowhere\n")
    Path("spoilt").write_text(Path("model").read_text().replace('"width": 5', '"width": 1'))
    for words, message in [
        (("model", IRIS), "Murder"),
        (("model", "gap.csv"), "--missing drop"),
        (("model", "new.csv", "-o", "model"), "is an input"),
        (("new.csv", "model"), "not a saved model"),
        (("blank", "new.csv"), "before it was fitted"),
        (("spoilt", "new.csv"), "file_layout"),
        (("absent", "new.csv"), "absent"),
    ]:
        assert message in run("apply", *words, fails=True)
    assert run("apply", "model", "gap.csv", "--missing", "drop") == run("apply", "model", "new.csv")


@pytest.mark.parametrize("more", [(), ("--standardize", "--whiten"), ("-k", "1")])
def test_apply_fills_gaps_as_project_does(run, more):
    Path("gap.csv").write_text(NEW + "NA,8,,65,Nowhere\n")
    fit, impute = ("fit", ARRESTS, *more), ("--missing", "impute")
    projected = run(*fit, "--save", "model", "--project", "gap.csv", *impute)
    assert run("apply", "model", "gap.csv", *impute) == projected
    assert "2 missing values" in run.notes


def test_a_gap_in_a_new_row_is_filled_by_regression(run):
    """The covariance of the columns is 2, and the variance of the first 2.5. So 5 leads to 4."""
    run("fit", "2.5 2; 2 2.5", "--covariance", "--save", "model")
    found = run("apply", "model", "5,NA; 5,4", "--missing", "impute", "--json")
    close(found["scores"], [[9 / 2**0.5, 1 / 2**0.5]] * 2, 1e-9)


def test_an_exact_relation_fills_a_new_row_exactly(run):
    run("fit", "1 200 7; 2 400 7; 3 600 7", "-k", "1", "--save", "model")
    found = run("apply", "model", "10,NA,NA; 10,2000,7", "--missing", "impute", "--json")
    close(*found["scores"], 1e-6)


def sheets(path):
    book = pytest.importorskip("openpyxl").load_workbook(path)
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}
    return {sheet.title: list(sheet.values) for sheet in book}


def test_the_workbook(run):
    pytest.importorskip("openpyxl")
    rows = ["n,=a,@b", "=1+1,2,1", "#REF!,-2,-1", "x\x01y,1,2", "007x,-1,-2"]
    Path("data.csv").write_text("\n".join(rows))
    run("fit", "data.csv", "-k", "1", "-o", "out.XLSX", "--outliers", "--rotate", "varimax")
    book = sheets("out.XLSX")
    for title, expected in {
        "Variances": [[4.5, 0.9, 0.9]],
        "Loadings": [[1.5, 0.9]] * 2,
        "Rotated loadings": [[1.5]] * 2,
        "Contributions": [[0.5]] * 2,
        "Cos2": [[0.9]] * 2,
        "Cos2 of rows": [[0.9]] * 4,
        "Scores": [[1], [-1], [1], [-1]],
    }.items():
        close([row[1:] for row in book[title][1:]], expected)
    assert [row[0] for row in book["Scores"]] == ["n", "=1+1", "#REF!", "x\\x01y", "007x"]
    assert [row[0] for row in book["Loadings"]] == ["Variable", "=a", "@b"]
    run("fit", "4 2; 2 3", "--covariance", "-o", "matrix.xlsx")
    assert "Scores" not in sheets("matrix.xlsx")


# Two unrelated pairs of variables. The eigenvalues are 9 and 1 for the first pair, and 4 and 2 for
# the second, out of a total of 16. The loadings are already simple, so varimax leaves them alone.
PAIRS = ("fit", "5 4 0 0; 4 5 0 0; 0 0 3 1; 0 0 1 3", "--covariance", "-k", "2")


def test_the_report_gives_each_rotated_proportion_of_the_variance(run):
    lines = [line.split() for line in run(*PAIRS, "--rotate", "varimax").splitlines()]
    lines = lines[: lines.index(["Variance"]) - 1]
    assert [row[:2] for row in lines[-2:]] == [["RC1", "9"], ["RC2", "4"]]
    close([float(row[2].rstrip("%")) for row in lines[-2:]], [56.25, 25], 0.051)


def test_the_workbook_accumulates_the_proportions(run):
    pytest.importorskip("openpyxl")
    run(*PAIRS, "--rotate", "varimax", "-o", "out.xlsx")
    for title in ("Variances", "Rotated variances"):
        header, *rows = sheets("out.xlsx")[title]
        assert header[-1] == "Cumulative"
        close([row[1:] for row in rows], [[9, 9 / 16, 9 / 16], [4, 4 / 16, 13 / 16]])


def test_the_report_lists_the_furthest_outlier_first(run):
    """Under the identity matrix, T² is the squared length of a row, and its limit is 9.21."""
    report = run("fit", "1 0; 0 1", "--covariance", "--project", "4 0; 1 1; 0 6; 3 4", "--outliers")
    rows = [line.split()[1:3] for line in report.splitlines() if line.startswith("row ")]
    assert rows == [["3", "36"], ["4", "25"], ["1", "16"]]


@pytest.mark.parametrize(
    ("axes", "message"),
    [("1,1", "--axes must be one or two different"), ("1,3", "each number in --axes must be")],
)
def test_axes_that_the_fit_lacks(run, axes, message, monkeypatch):
    monkeypatch.setattr("pca.PCA.fit", lambda *_: pytest.fail("the refusal must come first"))
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    assert message in run(*TWO, "--plot", "a.png", "--axes", axes, fails=True)
    pyplot.close("all")


def test_an_option_for_data_is_not_offered_for_the_new_rows(run):
    Path("new.csv").write_text(NEW + "1,1,1,1,Total\n")
    assert "applies only to DATA" in run(*TWO, "--project", "new.csv", fails=True)


@pytest.mark.parametrize(
    ("words", "texts"),
    [
        ("--show scree", ["elbow"]),
        ("--show scores --axes 2,1 --project new.csv", ["Scores", "new rows", "Utopia"]),
        ("--show biplot --project new.csv", ["Biplot", "Utopia"]),
        ("--show circle --axes 2", ["Correlations", "PC2"]),
        ("--show components", ["Components"]),
        ("--show error", ["Reconstruction error"]),
    ],
)
def test_each_picture(run, words, texts):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    run(*TWO, "--plot", "out.svg", *words.split())
    pyplot.close("all")
    assert [text for text in texts if text not in Path("out.svg").read_text("utf-8")] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--save new.csv --project new.csv", "is an input"),
        ("--save a -o ./a", "-o and --save name the same file"),
        ("--save a --html A", "same file"),
        ("--save a.xlsx", "use .json"),
        ("--show scree", "add --plot"),
        ("--plot a.png --show scree --axes 1,2", "omit --axes"),
        ("--plot a.png --axes first", "not one or two components"),
        ("--plot a.png --show pie", "invalid choice"),
        ("--level 0.9", "add --outliers"),
        ("--outliers --level 95 --save a", "--level must be"),
    ],
)
def test_refusals(run, words, message):
    assert message in run(*TWO, *words.split(), fails=True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_one_file_that_fails_stops_the_others(run):
    assert "No space" in run(*TWO, "-o", "new.csv", "--save", "/dev/full", fails=True)


def test_the_page_leaves_the_results_alone(run):
    assert run(*TWO, "--html", "fit.html", "--save", "model") == run(*TWO)
    assert "<title>Principal component analysis" in Path("fit.html").read_text("utf-8")
    assert pca.load("model").n_components_ == 2


def test_what_is_imported(tmp_path):
    def bare(*words):
        command = [sys.executable, "-S", "-X", "importtime", "-m", "pca", "fit", *words]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stderr

    plain = bare(IRIS)
    unused = "outliers beta parallel varimax findings sheets workbook fit.picture as_json apply"
    assert "cli.fit" in plain and [name for name in unused.split() if f".{name}" in plain] == []
    assert re.findall(r"saving\.(\w+)", plain) == ["version"]  # Every model knows that number.
    assert "cli.decompose" not in plain and "cli.tsne" not in plain and "pca.related" not in plain
    assert "needs openpyxl" in bare("absent.csv", "-o", str(tmp_path / "out.xlsx"))


@pytest.mark.parametrize(
    ("data", "note"),
    [
        (("1 .9 .1; .9 1 .6; .1 .6 1", "--covariance"), "the eigenvalue -0.037"),
        (("1 5 2; 2 5 1; 4 5 7; 0 5 3",), "x2 is constant"),
        (("1 0 0; 0 1 0; 0 0 3", "--covariance"), "PC2 and PC3 tie"),
        (("1 2 3; 2 1 3; 4 7 11; 0 3 3",), "has rank 2"),
        (("1 200 3; 2 100 1; 4 700 2; 0 300 3",), "takes over PC1"),
        (("1 1 1; 1 -1 -1; -1 1 -1; -1 -1 1", "-k", "parallel"), "keeps none"),
    ],
)
def test_a_note_is_in_the_report_or_else_on_standard_error(run, data, note):
    assert note in " ".join(run("fit", *data, "--save", "model").split()) and not run.notes
    project, apply = ("fit", *data, "--project", "1 2 4"), ("apply", "model", "1 2 4")
    for words in [
        ("fit", *data, "--json"),
        *[(*project, *more) for more in [(), ("--json",), ("-o", "-", "--outliers")]],
        *[(*apply, *more) for more in [(), ("--json",), ("-o", "out.csv"), ("--outliers",)]],
    ]:
        run(*words)
        assert run.notes.count(note) == 1, words


@pytest.mark.parametrize(
    ("far", "more"),
    [
        ("1e200,1", "--outliers --json"),
        ("1e200,1", "--outliers"),
        *[("1.7e308,1.7e308", more) for more in ("", "--json", "-o out.csv", "--rotate varimax")],
    ],
)
def test_a_row_that_overflows_is_named_and_nothing_is_written(run, far, more):
    Path("new.csv").write_text("x1,x2\nNA,1\n" + "1,2\n" * 2001 + far)
    fit, more = ("fit", "1 2; 3 4; 5 7", "-k", "1"), ("--missing", "drop", *more.split())
    message = run(*fit, "--project", "new.csv", "--save", "model", *more, fails=True)
    assert "row 2003 is so far out" in message
    run(*fit, "--save", "model")
    assert "row 2003 is so far out" in run("apply", "model", "new.csv", *more, fails=True)


@pytest.mark.parametrize("second", ["2,NA", ","])
def test_scores_have_their_row_numbers_if_a_row_gets_none(run, second):
    Path("data.csv").write_text(f"a,b\n1,2\n{second}\n3,5\n4,9\n")
    fit = ("fit", "data.csv", "--save", "model")
    for words in [(*fit, "--project", "data.csv"), ("apply", "model", "data.csv")]:
        assert run(*words, "--missing", "drop", "--json")["row_numbers"] == [1, 3, 4]
        lines = run(*words, "--missing", "drop").split()
        assert [line.split(",")[0] for line in lines] == ["row", "1", "3", "4"]
