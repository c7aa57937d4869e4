"""A matrix of two diagonals, and the loop that sweeps it until only one is left.

Tridiagonal QR and the Golub–Kahan SVD both end this way. They differ in how they sweep, and in
which entries they dare to call zero.
"""

from collections.abc import Callable, Sequence
from math import hypot, sqrt
from typing import NamedTuple

from .errors import ConvergenceError
from .pictures import Entries, band_picture
from .steps import Recorder, Region, Step, Steps, Watch

SWEEPS_PER_VALUE = 30  # the default limit; two is usual


class Band(NamedTuple):
    """An upper bidiagonal matrix or, if `symmetric`, a tridiagonal one. Sweeps overwrite it."""

    diagonal: list[float]
    above: list[float]
    symmetric: bool

    def copy(self) -> "Band":
        return Band(self.diagonal[:], self.above[:], self.symmetric)

    def step(
        self,
        watch: Recorder,
        kind: str,
        sentence: str,
        regions: Sequence[Region] = (),
        extra: Entries | None = None,
    ) -> Step:
        """A step that shows the band, with `extra` entries such as the bulge laid over it."""
        picture = band_picture(self.diagonal, self.above, symmetric=self.symmetric, extra=extra)
        entries = {(i, i + 1): x for i, x in enumerate(self.above)} | dict(extra or {})
        off_diagonal = hypot(*[x for (i, j), x in entries.items() if i != j])
        residual = sqrt(2) * off_diagonal if self.symmetric else off_diagonal
        return watch.step("diagonalise", kind, sentence, picture, regions, residual)

    def shift_step(self, watch: Recorder, hi: int, shift: float, reason: str) -> Step:
        """The start of a sweep. From one to the next, the entry that it names shows convergence."""
        target = f"entry {watch.entry(hi - 1, hi)} from {watch.number(self.above[hi - 1])}"
        sentence = f"To shrink {target}, take the shift {watch.number(shift)}, {reason}."
        return self.step(watch, "shift", sentence)


def sweep_until_diagonal(
    band: Band,
    sweep: Callable[[int, int], Steps[None]],
    find_negligible: Callable[[int, int], int | None],
    max_iter: int,
    watch: Watch,
) -> Steps[list[float]]:
    """The diagonal that is left when every entry above it has gone.

    Both functions work on the block of rows `lo` to `hi`, inclusive. A negligible entry splits its
    block into two smaller problems, which is called deflation.
    """
    blocks = [(0, len(band.above))]
    sweeps = 0
    while blocks:
        lo, hi = blocks.pop()
        if lo == hi:
            continue
        while (k := find_negligible(lo, hi)) is None:
            if sweeps == max_iter:
                problem = f"QR sweeps did not converge in {max_iter} iterations: raise max_iter"
                raise ConvergenceError(problem, band.diagonal)
            yield from sweep(lo, hi)
            sweeps += 1
        dropped, band.above[k] = band.above[k], 0.0
        blocks += [(lo, k), (k + 1, hi)]
        if watch:
            yield _deflation_step(watch, band, lo, k, hi, dropped)
    return band.diagonal


def _deflation_step(watch: Recorder, band: Band, lo: int, k: int, hi: int, dropped: float) -> Step:
    alone = [band.diagonal[start] for start, end in [(lo, k), (k + 1, hi)] if start == end]
    found = " and ".join(watch.number(x if band.symmetric else abs(x)) for x in alone)
    name = "eigenvalue" if band.symmetric else "singular value"
    outcomes = [
        "splits the matrix in two",
        f"leaves the {name} {found}",
        f"leaves the {name}s {found}",
    ]
    size = f"{watch.number(dropped)}, small enough to set to zero" if dropped else "already 0"
    sentence = f"Entry {watch.entry(k, k + 1)} is {size}, which {outcomes[len(alone)]}."
    regions = [([k], [k + 1]), ([k + 1], [k])] if band.symmetric else [([k], [k + 1])]
    return band.step(watch, "deflation", sentence, regions)
