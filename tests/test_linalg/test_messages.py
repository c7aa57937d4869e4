"""A message carries each option that it names as a fact, so another interface can respell it."""

import pytest
from support import random_matrix

from linalg import (
    ConvergenceError,
    InputError,
    NotSymmetricError,
    Vector,
    audit_eigen,
    eigen,
    power_iteration,
    solve,
    svd,
)
from linalg.core.checks import whole_number

A = [[4, 1, 2], [1, 3, 1], [2, 1, 1]]


def message_of(call):
    with pytest.raises((InputError, ConvergenceError)) as caught:
        call()
    return caught.value.message


@pytest.mark.parametrize(
    ("call", "options"),
    [
        (lambda: eigen(A, pivot="largest"), ["pivot", "method='jacobi'"]),
        (lambda: eigen(A, start=[1, 0, 0]), ["start", "method='power'"]),
        (lambda: eigen(A, iterations=2), ["iterations", "method='unshifted-qr'"]),
        (lambda: eigen(A, method="cholesky"), ["method='cholesky'", "method='auto'"]),
        (lambda: eigen(A, tol="small"), ["tol"]),
        (lambda: eigen(A, k=4), ["k"]),
        (lambda: eigen(A, method="jacobi", max_iter=1), ["max_iter"]),
        (lambda: svd(A, k=1, full_matrices=True), ["k", "full_matrices"]),
        (
            lambda: svd(random_matrix(20, 20), method="randomized", k=1, max_iter=1),
            ["max_iter", "tol"],
        ),
        (lambda: power_iteration(A, max_iter=2), ["max_iter", "iterations=2"]),
        (lambda: power_iteration(A, iterations=2, tol=0.1), ["iterations=2", "tol", "max_iter"]),
        (lambda: power_iteration(A, shift=1e9), ["shift"]),
        (lambda: power_iteration(A, start=[0, 0, 0]), ["start"]),
        (lambda: power_iteration([[3, 4], [4, -3]]), ["shift=2.5"]),
        (lambda: solve([[1, 1], [1, 1 + 2**-52]], [1, 2]), ["tol=0"]),
        (lambda: audit_eigen(eigen, timeout=0), ["timeout"]),
        (lambda: Vector([1]).var(ddof=1), ["ddof=1"]),
        (lambda: eigen([["tol"]]), []),
        (lambda: whole_number("each side of the picture", 0), []),
    ],
)
def test_the_options_in_a_message_are_facts(call, options):
    worded = message_of(call).worded(lambda option: f"|{option}|")
    assert worded.split("|")[1::2] == options


def test_advice_that_cannot_be_followed_is_left_out():
    message = message_of(lambda: power_iteration(A, max_iter=2))
    bare = "power iteration did not converge in 2 iterations"
    assert message.worded(lambda option: None) == bare
    assert message.worded(lambda option: {"max_iter": "-n"}.get(option.name)) == f"{bare}: raise -n"


def test_the_entry_that_is_not_symmetric_is_a_fact():
    with pytest.raises(NotSymmetricError) as caught:
        eigen([[1, 0, 0], [0, 1, 2], [0, 3, 1]])
    assert caught.value.entry == (1, 2)
