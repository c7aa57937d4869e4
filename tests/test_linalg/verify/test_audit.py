"""The audits pass our solvers in any convention, and fail planted faults for the right reason."""

from functools import cache, partial
from math import sqrt
from random import Random

import pytest

from linalg import (
    ConvergenceError,
    InputError,
    Matrix,
    audit_eigen,
    audit_svd,
    dot,
    dots,
    eigen,
    eigen_gallery,
    normalized,
    svd,
)

# The faults below are planted in the same answers again and again.
cached_eigen, cached_svd = cache(eigen), cache(svd)


def altered_eigen(change):
    return audit_eigen(lambda A: change(*cached_eigen(Matrix(A))))


def altered_svd(change):
    return audit_svd(lambda A: change(*cached_svd(Matrix(A))))


def assert_fails(report, words):
    assert not report.passed
    assert not report.passed_ordinary
    assert words in report.failures[0].reason


def assert_fails_with_no_cause(report, words):
    assert not report.passed_ordinary
    assert words in report.failures[0].problem
    assert not any(failure.reason for failure in report.failures if not failure.case.extreme)


@pytest.mark.parametrize("k", [None, 2])
@pytest.mark.parametrize("method", ["auto", "qr", "jacobi"])
def test_our_eigenvalue_methods(method, k):
    report = audit_eigen(lambda A: eigen(A, method=method, k=k and min(k, len(A))))
    assert report.failures == []
    assert report.passed and report


def test_power_iteration_is_right_or_says_that_it_did_not_converge():
    report = audit_eigen(partial(eigen, method="power", max_iter=3000), timeout=600)
    assert all("ConvergenceError" in failure.problem for failure in report.failures)
    for failure in report.failures:
        values = failure.case.values
        assert min(a - b for a, b in zip(values, values[1:])) < 1e-8 * values[0]


@pytest.mark.parametrize("shape", ["thin", "full", "top"])
@pytest.mark.parametrize("method", ["auto", "golub-kahan", "jacobi", "lanczos"])
def test_our_svd_methods(method, shape):
    def solver(A):
        k = min(3, len(A), len(A[0])) if shape == "top" else None
        return svd(A, method=method, k=k, full_matrices=shape == "full")

    assert audit_svd(solver).failures == []


def test_any_order_and_signs():
    def shuffled(values, *sides):
        random = Random(len(values))
        order = random.sample(range(len(values)), len(values))
        signs = random.choices([-1, 1], k=len(values))
        return [values[j] for j in order], *[Matrix(signs[j] * s[j] for j in order) for s in sides]

    def change_eigen(values, V):
        values, rows = shuffled(values, V.T)
        return values, rows.T

    def change_svd(U, S, Vt):
        S, Ut, Vt = shuffled(S, U.T, Vt)
        return Ut.T, S, Vt

    assert altered_eigen(change_eigen).passed
    assert altered_svd(change_svd).passed


def test_arrays_generators_and_diagonal_matrices():
    class Array:
        def __init__(self, content):
            self.tolist = content.tolist

    assert altered_svd(lambda U, S, Vt: [Array(U), Matrix.diagonal(S), map(iter, Vt)]).passed


def test_leaving_out_zero_singular_values():
    def compact(U, S, Vt):
        k = sum(s > 1e-14 * S[0] for s in S)
        return U[:, :k], S[:k], Vt[:k]

    report = altered_svd(compact)
    assert report.passed
    assert str(report).startswith("SVD audit (only the top values were checked): passed")


def test_the_top_values_may_be_the_largest_in_size():
    def dominant(values, V):
        j = 0 if values[0] > -values[-1] else len(values) - 1
        return [values[j]], V[:, [j]]

    assert altered_eigen(dominant).passed


def test_a_value_cannot_stand_in_for_its_negative():
    def twice(A):
        return [5, 5] if A == [[3, 4], [4, -3]] else cached_eigen(Matrix(A)).values

    assert [failure.came for failure in audit_eigen(twice).failures] == ["[5, 5]"]


def homework(A):
    """Power iteration as a student writes it."""
    random = Random(0)
    v = [random.random() for _ in A]
    for _ in range(1200):
        v = normalized(w) if any(w := dots(A, v)) else normalized(v)
    return dot(v, dots(A, v)), v


