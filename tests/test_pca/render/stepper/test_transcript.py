import math
import re

import pytest
from support import close, random_matrix

from linalg import (
    InputError,
    Matrix,
    Step,
    eigen,
    eigenvalues,
    inverse_iteration,
    power_iteration,
    qr,
    steps,
    svd,
    watchable,
)
from pca import PCA, TSNE, BayesianPCA, ProbabilisticPCA, read_table, steps_text
from pca.render.stepper.stages import OTHERWISE, stage_of


def drawings(text):
    """The indented lines under each step's sentence, with their padding taken out."""
    passages = [passage for passage in text.split("\n\n") if passage.startswith("Step ")]
    return [
        [" ".join(line.split()) for line in passage.splitlines() if line.startswith("  ")]
        for passage in passages
    ]


def test_a_rotation_marks_its_two_rows_and_columns_and_nothing_else():
    text = steps_text(eigen, [[2, 1, 0], [1, 2, 2], [0, 2, 7]], method="jacobi", first=1)
    root = f"{math.sqrt(2):.6g}"  # 2 sin 45°
    assert drawings(text) == [
        ["[2 1 0 ]", "[1 2 2 ]", "[0 2 7 ]"],
        [f"[ 3* 0* {root}*]", f"[ 0* 1* {root}*]", f"[{root}* {root}* 7 ]", "Residual: 2.83"],
    ]
    assert text.endswith("The run goes on after step 1; the rest is not shown.")


def test_a_limit_that_the_run_just_meets_cuts_nothing():
    text = steps_text(eigen, [[2, 1], [1, 2]], method="jacobi", first=1)
    assert "The run is complete after 1 step." in text


@pytest.mark.parametrize(
    ("function", "A", "answer"),
    [
        (eigen, [[1, 0], [0, 2]], "are 2 and 1. The eigenvectors, in columns: [0 1 ] [1 0 ]"),
        (eigenvalues, [[2, 1], [1, 2]], "The eigenvalues are 3 and 1."),
        (svd, [[3], [4]], "The singular value is 5. U: [0.6 ] [0.8 ] Vt: [1 ]"),
        (qr, [[3], [4]], "Q: [0.6 ] [0.8 ] R: [5 ]"),
        (power_iteration, [[1, 2], [3, 2]], "is 4. The eigenvector: [ 0.5547 ] [0.83205 ]"),
        (PCA(1).fit, [[3, 4], [-3, -4]], "is 25. The components: x1 x2 PC1 0.6 0.8"),
    ],
)
def test_a_run_ends_on_its_answer(function, A, answer):
    assert " ".join(steps_text(function, A).split()).endswith(answer)


def test_the_solver_can_be_passed_over():
    text = steps_text(PCA().fit, random_matrix(40, 3), skip_solver=True)
    headings = re.findall(r"(.*)\n-+\n", text)
    assert headings == ["Means", "Centre", "Covariance", "Components", "Variances", "Scores"]
    assert "(the first 13 × 3 of 40 × 3)" in text


def test_a_missing_value_is_written_as_na():
    text = steps_text(ProbabilisticPCA(1).fit, [[0, None], [1, 2], [2, 5], [4, 7]], first=1)
    assert drawings(text)[0][:2] == ["x1 x2", "1 0 NA"]


def test_a_larger_matrix_is_a_pattern_in_which_the_bulge_shows():
    T = [[{0: i + 1, 1: 1}.get(abs(i - j), 0) for j in range(9)] for i in range(9)]
    second_rotation = drawings(steps_text(eigen, T, method="qr", first=3))[3]
    assert second_rotation[:5] == [
        "x * 0 . . . . . .",
        "* * * * . . . . .",
        "0 * * * . . . . .",
        ". * * x x . . . .",
        ". . . x x x . . .",
    ]


def test_a_large_matrix_has_sentences_and_residuals_only():
    text = steps_text(qr, random_matrix(60, 2))
    assert [len(lines) for lines in drawings(text)] == [0, 1, 1]
    assert "too large" in " ".join(text.split())


def test_a_run_that_fails_keeps_its_steps():
    text = steps_text(power_iteration, [[0, -1], [1, 0]], start=[1, 0], max_iter=3)
    vectors = [lines[:2] for lines in drawings(text)[1:]]
    assert vectors == [["[1*]", "[0*]"], ["[0*]", "[1*]"], ["[-1*]", "[ 0*]"], ["[ 0*]", "[-1*]"]]
    assert "The run failed after 4 steps" in text  # the start, and three products


def test_no_line_ends_inside_an_entry():
    text = steps_text(svd, random_matrix(4, 5), method="golub-kahan")
    assert all(line.count("(") == line.count(")") for line in text.splitlines())


def test_rows_that_can_be_read_only_once_are_enough():
    rows = [[3, 0], [4, 5]]
    assert steps_text(svd, map(iter, rows)) == steps_text(svd, rows)


def test_a_model_gets_the_table_itself_and_its_names_cannot_steer_a_terminal(tmp_path):
    (tmp_path / "t.csv").write_text("a\x1b[2J,b\n1,2\n3,5\n4,4\n")
    model = PCA()
    text = steps_text(model.fit, read_table(tmp_path / "t.csv"))
    assert model.feature_names_in_ == ("a\x1b[2J", "b")
    assert "\x1b" not in text and "a\\x1b[2J" in text


