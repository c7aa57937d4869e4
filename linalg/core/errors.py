"""What can go wrong: bad input, or an iteration that does not converge."""

from typing import Any

from .messages import Message, Option


class InputError(ValueError):
    """The input cannot be used. The message says what is wrong, where, and what to do.

    It is a kind of `ValueError`. Its messages count rows and columns from 0, as Python does.

    Args:
        parts: The pieces of the message, which are joined in order.

    Attributes:
        message: The text of the error.

    >>> from linalg import Matrix
    >>> Matrix([[1, float("nan")]])
    Traceback (most recent call last):
    linalg.core.errors.InputError: entry [0, 1] is nan: it must be a finite number
    """

    def __init__(self, *parts: str | Option) -> None:
        self.message = Message(*parts)
        super().__init__(self.message)


class ShapeError(InputError):
    """The input is empty, has rows of unequal length, or has the wrong shape for the operation.

    >>> from linalg import Vector
    >>> Vector([1, 2]) + Vector([1, 2, 3])
    Traceback (most recent call last):
    linalg.core.errors.ShapeError: the shapes must match, but are (2,) and (3,)
    """


class NotSymmetricError(InputError):
    """A matrix must be symmetric, but differs from its transpose by more than rounding error.

    Attributes:
        entry: The row i and column j, counted from 0, of an entry that differs from entry [j, i].

    >>> from linalg import eigen
    >>> try:
    ...     eigen([[1, 2], [3, 4]])
    ... except NotSymmetricError as error:
    ...     print(error.entry)
    (0, 1)
    """

    def __init__(self, *parts: str | Option, entry: tuple[int, int] = (0, 0)) -> None:
        super().__init__(*parts)
        self.entry = entry


class NotPositiveDefiniteError(InputError):
    """A matrix must be positive definite, but has an eigenvalue that is negative or zero.

    >>> from linalg import cholesky
    >>> try:
    ...     cholesky([[1, 2], [2, 1]])
    ... except NotPositiveDefiniteError:
    ...     print("There is no Cholesky factor.")
    There is no Cholesky factor.
    """


class SingularMatrixError(InputError):
    """A system of equations has no unique solution. `lstsq` still gives a best fit.

    >>> from linalg import lstsq, solve
    >>> try:
    ...     solve([[1, 1], [1, 1]], [2, 2])
    ... except SingularMatrixError:
    ...     print(lstsq([[1, 1], [1, 1]], [2, 2]))
    Vector([1.0, 1.0])
    """


class ConvergenceError(RuntimeError):
    """An iterative method stopped without converging. It is a kind of `RuntimeError`.

    Attributes:
        message: The text of the error.
        partial: The result at the moment when the method stopped, or None. It is not an answer. It
            has no vectors if the method had not formed them yet.

    >>> from linalg import power_iteration
    >>> try:
    ...     power_iteration([[2, 1], [1, 2]], max_iter=3)
    ... except ConvergenceError as error:
    ...     print(error.partial.iterations)
    3
    """

    def __init__(self, message: str, partial: Any = None) -> None:
        self.message, self.partial = Message(message), partial
        super().__init__(self.message)
