"""The default route to an SVD: a pivoted QR first, and then Golub–Kahan on the triangle R.

Reflections from the right mix columns, and so would drown a small column in the rounding errors of
a large one. QR reflects only from the left. With the longest rows first and the columns pivoted it
gives an R that is graded from large to small, and Golub–Kahan keeps the small singular values of
such a matrix. For a tall matrix this is also the cheaper route, since R is small.

Cost: mn² + n³ multiply-adds for the values.
"""

from collections.abc import Sequence
from itertools import starmap
from math import hypot
from operator import itemgetter

from ..core.kernels import Floats, transpose
from ..core.ordering import descending_order, unsorted
from ..core.reflections import reflect_back
from ..core.steps import Recorder, Step, Steps, Watch, followed_by
from ..factor.qr import triangularize
from ..symmetric.inverse_iteration import WORTHWHILE_ORDER
from .golub_kahan import golub_kahan, golub_kahan_by_inverse_iteration
from .triplets import Request, Triplets

EVEN = 4  # rows and columns whose lengths are within this factor have no grading to protect


def preconditioned(columns: Sequence[Floats], request: Request, watch: Watch) -> Steps[Triplets]:
    m, n = len(columns[0]), len(columns)
    quicker = n >= WORTHWHILE_ORDER and (request.left or request.right)
    solver = golub_kahan_by_inverse_iteration if quicker else golub_kahan
    lengths = list(map(hypot, *columns))  # of the rows
    if m <= 2 * n and _even(lengths) and _even(list(starmap(hypot, columns))):
        return (yield from solver(columns, request, watch))

    # Reflections treat all the rows below the triangle alike, and a long column is far quicker to
    # read in the order in which it was made.
    row_order = descending_order(lengths)
    row_order[n:] = sorted(row_order[n:])
    columns = list(map(itemgetter(*row_order), columns))
    if watch and row_order != sorted(row_order):
        yield _sort_step(watch, list(zip(*columns)), row_order)
    reflections, R, column_order = yield from triangularize(columns, pivot=True, watch=watch)

    def undo(of_R: Triplets) -> Triplets:
        lefts = unsorted(reflect_back(reflections, of_R.lefts, m), row_order)
        return Triplets(of_R.values, lefts, unsorted(of_R.rights, column_order))

    return (yield from followed_by(solver(transpose(R), request, watch), undo))


def _even(lengths: Floats) -> bool:
    return max(lengths) <= EVEN * min(lengths)


def _sort_step(watch: Recorder, rows: Sequence[Floats], order: Sequence[int]) -> Step:
    sentence = (
        f"Put the longest {watch.row}s first, from length {watch.number(hypot(*rows[0]))} down to "
        f"{watch.number(hypot(*rows[len(rows[0]) - 1]))}, so that short ones keep their digits."
    )
    moved = [([i for i, source in enumerate(order) if i != source], range(len(rows[0])))]
    below_diagonal = hypot(*[hypot(*row[:i]) for i, row in enumerate(rows)])
    return watch.step("triangularise", "sort", sentence, lambda: rows, moved, below_diagonal)
