"""How fast solvers converge, from the steps that they report."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import cycle
from typing import TYPE_CHECKING

from linalg import (
    EPSILON,
    ConvergenceError,
    InputError,
    Rows,
    Step,
    eigenvalues,
    power_iteration,
    steps,
)
from linalg.core.checks import symmetric_matrix

from .canvas import COLOURS, axes
from .fonts import legend

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_ROWS = 100  # Watching Jacobi's method on n rows takes time in proportion to n⁴.


def convergence(runs: Mapping[str, Iterable[Step]] | Rows, ax: Axes | None = None) -> Axes:
    """Draw how each solver's residual falls, step by step, relative to its first residual.

    Args:
        runs: A symmetric matrix of up to 100 rows, on which to compare power iteration, Jacobi's
            method and the QR algorithm. Or a dict of runs by name, such as
            `{"QR": steps(eigen, A, method="qr")}`. Only the longest stage of a run is drawn.
        ax: The Axes to draw on. None makes a new figure.

    Returns:
        The Axes. Its legend says if a run did not converge.

    Raises:
        InputError: The matrix is not symmetric or is too large, or the dict is empty.

    >>> len(convergence([[4, 1, 2], [1, 3, 0], [2, 0, 1]]).lines)
    3
    """
    named = runs if isinstance(runs, Mapping) else _eigensolvers(runs)
    if not named:
        raise InputError("there are no runs to draw: pass a matrix, or {'name': steps(...)}")
    ax = axes(ax)
    lines, names = [], []
    for (name, run), colour, dashes in zip(named.items(), cycle(COLOURS), cycle(["-", "--", "-."])):
        residuals, remark = _residuals(run)
        first = next(filter(None, residuals), 1.0)
        # A logarithmic axis has no place for zero, and what is below ε is only rounding error.
        heights = [max(residual / first, EPSILON) for residual in residuals]
        numbers = range(1, len(heights) + 1)
        last = [-1] if heights else []
        lines += ax.plot(numbers, heights, color=colour, ls=dashes, marker="o", markevery=last)
        names.append(f"{remark}{name}")
    legend(ax, lines, names, loc="best")
    ax.set(yscale="log", xlim=(0, None), xlabel="Step", ylabel="Residual, relative to the first")
    ax.locator_params(axis="x", integer=True)
    ax.set_title("Convergence")
    return ax


def _eigensolvers(A: Rows) -> dict[str, Iterable[Step]]:
    matrix = symmetric_matrix(A)
    if len(matrix) > MOST_ROWS:
        raise InputError(
            f"the matrix has {len(matrix):,} rows, and watching all three solvers is limited to "
            f"{MOST_ROWS}: choose the runs yourself, as in {{'qr': steps(eigenvalues, A)}}"
        )
    return {
        "power iteration, one eigenvalue": steps(power_iteration, matrix),
        "Jacobi, all eigenvalues": steps(eigenvalues, matrix, method="jacobi"),
        "QR, all eigenvalues": steps(eigenvalues, matrix, method="qr"),
    }


def _residuals(run: Iterable[Step]) -> tuple[list[float], str]:
    """The residuals of a run's longest stage, and anything that the legend should say of it."""
    stages: dict[str, list[float]] = defaultdict(list)
    remark = ""
    try:
        for step in run:
            stages[step.stage].append(step.residual)
    except ConvergenceError:
        remark = "unconverged: "
    return max(stages.values(), key=len, default=[]), remark if stages else "no steps: "
