from math import inf, sqrt
from random import Random

import pytest
from support import close, random_matrix, with_singular_values

import linalg
from linalg import (
    ConvergenceError,
    InputError,
    Matrix,
    certify_singular_values,
    cond,
    leading_sign,
    lstsq,
    norm,
    rank,
    right_singular,
    singular_values,
    steps,
    svd,
)

METHODS = ["auto", "golub-kahan", "jacobi", "lanczos", "randomized"]
every_method = pytest.mark.parametrize("method", METHODS)
every_shape = pytest.mark.parametrize("shape", [(1, 1), (1, 4), (4, 1), (5, 3), (13, 14), (40, 13)])


@every_method
@every_shape
def test_planted_values(method, shape):
    planted = list(range(min(shape), 0, -1))
    A = with_singular_values(planted, *shape)
    U, S, Vt = svd(A, method=method)
    close(S, planted)
    close(U @ Matrix.diagonal(S) @ Vt, A)
    close(U.T @ U, Matrix.identity(len(S)))
    close(Vt @ Vt.T, Matrix.identity(len(S)))
    assert all(leading_sign(v) == 1 for v in Vt)
    close(singular_values(A, method=method), S)
    close(right_singular(A, method=method), (S, Vt))


@every_shape
def test_full_matrices(shape):
    A, (m, n), p = random_matrix(*shape), shape, min(shape)
    U, S, Vt = svd(A, full_matrices=True)
    close(U.T @ U, Matrix.identity(m))
    close(Vt @ Vt.T, Matrix.identity(n))
    close(U[:, :p] @ Matrix.diagonal(S) @ Vt[:p], A)
    with pytest.raises(InputError, match="only one"):
        svd(A, k=1, full_matrices=True)


@every_method
@pytest.mark.parametrize("shape", [(60, 40), (40, 60)])
def test_the_top_k(method, shape):
    A = Matrix(with_singular_values([1 / j for j in range(1, 41)], *shape))
    U, S, Vt = svd(A, method=method, k=3)
    tol = 1e-4 if method == "randomized" else 1e-13
    close(S, [1, 1 / 2, 1 / 3], tol)
    close(A @ Vt.T, U @ Matrix.diagonal(S), 10 * tol)


def test_lanczos_stops_long_before_the_matrix_is_used_up():
    A = with_singular_values([0.5**j for j in range(100)], 120, 100)
    assert len(list(steps(svd, A, method="lanczos", k=3))) < 25


@pytest.mark.parametrize("seed", range(12))
def test_lanczos_finds_repeats_wherever_they_stand(seed):
    random = Random(seed)
    planted = [0.8**j for j in range(30) for _ in range(random.choice([1, 1, 2, 3]))][:30]
    k = random.randint(1, 8)
    S = singular_values(with_singular_values(planted, 35, 30, seed), method="lanczos", k=k)
    close(S, planted[:k], 1e-13)


@pytest.mark.parametrize("method", ["auto", "jacobi"])
@pytest.mark.parametrize("shape", [(20, 13), (6, 6)])
@pytest.mark.parametrize("wide", [False, True])
def test_graded_columns_keep_their_small_values(method, shape, wide):
    exponents = Random(0).sample(range(0, 2 * shape[1], 2), shape[1])
    A = Matrix(random_matrix(*shape)) @ Matrix.diagonal([10.0**-e for e in exponents])
    proved = [low for low, _ in certify_singular_values(A)]
    close(svd(A.T if wide else A, method=method).S, proved, 2e-12, relative=True)


@every_method
def test_running_out_of_iterations_raises_with_the_partial_result(method):
    with pytest.raises(ConvergenceError, match="max_iter") as caught:
        svd(random_matrix(15, 30), method=method, k=2, max_iter=1)
    assert 1 < caught.value.partial.S[0] < 12


def test_least_squares_fits_a_polynomial_with_columns_of_any_size():
    A = [[float(t) ** p for p in range(5)] for t in range(0, 1000, 50)]
    close(lstsq(A, [3 + 2 * row[1] - row[2] / 1024 for row in A]), [3, 2, -1 / 1024, 0, 0], 1e-11)


def test_least_squares_gives_the_shortest_of_many():
    close(lstsq([[1, 2]], [5]), [1, 2])
    close(lstsq([[1, 1], [1, 1]], [[1, 2], [3, 2]]), [[1, 1], [1, 1]])
    close(lstsq([[0, 0]], [1]), [0, 0])


def test_norms_rank_and_condition():
    A = [[3, 0], [4, 5]]
    close((norm(A), norm(A, "fro"), norm(A, 2), cond(A)), (sqrt(50), sqrt(50), sqrt(45), 3))
    assert norm([3e300, 4e300]) == 5e300
    assert [rank(B) for B in (A, [[0, 0]], [[1, 2, 3], [4, 5, 6], [7, 8, 9]])] == [2, 0, 2]
    assert rank(A, tol=0.5) == 1 and cond([[1, 0], [0, 0]]) == inf
    with pytest.raises(InputError, match="'fro', 1, 2 or math.inf"):
        norm(A, 3)


@pytest.mark.parametrize("unit", [1, 1e-8, 1e-14, 1e-16, 1e-20, 1e-200])
def test_lstsq_uses_a_short_column_beside_dependent_ones(unit):
    A = Matrix([[1, 3, unit], [2, 6, 0], [3, 9, unit], [7, 21, 0]])
    # b is the first column, plus (1, 0, 1, 0), plus (0, 7, 0, −2), which is orthogonal to both.
    x = lstsq(A, [2, 9, 4, 5])
    close(A @ x, [2, 2, 4, 7], 1e-8)
    close(unit * x[2], 1, 1e-8)


@pytest.mark.parametrize("seed", range(20))
def test_the_short_search_hides_no_repeat_and_no_tie(seed):
    random = Random(seed)
    k, decay = random.randint(1, 5), random.choice([0.5, 0.7, 0.85])
    planted = [decay**j for j in range(59)]
    planted = sorted([*planted, random.choice(planted[: k + 1])], reverse=True)
    A = with_singular_values(planted, 64, 60, seed)
    count = k + (planted[k] == planted[k - 1])
    close(singular_values(A, method="lanczos", k=k, ties=True), planted[:count], 1e-13)


@pytest.mark.parametrize("name", ["eigenvalues", "singular_values", "right_singular"])
def test_an_unknown_option_names_the_function_that_was_called(name):
    with pytest.raises(TypeError, match=f"{name}.*'metod'"):
        getattr(linalg, name)([[1]], metod="jacobi")