@pytest.mark.parametrize("part", [lambda pair: pair, lambda pair: pair[0]])
def test_power_iteration_fails_on_the_plus_and_minus_pair_and_is_told_so(part):
    report = audit_eigen(lambda A: part(homework(A)), tol=1e-6)
    assert_fails(report, "± pair")
    assert report.failures[0].matrix == Matrix([[3, 4], [4, -3]])
    definite = audit_eigen(lambda A: part(homework(A)), tol=1e-6, matrices="positive definite")
    assert definite.passed_ordinary


def test_positive_definite_matrices_only():
    names = {case.name for case in audit_eigen(eigen, matrices="positive definite").cases}
    left_out = {case.name for case in eigen_gallery()} - names
    assert {"textbook, 2 × 2", "Hilbert, 5 × 5"} <= names
    assert {"rank one, 2 × 2", "rank-deficient, 6 × 6", "indefinite, 3 × 3"} <= left_out


@pytest.mark.parametrize(
    "change",
    [
        lambda values, V: values,
        lambda values, V: values[0],
        lambda values, V: (values[0], V[:, 0]),
        lambda values, V: (values[0], -3 * V[:, :1], 17),
        lambda values, V: (values, V, 17),
    ],
)
def test_a_function_is_judged_on_what_it_returns(change):
    assert altered_eigen(change).passed
    assert not altered_eigen(lambda values, V: change(1.001 * values, V)).passed_ordinary


def test_one_singular_triplet_or_the_values_alone():
    assert altered_svd(lambda U, S, Vt: S).passed
    assert altered_svd(lambda U, S, Vt: (U[:, 0], S[0], Vt[0])).passed
    assert not altered_svd(lambda U, S, Vt: (-U[:, 0], S[0], Vt[0])).passed


def test_a_value_alone_needs_its_sign_and_a_pair_its_vector():
    assert not altered_eigen(lambda values, V: max(map(abs, values))).passed_ordinary
    assert not altered_eigen(lambda values, V: (values[0], V[:, -1])).passed_ordinary


def test_the_top_values_must_be_the_top():
    lowest = altered_eigen(lambda values, V: (values[-1:], V[:, -1:]))
    assert_fails_with_no_cause(lowest, "not the largest")
    every_other = altered_svd(lambda U, S, Vt: (U[:, ::2], S[::2], Vt[::2]))
    assert_fails_with_no_cause(every_other, "not the largest")


def test_each_call_gets_fresh_lists():
    seen = []

    def destructive(A):
        seen.append(A)
        assert {type(A), *map(type, A)} == {list}
        assert len(set(map(id, A))) == len(A)
        result = cached_eigen(Matrix(A))
        for row in A:
            row.clear()
        return result

    first, second = audit_eigen(destructive), audit_eigen(destructive)
    assert first.passed and second.passed
    assert len(seen) == 2 * len(first.cases)


def test_an_svd_through_the_gram_matrix():
    def through_gram(A):
        A = Matrix(A)
        values, V = eigen(A.T @ A, k=min(A.shape))
        S = [sqrt(abs(value)) for value in values]
        return Matrix(A @ v / (s or 1) for s, v in zip(S, V.T)).T, S, V.T

    report = audit_svd(through_gram)
    assert not report.passed_ordinary
    assert report.failures[0].matrix == Matrix([[3, 6], [1, 2]])
    failures = {failure.case.name: failure for failure in report.failures}
    assert failures["Läuchli, 3 × 2"].expected.endswith(", 1e-09]")
    assert "is scaled" in failures["scaled by 1e+200, 2 × 2"].reason
    assert "is scaled" in failures["scaled by 1e-200, 2 × 2"].reason


def test_a_jacobi_that_stops_early():
    def two_sweeps(A):
        try:
            return eigen(A, method="jacobi", max_iter=2)
        except ConvergenceError as error:
            return error.partial

    assert_fails_with_no_cause(audit_eigen(two_sweeps), "does not fit its vector")


def test_tol_admits_homework_grade_code():
    rough = partial(eigen, method="jacobi", tol=1e-8)
    report = audit_eigen(rough)
    assert_fails_with_no_cause(report, "does not fit its vector")
    headline, advice = str(report).splitlines()[0].split(" (tol=")
    assert headline.endswith("digits on all 24 ordinary matrices, but tol asks for more")
    assert audit_eigen(rough, tol=float(advice.split()[0])).passed_ordinary
    assert audit_eigen(rough, tol=1e-6).passed


