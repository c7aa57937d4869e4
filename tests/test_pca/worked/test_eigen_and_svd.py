import cmath
import decimal
from fractions import Fraction
from math import cos, pi

import pytest
from support import close

from pca import explain, explain_eigen, explain_svd


def words(solution):
    return " ".join(str(solution).split())


def companion(*last_row):
    d = len(last_row)
    return [[int(j == i + 1) for j in range(d)] for i in range(d - 1)] + [list(last_row)]


@pytest.mark.parametrize(
    ("A", "values", "defective"),
    [
        ([[3, 4], [4, -3]], "(5, −5)", False),
        ([[0.9, 0.2], [0.1, 0.8]], "(1, 7/10)", False),
        ([[0, -1], [1, 0]], "(i, −i)", False),
        (companion(1, 0, 0), "(1, (−1 + i√3)/2, (−1 − i√3)/2)", False),
        ([[1, 2, 0], [-2, 1, 1], [0, 0, 1]], "(1 + 2i, 1 − 2i, 1)", False),
        ([[2, 1], [0, 2]], "(2, 2)", True),
        (companion(0, 0, 0), "(0, 0, 0)", True),
        (companion(-1, 0, -2, 0), "(i, i, −i, −i)", True),
        ([[0]], "(0,)", False),
        ([["√2", 1], [1, "sqrt(2)"]], "(1 + √2, √2 − 1)", False),
        ([["√2", 1, 0], [0, 1, 1], [0, 0, "-√2"]], "(√2, 1, −√2)", False),
        ([["1", "√2", "0"], ["√2", 1, "√3"], [0, "√3", 1]], "(1 + √5, 1, 1 − √5)", False),
    ],
)
def test_exact_eigenvalues(A, values, defective):
    solution = explain_eigen(A)
    assert (str(solution.values), solution.defective) == (values, defective)


def test_complex_roots_with_no_formula():
    values = explain_eigen(companion(2, 0, 0, 0, 0)).values
    expected = [2**0.2 * cmath.exp(2j * pi * k / 5) for k in (0, 1, -1, 2, -2)]
    close(list(map(complex, values)), expected, 1e-14)
    with pytest.raises(TypeError, match="complex"):
        float(values[1])


def test_unlike_roots_go_on_in_decimals_and_say_why():
    solution = explain_eigen([["√2", 0], [0, "√3"]])
    close(list(map(float, solution.values)), [3**0.5, 2**0.5])
    assert "two different square roots" in words(solution)


def test_pca_takes_roots_too():
    assert explain([[2, "√2"], ["√2", 3]], covariance=True).values == (4, 1)
    assert explain([["√2", 1], ["-√2", -1]]).values == (3, 0)


def test_a_full_svd_of_rank_one():
    solution = explain_svd([[1, -1], [-2, 2], [2, -2]])
    assert str(solution.values) == "(3√2, 0)" and len(solution.U[0]) == 3
    assert [row[0] for row in solution.U] == [Fraction(x, 3) for x in (1, -2, 2)]


def test_the_svd_of_zero():
    assert explain_svd([[0, 0], [0, 0]]).U == ((1, 0), (0, 1))
    assert explain_svd([[0] * 12] * 3).values == (0, 0, 0)


def test_a_tall_matrix_has_a_reduced_svd():
    solution = explain_svd([[1, 0]] * 9 + [[0, 1]] * 16)
    assert solution.values == (4, 3) and (len(solution.U), len(solution.U[0])) == (25, 2)


def test_large_problems_are_short_and_keep_small_values():
    T = [[2 * (i == j) - (abs(i - j) == 1) for j in range(12)] for i in range(12)]
    expected = [2 - 2 * cos(k * pi / 13) for k in range(12, 0, -1)]
    close(list(map(float, explain_eigen(T).values)), expected)
    close(list(map(float, explain_svd(T).values)), expected)
    tiny = [[1] * 11] + [[1e-9 * (i == j) for j in range(11)] for i in range(11)]
    close(list(map(float, explain_svd(tiny).values)), [11**0.5] + [1e-9] * 10, 1e-6, relative=True)
    assert explain_eigen([[1] * 12] * 12).values[1:] == (0,) * 11


@pytest.mark.parametrize(
    ("A", "options", "message"),
    [
        ([[1, 2, 3]], {}, "square"),
        ([[1]], {"decimals": -1}, "decimals must be"),
        ([["sqrt(-1)"]], {}, "must be real"),
        ([["√x"]], {}, r"entry \[0, 0\], '√x', is not a number"),
        ([["√2**9"]], {}, "is not a number"),
        ([["√2/0"]], {}, "divides by zero"),
        ([["1/2√2"]], {}, "above or below"),
        (companion(*[1] * 11), {}, "not symmetric is worked up to 10 rows"),
    ],
)
def test_refusals(A, options, message):
    with pytest.raises(ValueError, match=message):
        explain_eigen(A, **options)


def test_the_callers_decimal_settings_do_not_matter(monkeypatch):
    expected = str(explain_eigen([[4, 2], [2, 3]], decimals=3))
    monkeypatch.setitem(decimal.DefaultContext.traps, decimal.Inexact, True)
    with decimal.localcontext(prec=2, traps=[decimal.Inexact]):
        assert str(explain_eigen([[4, 2], [2, 3]], decimals=3)) == expected


def test_a_fraction_can_be_typed_with_no_root_beside_it():
    assert explain_eigen([["1/2", "3/2"], ["3/2", "1/2"]]).values == (2, -1)
