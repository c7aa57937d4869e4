"""`solve`, `lstsq` and their kin, against exact arithmetic."""

import decimal
from fractions import Fraction
from math import comb, inf
from random import Random

import pytest
from support import close, random_matrix

from linalg import (
    InputError,
    Matrix,
    NotPositiveDefiniteError,
    SingularMatrixError,
    Vector,
    certify_eigenvalues,
    certify_singular_values,
    det,
    eigen,
    eigenvalues,
    exact_right_singular,
    inv,
    lstsq,
    lu,
    norm,
    outer,
    pinv,
    qr,
    rank,
    singular_values,
    solve,
    svd,
    trace,
)


def times(A, x):
    return [sum(Fraction(a) * Fraction(b) for a, b in zip(row, x)) for row in A]


def exact_solution(A, b):
    rows = [[*map(Fraction, row), Fraction(entry)] for row, entry in zip(A, b)]
    for k in range(len(rows)):
        rows[k:] = sorted(rows[k:], key=lambda row: not row[k])
        pivot = [x / rows[k][k] for x in rows[k]]
        rows = [[x - row[k] * y for x, y in zip(row, pivot)] for row in rows]
        rows[k] = pivot
    return [row[-1] for row in rows]


def in_mixed_units(m, n, seed, row_decades):
    random = Random(seed)
    rows = [10 ** random.uniform(-row_decades, row_decades) for _ in range(m)]
    columns = [10 ** random.uniform(-20, 20) for _ in range(n)]
    A = [[random.gauss() * r * c for c in columns] for r in rows]
    return A, [random.gauss() * 10 ** random.uniform(-9, 9) for _ in rows]


@pytest.mark.parametrize(
    ("A", "b", "x"),
    [
        ([[-50, 0, 40], [0, 1e15, 40], [0, 1e15, -40]], [-36, 7, -1], [0.8, 3e-15, 0.1]),
        ([[1, 0, 1], [0, 1e16, 1], [0, 1e16, -1]], [2, 3, 1], [1, 2e-16, 1]),
        ([[3, 0], [1, 7]], [3e-33, 7], [1e-33, 1]),
        ([[1, -1], [1e12, 2e12]], [2, 2e12], [2, 0]),
        ([[1, -1], [1e20, 2e20]], [2, 2e20], [2, 0]),
        ([[1e-300, 0], [1e300, 1e300]], [1e-300, 3e300], [1, 2]),
        ([[2, 1], [1, 3]], [0, 0], [0, 0]),
    ],
)
@pytest.mark.parametrize("function", [solve, lstsq])
def test_units_cost_no_digit(function, A, b, x):
    close(function(A, b), x, 3e-16, relative=True)


@pytest.mark.parametrize("seed", range(30))
def test_every_entry_of_a_solution_is_right_to_its_last_digit(seed):
    A, b = in_mixed_units(1 + seed % 6, 1 + seed % 6, seed, 20)
    close(solve(A, b), exact_solution(A, b), 3e-16, relative=True)


@pytest.mark.parametrize("seed", range(20))
def test_a_best_fit_satisfies_the_exact_normal_equations(seed):
    A, b = in_mixed_units(7, 1 + seed % 4, seed, 5)
    columns = list(zip(*A))
    expected = exact_solution([times(columns, c) for c in columns], times(columns, b))
    close(lstsq(A, b), expected, 3e-16, relative=True)


@pytest.mark.parametrize("unit", [1, 1e7, 2.0**100])
def test_dependent_columns_share_their_weight_in_any_units(unit):
    A = [[1, 1, unit, unit], [1, 1, 2 * unit, 2 * unit], [2, 2, 5 * unit, 5 * unit]]
    close(lstsq(A, [2, 3, 7]), [0.5, 0.5, 0.5 / unit, 0.5 / unit], 1e-15, relative=True)


