"""Whole printouts for usarrests.csv, as people paste them. tests/data/outputs says whose."""

import decimal
import re

import pytest
from support import DATA, ROOT

from linalg import InputError
from pca import PCA, check, read_table
from pca.cli.main import main

PASTED = {path.name: path for path in sorted((ROOT / "tests/data/outputs/pasted").iterdir())}
ARRESTS = read_table(DATA / "usarrests.csv")


def text_of(name):
    return PASTED[name].read_text(encoding="utf-8")


def judged(name):
    return check(ARRESTS, **{name.split(".")[1]: text_of(name)})


@pytest.mark.parametrize("name", PASTED)
def test_each_gets_its_verdict_as_a_file_and_as_the_argument(name):
    verdict, part, *_ = name.split(".")
    for source in (str(PASTED[name]), text_of(name)):
        status = main(["check", str(DATA / "usarrests.csv"), f"--{part}", source])
        assert status == {"agrees": 0, "disagrees": 1}[verdict]


@pytest.mark.parametrize("name", [name for name in PASTED if name.startswith("agrees")])
def test_a_wrong_number_anywhere_disagrees(name):
    text, part = text_of(name), name.split(".")[1]
    numbers = list(re.finditer(r"(?<![\d.])\d*\.\d{3,}", text))
    for number in numbers[:: 1 + len(numbers) // 6]:
        wrong = f"{float(number[0]) + 0.07:.{len(number[0].partition('.')[2])}f}"
        changed = text[: number.start()] + wrong[-len(number[0]) :] + text[number.end() :]
        assert check(ARRESTS, **{part: changed}).verdict == "disagrees", changed


def test_rotation_and_score_coefficients_are_named():
    assert judged("agrees.components.psych-varimax.txt").convention["rotation"] == "varimax"
    weights = judged("agrees.components.psych-weights.txt").convention
    assert (weights["component_scaling"], weights["rotation"]) == ("inverse_sqrt_variance", None)


def test_what_was_not_checked_is_said():
    assert "Not checked: 'Unexplained'." in judged("agrees.components.stata.txt").findings
    assert "Not checked" not in str(judged("agrees.variances.sas.txt"))
    table = "eigenvalue,broken stick\n2.48024,0.5208\n0.98977,0.2708"
    assert "Not checked: 'broken stick'." in check(ARRESTS, variances=table).findings
    assert check(ARRESTS, variances=table.replace("broken stick", "proportion")).digits is None


def test_a_cause_is_given_only_where_it_was_tested():
    assert "first row was lost" in judged("disagrees.variances.first-row-lost.txt").findings[1]
    _, fault, nearest = judged("disagrees.variances.two-cells-differ.txt").findings
    assert "a ratio of" in fault and nearest.startswith("The closest match")


SCRIPT = """\
Data shape: (50, 4)
Eigenvalues: [2.53085875 1.00996444]
Explained variance ratio: [0.62006039 0.24744129]
Cumulative variance: 0.8675
Components:
[[ 0.53589947  0.58318363  0.27819087  0.54343209]
 [-0.41818087 -0.1879856   0.87280619  0.16731864]]
Scores (first 2 rows):
[[ 0.98556588 -1.13339238]
 [ 1.95013775 -1.07321326]]
"""


def test_one_printout_may_hold_every_part():
    assert check(ARRESTS, SCRIPT, SCRIPT, SCRIPT, expect="sklearn").verdict == "agrees"
    assert check(ARRESTS, variances=SCRIPT.replace("0.2474", "0.2574")).verdict == "disagrees"


@pytest.mark.parametrize(
    "text",
    [
        "PC1: 62.01%\nPC2: 24.74%",
        "Component 1: eigenvalue = 2.4802, ratio = 0.6201\n"
        "Component 2: eigenvalue = 0.9898, ratio = 0.2474",
        "{'PC1': 0.6201, 'PC2': 0.2474}",
        "0    0.620060\n1    0.247441\ndtype: float64",
        "| | Eigenvalue | % |\n|---|---|---|\n| 1 | 2.480 | 62.0 |\n| 2 | 0.990 | 24.7 |",
        "PC & Eigenvalue \\\\\n1 & 2.480 \\\\\n2 & 0.990 \\\\\n3 & 0.357 \\\\",
        '"";"x"\n"1";1,5748783\n"2";0,9948694',
        "1\t2,480\t62,006\n2\t,990\t24,744\n3\t,357\t8,914",
        "1\t7,011.11\n2\t201.99\n3\t42.11",
        "## [1] 1.5748783 0.9948694\n## [3] 0.5971291",
        "Eigenvalue Difference Proportion\n1 2.4802 1.4905 0.6201\n2 0.9898 0.6332 0.2474\n"
        "3 0.3566 0.1831 0.0891\n4 0.1734 0.0434",
        "latent = [7011.11\n201.99\n42.11];",
        ",x\n1.0,1.574878\n2.0,0.994869\n3.0,0.597129",
        "[7011.11 0\n0 201.99]",
        '{"mean": [7.788, 170.76, 65.54, 21.232], "variances": [7011.11, 201.99]}',
        "7011 202 42 6",
        "c(2.48024, 0.989765)",
        "Top 2 eigenvalues: 2.4802 0.9898",
        "PC 1 = 2.480, PC 2 = 0.990",
        "latent = 3×1\n10^3 ×\n\n    7.0111\n    0.2020\n    0.0421",
        "[343500.   9898.   2064.]",
        "Eigenvalues: 2.4802 0.9898\nThe chi square is 3.77 with prob < NA",
    ],
)
def test_other_layouts_of_variances(text):
    assert check(ARRESTS, variances=text).verdict == "agrees"


def test_a_part_that_is_printed_twice_must_be_right_both_times():
    rotated = "Rotated Component Matrix\n" + text_of("agrees.components.psych-varimax.txt")
    text = text_of("agrees.components.spss.txt") + rotated
    assert check(ARRESTS, text).verdict == "agrees"
    assert check(ARRESTS, text.replace("0.9389", "0.9189")).verdict == "disagrees"


PSYCH = """\
Loadings:
         RC1    RC2
Murder    0.939
Assault   0.920  0.179
UrbanPop         0.970
Rape      0.727  0.481

                 RC1   RC2
SS loadings    2.262 1.208
Proportion Var 0.565 0.302
"""


def test_rotated_loadings_with_blanks():
    assert check(ARRESTS, PSYCH).convention["rotation"] == "varimax"
    report = check(ARRESTS, PSYCH.replace("0.727", "0.737"))
    assert (report.verdict, report.convention["rotation"]) == ("disagrees", "varimax")
    assert "Rape is 0.737" in report.findings[1]


def test_rotated_variances_are_checked_only_with_their_loadings():
    assert check(ARRESTS, PSYCH, PSYCH).verdict == "agrees"
    assert check(ARRESTS, PSYCH, PSYCH.replace("1.208", "1.218")).verdict == "disagrees"
    rotated = PSYCH.split("\n\n")[1]
    with pytest.raises(InputError, match="give the loadings too"):
        check(ARRESTS, variances=rotated)
    report = check(ARRESTS, variances="Eigenvalues: 2.4802 0.9898\n" + rotated)
    assert report.unchecked == ("SS loadings (rotated)", "Proportion Var (rotated)")


@pytest.mark.parametrize(
    "text",
    [
        "coeff = [0.0417 -0.0448\n0.9952 -0.0588\n0.0463 0.9769\n0.0752 0.2007];",
        "V = [\n0.0417, 0.9952, 0.0463, 0.0752\n-0.0448, -0.0588, 0.9769, 0.2007\n]",
        "[[0.0417 0.9952\n  0.0463 0.0752]\n [-0.0448 -0.0588\n  0.9769 0.2007]]",
        "First: [0.0417 0.9952 0.0463 0.0752]\nSecond: [-0.0448 -0.0588 0.9769 0.2007]",
    ],
)
def test_other_layouts_of_components(text):
    report = check(ARRESTS, text)
    assert (report.verdict, report.convention["n_components"]) == ("agrees", 2)


@pytest.mark.parametrize(
    "data, options",
    [
        ([str(DATA / "usarrests.csv")], "-k 1"),
        ([str(DATA / "usarrests.csv")], "-k parallel --standardize"),
        ([str(DATA / "usarrests.csv")], "--rotate varimax --ddof 1"),
        ([str(DATA / "iris.csv")], "-k 2 --standardize --whiten --rotate varimax --outliers"),
        (["1 .9 .44; .9 1 .79; .44 .79 1", "--covariance"], ""),
    ],
)
def test_what_fit_prints_agrees_when_pasted_back(data, options, capsys):
    outputs = {"": ["--variances", "--components"], "--json": ["--variances", "--components"]}
    if "--covariance" not in data:
        outputs["-o -"] = ["--scores"]
    for form, parts in outputs.items():
        assert main(["fit", *data, *options.split(), *form.split()]) == 0
        text = capsys.readouterr().out
        given = [f"{part}={text}" for part in parts]
        assert main(["check", *data, *given, "--tol", "1e-10"]) == 0
        assert "rotated)" not in capsys.readouterr().out


@pytest.mark.parametrize("row", ["6970.89  96.6%", "6870.89  95.6%"])
def test_a_table_of_one_component_is_checked_whole(row):
    assert check(ARRESTS, variances=f"     Variance  Share\nPC1   {row}").verdict == "disagrees"


@pytest.mark.parametrize(
    "text",
    ["1,1.57488\n2,NaN", "1.57488\n0.99487\nnan", "PC1 2.4802\nPC2 NA", ",x\n1,\n2,0.99\n3,0.60"],
)
def test_a_missing_variance_is_not_passed_over(text):
    with pytest.raises(InputError, match="missing"):
        check(ARRESTS, variances=text)


def test_the_callers_decimal_context_changes_nothing():
    with decimal.localcontext(prec=3, traps=[decimal.Inexact]):
        assert check(ARRESTS, variances="7011.11 201.992").digits == 6


def test_a_sheet_with_odd_names_and_negatives_in_brackets():
    text = ',PC1\na\tb,(0.5359),\n"c; d",(0.5832)\ne,(0.2782)\nf,(0.5434)'
    assert check(ARRESTS, text).verdict == "agrees"


def test_r_prints_each_column_of_a_summary_to_its_own_digits():
    X = [[118.241 * a, 0.2477 * b] for a in (1, -1) for b in (1, -1)]
    text = """\
Importance of components:
                           PC1   PC2
Standard deviation     136.533 0.286
Proportion of Variance   1.000 0.000
Cumulative Proportion    1.000 1.000
"""
    assert check(X, variances=text).findings[0] == "Agrees to 3 digits."


def test_rows_with_gaps_are_dropped_on_request(capsys):
    path = DATA / "airquality.csv"
    model = PCA(2).fit([row for row in read_table(path) if all(x == x for x in row)])
    words = ["check", str(path), "--variances", " ".join(map(str, model.explained_variance_))]
    assert main(words) == 2
    assert "--missing drop" in capsys.readouterr().err
    assert main([*words, "--missing", "drop"]) == 0


def test_a_name_of_two_words_is_one_label():
    table = "      Variance  Std dev  Proportion\nPC1   {}   {}     96.6%\nPC2   {}   {}      2.8%"
    assert check(ARRESTS, variances=table.format(6870.89, 82.8908, 197.953, 14.0696))
    assert not check(ARRESTS, variances=table.format(82.8908, 6870.89, 14.0696, 197.953))


def test_rows_keep_their_numbers_when_others_are_dropped(tmp_path, capsys):
    """The rows that are left lie along one axis, so their scores are 3, 1, −1.5 and −2.5."""
    (path := tmp_path / "data.csv").write_text("a,b\n3,7\n9,\n1,7\n-1.5,7\n-2.5,7\n")
    words = ["check", str(path), "--missing", "drop", "--scores"]
    for first, second in ("4", "5"), ("[3,]", "[4,]"):
        assert main([*words, f"        PC1\n{first} -1.5000\n{second} -2.5000"]) == 0
    assert "Several conventions" not in capsys.readouterr().out
    assert main([*words, "     PC1\n1 3.0001\n3 1.0000\n4 -1.7000\n5 -2.5000"]) == 1
    assert "score in row 4 is -1.7" in " ".join(capsys.readouterr().out.split())


def test_a_row_of_totals_is_not_another_component():
    X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
    table = ",variance,percent\nPC1,4.500,90.0\nPC2,0.500,10.0\nTotal,5.000,100.0"
    report = check(X, variances=table)
    assert report and report.unchecked == ("Total",)
    assert not check(X, variances=table.replace("0.500", "0.600"))
