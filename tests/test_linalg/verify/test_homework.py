"""Solvers as homework is written, with and without the usual slips, get true verdicts.

Each slip is planted, so its true cause is known. benchmarks/homework has those that use numpy.
"""

import math
import random
import sys
from functools import partial
from types import SimpleNamespace

import pytest

from linalg import Matrix, audit_eigen, audit_svd, eigen


def transpose(A):
    return [list(row) for row in zip(*A)]


def multiply(A, B):
    return [[sum(a * b for a, b in zip(row, column)) for column in zip(*B)] for row in A]


def identity(n):
    return [[float(i == j) for j in range(n)] for i in range(n)]


def diagonal(A):
    return [A[i][i] for i in range(len(A))]


def jacobi(A, slip=None):
    n = len(A)
    V = identity(n)
    for _ in range(30):
        for p in range(n):
            for q in range(p + 1, n):
                if abs(A[p][q]) < 1e-15:
                    continue
                if slip == "atan":
                    angle = 0.5 * math.atan(2 * A[p][q] / (A[p][p] - A[q][q]))
                else:
                    gap = A[p][p] - A[q][q]
                    angle = 0.5 * math.atan(2 * A[p][q] / gap) if gap else math.pi / 4
                c, s = math.cos(angle), math.sin(angle)
                for row in A + V:
                    row[p], row[q] = c * row[p] + s * row[q], c * row[q] - s * row[p]
                for j in range(n):
                    A[p][j], A[q][j] = c * A[p][j] + s * A[q][j], c * A[q][j] - s * A[p][j]
                A[p][q] = A[q][p] = 0.0
    values = sorted(diagonal(A), reverse=True) if slip == "sorted" else diagonal(A)
    return values, transpose(V) if slip == "rows" else V


def gram_schmidt(A):
    Q = []
    for v in transpose(A):
        for q in Q:
            shadow = sum(x * y for x, y in zip(q, v))
            v = [x - shadow * y for x, y in zip(v, q)]
        length = math.sqrt(sum(x * x for x in v))
        Q.append([x / length for x in v])
    return transpose(Q), multiply(Q, A)


def qr_algorithm(A, slip=None):
    if len(A) > 8:  # The larger matrices would take thousands of steps, and prove nothing more.
        return eigen(A)
    V = identity(len(A))
    for _ in range(150):
        Q, R = gram_schmidt(A)
        A = multiply(Q, R) if slip == "QR" else multiply(R, Q)
        V = multiply(Q, V) if slip == "QV" else multiply(V, Q)
    return diagonal(A), V


def power(A, slip=None):
    generator = random.Random(1)
    v = [generator.random() for _ in A]
    for _ in range(1000):
        w = [sum(a * x for a, x in zip(row, v)) for row in A]
        length = math.sqrt(sum(x * x for x in w))
        v = [x / length for x in w]
    quotient = sum(x * a * y for x, row in zip(v, A) for a, y in zip(row, v))
    return length if slip == "length" else quotient, v


def svd_by_gram(A, slip=None):
    values, V = jacobi(multiply(transpose(A), A))
    kept = [j for j, value in enumerate(values) if value > 1e-10]
    S = [math.sqrt(values[j]) for j in kept]
    V = [[row[j] for j in kept] for row in V]
    U = [[x / s for x, s in zip(row, S)] for row in multiply(A, V)]
    return U, [s * s for s in S] if slip == "squares" else S, V if slip == "V" else transpose(V)


ALL = partial(audit_eigen, extreme=False, tol=1e-6, timeout=60)
DEFINITE = partial(ALL, matrices="positive definite")
SVD = partial(audit_svd, extreme=False, tol=1e-6, timeout=60)
SHIFT = "a multiple of I is added"


@pytest.mark.parametrize(
    ("audit", "solver", "slip", "headline", "causes"),
    [
        (ALL, jacobi, None, "audit: passed all", []),
        (ALL, jacobi, "atan", "audit: FAILED", []),
        (ALL, jacobi, "rows", "audit: FAILED", ["in rows"]),
        (ALL, jacobi, "sorted", "audit: FAILED", ["different orders"]),
        (DEFINITE, qr_algorithm, None, "audit: passed all", []),
        (ALL, qr_algorithm, None, "audit: FAILED", [SHIFT]),
        (DEFINITE, qr_algorithm, "QR", "audit: FAILED", []),
        (DEFINITE, qr_algorithm, "QV", "audit: FAILED", []),
        (DEFINITE, power, None, "(only the top value was checked): passed all", []),
        (ALL, power, "length", "checked): FAILED", [SHIFT]),
        (ALL, lambda A, slip: (diagonal(A), identity(len(A))), None, "audit: FAILED", []),
        (SVD, svd_by_gram, None, "(only the top values were checked): passed all", []),
        (SVD, svd_by_gram, "V", "FAILED", ["This is V"]),
        (SVD, svd_by_gram, "squares", "FAILED", ["the squares"]),
    ],
)
def test_a_true_headline_and_no_untrue_cause(audit, solver, slip, headline, causes):
    report = audit(partial(solver, slip=slip))
    assert headline in str(report).splitlines()[0]
    assert bool(report) == ("passed" in headline)
    reasons = {failure.reason for failure in report.failures} - {""}
    assert all(any(cause in reason for cause in causes) for reason in reasons)
    assert all(any(cause in reason for reason in reasons) for cause in causes)


def test_a_textbook_jacobi_is_headed_by_what_it_gets_right():
    report = audit_eigen(jacobi)
    assert str(report).startswith("Eigenvalue audit: passed all 24 ordinary matrices, but not")
    assert "is scaled" in report.failures[0].reason
    assert not report


def test_transposing_is_not_named_where_it_mends_only_a_2_by_2():
    def right_only_if_2_by_2_and_transposed(A):
        values, V = eigen(A)
        return values, V.T if len(A) == 2 else Matrix.identity(len(A))

    report = ALL(right_only_if_2_by_2_and_transposed)
    assert "2 × 2" in report.failures[0].case.name
    assert "in rows" not in str(report)


@pytest.fixture
def arrays(monkeypatch):
    """A stand-in for a numpy that the audited code has loaded."""
    monkeypatch.setitem(sys.modules, "numpy", SimpleNamespace(array=Matrix))


def uses_shape(A):
    return eigen(A, k=A.shape[0])


def test_without_numpy_a_function_gets_only_lists(monkeypatch):
    monkeypatch.delitem(sys.modules, "numpy", raising=False)
    assert "no attribute 'shape' (in uses_shape" in ALL(uses_shape).failures[0].problem


def test_a_function_that_lists_make_raise_is_given_arrays(arrays):
    assert ALL(uses_shape)


def test_the_error_reported_is_from_the_kind_of_input_that_the_function_wants(arrays):
    assert "IndexError" in ALL(lambda A: A.shape[2]).failures[0].problem
    assert "IndexError" in ALL(lambda A: A.pop(5)).failures[0].problem


def test_arrays_do_not_hide_a_division_by_zero(arrays):
    report = ALL(lambda A: 1 / 0 if isinstance(A, list) else eigen(A))
    assert "ZeroDivisionError" in report.failures[0].problem
