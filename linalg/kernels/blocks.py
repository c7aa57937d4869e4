"""The trailing block: the part of a matrix that a Householder reduction has yet to finish."""

from collections.abc import Iterable
from math import hypot

from .products import mirrored, subtract_combination, subtract_combinations
from .reflections import GROUP, Reflection, reflect
from .vectors import Floats, Lists, dot, dots, swap, transpose


class Block:
    """A matrix, given by its columns, that is reflected and then loses its first row or column."""

    def __init__(self, columns: Iterable[Floats]) -> None:
        self._stored = list(map(list, columns))

    @property
    def width(self) -> int:
        return len(self._stored)

    def column(self, j: int) -> list[float]:
        return self._stored[j][:]

    def columns(self) -> Lists:
        return list(map(self.column, range(self.width)))

    def reflect_columns(self, H: Reflection) -> None:
        """A ← HA."""
        self._stored = [reflect(H, column) for column in self._stored]

    def reflect_rows(self, H: Reflection) -> None:
        """A ← AH."""
        self._stored = transpose(reflect(H, row) for row in zip(*self._stored))

    def reflect_both(self, H: Reflection) -> None:
        """A ← HAH."""
        self.reflect_columns(H)
        self.reflect_rows(H)

    def pop_column(self) -> list[float]:
        """Remove the first column and return it."""
        return self._stored.pop(0)

    def pop_row(self) -> list[float]:
        """Remove the first row and return it."""
        return [column.pop(0) for column in self._stored]

    def pop_corner(self) -> list[float]:
        """Remove the first column and the first row, and return the column."""
        column, _ = self.pop_column(), self.pop_row()
        return column


class DelayedBlock(Block):
    """A `Block` that gives the same answers in about half the time.

    A reflection subtracts an outer product uwᵀ. Those are kept aside until there are enough to
    subtract in one pass, so the block is really `stored − Σ uⱼwⱼᵀ`, and every read allows for that.
    """

    def __init__(self, columns: Iterable[Floats]) -> None:
        super().__init__(columns)
        self._us: Lists = []
        self._ws: Lists = []

    def reflect_columns(self, H: Reflection) -> None:
        """A ← HA, which is A − v(τAᵀv)ᵀ."""
        if H.tau:
            self._subtract([H.v], [[H.tau * entry for entry in self._transpose_times(H.v)]])

    def reflect_rows(self, H: Reflection) -> None:
        """A ← AH, which is A − (Av)(τv)ᵀ."""
        if H.tau:
            self._subtract([self._times(H.v)], [[H.tau * entry for entry in H.v]])

    def column(self, j: int) -> list[float]:
        return subtract_combination(self._stored[j], [w[j] for w in self._ws], self._us)

    def swap_to_front(self, j: int) -> None:
        """Exchange column j with the first."""
        swap([self._stored, *self._ws], 0, j)

    def pop_column(self) -> list[float]:
        column = self.column(0)
        # If the column is far shorter than its stored form, the subtractions have mostly cancelled.
        # Every later read would repeat that cancellation, with new rounding errors as large as the
        # stored entries, so subtract once now. A matrix of equal entries needs this.
        if self._us and hypot(*column) < hypot(*self._stored[0]) / 8:
            self._settle()
        del self._stored[0]
        for w in self._ws:
            del w[0]
        return column

    def pop_row(self) -> list[float]:
        return subtract_combination(super().pop_row(), [u.pop(0) for u in self._us], self._ws)

    def _times(self, v: Floats) -> list[float]:
        return subtract_combination(dots(zip(*self._stored), v), dots(self._ws, v), self._us)

    def _transpose_times(self, v: Floats) -> list[float]:
        return subtract_combination(dots(self._stored, v), dots(self._us, v), self._ws)

    def _subtract(self, us: Lists, ws: Lists) -> None:
        self._us += map(list, us)
        self._ws += map(list, ws)
        if len(self._us) >= GROUP:
            self._settle()

    def _settle(self) -> None:
        subtract_combinations(self._stored, list(zip(*self._ws)), self._us)
        self._us, self._ws = [], []


class SymmetricBlock(DelayedBlock):
    """A delayed block that stays symmetric, so that only half of it needs updating."""

    def reflect_both(self, H: Reflection) -> None:
        """A ← HAH, which is A − vwᵀ − wvᵀ with p = τAv and w = p − ½τ(p·v)v."""
        if H.tau:
            p = [H.tau * entry for entry in self._transpose_times(H.v)]
            w = subtract_combination(p, [H.tau * dot(p, H.v) / 2], [H.v])
            self._subtract([H.v, w], [w, H.v])

    def pop_corner(self) -> list[float]:
        column = self.pop_column()
        for entries in (*self._stored, *self._us):
            del entries[0]
        return column

    def _settle(self) -> None:
        self._stored = [column[: j + 1] for j, column in enumerate(self._stored)]
        super()._settle()
        self._stored = mirrored(self._stored)
