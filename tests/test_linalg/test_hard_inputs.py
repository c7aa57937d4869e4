"""Small inputs that break other libraries."""

from math import cos, pi, sqrt

import pytest
from support import close, random_matrix, with_singular_values

from linalg import ConvergenceError, Matrix, eigen, power_iteration, qr, svd

every_eigen = pytest.mark.parametrize("method", ["auto", "qr", "jacobi", "power"])
every_svd = pytest.mark.parametrize(
    "method", ["auto", "golub-kahan", "jacobi", "lanczos", "randomized"]
)


def assert_is_svd(A, result):
    U, S, Vt = result
    close(U @ Matrix.diagonal(S) @ Vt, A, 1e-13 * S[0])
    close(U.T @ U, Matrix.identity(len(S)), 1e-13)
    close(Vt @ Vt.T, Matrix.identity(len(S)), 1e-13)


def test_a_plus_and_minus_pair():
    with pytest.raises(ConvergenceError, match="±5"):
        power_iteration([[3, 4], [4, -3]])
    close(eigen([[3, 4], [4, -3]], method="power").values, [5, -5])


def test_all_ones_is_the_wrong_eigenvector():
    close(power_iteration([[3, -2], [-2, 3]]).value, 5)
    close(eigen([[3, -2], [-2, 3]], method="power", k=1, start=[1, 1]).values, [5])


def test_jacobi_on_the_second_difference_matrix():
    A = [[{0: 2, 1: -1}.get(abs(i - j), 0) for j in range(20)] for i in range(20)]
    close(eigen(A, method="jacobi").values, [2 - 2 * cos(k * pi / 21) for k in range(20, 0, -1)])
    with pytest.raises(ConvergenceError, match="2 sweeps"):
        eigen(A, method="jacobi", max_iter=2)


@every_svd
def test_a_zero_on_the_bidiagonal(method):
    A = [[0, 1, 0], [0, 2, 1], [0, 0, 3]]
    close(svd(A, method=method).S, [3.27132421, 2.07326744, 0], 1e-8)
    assert_is_svd(A, svd(A, method=method))


@every_svd
def test_a_zero_singular_value_still_has_vectors(method):
    close(svd([[3, 6], [1, 2]], method=method).S, [sqrt(50), 0], 1e-14)
    assert_is_svd([[3, 6], [1, 2]], svd([[3, 6], [1, 2]], method=method))


@every_svd
def test_the_signs_of_u_and_v_belong_together(method):
    assert_is_svd([[0, -2], [1, 0]], svd([[0, -2], [1, 0]], method=method))


@every_svd
def test_a_value_that_squaring_would_lose(method):
    S = svd([[1, 1], [1e-9, 0], [0, 1e-9]], method=method).S
    close(S, [sqrt(2), 1e-9], 1e-13, relative=True)


ONES = [[1] * 100] * 100


@every_svd
def test_svd_of_all_ones(method):
    result = svd(ONES, method=method)
    close(result.S, [100] + [0] * 99)
    assert_is_svd(ONES, result)


@every_eigen
def test_eigen_of_all_ones(method):
    values, V = eigen(ONES, method=method)
    close(values, [100] + [0] * 99)
    close(V.T @ V, Matrix.identity(100), 1e-13)


SCALES = pytest.mark.parametrize("scale", [1e-300, 1e-200, 1e200, 1e300])


@SCALES
@every_svd
@pytest.mark.parametrize("shape", [(3, 5), (14, 13)])
def test_svd_at_any_scale(method, scale, shape):
    A = Matrix(random_matrix(*shape))
    U, S, Vt = svd(scale * A, method=method)
    close((U, S / scale, Vt), svd(A, method=method), 1e-11)


@SCALES
@every_eigen
def test_eigen_at_any_scale(method, scale):
    A = Matrix([[2, 1, 0], [1, 2, 1], [0, 1, -2]])
    values, V = eigen(scale * A, method=method)
    close((values / scale, V), eigen(A, method=method))


@SCALES
def test_qr_and_power_iteration_at_any_scale(scale):
    A = Matrix([[3, 1], [4, 2]])
    close(qr(scale * A).R / scale, [[5, 2.2], [0, 0.4]])
    close(power_iteration(scale * A).value / scale, (5 + sqrt(17)) / 2)


@every_svd
@pytest.mark.parametrize("seed", range(3))
def test_the_top_values_include_every_repeat(method, seed):
    values = [1, 1, 1, 1] + [0.9 / j for j in range(1, 37)]
    S = svd(with_singular_values(values, 50, 40, seed), method=method, k=5).S
    close(S, [1, 1, 1, 1, 0.9], 1e-4 if method == "randomized" else 1e-13)
