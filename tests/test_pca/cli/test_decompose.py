"""`pca eigen` and `pca svd`."""

import io
import json
from fractions import Fraction
from math import sqrt

import pytest
from support import DATA, close, random_matrix

from linalg import Matrix
from pca.cli.main import main

H = sqrt(0.5)
WIDE = "3 2 2; 2 3 -2"  # AAᵀ is [[17, 8], [8, 17]], so the singular values are 5 and 3


@pytest.fixture
def pca(capsys):
    def run(*words, status=0):
        got = main(list(map(str, words)))
        out, err = capsys.readouterr()
        assert got == status, err
        return (out, err) if status else out

    return run


def typed(rows):
    return "; ".join(" ".join(map(repr, row)) for row in rows)


def line(text, start):
    """The words after `start`, on the last line that begins with it."""
    return [row for row in text.splitlines() if row.startswith(start)][-1][len(start) :].split()


@pytest.mark.parametrize("method", ["auto", "qr", "cholesky", "jacobi", "power", "unshifted-qr"])
def test_eigen(pca, method):
    result = json.loads(pca("eigen", "2 1 0; 1 2 1; 0 1 2", "--method", method, "--json"))
    close(result["values"], [2 + sqrt(2), 2, 2 - sqrt(2)])
    close(result["vectors"], [[0.5, H, -0.5], [H, 0, H], [0.5, -H, -0.5]])
    assert max(result["residual"], result["orthogonality"]) < 1e-14


@pytest.mark.parametrize("method", ["auto", "golub-kahan", "jacobi", "lanczos", "randomized"])
def test_svd_of_a_wide_matrix(pca, method):
    result = json.loads(pca("svd", WIDE, "--method", method, "--json"))
    close(result["S"], [5, 3])
    close(result["U"], [[H, H], [H, -H]])
    close(result["Vt"], [[H, H, 0], [H / 3, -H / 3, 4 * H / 3]])


@pytest.mark.parametrize("shape", [(1, 1), (1, 4), (5, 1), (3, 6), (7, 4)])
def test_the_factors_multiply_back(pca, shape):
    A = random_matrix(*shape)
    result = json.loads(pca("svd", typed(A), "--json"))
    close(Matrix(result["U"]) @ Matrix.diagonal(result["S"]) @ result["Vt"], A)


def test_the_report(pca):
    out = pca("svd", WIDE, "-k", 1)
    assert line(out, "s1") == ["5"] and "s2" not in out
    assert line(out, "3 ") == ["0.000000"]
    assert float(line(out, "Residual")[0]) < 1e-14
    assert float(line(out, "Orthogonality")[0]) < 1e-14


def test_a_long_table_is_shortened_and_keeps_its_names(pca):
    out = pca("svd", DATA / "usarrests.csv")
    assert "Alabama" in out and "Wyoming" not in out and "UrbanPop" in out
    assert "first 30 × 4 of 50 × 4" in out


def test_a_loose_tolerance_shows_in_the_residual(pca):
    out = pca(
        "eigen", "2 1; 1 2", "--method", "power", "--start", "1 0", "--tol", 0.3, "--dominant"
    )
    # v = (2, 1)/√5 has the estimate 2.8 and the residual 0.6, and ‖A‖ is √10.
    assert line(out, "λ1") == ["2.8"] and line(out, "Residual")[0] == "0.19"


def test_power_iteration_matches_hand_work(pca):
    words = ["eigen", "2 1; 1 2", "--method", "power", "--start", "1 0", "--steps", 3]
    shown = json.loads(pca(*words, "--json"))["steps"]
    by_hand = [[1, 0], [2 / sqrt(5), 1 / sqrt(5)], [5 / sqrt(41), 4 / sqrt(41)]]
    close([step["matrix"] for step in shown], [[[x], [y]] for x, y in by_hand])
    out = pca(*words)
    assert line(out, "        2") == ["0.7809", "0.6247", "2.8636", "2.9756"]  # √8.2 and 122/41
    assert "        3" not in out.partition("The run goes on")[0]
    assert (line(out, "λ1"), line(out, "λ2")) == (["3"], ["1"])


@pytest.mark.parametrize(("pivot", "entry"), [("cyclic", "(1, 2)"), ("largest", "(2, 3)")])
def test_the_pivot(pca, pivot, entry):
    out = pca("eigen", "1 1 2; 1 3 5; 2 5 4", "--method", "jacobi", "--pivot", pivot, "--steps", 1)
    assert f"zero entry {entry}" in " ".join(out.split())


