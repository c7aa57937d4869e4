"""Narrators of the sweeps that take a tridiagonal or a bidiagonal matrix to a diagonal one."""

from collections.abc import Iterable, Sequence
from math import hypot, sqrt

from ..algorithms.deflation import Move
from ..kernels.vectors import Floats
from .pictures import Entries, band_picture, columns_picture, cross
from .steps import Narration, Region, Step
from .view import UserView, angle


def sweeps(
    moves: Iterable[Move], d: Floats, e: Floats, symmetric: bool, view: UserView
) -> Narration:
    narrator = _Narrator(d, e, symmetric, view)
    for move in moves:
        if move[0] == "shift":
            yield from narrator.deflations()
            yield narrator.shift(*move[1:])
        else:
            yield narrator.rotation(*move)
    yield from narrator.deflations()


def band_vectors(vectors: Sequence[Floats]) -> Narration:
    sentence = (
        "With the values known, inverse iteration finds these vectors of the reduced matrix, and "
        "the reflections will carry them back to A."
    )
    changed = [(range(len(vectors[0])), range(len(vectors)))]
    yield Step("vectors", "inverse iteration", sentence, columns_picture(vectors), changed)


class _Narrator:
    """It keeps the band as it was last shown, so that it can tell which entries became zero."""

    def __init__(self, d: Floats, e: Floats, symmetric: bool, view: UserView) -> None:
        self.d, self.e, self.symmetric, self.view = d, e, symmetric, view
        self.shown, self.splits = list(e), {-1, len(e)}

    def step(self, kind: str, sentence: str, changed: Sequence[Region], extra: Entries) -> Step:
        """A step that shows the band, with `extra` entries such as the bulge laid over it."""
        picture = band_picture(self.d, self.shown, symmetric=self.symmetric, extra=extra)
        entries = {(i, i + 1): x for i, x in enumerate(self.shown)} | dict(extra)
        off_diagonal = hypot(*[x for (i, j), x in entries.items() if i != j])
        residual = sqrt(2) * off_diagonal if self.symmetric else off_diagonal
        return self.view.step("diagonalise", kind, sentence, picture, changed, residual)

    def shift(self, lo: int, hi: int, shift: float) -> Step:
        """The start of a sweep. The entry that this step names shrinks as the sweeps converge."""
        self.lo, self.hi, self.unshifted, view = lo, hi, not (shift or self.symmetric), self.view
        if self.unshifted:
            reason = "since any other would swamp the small values"
        elif self.symmetric:
            reason = "the last 2 × 2 block's eigenvalue nearer its corner"
        else:
            reason = "the last 2 × 2 block's smaller singular value"
        target = f"entry {view.entry(hi - 1, hi)} from {view.number(self.e[hi - 1])}"
        sentence = f"To shrink {target}, take the shift {view.number(shift)}, {reason}."
        return self.step("shift", sentence, [], {})

    def rotation(self, side: str, k: int, c: float, s: float, bulge: float) -> Step:
        lo, hi, view = self.lo, self.hi, self.view
        self.shown = list(self.e)
        extra = {}
        if side == "both":
            turned, old, new = "rows and columns", (k + 1, k - 1), (k + 2, k)
            changed = cross([k, k + 1], range(max(lo, k - 1), min(hi, k + 2) + 1))
        elif side == "columns":
            turned, old, new = f"{view.column}s", (k - 1, k + 1), (k + 1, k)
            changed = [(range(max(lo, k - 1), k + 2), [k, k + 1])]
        else:
            turned, old, new = f"{view.row}s", (k + 1, k), (k, k + 2)
            changed = [([k, k + 1], range(k, min(hi, k + 2) + 1))]
            if self.unshifted:  # The sweep delays this rotation, so show it as if it were made.
                row = {k + 1: self.d[k + 1]} | ({k + 2: self.e[k + 1]} if k + 1 < hi else {})
                extra = {(i, j): t * x for i, t in [(k, s), (k + 1, c)] for j, x in row.items()}
        aim = "as QR of T − μI would" if self.symmetric else "to start the sweep"
        if min(old) >= lo:
            aim = f"to zero the bulge at {view.entry(*old)}"
        result = "ends the sweep"
        if max(new) <= hi:
            bulge = extra.setdefault(new, bulge)
            result = f"raises a bulge of {view.number(bulge)} at {view.entry(*new)}"
        for (i, j), x in extra.items():
            if j == i + 1:
                self.shown[i] = x
        sentence = f"Rotate {turned} {k + 1} and {k + 2} by {angle(c, s)} {aim}, which {result}."
        step = self.step("rotation", sentence, changed, extra)
        if max(new) <= hi:
            step.bulge = (new[::-1], new) if self.symmetric else (view.place(*new),)
        return step

    def deflations(self) -> Narration:
        """A step for each entry that has been set to zero since the last sweep."""
        for k in reversed(range(len(self.e))):
            if not self.e[k] and k not in self.splits:
                self.splits.add(k)
                dropped, self.shown[k] = self.shown[k], 0.0
                yield self.deflation(k, dropped)

    def deflation(self, k: int, dropped: float) -> Step:
        view, name = self.view, "eigenvalue" if self.symmetric else "singular value"
        alone = [self.d[i] for i in (k, k + 1) if {i - 1, i} <= self.splits]
        found = " and ".join(view.number(x if self.symmetric else abs(x)) for x in alone)
        outcome = f"leaves the {name}{'s' * (len(alone) > 1)} {found}"
        size = f"{view.number(dropped)}, small enough to set to zero" if dropped else "already 0"
        sentence = (
            f"Entry {view.entry(k, k + 1)} is {size}, which "
            f"{outcome if alone else 'splits the matrix in two'}."
        )
        changed = cross([k], [k + 1]) if self.symmetric else [([k], [k + 1])]
        return self.step("deflation", sentence, changed, {})
