"""Another analysis is fitted only if its total variance allows the variances that were given."""

from itertools import accumulate

import pytest
from support import random_matrix

from linalg import Matrix, svd
from pca import check
from pca.crosscheck.reference import Reference

X = Matrix(random_matrix(200, 4, 1)) * [1, 2, 3, 5] + [30, -8, 2, 11]
SUSPECTS = {
    "not centred": X,
    "grand mean": X - X.mean(),
    "column was left out": X[:, :3] - X[:, :3].mean(axis=0),
    "first row was lost": X[1:] - X[1:].mean(axis=0),
}


def test_variances_with_the_wrong_total_need_no_further_pca(monkeypatch):
    fitted, fit = [], Reference.__init__
    monkeypatch.setattr(Reference, "__init__", lambda *given: fit(*given) or fitted.append(given))
    table = Matrix(random_matrix(300, 20, 2)) * 3 + range(20)
    variances = svd(table - table.mean(axis=0)).S ** 2 / len(table)
    assert "1.1 times" in str(check(table, variances=1.1 * variances))
    assert len(fitted) == 2  # These are the data as it is, and standardised.


@pytest.mark.parametrize("k", [2, 4])
@pytest.mark.parametrize("cause", SUSPECTS)
def test_no_true_cause_is_ruled_out(cause, k):
    S, n = svd(SUSPECTS[cause]).S, len(SUSPECTS[cause])
    percentages = 100 * S**2 / sum(S**2)
    for values in S, S**2 / n, S / (n - 1) ** 0.5, percentages, accumulate(percentages):
        text = " ".join(f"{x:.8g}" for x in list(values)[:k])
        assert cause in " ".join(str(check(X, variances=text)).split())