@pytest.mark.parametrize(
    ("A", "options", "message"),
    [
        ([[1, 2], [3]], {}, "row 1 has length 1"),
        ([[1, "x"], [2, 3]], {}, "is the text"),
        ([], {}, "empty"),
        ([[1]], {"skip_solver": "no"}, "skip_solver must be True or False"),
        ([[1]], {"first": 0}, "first must be a whole number"),
    ],
)
def test_bad_input_is_refused(A, options, message):
    with pytest.raises(InputError, match=message):
        steps_text(svd, A, **options)


def test_every_stage_of_every_solver_is_explained():
    tall, square = random_matrix(30, 12), Matrix(random_matrix(3, 3))
    runs = [steps(eigen, square + square.T, method=m) for m in ("qr", "jacobi", "power")]
    runs += [steps(svd, tall, method=m, k=1) for m in ("auto", "jacobi", "randomized")]
    runs.append(steps(svd, Matrix.diagonal([3, 3, 2, 1]), method="lanczos", k=2))
    runs += [steps(PCA(solver=s, standardize=True).fit, square) for s in ("auto", "dual")]
    runs += [
        steps(ProbabilisticPCA(1).fit, [[None, 1, 2], *square]),
        steps(BayesianPCA().fit, tall),
    ]
    runs.append(steps(TSNE(perplexity=2).fit, square))
    assert {step.stage for run in runs for step in run if stage_of(step)[1:3] == OTHERWISE} == set()


def test_an_algorithm_of_the_users_own_can_be_shown():
    @watchable
    def halve(A):
        yield Step("halve", "halve", "Halve it.", lambda: [[A[0][0] / 2]], [([0], [0])], 4.0)

    assert drawings(steps_text(halve, [[8]])) == [["[8 ]"], ["[4*]", "Residual: 4"]]


def test_a_set_number_of_iterations_ends_on_an_estimate_and_not_an_answer():
    options = {"start": [1, 0], "scale": "largest", "iterations": 3}
    text = " ".join(steps_text(power_iteration, [[2, 1], [1, 2]], **options).split())
    assert "stops as asked, after 3 iterations. The estimate is 2.8. The vector:" in text
    assert "eigenvalue is" not in text


def test_a_lone_zero_is_still_shown():
    text = " ".join(steps_text(eigen, [[0]]).split())
    assert "[0 ]" in text and "The eigenvalue is 0." in text


def words(function, A, **options):
    return " ".join(steps_text(function, A, **options).split())


def test_filled_values_are_marked_and_rows_keep_their_numbers(tmp_path):
    (tmp_path / "t.csv").write_text("a,b\n1,2\n2,NA\n3,6\n5,9\n")
    table = read_table(tmp_path / "t.csv")
    text = words(PCA().fit, table.filled_with(Matrix([[1, 2], [2, 4], [3, 6], [5, 9]])))
    assert "It had 1 missing value: 1 in b." in text and "a b 1 1 2 2 2 4* 3 3 6" in text
    assert "a b 1 1 2 3 3 6 4 5 9" in words(PCA().fit, table.without_gaps())


def test_em_shows_the_filled_value_from_the_mean_to_its_end():
    text = words(ProbabilisticPCA(1).fit, [[1, 2], [2, 4], [3, 6], [4, 8], [5, None]])
    guesses = re.findall(r"x1 x2 5 5 (\S+)\*", text)
    assert (guesses[0], guesses[-1]) == ("5", "10") and len(guesses) > 4


@pytest.mark.parametrize(
    "model", [ProbabilisticPCA(1), ProbabilisticPCA(1, solver="em"), BayesianPCA(standardize=True)]
)
def test_a_probabilistic_model_tells_of_the_real_means_and_its_own_scores(model):
    X = [[10 + x, 20 + x + y / 9] for x, y in random_matrix(20, 2)]
    told = {step.chapter: step.matrix for step in steps(model.fit, X)}
    close(told["means"], [[sum(column) / 20 for column in zip(*X)]])
    assert (told["weights"], told["scores"]) == (model.weights_, model.transform(X))


@pytest.mark.parametrize(
    ("function", "options", "warning"),
    [
        (power_iteration, {"start": [1, -1]}, "1. But the dominant eigenvalue, from a random"),
        (
            power_iteration,
            {"start": [1, 1], "shift": 5},
            "furthest from 5, from a random start, is 1.",
        ),
        (inverse_iteration, {"start": [1, 1]}, "nearest to 0, from a random start, is 1."),
        (power_iteration, {"start": [1, 0], "tol": 1e-2}, None),
        (power_iteration, {"start": [1, -1], "iterations": 2}, None),
    ],
)
def test_a_start_that_misses_is_reported(function, options, warning):
    text = words(function, [[2, 1], [1, 2]], **options)
    assert warning in text if warning else "random start" not in text


def test_the_notes_of_a_summary_are_given_too():
    assert "Note: the variances of PC1 and PC2 tie" in words(PCA().fit_covariance, [[1, 0], [0, 1]])