def test_the_tolerance_decides_what_is_singular():
    A = [[1, 1], [1, 1 + 2**-30]]
    assert solve(A, [0, 1]) == (-(2**30), 2**30)
    with pytest.raises(SingularMatrixError, match="tol=0"):
        solve(A, [0, 1], tol=1e-6)
    with pytest.raises(SingularMatrixError, match="rank 2"):
        solve([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]], [1, 2, 3])
    with pytest.raises(SingularMatrixError, match="rank 3"):
        solve([[-0.2, 2, 0, 0], [1.9, -0.3, -0.3, 1.7], [0.9, 0, 0, 0], [-4, 0, 0, 0]], [1] * 4)
    with pytest.raises(SingularMatrixError, match="rank 1"):
        solve([[1, 2], [2, 4]], [1, 2], tol=0)


def test_rayleigh_quotient_iteration_can_be_written_with_solve():
    A, v = Matrix([[2, 1, 1], [1, 3, 1], [1, 1, 4]]), Vector([1, 1, 1]) / 3**0.5
    for _ in range(4):
        w = solve(A - (v @ A @ v) * Matrix.identity(3), v, tol=0)
        v = w / norm(w)
    close(v @ A @ v, 5.214319743377535)


def test_an_answer_beyond_the_floats_is_refused():
    for call in (lambda: solve([[1e-200]], [1e200]), lambda: det([[1e200, 0], [0, 1e200]])):
        with pytest.raises(InputError, match="too large"):
            call()


@pytest.mark.parametrize(
    "A", [*[random_matrix(*s) for s in [(1, 1), (5, 5), (3, 5), (5, 3)]], [[0, 1], [0, 2]]]
)
def test_lu(A):
    P, L, U = lu(A)
    close(P @ A, L @ U)
    assert all(row[i] == 1 and not any(row[i + 1 :]) for i, row in enumerate(L[: len(U)]))
    assert max(abs(x) for row in L for x in row) == 1
    assert not any(any(row[:i]) for i, row in enumerate(U))


def test_inverses_and_determinants_by_hand():
    pascal = [[comb(i + j, i) for j in range(10)] for i in range(10)]
    assert det(pascal) == 1 and det([[0, 1], [1, 0]]) == -1
    assert inv(pascal) @ pascal == Matrix.identity(10)
    close(pinv([[1, 0], [1, 1], [1, 2]]), [[5 / 6, 1 / 3, -1 / 6], [-0.5, 0, 0.5]])
    assert pinv([[0, 0]]) == ((0,), (0,))


def beside_identity(A, n):
    """A in the corner of the n × n identity matrix."""
    corner = {(i, j): x for i, row in enumerate(A) for j, x in enumerate(row)}
    return [[corner.get((i, j), i == j) for j in range(n)] for i in range(n)]


# Its determinant is a prime, so modulo that prime it is singular.
PRIME_DETERMINANT = [[2147483648, 1], [1573762601, 1462918080]]


@pytest.mark.parametrize("n", [3, 14])
def test_a_determinant_is_zero_only_if_the_matrix_is_singular(n):
    assert det(beside_identity(PRIME_DETERMINANT, n)) == float(3_141_592_653_589_793_239)
    A = random_matrix(n - 1, n)
    A.insert(1, [4 * x for x in A[-1]])
    assert det(A) == det(list(zip(*A))) == 0


def test_no_prime_hides_a_small_singular_value():
    (a, b), (c, d) = PRIME_DETERMINANT
    S, _ = exact_right_singular([[a, c], [b * 2.0**-100, d * 2.0**-100]], [1, 1], False)
    close(S[0] * S[1], (a * d - b * c) * 2.0**-100, 1e-14, relative=True)


@pytest.mark.parametrize("n", [8, 20, 30])
def test_a_determinant_survives_any_cancellation(n):
    """Triangles with ones on their diagonals have the determinant 1, and so has their product."""
    random = Random(n)
    L, Ut = (
        Matrix([[random.randrange(10**7) if j < i else i == j for j in range(n)] for i in range(n)])
        for _ in range(2)
    )
    assert det(L @ Ut.T) == 1


def test_the_pseudo_inverse_fits_a_line_to_timestamps():
    A = [[1, 1_700_000_000 + 60 * i] for i in range(4)]
    close(pinv(A) @ [1, 3, 5, 7], [1 - 1_700_000_000 / 30, 1 / 30], 1e-14, relative=True)


