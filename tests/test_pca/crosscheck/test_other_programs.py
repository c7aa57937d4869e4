"""The files of R, Octave, scikit-learn, statsmodels and numpy, exactly as they wrote them."""

import json
from functools import cache

import pytest
from support import DATA, ROOT, close, load

import pca
from pca import check, read_table
from pca.cli.main import main
from pca.crosscheck.printouts import read_printout

OUTPUTS = ROOT / "tests" / "data" / "outputs"
CASES = {case["case"]: case for case in json.loads((OUTPUTS / "cases.json").read_text())}
SMALL = [name for name in CASES if name.startswith("usarrests")]
PARTS = ("components", "variances", "scores")
ARRESTS = load("usarrests")


@cache
def table(name, part):
    return read_printout((OUTPUTS / name / f"{part}.csv").read_text())


def numbers(name):
    return {part: [list(map(float, row)) for row in table(name, part)[0].rows] for part in PARTS}


def files(name):
    return [word for part in PARTS for word in (f"--{part}", str(OUTPUTS / name / f"{part}.csv"))]


@pytest.mark.parametrize("name", CASES)
def test_verdict_and_convention_from_the_command_line(name, capsys):
    case = CASES[name]
    status = main(["check", str(DATA / case["data"]), *files(name), "--json"])
    report = json.loads(capsys.readouterr().out)
    is_pca = case["centered"]
    assert (status, report["verdict"]) == ((0, "agrees") if is_pca else (1, "different-analysis"))
    described = case.keys() - {"case", "data", "call", "max_relative_difference"}
    assert report["convention"] == {key: case[key] for key in described} | {"rotation": None}
    assert report["digits"] >= 12


@pytest.mark.parametrize("name", SMALL)
def test_a_tenth_of_a_per_cent_in_the_smallest_entry_disagrees(name):
    for part in PARTS:
        result = numbers(name)
        _, i, j = min((abs(x), i, j) for i, r in enumerate(result[part]) for j, x in enumerate(r))
        result[part][i][j] *= 1.001
        report = check(ARRESTS, **result, tol=1e-9)
        assert report.verdict == "disagrees"
        assert "Every other number is right" in report.findings[2]


def test_every_cell_of_a_table_of_variances_is_judged():
    rows = numbers("usarrests-factominer-default")["variances"]
    for i in range(4):
        for j in range(3):
            changed = [row.copy() for row in rows]
            changed[i][j] *= 1.001
            assert check(ARRESTS, variances=changed).verdict == "disagrees"


@pytest.mark.parametrize("name", SMALL)
def test_components_swapped_without_their_variances_disagree(name):
    result = numbers(name)
    V = result["components"]
    for row in result["scores"] + (V if CASES[name]["components_in"] == "columns" else [V]):
        row[0], row[1] = row[1], row[0]
    assert check(ARRESTS, **result).verdict == "disagrees"


@pytest.mark.parametrize("name", CASES)
def test_the_wrong_data_disagrees(name):
    other = load("iris") if name in SMALL else ARRESTS
    assert check(other, *[table(name, part) for part in PARTS]).verdict == "disagrees"


@pytest.mark.parametrize("name", SMALL)
def test_the_closing_call_repeats_the_analysis(name):
    case, result = CASES[name], numbers(name)
    report = check(ARRESTS, **result)
    assert str(report).endswith(report.call)
    model = eval(report.call, {"PCA": pca.PCA, "standardize": pca.standardize, "X": ARRESTS})
    theirs = [row[0] for row in result["variances"]][:: -1 if case["order"] == "ascending" else 1]
    ours = {
        "variances": model.explained_variance_,
        "standard_deviations": [x**0.5 for x in model.explained_variance_],
        "singular_values": model.singular_values_,
        "sums_of_squares": [s * s for s in model.singular_values_],
    }
    if case["variances_are"] in ours:
        close(ours[case["variances_are"]], theirs, relative=True)
    assert model.whiten == (case["score_scaling"] == "unit_variance_ddof1")
    assert (model.center, model.n_components_) == (case["centered"], case["n_components"])


