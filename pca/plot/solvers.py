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

LARGEST_ORDER = 100  # watching Jacobi's method takes time in proportion to n⁴


def convergence(runs: Mapping[str, Iterable[Step]] | Rows, ax: Axes | None = None) -> Axes:
    """Each solver's residual, step by step, as a fraction of its first.

    Give a symmetric matrix to compare power iteration, Jacobi's method and QR on it, or else a
    name and a `steps(...)` for each run. A run of several stages is drawn for its longest.
    """
    named = runs if isinstance(runs, Mapping) else _eigensolvers(runs)
    if not named:
        raise InputError("there are no runs to draw: pass a matrix, or {'name': steps(...)}")
    ax = axes(ax)
    lines, names = [], []
    for (name, run), colour, dashes in zip(named.items(), cycle(COLOURS), cycle(["-", "--", "-."])):
        residuals, remark = _residuals(run)
        first = next(filter(None, residuals), 1.0)
        # A logarithmic axis has no place for zero, and what is below ε is only rounding.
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
    if len(matrix) > LARGEST_ORDER:
        raise InputError(
            f"the matrix has {len(matrix):,} rows, and watching all three solvers is limited to "
            f"{LARGEST_ORDER}: choose the runs yourself, as in {{'qr': steps(eigenvalues, A)}}"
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
