from math import hypot

import pytest
from support import close, load, random_matrix

from linalg import ConvergenceError, InputError, Matrix, norm, singular_values
from pca import NMF
from pca.related import nnls
from pca.related.nnls import nonnegative_least_squares

PARTS = [[0.6, 0.8, 0, 0], [0, 0, 0.8, 0.6]]
AMOUNTS = Matrix([[5, 0], [10, 1], [0, 2], [5, 2], [0, 0]])


@pytest.mark.parametrize("factor", [1, 1e200, 1e-200])
def test_separate_parts_are_recovered_at_any_scale(factor):
    X, model = factor * AMOUNTS @ PARTS, NMF(2)
    close(model.fit_transform(X) / factor, AMOUNTS, 1e-6)
    close(model.components_, PARTS, 1e-6)
    close(model.transform(X) / factor, AMOUNTS, 1e-6)
    close(model.inverse_transform([[5, 5]]), [[3, 4, 4, 3]], 1e-6)


@pytest.mark.parametrize(("name", "k"), [("iris", 1), ("iris", 2), ("iris", 3), ("wine", 3)])
def test_the_error_is_honest_and_near_the_bound_that_the_svd_sets(name, k):
    X, model = Matrix(load(name)), NMF(k)
    W = model.fit_transform(X)
    assert min(map(min, [*W, *model.components_])) >= 0
    close(model.reconstruction_err_, norm(X - W @ model.components_), 1e-10, relative=True)
    bound = hypot(*singular_values(X)[k:])
    assert bound * (1 - 1e-12) <= model.reconstruction_err_ <= 1.01 * bound


def test_more_parts_than_the_rank():
    X = [[1, 2, 0], [2, 4, 0], [3, 6, 0]]
    model = NMF(3).fit(X)
    close(model.inverse_transform(model.transform(X)), X, 1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_nonnegative_least_squares_meets_the_conditions_for_a_minimum(seed):
    parts, rows = Matrix(random_matrix(5, 6, seed)) + [1] * 6, random_matrix(10, 6, seed + 10)
    for row, weights in zip(rows, nonnegative_least_squares(parts, rows), strict=True):
        for w, slope in zip(weights, parts @ (row - weights @ parts)):
            assert w >= 0 and (abs(slope) if w else slope) < 1e-12


@pytest.mark.parametrize("seed", range(20))
def test_repeated_parts_and_more_parts_than_columns(seed, monkeypatch):
    monkeypatch.setattr(nnls, "NEGLIGIBLE", 0.0)  # so that rounding alone may free a weight
    parts = [*abs(Matrix(random_matrix(3, 2, seed)))] * 2
    rows = abs(Matrix(random_matrix(10, 6, seed + 20))) @ parts
    close(Matrix(nonnegative_least_squares(parts, rows)) @ parts, rows, 1e-12)


def test_running_out_of_iterations():
    with pytest.raises(ConvergenceError, match="3 iterations") as caught:
        NMF(3, max_iter=3).fit(load("iris"))
    W, H = caught.value.partial
    assert norm(W @ H - load("iris")) < 0.2 * norm(load("iris"))


def test_bad_input():
    with pytest.raises(InputError, match="row 1, column 0 is -2"):
        NMF(1).fit([[1, 2], [-2, 1]])
    with pytest.raises(InputError, match="no negative entry"):
        NMF(1).fit([[1, 2]]).transform([[1, -1]])
    with pytest.raises(InputError, match="every entry is zero"):
        NMF(1).fit([[0, 0]])
    with pytest.raises(InputError, match="from 1 to 1000"):
        NMF(10**9).fit([[1, 2], [2, 1]])


RING = Matrix([[1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 1, 1], [1, 0, 0, 1]])  # of rank 3


@pytest.mark.parametrize(
    ("X", "k"),
    [(RING, 4), (RING, 9), ([[1, 2], [3, 1], [0, 5]], 3), ([[1, 2, 0], [0, 0, 0], [3, 1, 1]], 2)],
)
def test_enough_parts_leave_no_error(X, k):
    model = NMF(k)
    W = model.fit_transform(X)
    assert model.reconstruction_err_ < 1e-15
    close(W @ model.components_, X)
    close(model.inverse_transform(model.transform(X)), X)
    close((model.components_**2).sum(axis=1), [1] * k)


@pytest.mark.parametrize("seed", range(8))
def test_mixtures_of_four_parts_with_rank_three(seed):
    def with_mixtures(A, seed):
        return Matrix([*A, *abs(Matrix(random_matrix(3, len(A), seed))).round() @ A])

    X = with_mixtures(with_mixtures(RING, seed).T, seed + 50)
    assert NMF(4).fit(X).reconstruction_err_ < 1e-5 * norm(X)


def test_a_table_and_its_transpose_have_one_error():
    X = Matrix(load("digits")[:20])  # half of it is zeros
    wide, tall = NMF(3).fit(X), NMF(3).fit(X.T)
    close(wide.reconstruction_err_, tall.reconstruction_err_)
    close(
        norm(X - wide.transform(X) @ wide.components_),
        wide.reconstruction_err_,
        1e-4,
        relative=True,
    )