@pytest.mark.parametrize("seed", range(12))
def test_the_pseudo_inverse_in_mixed_units_against_exact_arithmetic(seed):
    A, _ = in_mixed_units(4 + seed % 3, 4, seed, 3)
    columns = list(zip(*A))
    products = [times(columns, column) for column in columns]
    transposed = [exact_solution(products, row) for row in A]  # (AᵀA)⁻¹Aᵀ, a column at a time
    close(pinv(A).T, transposed, 3e-16, relative=True)
    close(pinv(columns), transposed, 3e-16, relative=True)


def test_the_pseudo_inverse_of_dependent_columns_in_mixed_units():
    close(pinv([[1, 1, 0], [0, 0, 1e20], [0, 0, 0]]).T[:2], [[0.5, 0.5, 0], [0, 0, 1e-20]], 1e-35)


def test_a_tolerance_cuts_off_the_small_singular_values_of_a_pseudo_inverse():
    assert pinv([[2, 0], [0, 1e-3]], tol=0.01) == ((0.5, 0), (0, 0))
    with pytest.raises(InputError, match="tol cannot be negative"):
        pinv([[1]], tol=-1)


def test_the_rank_allows_for_the_error_of_a_computed_eigenvalue():
    """Scaling the columns first, as `lstsq` does, would magnify that error and give the rank 2."""
    A = Matrix([[1000, 1], [1, 1]])
    assert rank(A - eigenvalues(A)[0] * Matrix.identity(2)) == 1


@pytest.mark.parametrize("method", ["auto", "jacobi"])
def test_the_two_ends_of_the_range_in_one_matrix(method):
    for function in (eigenvalues, singular_values):
        close(function([[1e300, 0], [0, 1e-300]], method=method), [1e300, 1e-300], relative=True)
    # The product of the values is the determinant, 0.75.
    close(eigen([[1e300, 0.5], [0.5, 1e-300]], method=method)[0], [1e300, 7.5e-301], relative=True)


@pytest.mark.parametrize("method", ["auto", "jacobi"])
@pytest.mark.parametrize("seed", range(6))
def test_columns_in_units_from_both_ends_of_the_range(method, seed):
    units = Random(seed).sample([1e299, 1, 1e-299, 1e-299], 4)
    A = Matrix(random_matrix(5, 4, seed)) * units
    U, S, _ = svd(A, method=method)
    close(S, [low for low, _ in certify_singular_values(A)], 1e-13, relative=True)
    close(U.T @ U, Matrix.identity(4))


def test_small_measures_by_hand():
    A = [[1, -2], [-3, 4]]
    assert (norm(A, 1), norm(A, inf), trace(A), trace([[1, 2, 3]])) == (6, 7, 5, 1)
    assert trace(Matrix.diagonal([1e16, 1, -1e16])) == 1
    assert outer([1, 2], [3]) == ((3,), (6,))


def test_a_positive_definite_matrix_in_mixed_units():
    A = [[1e40, 1e29, 1e19], [1e29, 1e20, 1e9], [1e19, 1e9, 1]]
    close(eigen(A).values, [1e40, 9.9e19, 54 / 55], 1e-14, relative=True)
    with pytest.raises(NotPositiveDefiniteError, match="auto"):
        eigen([[1, 2], [2, 1]], method="cholesky")


@pytest.mark.parametrize("seed", range(12))
def test_every_eigenvalue_in_mixed_units_against_its_certificate(seed):
    random, n = Random(seed), [3, 6, 13][seed % 3]
    Q = qr(random_matrix(n, n, seed)).Q  # odd seeds have tied values, which trouble Golub–Kahan
    B = Q @ Matrix.diagonal([1 + random.random() / 1e9 ** (seed % 2) for _ in Q]) @ Q.T
    units = [random.choice([1, 1e-7, 1e-14]) for _ in Q]
    A = [
        [B[min(i, j)][max(i, j)] * (a * b) for j, b in enumerate(units)]
        for i, a in enumerate(units)
    ]
    expected = [low for low, _ in certify_eigenvalues(A)]
    close(eigen(A).values, expected, 2e-13, relative=True)
    close(eigenvalues(A), expected, 2e-13, relative=True)