@pytest.mark.parametrize("name", SMALL)
def test_expect_accepts_the_program_itself_and_not_the_textbook(name):
    result, row = numbers(name), name.removeprefix("usarrests-")
    assert check(ARRESTS, **result, expect=row)
    assert check(ARRESTS, **result, expect=row.split("-")[0])
    assert check(ARRESTS, **result, expect="textbook").verdict == "disagrees"


@pytest.mark.parametrize("name", SMALL)
def test_one_part_alone_decides_nothing_wrongly(name):
    for part, given in numbers(name).items():
        report = check(ARRESTS, **{part: given})
        assert report.verdict != "disagrees"
        for key in ("centered", "standardized", "variance_ddof", "scale_ddof", "score_scaling"):
            assert report.convention[key] in (None, CASES[name][key])


def test_variances_of_standardised_columns_cannot_show_the_divisor():
    report = check(ARRESTS, variances=table("usarrests-prcomp-scaled", "variances"))
    assert report.convention["standardized"] is True
    assert report.convention["variance_ddof"] is report.convention["scale_ddof"] is None
    assert "divisor" not in str(report)  # which would change no number
    assert "n or n − 1" in str(check(load("iris"), variances="4.2"))


def test_differences_between_two_programs():
    r = check(ARRESTS, **numbers("usarrests-prcomp-scaled"))
    sklearn = check(ARRESTS, **numbers("usarrests-sklearn-standardscaler"))
    found = r.differences(sklearn)
    assert found.pop("signs")[0]["PC1"] == -1
    assert found == {
        "scale_ddof": (1, 0),
        "variances_are": ("standard_deviations", "variances"),
        "components_in": ("columns", "rows"),
    }
    assert r.differences(r) == {}


@pytest.mark.parametrize(
    "printout, part",
    [
        ("iris-sklearn-raw.components", "components"),
        ("usarrests-octave-default.coeff", "components"),
        ("usarrests-prcomp-scaled.print", "components"),
        ("usarrests-prcomp-scaled.print", "variances"),
        ("usarrests-prcomp-scaled.summary", "variances"),
    ],
)
def test_printouts_are_read(printout, part):
    case = CASES[printout.split(".")[0]]
    text = (OUTPUTS / "printouts" / f"{printout}.txt").read_text()
    report = check(read_table(DATA / case["data"]), **{part: text})
    assert (report.verdict, report.convention["standardized"]) == ("agrees", case["standardized"])


def test_a_blank_loading_is_any_number_smaller_than_those_shown():
    text = (OUTPUTS / "printouts" / "usarrests-princomp-cor.loadings.txt").read_text()
    report = check(ARRESTS, text)
    assert (report.verdict, report.digits, report.unchecked[0]) == ("agrees", 3, "the blanks")
    assert check(ARRESTS, text.replace("0.188", "     ")).verdict == "disagrees"
    assert check(ARRESTS, text.replace("0.649", "0.651")).verdict == "disagrees"


def test_typed_numbers_on_the_command_line(capsys):
    words = ["check", "4 2; 2 3", "--covariance", "--variances"]
    assert main([*words, "5.56 1.44"]) == 0
    assert capsys.readouterr().out.startswith("Agrees to 3 digits.")
    assert main([*words, "5.560 1.440"]) == 0  # zeros that pad the whole list
    assert main([*words, "5.560 1.438"]) == 1
    assert main([*words, "5.56160 1.43845"]) == 0
    assert main([*words, "5.56160 1.43845", "--tol", "1e-8"]) == 1
    assert main([*words, "5.56 1.44", "--tol", "-1"]) == 2
    assert main([*words, "absent2.csv"]) == 2
    assert main(words[:3]) == 2
    assert main([*words, "5.56 1.44", "--expect", "spss"]) == 2
    assert "'prcomp'" in capsys.readouterr().err
