"""Audit homework that is written in numpy, and exit with 1 if a verdict is untrue.

    PYTHONPATH=. python benchmarks/homework

Each slip is planted, so the true headline and the true causes are known.
"""

import sys
import warnings
from functools import partial

import more_solvers as more
import solvers
from sklearn.decomposition import PCA

from linalg import audit_eigen, audit_svd
from pca import audit_pca

STRICT = partial(audit_eigen, timeout=60)
ALL = partial(STRICT, extreme=False, tol=1e-6)
DEFINITE = partial(ALL, matrices="positive definite")
SVD = partial(audit_svd, extreme=False, tol=1e-6)
TABLES = partial(audit_pca, extreme=False)
PASSED, FAILED = "audit: passed all", "audit: FAILED"

# The audit, the function, its options, words of its headline, and words of each true cause.
HOMEWORK = [
    (STRICT, solvers.jacobi, {}, "passed all 24 ordinary matrices, but not", ["is scaled"]),
    (STRICT, solvers.jacobi, {"threshold": 1e-8}, "digits on all 24 ordinary", ["is scaled"]),
    (ALL, solvers.jacobi, {"slip": "JV"}, FAILED, []),
    (DEFINITE, solvers.qr_algorithm, {}, PASSED, []),
    (ALL, solvers.qr_algorithm, {}, FAILED, ["± pair"]),
    (ALL, solvers.qr_algorithm, {"slip": "QR"}, FAILED, []),
    (ALL, solvers.qr_algorithm, {"slip": "QV"}, FAILED, []),
    (DEFINITE, solvers.power_with_deflation, {}, PASSED, []),
    (DEFINITE, solvers.power_with_deflation, {"slip": "rows"}, FAILED, ["in rows"]),
    (SVD, solvers.svd_by_two_eigenproblems, {}, FAILED, ["signs of u and v"]),
    (TABLES, solvers.pca_by_eig, {"slip": "grand mean"}, FAILED, ["whole table"]),
    (TABLES, solvers.pca_by_eig, {"slip": "rows"}, FAILED, ["Take its columns"]),
    (audit_pca, solvers.pca_by_svd, {}, "9 ordinary tables and all 7 extreme", []),
    (TABLES, solvers.pca_by_svd, {"slip": "singular values"}, FAILED, ["are singular values"]),
    (TABLES, solvers.pca_by_svd, {"slip": "U"}, FAILED, ["U from the SVD"]),
    (TABLES, solvers.ByEigh, {}, PASSED, []),
    (TABLES, solvers.ByEigh, {"slip": "ascending"}, FAILED, ["not the k largest"]),
    (audit_pca, PCA, {}, "passed all 9 ordinary tables, but not 1 of", ["before it is called"]),
    (partial(ALL, timeout=1), more.shifted_qr, {}, "(no vectors were checked): FAILED", []),
    (DEFINITE, more.subspace_iteration, {}, PASSED, []),
    (DEFINITE, more.deflation_without_the_value, {}, "values were checked): FAILED", []),
    (ALL, more.scaled_to_largest_entry, {}, FAILED, ["length 1"]),
    (SVD, more.one_sided_jacobi, {}, FAILED, ["on the transpose"]),
    (TABLES, more.nipals, {}, PASSED, []),
    (TABLES, more.covariance_of_rows, {}, FAILED, ["covariance of the rows"]),
    (TABLES, more.percentages, {}, FAILED, ["percentages"]),
    (TABLES, more.scores_first, {}, FAILED, []),
    (TABLES, more.CentresInPlace, {}, FAILED, ["before its means were subtracted"]),
]


def is_true(report, headline, causes):
    """Whether the headline is right, each cause given is true, and each true cause is given."""
    reasons = {failure.reason for failure in report.failures} - {""}
    return (
        headline in str(report).splitlines()[0]
        and all(any(cause in reason for cause in causes) for reason in reasons)
        and all(any(cause in reason for reason in reasons) for cause in causes)
    )


def main():
    wrong = 0
    for audit, function, options, headline, causes in HOMEWORK:
        report = audit(partial(function, **options))
        true = is_true(report, headline, causes)
        wrong += not true
        print(f"{'true ' if true else 'WRONG'} {function.__name__} {options or ''}")
        print(f"      {str(report).splitlines()[0]}" if true else report)
    print(f"{len(HOMEWORK) - wrong} of {len(HOMEWORK)} verdicts are true")
    return 1 if wrong else 0


if __name__ == "__main__":
    warnings.simplefilter("ignore", RuntimeWarning)  # The extreme matrices overflow on purpose.
    sys.exit(main())