def test_vectors_that_are_not_orthogonal():
    def skewed(values, V):
        rows = list(V.T)
        if len(values) > 1 and values[0] == values[1]:
            rows[1] = 0.6 * rows[0] + 0.8 * rows[1]
        return values, Matrix(rows).T

    report = altered_eigen(skewed)
    assert_fails_with_no_cause(report, "not orthogonal")
    assert report.failures[0].matrix == Matrix.identity(2)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda values, V: (values, V.T), "in rows"),
        (lambda values, V: (values[:1], V.T[:1]), "in rows"),
        (lambda values, V: (values, 2 * V), "length 1"),
        (lambda values, V: (sorted(values), V), "different orders"),
        (lambda values, V: (abs(values), V), "wrong sign"),
    ],
)
def test_slips_in_eigenvalue_code(change, words):
    assert_fails(altered_eigen(change), words)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda U, S, Vt: (U, S, Vt.T), "This is V"),
        (lambda U, S, Vt: (U.T, S, Vt), "U is transposed"),
        (lambda U, S, Vt: (U, [s * s for s in S], Vt), "squares"),
        (lambda U, S, Vt: (-U, S, Vt), "signs"),
        (lambda U, S, Vt: (-U, -S, Vt), "negative"),
        (lambda U, S, Vt: (U, S[::-1], Vt), "different orders"),
    ],
)
def test_slips_in_svd_code(change, words):
    assert_fails(altered_svd(change), words)


def test_a_result_of_the_wrong_form_gets_the_facts():
    swapped = altered_eigen(lambda values, V: (V, values))
    assert "(values, vectors in columns)" in swapped.failures[0].expected
    assert_fails_with_no_cause(altered_eigen(lambda values, V: ([], [])), "number of values is 0")
    too_many = altered_svd(lambda U, S, Vt: (U, [*S, 0], Vt))
    assert_fails_with_no_cause(too_many, "number of values is 2")


@pytest.mark.parametrize(
    ("change", "unchecked"),
    [
        (lambda values, V: values[0], "only the top value was checked, and no vectors"),
        (lambda values, V: (values[0], V[:, 0]), "only the top value was checked"),
        (lambda values, V: (values[:2], V[:, :2]), "only the top values were checked"),
        (lambda values, V: values, "no vectors were checked"),
    ],
)
def test_the_headline_says_how_little_was_checked_and_complete_fails_it(change, unchecked):
    def solver(A):
        return change(*cached_eigen(Matrix(A)))

    assert str(audit_eigen(solver)).startswith(f"Eigenvalue audit ({unchecked}): passed")
    assert str(audit_eigen(solver, complete=True)).startswith("Eigenvalue audit: FAILED")


def test_complete_passes_whole_answers_only():
    assert audit_eigen(eigen, complete=True)
    assert audit_svd(svd, complete=True)
    assert not audit_svd(lambda A: svd(A, k=1), complete=True)
    assert not audit_svd(lambda A: svd(A)[1], complete=True)


def test_a_solver_for_tall_matrices_is_told_that_the_transpose_passes():
    def tall_only(A):
        assert len(A) >= len(A[0])
        return cached_svd(Matrix(A))

    assert_fails(audit_svd(tall_only, extreme=False), "passes on the transpose")


def test_a_failed_assert_shows_the_headline():
    with pytest.raises(AssertionError, match="Eigenvalue audit: FAILED on 24 of 24 ordinary"):
        assert audit_eigen(lambda A: None)


def test_the_report_sets_extreme_matrices_apart():
    def fixed_threshold(A):
        return cached_eigen(Matrix([[x * (abs(x) > 1e-100) for x in row] for row in A]))

    report = audit_eigen(fixed_threshold)
    assert report.passed_ordinary and not report.passed and not report
    text = str(report)
    assert text.startswith("Eigenvalue audit: passed all 24 ordinary matrices, but not 3 of 25")
    ordinary = audit_eigen(fixed_threshold, extreme=False)
    assert ordinary and not any(case.extreme for case in ordinary.cases)
    assert "Smallest ordinary" not in text
    assert "Smallest extreme failure: scaled by 1e-300, 2 × 2" in text
    assert "[[4e-300, 2e-300], [2e-300, 3e-300]]" in text


@pytest.mark.parametrize(
    "options",
    [
        {"matrices": "some"},
        {"extreme": "no"},
        {"complete": "yes"},
        {"tol": 0},
        {"tol": 50},
        {"tol": "1e-6"},
        {"timeout": 0},
        {"timeout": None},
    ],
)
def test_bad_options(options):
    with pytest.raises(InputError, match=next(iter(options))):
        audit_eigen(eigen, **options)


def test_a_result_is_not_a_function():
    with pytest.raises(InputError, match="takes a function"):
        audit_svd(svd([[1]]))