def test_a_matrix_that_is_not_symmetric_gives_its_dominant_pair(pca):
    result = json.loads(pca("eigen", "1 2; 3 2", "--method", "power", "--json"))
    close(result["values"], [4])
    close(result["vectors"], [[2 / sqrt(13)], [3 / sqrt(13)]])
    assert "not symmetric" in pca("eigen", "1 2; 3 2", "--method", "power")


def test_a_chosen_start_is_not_said_to_give_the_dominant_value(pca):
    out = pca("eigen", "4 1 -1; 2 3 -1; -2 1 5", "--method", "power", "--start", "1 1 1")
    assert out.startswith("The eigenvalue that this start leads to") and line(out, "λ1") == ["4"]
    assert "the dominant eigenvalue, from a random start, is 6." in out


@pytest.mark.parametrize("A", ["4 2 2; 2 4 2; 2 2 4", "8 1 1; 0 2 0; 0 0 2"])
@pytest.mark.parametrize("more", [[], ["--dominant"]])
def test_a_short_run_is_given_no_cause(pca, A, more):
    _, err = pca("eigen", A, "--method", "power", "--max-iter", 5, *more, status=2)
    assert "did not converge in 5 iterations: raise" in err and err.count("--iterations 5") == 1
    assert "complex" not in err and "tie" not in err


@pytest.mark.parametrize("method", ["power", "inverse"])
def test_a_defective_matrix_is_named_as_a_cause(pca, method):
    _, err = pca("eigen", "5 -1; 1 3", "--method", method, "--max-iter", 200, status=2)
    assert "repeated eigenvalue" in err and "--explain in place of --method" in err
    assert "If their sizes are only close, raise --max-iter" in err
    assert "defective" in pca("eigen", "5 -1; 1 3", "--explain")
    _, err = pca("eigen", "1 0; 0 0.999", "--method", method, "--max-iter", 200, status=2)
    assert "nearly tie" in err and "repeated" not in err and "--explain" not in err


def test_a_shift_may_be_a_fraction_and_the_proof_is_of_the_value_found(pca):
    words = ["eigen", "-1 0 0; 0 2 0; 0 0 -7", "--method", "inverse", "--shift", "-1/2"]
    assert json.loads(pca(*words, "--certify", "--json"))["intervals"] == [[-1, -1]]
    assert pca(*words).startswith("Eigenvalue nearest to -0.5")


def test_steps_and_report_make_one_document(pca):
    words = ["eigen", "2 1; 1 2", "--steps", "--decimals", 2, "--method"]
    markdown = pca(*words, "power", "--start", "1 0", "--scale", "largest", "--format", "markdown")
    assert "| 2 | $1.00$ | $0.80$ | $2.50$ |" in markdown and "| λ1 | 3.00 |" in markdown
    latex = pca(*words, "jacobi", "--format", "latex")
    assert latex.count(r"\begin{document}") == 1 and r"3.00 & 0.00 \\ 0.00 & 1.00" in latex


@pytest.mark.parametrize(("command", "words"), [("eigen", "√33"), ("svd", "√221")])
def test_explain(pca, command, words):
    # The eigenvalues are (5 ± √33)/2, and those of AᵀA are 15 ± √221.
    assert words in pca(command, "1 2; 3 4", "--explain")


def test_dominant_means_largest_in_size_and_k_means_largest(pca):
    words = ["eigen", "-1 2; 2 -1", "--method", "power", "--certify", "--json"]
    for option, value in [(["--dominant"], -3), (["-k", 1], 1)]:
        result = json.loads(pca(*words, *option))
        close(result["values"], [value])
        assert result["intervals"] == [[value, value]]


def test_a_proof_is_of_the_numbers_as_typed(pca, monkeypatch):
    # This is singular as typed, but not once its entries have been rounded to floats.
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"0.1 0.3\n0.3 0.9\n")))
    assert json.loads(pca("eigen", "-", "--certify", "--json"))["intervals"] == [[1, 1], [0, 0]]


@pytest.mark.parametrize("command", ["eigen", "svd"])
@pytest.mark.parametrize("value", ["1/3", "0.1", "7e-300", "123456789e200", "2/7"])
def test_printed_intervals_are_rounded_outwards(pca, command, value):
    out = pca(command, f"{value} 0; 0 0", "--certify")
    low, high, error = map(Fraction, line(out, "λ1" if command == "eigen" else "s1"))
    exact = Fraction(value)
    assert low < exact < high < low * (1 + Fraction(1, 10**15))
    assert abs(Fraction(float(exact)) - exact) <= error < exact / 10**15


