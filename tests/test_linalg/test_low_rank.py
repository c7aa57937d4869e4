"""`low_rank` on matrices that are large enough for Lanczos's method to be tried."""

from math import dist, hypot
from random import Random

import pytest
from support import close, random_matrix, with_singular_values

from linalg import InputError, Matrix, low_rank, norm, singular_values, steps, svd
from linalg.solvers import applications

M, N, K = 112, 108, 3


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize(
    "values",
    [
        [0.7**j for j in range(N)],
        [1e-3**j for j in range(N)],
        [1 - j / 400 for j in range(N)],
        [2, 2, 2, 1, 1, 0.5],
        [2, 1],
        [0],
    ],
    ids=["decaying", "steep", "flat", "repeated", "rank 2", "zero"],
)
def test_the_smaller_planted_values_are_removed(values, wide):
    A, nearest = (Matrix(with_singular_values(s, M, N)) for s in (values, values[:K]))
    close(low_rank(A.T, K).T if wide else low_rank(A, K), nearest, 1e-13)


@pytest.mark.parametrize("values", [[3, 2, 1, 1, 1, 0.5], [1] * N])
def test_a_tie_gives_one_of_the_nearest_matrices(values):
    A = Matrix(with_singular_values(values, M, N))
    B = low_rank(A, K)
    close(norm(A - B), hypot(*values[K:]), 1e-13)
    close(singular_values(B)[: K + 1], [*values[:K], 0], 1e-13)


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("large", [1, K, 20])
def test_small_columns_keep_their_digits(large, wide):
    units = [1.0 if j < large else 10.0 ** -Random(j).randint(12, 40) for j in range(N)]
    A = Matrix(random_matrix(M, K)) @ random_matrix(K, N, 1) * units  # It is its own nearest.
    B = low_rank(A.T, K).T if wide else low_rank(A, K)
    assert all(dist(a, b) < 1e-12 * hypot(*a) for a, b in zip(A.T, B.T))


@pytest.mark.parametrize("scale", [1e-300, 1, 1e305])
def test_a_decaying_spectrum_needs_no_whole_svd(scale, monkeypatch):
    monkeypatch.setattr(
        applications, "svd", lambda A, method, **more: svd(A, method=method, **more)
    )
    values = [0.6**j for j in range(N)]
    A, nearest = (Matrix(with_singular_values(s, M, N)) for s in (values, values[:K]))
    close(low_rank(A * scale, K) / scale, nearest, 1e-14)


def test_lanczos_stops_soon_after_crowded_values_have_converged():
    A = with_singular_values([1 - j / 200 for j in range(200)], 200, 200)
    run = steps(svd, A, method="lanczos", k=1)
    assert sum(step.stage == "bidiagonalise" for step in run) < 130


@pytest.mark.parametrize("k", [0, 3, 1.5, "1"])
def test_k_must_be_a_count_that_fits(k):
    with pytest.raises(InputError, match="k must be a whole number from 1 to 2"):
        low_rank([[1, 2], [3, 4]], k)