@pytest.mark.parametrize("seed", range(8))
def test_nearly_orthogonal_columns_in_a_few_units_keep_their_singular_values(seed):
    random, n = Random(seed), [6, 13][seed % 2]
    units = [random.choice([1, 1e-9, 1e-18]) for _ in range(n)]
    Q = qr(random_matrix(n + 2, n, seed)).Q
    A = Matrix([[(x + 1e-11 * random.gauss()) * u for x, u in zip(row, units)] for row in Q])
    expected = [low for low, _ in certify_singular_values(A)]
    U, S, Vt = svd(A)
    close([S, singular_values(A)], [expected, expected], 1e-13, relative=True)
    close(U @ Matrix.diagonal(S) @ Vt, A, 1e-14)


@pytest.mark.parametrize("function", [solve, lstsq])
@pytest.mark.parametrize(
    ("A", "b"),
    [
        ([[1e20, 1e20, 0], [1, 2, 3], [2, 1, 5]], [1e20, 1, 2]),
        ([[3, 0], [1, 7]], [3e-120, 7]),
        ([[3, 1e-100], [0, 7]], [0, 1]),
        ([[3, 1e-100, 6], [6, 7e-100, 3], [9, 2e-100, -3]], [3, 3, 2]),
    ],
)
def test_entries_far_below_the_others_and_zeros(function, A, b):
    close(function(A, b), exact_solution(A, b), 3e-16, relative=True)


def test_no_row_of_a_determinant_drowns_another():
    close(det([[1, 1e100, 1e100], [1, 1, 2], [1, 3, 1]]), 3e100, 3e-16, relative=True)


def test_the_callers_decimal_settings_do_not_matter(monkeypatch):
    monkeypatch.setattr(decimal.DefaultContext, "Emin", -9)
    monkeypatch.setitem(decimal.DefaultContext.traps, decimal.Inexact, True)
    with decimal.localcontext(prec=2, traps=[decimal.Inexact, decimal.FloatOperation]):
        assert det([[3, 1], [1, 7]]) == 20
        close(lstsq([[3], [3], [3]], [1, 0, 0]), [1 / 9], 1e-16)
        S, _ = exact_right_singular([[1.0, 1e-20, 0.0], [1.0, 0.0, 1e-20]], [1, 1], False)
        close(S, [2**0.5, 1e-20], 1e-15, relative=True)


@pytest.mark.parametrize("seed", [29, 32, 542, 703, 1369])
def test_graded_rows_keep_their_singular_values(seed):
    random = Random(seed)
    units = [10 ** random.uniform(-40, 40) for _ in range(6)]
    axes = random.choices(range(6), k=4)
    X = Matrix(
        [[u * ((j == k) + 1e-9 * random.gauss()) for j, u in enumerate(units)] for k in axes]
    )
    A = (X - X.mean(axis=0)).T
    expected = [low for low, _ in certify_singular_values(A)]
    close(singular_values(A)[:3], expected[:3], 1e-13, relative=True)


@pytest.mark.parametrize("method", ["auto", "jacobi"])
def test_a_tolerance_below_rounding_means_rounding(method):
    Q = qr(random_matrix(8, 8)).Q
    A = Q @ Matrix.diagonal([3, 3, 3, 2, 2, 1, 1, 1]) @ Q.T
    assert eigen(A, method=method, tol=0) == eigen(A, method=method)
    close(svd(A, method=method, tol=0).S, [3, 3, 3, 2, 2, 1, 1, 1])


@pytest.mark.parametrize(("entry", "center"), [(0.0, False), (7.0, True)])
@pytest.mark.parametrize("width", [2, 5])
def test_the_exact_singular_values_of_a_zero_matrix_are_zero(entry, center, width):
    S, Vt = exact_right_singular([[entry] * 3] * width, [1.0] * width, center)
    assert S.tolist() == [0.0] * min(3, width)
    assert Vt @ Vt.T == Matrix.identity(min(3, width))
