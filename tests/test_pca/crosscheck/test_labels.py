"""A label is a claim, a printout is a list of blocks, and a verdict can be asserted."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import DATA, ROOT, load, random_matrix

from linalg import InputError, svd
from pca import PCA, check, read_table
from pca.cli.main import main
from pca.crosscheck import reference
from pca.crosscheck.conventions import FURTHER, LABELLED, QUANTITIES
from pca.crosscheck.labels import LABELS

D = [[2, 1], [-2, -1], [1, 2], [-1, -2]]  # The variances are 9/2 and 1/2, along (1, ±1)/√2.
C = [[4, 2], [2, 3]]  # The eigenvalues are (7 ± √17)/2.
ARRESTS = read_table(DATA / "usarrests.csv")


def printout(name):
    return (ROOT / "tests/data/outputs/blocks" / f"{name}.txt").read_text()


def swapped(text, one, other):
    assert one in text and other in text
    return text.replace(one, "\0").replace(other, one).replace("\0", other)


def test_every_label_claims_quantities_that_exist():
    lists = *QUANTITIES.values(), *FURTHER.values(), LABELLED
    known = {quantity.name for quantities in lists for quantity in quantities}
    assert {name for _, _, names in LABELS for name in names.split()} <= known


def test_pytest_shows_why_an_assert_failed(tmp_path):
    test = tmp_path / "test_it.py"
    test.write_text(f"import pca\ndef test():\n    assert pca.check({D}, variances=[4.6, 0.5])\n")
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", str(test)]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert run.returncode == 1
    assert "is 4.6 and should be 4.5" in run.stdout


@pytest.mark.parametrize(
    "variances, words",
    [
        ("Standard deviation 4.500 0.500", "they are variances"),
        ("Eigenvalues: 2.1213 0.7071", "they are standard deviations"),
        ("Proportion of Variance 90.0 10.0", "they are percentages"),
        ("4.5% 0.5%", "they are variances"),
        ("PC1 0.5000\nPC2 4.5000", "named PC1 is really PC2"),
        ("0.7500 0.2500", "Those of variance are 0.9 and 0.1"),
    ],
)
def test_the_report_says_what_the_numbers_really_are(variances, words):
    report = check(D, variances=variances)
    assert not report and words in report.findings[1]


def test_the_grand_mean_is_named():
    report = check(load("iris"), variances="11.2843 4.1626")
    assert not report
    assert "PC1 is 11.28 and should be 4.228 (4.200 with divisor n). The grand mean" in repr(report)


@pytest.mark.parametrize(
    "part, right, wrong",
    [
        ("variances", "9/2 1/2", "9/2 1/3"),
        ("variances", "3*sqrt(2) sqrt(2)", "sqrt(17) sqrt(2)"),
        ("variances", "(5 ± √16)/2", "(5 ± √15)/2"),
        ("variances", "s₁ = √18 = 3√2 ≈ 4.243\n\ns₂ = √2", "s₁ = √18\n\ns₂ = √3"),
        ("components", "1/√2 1/√2; 1/√2 −1/√2", "1/√2 1/√2; 1/√2 1/√2"),
        ("components", "v₁ = (1, 1)/√2 ≈ (0.7071, 0.7071)", "v₁ = (1, 1)/√3"),
        ("components", "(1/√2)(1, 1)", "(1/√2)(1, 2)"),
        ("scores", "Row  t₁\n1  3/√2\n2  −3/√2", "Row  t₁\n1  3/√2\n2  3/√2"),
    ],
)
def test_exact_answers(part, right, wrong):
    assert main(["check", "2 1; -2 -1; 1 2; -1 -2", f"--{part}", right]) == 0
    assert check(D, **{part: wrong}).verdict == "disagrees"


@pytest.mark.parametrize(
    "data, options",
    [
        (["4 2; 2 3", "--covariance"], []),
        (["59 58 61; 58 91 63; 61 63 70", "--covariance"], []),
        (["2 1; -2 -1; 1 2; -1 -2"], []),
        (["2 1; 3 5; 4 3; 5 6; 6 7; 7 8"], ["--ddof", "1"]),
        (["5 5; 7 4; 0 6; 2 3; 6 0; 7 5"], ["--standardize"]),
        (["1 2 3; 4 1 0; 2 2 7; 0 5 1"], []),
    ],
)
def test_a_whole_worked_solution_agrees(data, options, capsys):
    assert main(["explain", *data, *options]) == 0
    text = capsys.readouterr().out
    parts = ["--variances", "--components", *([] if "--covariance" in data else ["--scores"])]
    assert main(["check", *data, *(f"{part}={text}" for part in parts)]) == 0
    assert "Not checked: 'the working'." in capsys.readouterr().out
    assert main(["check", *data, "--variances", text.replace("λ₂ ", "λ₂ = 77.75\n\nx ")]) == 1


def test_whole_numbers_after_a_known_label_are_results():
    C = [[5, 2], [2, 2]]
    for right in "λ1 = 6\nλ2 = 1", "Eigenvalues: 6 1":
        assert check(C, variances=right, covariance=True)
    assert not check(C, variances="λ1 = 6.000\nλ2 = 3", covariance=True)


def test_eigenvectors_that_were_not_normalised_are_told_so():
    report = check(D, [[1, 1], [1, -1]])
    assert report.verdict == "disagrees" and "not normalised" in report.findings[1]


@pytest.mark.parametrize(
    "variances, words",
    [
        ("4.5 0.5x", "not a number"),
        ("4.5 abc", "not a number"),
        ("1/0 2", "divides by zero"),
        ("λ = 9/2 ≈ 4.7", "two sides"),
        ("Rotation:\n0.7071 0.7071\n0.7071 -0.7071", "found no variances"),
        ("> a\n[1] 3.25 7.75\n> b\n[1] 4.5 0.5", "cannot tell what the table"),
    ],
)
def test_text_that_is_not_understood_is_refused(variances, words):
    with pytest.raises(InputError, match=words):
        check(D, variances=variances)


def test_r_rounds_its_proportions_twice():
    # 0.021154 is rounded to 0.02115, and then printed as 0.0211.
    matrix, text = [[0.978846, 0], [0, 0.021154]], "Proportion of Variance 0.9788 0.0211"
    assert check(matrix, variances=text, covariance=True)
    assert not check(matrix, variances=text.replace("211", "210"), covariance=True)


def test_a_list_with_only_the_names_of_components_is_checked_beside_a_labelled_one():
    text = "PC1: 90.00% (cumulative 90.00%)\nPC2: 10.00% (cumulative 100.00%)"
    assert check(D, variances=text)
    assert not check(D, variances=text.replace("10.00%", "13.00%"))


def test_a_later_component_needs_its_name():
    text = "Murder Assault UrbanPop    Rape\n-0.4182 -0.1880  0.8728  0.1673"
    with pytest.raises(InputError, match="those of PC2"):
        check(ARRESTS, text)
    assert check(ARRESTS, "PC2:\n" + text)
    assert not check(ARRESTS, "PC1:\n" + text)


def test_a_fitted_model():
    assert check(ARRESTS, PCA(2, standardize=True).fit(ARRESTS))
    V = [[0.5**0.5, 0.5**0.5], [0.5**0.5, -(0.5**0.5)]]
    assert check(D, SimpleNamespace(components_=V, explained_variance_=[6, 2 / 3]))
    assert not check(D, SimpleNamespace(components_=V, explained_variance_=[0.9, 0.1]))
    assert not check(D, SimpleNamespace(components_=V[::-1], explained_variance_=[0.5, 4.5]))
    with pytest.raises(InputError, match="must be fitted"):
        check(D, PCA())


def test_a_plain_svd_agrees_if_it_is_expected():
    A = [[1, 2], [3, 4], [5, 6]]
    for name in "svd", "truncatedsvd":
        assert check(A, variances="9.5255181 0.5143006", expect=name)
        assert not check(A, variances="9.5255181 0.5243006", expect=name)
    assert check(A, svd(A), expect="svd")
    assert check(A, svd(A)).verdict == "different-analysis"
    assert "centring is on" in check(A, variances=[4, 0], expect="svd").findings[0]


def test_a_near_miss_gives_a_tol_that_passes(capsys):
    words = ["check", "2 1; -2 -1; 1 2; -1 -2", "--variances"]
    assert main([*words, "4.501234 0.500001"]) == 1
    assert "--tol 0.0003" in " ".join(capsys.readouterr().out.split())
    assert main([*words, "4.501234 0.500001", "--tol", "0.0003"]) == 0
    assert "near miss" not in str(check(D, variances="4.511234 0.500001"))


def test_a_rotation_agrees_only_where_it_is_evidence():
    assert not check(C, "2.000000 0.000000; 1.000000 1.414214", covariance=True)
    report = check(ARRESTS, printout("psych-promax"))
    assert (report.verdict, report.convention["rotation"]) == ("different-analysis", "oblique")


@pytest.mark.parametrize(
    "name, expect, numbers, labels",
    [
        (
            "factominer-summary",
            "factominer",
            ("24.744", "3.051", "23.343", "76.179"),
            "Dim.1 Dim.2",
        ),
        ("factominer-unscaled-var", "factominer", ("82.49", "0.801"), "$cos2 $contrib"),
        ("psych-sorted", None, ("0.48", "0.76", "0.240", "1.21", "0.65"), "h2 u2"),
        ("vegan-summary", "vegan", ("0.247", "1.624", "0.821"), "Murder Assault"),
        ("svd", "svd", ("194.8",), "$d $v"),
    ],
)
def test_every_known_block_of_a_printout_is_checked(name, expect, numbers, labels):
    text = printout(name)
    assert check(ARRESTS, text, expect=expect)
    edits = [text.replace(x, f"{float(x) + 0.2:.{len(x.split('.')[1])}f}") for x in numbers]
    for edited in *edits, swapped(text, *labels.split()):
        try:
            assert edited != text and not check(ARRESTS, edited, expect=expect)
        except InputError as error:
            assert "found no components" in str(error)


def test_rows_and_components_are_matched_by_name():
    text = printout("prcomp-tail")
    assert "given for 3 of 50 rows; only PC2 and PC3" in check(ARRESTS, scores=text).findings[1]
    assert not check(ARRESTS, scores=swapped(text, "PC2", "PC3"))
    assert not check(ARRESTS, scores=swapped(text, "Wisconsin", "Wyoming  "))


def test_a_wrong_answer_for_wide_data_costs_few_decompositions(monkeypatch):
    fitted, fit = [], reference.PCA.fit
    monkeypatch.setattr(PCA, "fit", lambda self, X: fitted.append(X) or fit(self, X))
    assert not check(random_matrix(5, 500, 0), variances=[99.123, 77.456, 12.345])
    assert len(fitted) <= 5