def test_a_run_that_fails_shows_its_steps_and_no_answer(pca, tmp_path):
    words = ["eigen", "0 -1; 1 0", "--method", "power", "--max-iter", 4, "--steps"]
    out, err = pca(*words, "--html", tmp_path / "run.html", status=2)
    assert line(out, "        4") and "λ1" not in out and "did not converge" in err
    assert (tmp_path / "run.html").exists()
    result = json.loads(pca(*words, "--json", status=2)[0])
    assert len(result["steps"]) == 5 and "values" not in result and "converge" in result["error"]


def test_the_page_is_written_beside_the_report(pca, tmp_path):
    assert line(pca("svd", WIDE, "--html", tmp_path / "run.html"), "s2") == ["3"]
    assert "<h1>Singular value decomposition" in (tmp_path / "run.html").read_text("utf-8")


def test_the_page_never_replaces_the_input(pca, tmp_path):
    (path := tmp_path / "A.txt").write_text("2 1\n1 2\n")
    assert "never written over" in pca("eigen", path, "--html", path, status=2)[1]
    assert path.read_text() == "2 1\n1 2\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["eigen", WIDE], "must be square, but is 2 × 3: svd takes any shape"),
        (["eigen", "1 2; 3 4"], "entry (1, 2) is 2, but entry (2, 1) is 3"),
        (["eigen", "1 2; 3 4", "--method", "power", "-k", 2], "one eigenvalue only"),
        (["eigen", "1 2; 3 4", "--method", "power", "--certify"], "needs a symmetric"),
        (["eigen", "2 1; 1 2", "--start", "1 0"], "add --method power"),
        (["eigen", "2 1; 1 2", "--pivot", "cyclic"], "add --method jacobi"),
        (["eigen", "2 1; 1 2", "--method", "power", "--start", "1 0 0"], "but has 3"),
        (["eigen", "2 1; 1 2", "--method", "power", "--start", "1 0; 0 1"], "not a vector"),
        (["eigen", "2 1; 1 2", "--shift", 0], "add --method power, inverse or rayleigh"),
        (["eigen", "2 1; 1 2", "--iterations", 2], "or unshifted-qr"),
        (["eigen", "2 1; 1 2", "--method", "inverse", "--shift", "1 2"], "not a number"),
        (["eigen", "2 1; 1 2", "--method", "inverse", "--shift", 1e20], "--shift is 1e+20"),
        (["eigen", "2 1; 1 2", "--method", "inverse", "-k", 2], "one eigenvalue only"),
        (["eigen", "2 1; 1 2", "--iterations", 2, "--tol", 0], "cannot go with --tol"),
        (["eigen", "2 1; 1 2", "--method", "power", "--iterations", 10**400], "fewer --iterations"),
        (["eigen", "2 1; 1 2", "--explain"], "--explain cannot go with --html"),
        (["svd", WIDE, "--json", "--format", "latex"], "--json cannot go with --format"),
        (["svd", WIDE, "--decimals", -1], "--decimals must be"),
        (["eigen", "--steps", "2 1; 1 2"], "put it before --steps"),
        (["svd", WIDE, "-k", 3], "-k must be a whole number from 1 to 2, but is 3"),
        (["svd", WIDE, "--tol", "nan"], "tol is nan"),
        (["svd", WIDE, "--start", "1 0"], "unrecognized"),
        (["svd", typed([[1] * 51] * 51)], "at most 2,500 entries"),
    ],
)
def test_a_refusal_prints_and_writes_nothing(pca, tmp_path, words, message):
    out, err = pca(*words, "--html", tmp_path / "run.html", status=2)
    assert message in err
    assert out == "" and list(tmp_path.iterdir()) == []


def test_hours_of_work_are_refused(pca, monkeypatch):
    monkeypatch.setattr("pca.cli.decompose.task.MOST_OPERATIONS", 50)
    assert "operations" in pca("svd", WIDE, status=2)[1]


def test_square_roots_can_be_typed_without_explain(capsys):
    options = ["--method", "inverse", "--start", "1/sqrt(2) 1/sqrt(2)", "--shift", "√3", "--json"]
    assert main(["eigen", "1 √2; sqrt(2) 0", *options]) == 0
    assert json.loads(capsys.readouterr().out)["values"] == [pytest.approx(2)]


def test_an_error_in_json_is_in_the_words_of_the_command_line(capsys):
    main(["eigen", "5 1; 1 2", "--method", "power", "--max-iter", "2", "--steps", "--json"])
    assert "--max-iter" in json.loads(capsys.readouterr().out)["error"]
