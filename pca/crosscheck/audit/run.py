"""Running a PCA function or class on every table of the gallery."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import isclose
from typing import Any

from linalg import AuditReport, Case, InputError
from linalg.verify.answers import read_parts, read_vector
from linalg.verify.audit import TIMEOUT, Audit, Tried, check_options
from linalg.verify.calling import as_lists, call
from linalg.verify.faults import Fault

from .judge import judge_pca
from .tables import pca_gallery, truth

TOLERANCE = 1e-6  # Six digits are more than a report prints, and a first solver can reach them.


def audit_pca(
    function: Callable[..., Any],
    *,
    extreme: bool = True,
    tol: float | None = None,
    timeout: float = TIMEOUT,
) -> AuditReport:
    """Try a PCA on tables whose answers are known, and return an `AuditReport`.

    Args:
        function: It is called as `function(X, k)`, where X is a list of rows, or a numpy array if
            lists make it raise. It returns the k largest variances, descending; their components,
            in rows; and the scores. Any signs pass. The divisor may be n or n − 1, if it is always
            the same. It may instead be a class like scikit-learn's, or a `functools.partial` of
            one. A class is used as `function(k).fit(X)`, and the fitted model must have
            `explained_variance_`, `components_` and `transform`.
        extreme: False leaves out the tables that were made to break a PCA.
        tol: The relative error allowed in each variance, in the components and in the scores. The
            default is 1e-6.
        timeout: The seconds allowed for each table.

    Raises:
        InputError: If an argument is invalid. An error that the function raises is not passed on,
            but is listed in the report as a failure.

    >>> from pca import PCA
    >>> audit_pca(PCA)
    PCA audit: passed all 9 ordinary tables and all 7 extreme ones
    """
    check_options(function, tol, timeout)

    def run(case: Case) -> Any:
        X, k = case.matrix.tolist(), len(case.values)
        if not isinstance(function.func if isinstance(function, partial) else function, type):
            return call(function, X, k)
        model = call(function, k)
        fitted = call(model.fit, X)
        model = fitted if hasattr(fitted, "components_") else model  # `fit` may return nothing.
        return as_lists([model.explained_variance_, model.components_, call(model.transform, X)])

    audit = Audit("PCA audit", "tables", run, _easier_cases, timeout)
    tried = audit.outcomes(pca_gallery(), extreme)
    ddof = _usual_ddof(tried)

    def judge(case: Case, result: Any) -> Fault | None:
        return judge_pca(case.matrix, len(case.values), result, float(tol or TOLERANCE), ddof)

    return audit.report(tried, judge)


def _usual_ddof(tried: Tried) -> int:
    """1 if more of the answers begin with a true variance for the divisor n − 1 than for n."""
    votes = [0, 0]
    for case, outcome in tried:
        n, true = len(case.matrix), truth(case.matrix).variances
        with suppress(InputError):
            [variances] = read_parts(outcome and outcome.result, "variances")
            first = read_vector(variances, "variances")[0]
            for ddof in (0, 1):
                # On the tallest table, the two divisors differ by five times this tolerance.
                votes[ddof] += any(isclose(first, x * n / (n - ddof), rel_tol=1e-3) for x in true)
    return int(votes[1] > votes[0])


def _easier_cases(case: Case) -> Iterator[tuple[str, Case]]:
    """The table, already centred. Its variances are the same."""
    finding = "It passes on this table if the column means are subtracted before it is called."
    yield finding, case._replace(matrix=truth(case.matrix).Z)
