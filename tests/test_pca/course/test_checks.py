"""For each step, a right answer by another method passes, and the usual slips fail."""

from collections import Counter
from itertools import pairwise
from math import inf, nan
from pathlib import Path

import pytest

from linalg import Matrix, eigen
from pca import covariance
from pca.course.steps import STEPS

# The step, some code of its solution, what a learner writes instead, and what the marker then says.
SLIPS = [
    ("center", "sum(column) / len(X)", "sum(column) / len(X[0])", "number of columns"),
    ("center", "[x - mean for", "[x - sum(row) / len(row) for", "mean of each row"),
    ("center", "sum(column) / len(X)", "sum(column) // len(X)", "is wrong"),
    ("covariance", "entry / n for", "entry / (n - 1) for", "use --ddof 1"),
    ("covariance", "Z, n = center(X),", "Z, n = X,", "means were not subtracted"),
    ("covariance", "n for entry in row] for row in multiply(transpose(Z), Z)",
     "n for entry in row] for row in multiply(Z, transpose(Z))", "compares rows"),
    ("power_iteration", "return value, v", "return value, w", "not of length 1"),
    ("power_iteration", "1e-12 * abs(value)", "1e-2", "input:"),
    ("power_iteration", "return value, v", "return v, value", "(value, vector)"),
    ("deflate", "- value * vector[i]", "- vector[i]", "not multiplied by the eigenvalue"),
    ("deflate", "vector[i] * vector[j]", "dot(vector, vector)", "the number v·v"),
    ("pca", "multiply(center(X), transpose(c", "multiply(X, transpose(c", "before its means"),
    ("pca", "return variances, components,", "return variances, transpose(components),", "in rows"),
    ("pca", "C = deflate(C, value, vector)", "deflate(C, value, vector)", "Deflate before"),
    ("reconstruct", "x + mean for", "x for", "means were not added"),
    ("reconstruct", "x + mean for", "x - mean for", "subtracted, not added"),
    ("rotation", "difference = A[p][p] - A[q][q]", "difference = A[q][q] - A[p][p]", "wrong way"),
    ("rotation", "/ difference) / 2", "/ difference)", "halve it"),
    ("rotation", " if difference else math.pi / 4", "", "ZeroDivisionError"),
    ("rotation", "-math.sin(angle)", "math.sin(angle)", "not a plane rotation"),
    ("jacobi", "multiply(V, J)", "multiply(J, V)", "does not fit its vector"),
    ("jacobi", "range(n)], V\n\n", "range(n)], transpose(V)\n\n", "belong in columns"),
    ("qr", "Q, R = multiply(Q, H),", "Q, R = multiply(H, Q),", "QR is not A"),
    ("qr", "[row[:n] for row in Q], R", "Q, R", "Q must be 3 × 2, not 3 × 3"),
    ("qr", "[row[:n] for row in Q], R", "identity(n), A", "not upper triangular"),
    ("qr_algorithm", "multiply(V, Q)", "Q", "does not fit its vector"),
    ("qr_algorithm", "multiply(V, Q)", "multiply(Q, V)", "does not fit its vector"),
    ("bidiagonalize", "for row in U], B, Vt", "for row in U], B, transpose(Vt)", "This is V,"),
    ("bidiagonalize", "reflection(B[k], k + 1)", "reflection(B[k], k)", "is not A"),
    ("svd", "x if B[i][i] >= 0 else -x", "x", "signs of u and v"),
    ("svd", "key=lambda i: -abs(B[i][i]))\n", "key=lambda i: abs(B[i][i]))\n", "do not descend"),
    ("probabilistic_pca", "entry / len(X) for", "entry / (len(X) - 1) for", "divides by n − 1"),
    ("probabilistic_pca", "value - noise", "value", "σ² was not subtracted"),
    ("probabilistic_pca", "in V], noise", "in V], noise**0.5", "This is σ."),
    ("affinities", "math.dist(X[i], X[j]) ** 2", "math.dist(X[i], X[j])", "not squared"),
    ("affinities", "(rows[i][j] + rows[j][i]) / (2 * n)", "rows[i][j] / n", "not symmetric"),
    ("affinities", "x * math.log(x)", "x * math.log2(x)", "natural logarithm"),
    ("tsne_gradient", "[4 * (P[i][j]", "[(P[i][j]", "factor 4 is missing"),
    ("tsne_gradient", "w[i][j] / total) * w[i][j]", "w[i][j] / total)", "gradient is wrong"),
    ("tsne_gradient", "sum(map(sum, w)) - n", "sum(map(sum, w))", "gradient is wrong"),
    ("tsne", "0.8 * m - rate * g", "0.8 * m + rate * g", "clusters apart"),
    ("tsne", "[[random.gauss(0, 0.01), random.gauss(0, 0.01)]", "[[0, 0]", "clusters apart"),
    ("tsne", "    return Y", "    return [row[:2] for row in X]", "clusters apart"),
]  # fmt: skip


