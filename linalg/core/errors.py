"""What can go wrong: bad input, or an iteration that does not settle."""

from typing import Any

from .messages import Message, Option


class InputError(ValueError):
    """The input cannot be used. The message says what is wrong, where, and what to do."""

    def __init__(self, *parts: str | Option) -> None:
        self.message = Message(*parts)
        super().__init__(self.message)


class ShapeError(InputError):
    """The input is empty or ragged, or its shape does not fit the operation."""


class NotSymmetricError(InputError):
    """A matrix that must be symmetric is not, by more than rounding explains.

    `entry` is the row and column, counted from 0, of an entry that differs from its mirror image.
    """

    def __init__(self, *parts: str | Option, entry: tuple[int, int] = (0, 0)) -> None:
        super().__init__(*parts)
        self.entry = entry


class NotPositiveDefiniteError(InputError):
    """A matrix that must be positive definite is not."""


class SingularMatrixError(InputError):
    """A system of equations has no unique solution."""


class ConvergenceError(RuntimeError):
    """An iteration did not settle. `partial` is the result as it stood, and is not an answer."""

    def __init__(self, message: str, partial: Any = None) -> None:
        self.message, self.partial = Message(message), partial
        super().__init__(self.message)
