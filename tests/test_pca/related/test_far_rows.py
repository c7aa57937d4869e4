"""A new row whose result would overflow is refused by its number, and never gives inf or NaN."""

import pytest

from linalg import InputError
from pca import LDA, NMF, BayesianPCA, KMeans, ProbabilisticPCA


@pytest.mark.parametrize(
    ("model", "method"),
    [
        (KMeans(2), "transform"),
        (KMeans(2), "predict"),
        (KMeans(2), "score"),
        (NMF(2), "transform"),
        (ProbabilisticPCA(2), "inverse_transform"),
        (ProbabilisticPCA(1), "score_samples"),
        (ProbabilisticPCA(1), "score"),
        (LDA(), "transform"),
        (LDA(), "predict"),
        (LDA(), "predict_proba"),
    ],
)
def test_a_row_that_overflows_is_named(model, method):
    model.fit([[2, 1], [0, 3], [1, 2], [5, 7], [6, 9], [8, 8]], list("aaabbb"))
    with pytest.raises(InputError, match="row 1 "):
        getattr(model, method)([[1, 2], [1.7e308, 1.7e308]])


@pytest.mark.parametrize("model", [ProbabilisticPCA(1), BayesianPCA()])
@pytest.mark.parametrize("method", ["transform", "posterior", "impute", "score_samples"])
def test_a_row_whose_z_overflows_is_named(model, method):
    model.fit([[0.001 * x, 0.002 * x + 0.0001 * (x % 2)] for x in range(9)])
    with pytest.raises(InputError, match="row 1 "):
        getattr(model, method)([[1, 2], [1.7e308, None]])


@pytest.mark.parametrize("rows", [[[0], [1e200]], [[1e154], [1e154]]])
def test_an_inertia_that_overflows_is_refused_though_each_distance_is_finite(rows):
    with pytest.raises(InputError, match="row 1 "):
        KMeans(1).fit([[0], [1]]).score(rows)


def test_parts_whose_sum_overflows_are_refused():
    model = NMF(2).fit([[1, 0], [4, 3]])  # The parts are (0.8, 0.6) and (1, 0).
    with pytest.raises(InputError, match="row 0 "):
        model.inverse_transform([[1.7e308, 1.7e308]])
