"""`check`: is another program's result a correct PCA of this data, and under which conventions?"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from linalg import InputError, Rows, ShapeError
from linalg.core.checks import symmetric_matrix, truth_value
from linalg.core.messages import Option

from ..data.table import Table
from ..estimator.inputs import as_dataset
from ..render.english import listing
from .blocks import contents_of
from .conventions import Program, programs_called
from .inputs import grids_of, parts_of, row_names
from .readings import Problem
from .reference import PROPER, UNCENTRED, Data
from .report import Report
from .tolerance import TOL
from .verdicts import judged


def check(
    X: Rows,
    components: Any = None,
    variances: Any = None,
    scores: Any = None,
    *,
    covariance: bool = False,
    expect: str | None = None,
    tol: float = TOL,
) -> Report:
    """Judge another program's PCA of X. The report is true only if the result agrees.

    Give any of the three parts. Each is a list, an array, a DataFrame, or text that was pasted from
    a console. Labelled numbers are checked as what their label says, and the others may follow any
    convention. A component may have either sign, and those with equal variances may be rotated.

    Args:
        X: The data, with a row for each sample.
        components: Their components or loadings. It may also be a fitted model that has
            `components_` and `explained_variance_`, or the (U, S, Vt) of an SVD. If `variances`
            or `scores` is given too, it is checked in place of the model's own.
        variances: Their variances, standard deviations, proportions or the like.
        scores: Their scores, for all the rows or for some of them.
        covariance: Whether X is a covariance or correlation matrix, and not the data.
        expect: The one convention to accept, such as "textbook", "sklearn" or "prcomp". With "svd"
            or "truncatedsvd", the data is expected not to be centred.
        tol: A number may be off by half a unit of its last digit, plus `tol` times itself.

    Returns:
        A report with the `verdict`, the `findings` in sentences, and the `convention` that the
        result follows. `print(report)` shows it, and `help(report)` explains every attribute.

    Raises:
        InputError: If there is nothing to check, a text cannot be understood, an option is
            invalid, or X is not a table of finite numbers that has some variance.

    >>> check([[4, 2], [2, 3]], variances=[5.56, 1.44], covariance=True).verdict
    'agrees'
    >>> check([[4, 2], [2, 3]], variances=[5.65, 1.44], covariance=True).verdict
    'disagrees'
    """
    expected = [] if expect is None else programs_called(expect)
    if not (isinstance(tol, int | float) and 0 <= tol < 1):
        raise InputError(
            Option("tol"), f" must be at least 0 and below 1, such as 1e-10, but is {tol!r}"
        )
    covariance = truth_value("covariance", covariance)
    given = {"variances": variances, "components": None, "scores": scores}
    given |= {name: x for name, x in parts_of(components).items() if given[name] is None}
    given = {name: part for name, part in given.items() if part is not None}
    if not given:
        raise InputError(
            "there is nothing to check: give ",
            Option("components"),
            ", ",
            Option("variances"),
            " or ",
            Option("scores"),
        )
    if covariance and "scores" in given:
        raise InputError(
            Option("scores"), " cannot be checked against a covariance matrix: give the data"
        )
    problem = Problem(_as_data(X, covariance, expected), [], max(tol, 1e-14))
    return judged(_with_blocks(problem, given), expected)


def _with_blocks(problem: Problem, given: dict[str, Any]) -> Problem:
    """A printout that is given as several parts is taken only once."""
    blocks, unchecked, printouts = [], [], {}
    for name, part in given.items():
        with _naming([name]):
            printouts[name] = grids_of(part)
    for name, grids in printouts.items():
        asked = [x for x in given if printouts[x] == grids] if grids[1:] else [name]
        if name == asked[0]:
            with _naming(asked):
                contents = contents_of(grids, asked, problem)
            blocks += contents.blocks
            unchecked += [*contents.unchecked, *getattr(grids, "unchecked", ())]
    return problem._replace(blocks=sorted(blocks, key=lambda x: not x.asked), unchecked=unchecked)


@contextmanager
def _naming(parts: list[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"in the {listing(parts)}, ", error.message) from None


def _as_data(X: Rows, covariance: bool, expected: list[Program]) -> Data:
    data = as_dataset(X)
    matrix, names = data.rows, data.names
    n, d = matrix.shape
    if covariance and n != d:
        raise ShapeError(f"a covariance matrix is square, but this is {n} × {d}: is it the data?")
    matrix = symmetric_matrix(matrix) if covariance else matrix
    labels = (X.labels or ()) if isinstance(X, Table) else ()
    uncentred = expected and not covariance and not any(x.centered for x in expected)
    wanted = UNCENTRED if uncentred else PROPER
    return Data(matrix, covariance, names, row_names(X), tuple(labels), wanted)
