"""Filling the missing values in a table whose columns may be in any units.

The columns are standardised, so that none outweighs another, and probabilistic PCA gives each
missing entry its expected value. A constant column is filled with its constant. The model is learnt
from a sample of a long table, since more rows would cost time and hardly change the model. A column
that is over 90% empty is filled last.

The quick method is EM on the missing values (algorithms/missing_values_em.py), followed by a
correction from similar rows. Unless k is given, a wide table is transposed for it. Tables that are
past the limits in cost.py, or on which that EM does not settle, take EM on z instead
(algorithms/probabilistic_em.py), with k up to 15 chosen by cross-validation.
"""

from collections.abc import Sequence
from itertools import compress, islice
from math import inf, isfinite
from typing import NamedTuple

from linalg import Floats, Lists, Matrix, Rows, steps, transpose, watchable
from linalg.core.checks import whole_number
from linalg.core.randomness import generator

from ...algorithms.missing_values_em import Normal
from ...core.statistics import never_negative
from ...estimator.inputs import as_dataset
from ...estimator.scaling import ColumnScale, scaled, unscaled
from .cost import (
    CHOOSING_VALUES,
    FITTING_VALUES,
    MOST_CHOSEN,
    is_wide,
    sparse_columns,
    suits_quick_em,
    typical_missing,
)
from .cross_validation import Progress, choose_k, criterion_for_filling
from .filling_model import filled_rows, improving_models
from .maximum_likelihood import EMOptions, most_likely
from .missing_patterns import column_scales, imputed, is_complete, zero_filled
from .model import MAX_ITER
from .neighbours import correct_from_neighbours
from .posterior import impute_rows

# The ridge, tolerance and most steps of the quick EM. A given k asks for that very model, but
# nearly constant columns can keep it from settling. A tolerance of 0.2 adds 2% to the error.
PLAIN, GUARDED = (0.0, 0.01, 30), (0.3, 0.2, 100)


class Filling(NamedTuple):
    rows: Matrix
    k: int  # The number of components is 0 if there was nothing to learn or nothing to fill.


def fill_gaps(X: Rows, k: int | None = None) -> Matrix:
    """Fill in every missing value (None or NaN) of a table, by probabilistic PCA.

    If the table has no negative value, no filled value is negative. The same holds for any column
    that has 20 or more values, none of them negative.

    Args:
        X: The data, with a row for each sample. Its columns may be in any units.
        k: The number of components, from 1 to the number of columns. None chooses it from the data.

    Returns:
        A filled copy of X. The observed values are not changed.

    Raises:
        InputError: k is out of range, an entry is infinite or is not a number, or a column has no
            observed value.

    >>> round(fill_gaps([[1, 200], [2, 400], [3, 600], [10, None]])[3, 1], 6)
    2000.0
    """
    return filling(X, k).rows


def filling(X: Rows, k: int | None = None, report: Progress = lambda progress: None) -> Filling:
    """`fill_gaps`, with the k that it used. `report` is told how the work is going."""
    data = as_dataset(X, gaps=True)
    if k is not None:
        k = whole_number("k", k, 1, data.rows.shape[1])
    if is_complete(data.rows):
        return Filling(data.rows, 0)
    scales, deviations = column_scales(data, standardize=True)
    rows = [list(compress(scaled(row, scales), deviations)) for row in data.rows]
    if len(rows[0]) < 2:  # No column can say anything about another.
        guesses, k = list(map(zero_filled, rows)), 0
    elif k:
        guesses, k = _filled(rows, rows, min(k, len(rows), len(rows[0])), report)
    else:
        guesses, k = _fill_transposed(rows, report) or _sparse_columns_last(rows, report)
    amounts = never_negative([list(filter(isfinite, column)) for column in zip(*data.rows)])
    floors = [0.0 if j in amounts else -inf for j in range(len(scales))]

    def restored(guess: Floats) -> Floats:
        varying = iter(guess)
        whole = [next(varying) if deviation else 0.0 for deviation in deviations]
        return list(map(max, floors, unscaled(whole, scales)))

    return Filling(imputed(data.rows, map(restored, guesses)), k)


