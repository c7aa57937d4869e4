"""An error that is small, but too large for rounding to explain, disagrees."""

from array import array

import pytest

from pca import check


def single(*numbers):
    return array("f", numbers).tolist()


@pytest.mark.parametrize(
    "C, right, wrong",
    [
        # (7 ± √17)/2, and then the first of them 0.03% and 1% too large.
        ([[4, 2], [2, 3]], "5.56155 1.43845", "5.56322 1.43845"),
        ([[4, 2], [2, 3]], "5.56155 1.43845", "5.61717 1.43845"),
        # Single precision is no excuse for 0.03%.
        ([[4, 2], [2, 3]], single(5.5615528, 1.4384472), single(5.5632213, 1.4384472)),
        # A small variance is held to its own size, and not to that of the largest.
        ([[1 / 3, 0], [0, 1e-10 / 3]], [1 / 3, 1e-10 / 3], [1 / 3, 1.01e-10 / 3]),
    ],
)
def test_a_variance_that_is_slightly_out_disagrees(C, right, wrong):
    assert check(C, variances=right, covariance=True).verdict == "agrees"
    assert check(C, variances=wrong, covariance=True).verdict == "disagrees"


def test_exact_variances_do_not_lend_their_digits_to_short_components():
    report = check([[5, 2], [2, 2]], "0.89 0.45; -0.45 0.89", "6 1", covariance=True)
    assert str(report).startswith("Agrees to only 2 digits")
