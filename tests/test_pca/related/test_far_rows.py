"""A new row whose result would overflow is refused by its number, and never gives inf or NaN."""

import pytest

from linalg import InputError
from pca import LDA, NMF, KMeans


@pytest.mark.parametrize(
    ("model", "method"),
    [
        (KMeans(2), "transform"),
        (KMeans(2), "predict"),
        (NMF(2), "transform"),
        (LDA(), "transform"),
        (LDA(), "predict"),
        (LDA(), "predict_proba"),
    ],
)
def test_a_row_that_overflows_is_named(model, method):
    model.fit([[2, 1], [0, 3], [1, 2], [5, 7], [6, 9], [8, 8]], list("aaabbb"))
    with pytest.raises(InputError, match="row 1 "):
        getattr(model, method)([[1, 2], [1.7e308, 1.7e308]])