def _fill_transposed(rows: Lists, report: Progress) -> tuple[Lists, int] | None:
    """A wide table has columns enough to show how its rows go together, as in the dual route.

    A column's mean is known only once it is filled, so each may be off by a constant.
    """
    used = [i for i, row in enumerate(rows) if any(map(isfinite, row))]
    n, d = len(used), len(rows[0])
    if not is_wide(n, d):
        return None
    columns = transpose(rows[i] for i in used)
    if not (model := _fit_quickly(_sample(columns, FITTING_VALUES), None, report, offsets=True)):
        return None
    filled = dict(zip(used, transpose(filled_rows(model, columns))))
    return [filled.get(i, [0.0] * d) for i in range(len(rows))], len(model.components)


def _sparse_columns_last(rows: Lists, report: Progress) -> tuple[Lists, int]:
    """A nearly empty column would stall EM, so it is learnt later, from the rows that have it."""
    if not (sparse := sparse_columns(rows)):
        return _filled(rows, rows, None, report)
    dense = [[x for j, x in enumerate(row) if j not in sparse] for row in rows]
    filled, k = _filled(dense, dense, None, report)
    for j in sparse:
        wider = [[*others[:j], row[j], *others[j:]] for others, row in zip(filled, rows)]
        guesses, _ = _filled(wider, [row for row in wider if isfinite(row[j])], None, report)
        filled = [[*others[:j], guess[j], *others[j:]] for others, guess in zip(filled, guesses)]
    return filled, k


def _filled(rows: Lists, known: Lists, k: int | None, report: Progress) -> tuple[Lists, int]:
    """The rows, filled by a model of the known ones, and its k."""
    sample = _sample(known, FITTING_VALUES)
    if model := _fit_quickly(sample, k, report):
        filled = filled_rows(model, rows)
        if not k and known is rows:
            report("comparing similar rows")
            correct_from_neighbours(filled, [bytes(map(isfinite, row)) for row in rows], model)
        return filled, k or len(model.components)
    deviations, criterion = [1.0] * len(rows[0]), criterion_for_filling(sample)
    options = EMOptions("auto", criterion.tol / 10, MAX_ITER)  # Going further fills no better.
    if not k:
        fewer = _sample(known, CHOOSING_VALUES)
        k, _ = choose_k(fewer, deviations, MOST_CHOSEN, options, report, criterion)
    k = min(k, len(sample))
    run = steps(watchable(most_likely), sample, deviations, k, options)
    for count, _step in enumerate(run, 1):
        report(f"k = {k}, step {count} of EM")
    parameters, _ = run.result
    return impute_rows(parameters, [ColumnScale()] * len(deviations), rows).tolist(), k


def _fit_quickly(
    rows: Sequence[Floats], k: int | None, report: Progress, offsets: bool = False
) -> Normal | None:
    """The model, unless the table is too small, wide or sparse for this EM to settle quickly."""
    if not suits_quick_em(len(rows), len(rows[0]), typical_missing(rows), k):
        return None
    for ridge, tol, most_steps in [PLAIN, GUARDED] if k else [GUARDED]:
        models = islice(improving_models(rows, k, ridge, offsets=offsets), most_steps)
        for count, (model, distance) in enumerate(models, 1):
            report(f"k = {len(model.components)}, step {count} of EM")
            if distance < tol:
                return model
    return None


def _sample(rows: Sequence[Floats], values: int) -> list[Floats]:
    """Random rows that give each column this many values, so a sparse column loses none."""
    wanted, taken = [values] * len(rows[0]), []
    for row in generator(0).sample(rows, len(rows)):
        if any(count > 0 and isfinite(x) for count, x in zip(wanted, row)):
            wanted = [count - isfinite(x) for count, x in zip(wanted, row)]
            taken.append(row)
    return taken
