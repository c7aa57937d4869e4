"""Results of nearly this data: a column was left out, or the labels were left in."""

from collections.abc import Iterator, Sequence

from linalg import Floats, InputError, Matrix

from ..data.dataset import shown_names
from ..render.words import counted, listing
from .given import places_by_name
from .search import PCA, Search
from .spectrum import Source

BUDGET = 1e7  # multiply-adds for trying every column in turn: a few seconds


def other_columns(search: Search) -> Iterator[str]:
    for source, mistake in _variations(search):
        try:
            other = Search(source, search.parts)
        except InputError:  # what is left has no variance
            continue
        if other.fits(PCA):
            yield mistake
            return


def wrong_shapes(search: Search) -> Iterator[str]:
    """What can be said of a part that this data cannot give, in any convention."""
    n, d = search.source.matrix.shape
    for name, part in search.parts.items():
        if search.suits(name):
            continue
        size = f"The {name} are {part.shape[0]:,} × {part.shape[1]:,}"
        if name == "variances":
            yield f"{size}, but the data has only {counted(min(n, d), 'component')}."
        elif name == "scores":
            yield f"{size}, but the data has {counted(n, 'row')}: other rows were analysed."
        elif d - 1 in part.shape and d + 1 not in part.shape:
            yield f"{size}, but the data has {counted(d, 'column')}: a column was left out."
        elif d + 1 in part.shape:
            yield f"{size}, but the data has {counted(d, 'column')}: a label column may be left in."
        else:
            yield f"{size}, but the data has {counted(d, 'column')}."


def _variations(search: Search) -> Iterator[tuple[Source, str]]:
    source, components = search.source, search.parts.get("components")
    n, d = source.matrix.shape
    if "scores" in search.parts and not search.suits("scores"):
        return
    widths = components.shape if components else (d - 1, d + 1)
    names = shown_names(source.columns, d)
    for kept in _fewer_columns(search, d - 1 in widths):
        rows = source.matrix[kept] if source.covariance else source.matrix
        columns = source.columns and tuple(names[j] for j in kept)
        absent = [repr(name) for j, name in enumerate(names) if j not in kept]
        left_out = "A column was left out" if len(absent) == 1 else "Columns were left out"
        yield (
            source._replace(matrix=rows[:, kept], columns=columns),
            f"{left_out}: this is the PCA of the data without {listing(absent)}.",
        )
    if d + 1 in widths and not source.covariance:
        for what, column in _extra_columns(source.labels, n):
            for j in (d, 0) if components else (d,):
                wider = Matrix([*row[:j], x, *row[j:]] for row, x in zip(source.matrix, column))
                yield (
                    source._replace(matrix=wider, columns=None),
                    f"A label column was left in: this is the PCA of the data with its {what}.",
                )


def _fewer_columns(search: Search, one_less: bool) -> list[list[int]]:
    """Those that the components name, or else all but one. If that is slow, only an outer one."""
    source, components = search.source, search.parts.get("components")
    n, d = source.matrix.shape
    for layout in components.layouts if components else ():
        if (named := places_by_name(layout.entry_names, source.columns)) and len(named) < d:
            return [named]
    candidates = range(d) if n * d * d * min(n, d) <= BUDGET else (d - 1, 0)
    return [[j for j in range(d) if j != out] for out in candidates if one_less and d > 1]


def _extra_columns(labels: Sequence[str] | None, n: int) -> Iterator[tuple[str, Floats]]:
    """Centring removes the difference between counting from 0 and from 1."""
    if labels:
        codings = [list(dict.fromkeys(labels)), sorted(set(labels))]
        columns = [
            tuple(map({x: float(i) for i, x in enumerate(c)}.__getitem__, labels)) for c in codings
        ]
        if all(label.lstrip("-").isdecimal() for label in labels):
            columns = [tuple(map(float, labels))]
        yield from (("labels as numbers", column) for column in dict.fromkeys(columns))
    yield "row numbers", range(n)