def test_other_methods_pass(mark):
    found = mark(Path(__file__).with_name("other_methods.py").read_bytes())
    assert found["steps"] == dict.fromkeys(STEPS, {"status": "passed", "message": ""})


@pytest.mark.parametrize("rate", [10, 100])
def test_tsne_passes_with_the_learning_rates_of_tutorials(mark, solutions, rate):
    assert solutions.count("len(X) / 16") == 1
    found = mark(solutions.replace("len(X) / 16", str(rate)), "--steps", "tsne")
    assert found["steps"]["tsne"]["status"] == "passed"


def test_a_nearly_diagonal_matrix_of_values_is_told_what_to_return():
    values, vectors = [[2, 1e-17], [0, 1]], [[1, 0], [0, 1]]
    fault = STEPS["jacobi"].fault((values, vectors), ([[2, 0], [0, 1]],), 0)
    assert "not exactly 0: return only the diagonal" in fault.problem


def test_each_step_has_two_slips():
    counts = Counter(slip[0] for slip in SLIPS)
    assert min(counts[name] for name in STEPS) >= 2


@pytest.mark.parametrize(("step", "right", "wrong", "said"), SLIPS)
def test_a_slip_fails(mark, solutions, step, right, wrong, said):
    assert solutions.count(right) == 1
    found = mark(solutions.replace(right, wrong), "--steps", step)["steps"][step]
    assert found["status"] == "failed"
    assert said in found["message"]
    assert "input:" in found["message"] and "expected:" in found["message"]


def test_a_cause_that_fits_only_by_coincidence_is_not_named(mark, solutions):
    """On a 2 × 2 matrix, transposing V mends this slip. On a larger one, it does not."""
    text = solutions.replace("multiply(V, J)", "multiply(V, transpose(J))")
    message = mark(text, "--steps", "jacobi")["steps"]["jacobi"]["message"]
    assert "A = [[3, 2], [2, 6]]" in message
    assert "cause:" not in message


def filled(x, number):
    return [filled(part, number) for part in x] if isinstance(x, list | tuple) else number


@pytest.mark.parametrize("name", STEPS)
def test_nonsense_fails_and_never_stops_the_marker(name, solutions):
    exec(solutions, defined := {})
    step = STEPS[name]
    for arguments in step.inputs[0], step.inputs[-1]:
        right = defined[name](*arguments)
        odd = [None, "text", 1.0, True, [], [[]], [[], [], []], [1, [2]], {"a": 1}, right[:-1]]
        odd += [filled(right, x) for x in (0.0, 1.0, nan, inf, 1e308, 1e-320, 10**400, None, "1")]
        assert all(step.fault(result, arguments, 0) for result in odd)


def test_the_inputs_are_kind_to_a_first_solver():
    matrices = [A for name in ("power_iteration", "qr_algorithm") for (A,) in STEPS[name].inputs]
    matrices += [covariance(X) for X, _ in STEPS["pca"].inputs]
    matrices += [Matrix(A).T @ Matrix(A) for (A,) in STEPS["svd"].inputs]
    for A in matrices:
        values, vectors = eigen(A)
        assert all(0 < smaller <= larger / 2 for larger, smaller in pairwise(values))
        assert abs(vectors).min() > 0.05 and abs(vectors.sum(axis=0)).min() > 0.05
