"""The cost models, which decide what the command line refuses."""

from math import nan

import pytest

from linalg import InputError
from pca.cli.decompose.arguments import EIGEN_METHODS, SVD_METHODS
from pca.core.cost import decomposition_cost, fit_cost
from pca.core.solvers import SOLVERS
from pca.related.probabilistic.cost import filling_cost, table_cost


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_solver_costs_more_on_more_data(solver):
    assert fit_cost(100, 10, solver=solver) < fit_cost(200, 20, solver=solver)


@pytest.mark.parametrize("method", sorted({*EIGEN_METHODS, *SVD_METHODS}))
def test_every_method_costs_more_on_a_larger_matrix(method):
    assert decomposition_cost(10, 10, method=method) < decomposition_cost(20, 20, method=method)


def test_a_few_components_cost_less_than_all():
    assert fit_cost(5000, 2000, 5) < fit_cost(5000, 2000) / 10


def test_filling_learns_from_a_sample_of_a_long_table():
    assert filling_cost(10**5, 100, 3) < 5 * filling_cost(10**4, 100, 3)


def test_filling_costs_more_with_more_missing_or_more_components():
    assert filling_cost(1000, 100, missing=0.05) < filling_cost(1000, 100, missing=0.5)
    assert filling_cost(1000, 1000, 2) < filling_cost(1000, 1000, 20)


def test_each_nearly_empty_column_costs_a_fit():
    rows = [[nan if j < 20 and i % 20 != j else 1.0 for j in range(50)] for i in range(200)]
    assert table_cost(rows, None) > 20 * filling_cost(50, 30, missing=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit_cost(0, 3), "n must be"),
        (lambda: filling_cost(5, 3, missing=1), "missing must be"),
        (lambda: fit_cost(5, 3, solver="fast"), "solver must be one of"),
        (lambda: decomposition_cost(5, 3, 4), "k must be a whole number from 1 to 3"),
        (lambda: decomposition_cost(3, 3, method="fast"), "method must be one of"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()
