"""One answer to one input: how it is read, and what its fault says."""

from fractions import Fraction
from math import sqrt

import pytest

from linalg import InputError
from linalg.verify.answers import read_matrix, read_number, read_parts, read_vector
from linalg.verify.faults import compared
from linalg.verify.judge import judge_eigen, judge_eigenpair, judge_svd

A = [[5, 2], [2, 2]]  # Its eigenvalues are 6 and 1, with the vectors (2, 1) and (1, −2).
C, S = 2 / sqrt(5), 1 / sqrt(5)


def test_any_wrapping_of_numbers_is_read():
    assert read_number([[Fraction(1, 2)]], "x") == 0.5
    for wrapped in ([1, 2], [[1, 2]], [[1], [2]], iter([1, 2]), range(1, 3), [1 + 0j, 2]):
        assert read_vector(wrapped, "v", 2).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("read", "words"),
    [
        (lambda: read_parts(None, "Q", "R"), r"must return \(Q, R\), but returned None"),
        (lambda: read_number([1, 2], "the value"), "the value must be"),
        (lambda: read_vector([1j], "v"), "complex"),
        (lambda: read_vector([[1, 2], [3, 4]], "v"), "in v, "),
        (lambda: read_matrix([[1, 2]], "Q", (2, 1)), "Q must be 2 × 1, not 1 × 2"),
    ],
)
def test_what_cannot_be_read_is_named(read, words):
    with pytest.raises(InputError, match=words):
        read()


def test_one_eigenpair():
    assert judge_eigenpair(A, (6, [-C, -S]), 1e-9) is None
    fault = judge_eigenpair(A, (1, [S, -C]), 1e-9)
    assert (fault.expected, fault.came, fault.cause) == ("6", "1", "")
    assert judge_eigenpair(A, (6, [1, 0]), 1e-9).came == "Av = [5, 2], but λv = [6, 0]"
    assert "must return" in judge_eigenpair(A, 6, 1e-9).problem


def test_every_eigenpair():
    assert judge_eigen(A, ([1, 6], [[S, C], [-C, S]]), 1e-9) is None
    assert "no vectors" in judge_eigen(A, [6, 1], 1e-9).problem
    assert "number of values is 1" in judge_eigen(A, ([6], [[C], [S]]), 1e-9).problem
    assert judge_eigen(A, ([6, 1], [[2, S], [1, -C]]), 1e-9).came == "length 2.23607"


def test_an_svd_must_descend():
    swap, same = [[0, 1], [1, 0]], [[1, 0], [0, 1]]
    assert judge_svd([[3, 0], [0, 4]], (swap, [4, 3], swap), 1e-9) is None
    assert "do not descend" in judge_svd([[3, 0], [0, 4]], (same, [3, 4], same), 1e-9).problem


def test_a_mistake_is_named_only_if_it_gives_the_answer():
    mistakes = {"doubled": [2, 4], "negated": [-1, -2]}
    assert compared("wrong", [1, 2], [1, 2], 1e-9, mistakes) is None
    assert compared("wrong", [1, 2], [2, 4], 1e-9, mistakes).causes == ("doubled",)
    assert compared("wrong", [1, 2], [2, 4.1], 1e-9, mistakes).causes == ()
