"""The arguments of `check` as tables: text, lists, arrays, DataFrames, a model or an SVD."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from linalg import InputError, Matrix
from linalg.core.entries import listed

from ..data.table import Table
from ..estimator.inputs import Names, column_names
from .numbers import Exact
from .printouts import Grid, Printout, read_printout


def parts_of(result: Any) -> dict[str, Any]:
    """The parts in the second argument: those of a fitted model or an SVD, or the components."""
    if hasattr(result, "components_") and hasattr(result, "explained_variance_"):
        [V], [variances] = map(grids_of, (result.components_, result.explained_variance_))
        names = [f"PC{j + 1}" for j in range(len(V.rows))]
        variances = variances._replace(header=names[: variances.shape[1]])
        return {
            "components": [V._replace(labels=names, title=["components_"])],
            "variances": [variances._replace(title=["explained_variance_"])],
        }
    if hasattr(result, "fit"):
        raise InputError("a model must be fitted, and have components_ and explained_variance_")
    if isinstance(result, tuple) and list(map(_depth, result)) == [2, 1, 2]:
        return dict(zip(("scores", "variances", "components"), result))
    return {"components": result}


def grids_of(given: Any) -> list[Grid]:
    """The tables in one part. Those of a text come as a `Printout`."""
    if isinstance(given, str):
        return read_printout(given)
    if isinstance(given, Printout) or (isinstance(given, list) and Grid in map(type, given)):
        return given
    cells = listed(given, "it")
    flat = not any(hasattr(cell, "__iter__") for cell in cells)
    rows = [cells] if flat else [listed(row, "a row") for row in cells]
    rows = [[x.real if isinstance(x, complex) and not x.imag else x for x in row] for row in rows]
    written: Any = [list(map(as_written, row, floats)) for row, floats in zip(rows, Matrix(rows))]
    down = list(row_names(given) or ())
    across = given.columns if hasattr(given, "to_numpy") and not flat else column_names(given)
    header = list(map(str, () if across is None else across))
    if flat and down:  # A pandas Series is a column, and may have a name.
        name = getattr(given, "name", None)
        written, header = [[x] for x in written[0]], [] if name is None else [str(name)]
    return [Grid(written, down, header)]


def row_names(table: Any) -> Names | None:
    """The names or numbers of the rows of a `Table`, or the index of a DataFrame."""
    names = table.index if hasattr(table, "to_numpy") else None
    names = table.row_names or table.row_numbers if isinstance(table, Table) else names
    return None if names is None else tuple(map(str, names))


def as_written(cell: Any, value: float) -> Decimal:
    """A float is taken at its shortest spelling, which is how it was typed, if it was."""
    if isinstance(cell, Fraction) and cell.denominator > 1:
        return Exact(repr(value))
    short = isinstance(cell, Decimal) and len(cell.as_tuple().digits) <= 17
    return cell if short else Decimal(repr(value).removesuffix(".0"))


def _depth(array: Any) -> int:
    """0 for a number, 1 for a list of numbers, and 2 for a table."""
    is_list = hasattr(array, "__iter__") and not isinstance(array, str)
    return 1 + _depth(next(iter(array), 0)) if is_list else 0
