"""What `eigen` and `svd` pass to their methods, and what the methods return."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from ..core.checks import stopping_rule, whole_number
from ..core.errors import ConvergenceError, InputError
from ..core.messages import Advice, Message, Option
from ..kernels.ordering import descending_order
from ..kernels.vectors import Floats
from ..watching.view import UserView

R = TypeVar("R")


class Options(NamedTuple):
    k: int  # how many values
    left: bool  # whether their left singular vectors are wanted
    right: bool  # whether their right singular vectors, or their eigenvectors, are wanted
    view: UserView = UserView()
    tol: float | None = None
    max_iter: int | None = None
    random_state: int | None = 0
    pivot: str = "cyclic"  # for Jacobi's method
    start: Floats | None = None  # for power iteration
    iterations: int | None = None  # for unshifted QR: make exactly this many steps
    ties: bool = False  # for Lanczos: give one more value, if it ties with the last

    def limits(self, rounding: float, max_iter: int) -> tuple[float, int]:
        """The user's tolerance and limit, or else these. The tolerance is at least `rounding`."""
        tol, max_iter = stopping_rule(self.tol, self.max_iter, rounding, max_iter)
        return max(tol, rounding), max_iter

    def exactly(self, iterations: int) -> int:
        """The count of iterations that was asked for in place of a test for convergence."""
        count = whole_number("iterations", iterations, 0)
        if self.tol is not None or self.max_iter is not None:
            raise InputError(
                Option("iterations", count),
                " says when to stop: leave out ",
                Option("tol"),
                " and ",
                Option("max_iter"),
            )
        return count


class Spectrum(NamedTuple):
    """Values, with Avᵢ = sᵢuᵢ or Avᵢ = λᵢvᵢ. Vectors that are not wanted may be missing."""

    values: Floats
    lefts: Sequence[Floats]
    rights: Sequence[Floats]
    failure: str = ""  # why this is not the answer, if the method did not converge

    def transposed(self) -> "Spectrum":
        """Aᵀ = VSUᵀ has the same values, with the sides exchanged."""
        return self._replace(lefts=self.rights, rights=self.lefts)

    def largest(self, k: int) -> "Spectrum":
        """The k largest values, descending, with their vectors."""
        values, lefts, rights, failure = self
        order = descending_order(values)[:k]
        return Spectrum(
            [values[i] for i in order],
            [lefts[i] for i in order if lefts],
            [rights[i] for i in order if rights],
            failure,
        )


def converged(result: R, failure: str) -> R:
    """The result, unless there was a failure. Then it is only the error's `partial`."""
    if failure:
        raise ConvergenceError(failure, result)
    return result


def out_of(method: str, max_iter: int, unit: str, other_advice: str = "") -> str:
    """The message of a method that has used up its iterations. `unit` is its word for one."""
    units = unit if max_iter == 1 else f"{unit}s"
    advice = Advice(": raise ", Option("max_iter"), other_advice)
    return Message(f"{method} did not converge in {max_iter:,} {units}", advice)


def cut_short(method: str, limit: int, cause: str, has_iterations: bool = True) -> str:
    """The message of a method that may never converge, for the reason given as `cause`.

    A short run is no evidence of that cause, so only a long run's message names it. More
    iterations cure only a near tie, so that advice then comes with its condition.
    """
    advice = Advice(", or ask for just ", Option("iterations", limit)) if has_iterations else ""
    if limit < 100:
        return out_of(method, limit, "iteration", advice)
    return Message(
        f"{method} did not converge in {limit:,} iterations, so {cause}",
        Advice(". If their sizes are only close, raise ", Option("max_iter"), advice),
    )
