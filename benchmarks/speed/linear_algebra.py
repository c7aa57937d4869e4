"""Every job of `linalg`, beside numpy."""

from fractions import Fraction

import numpy as np
import scipy.linalg
from inputs import gaussian, same, with_spectrum
from measuring import holds, side_by_side

import linalg as ours
import pca


def solvers(n):
    A = with_spectrum(n, n, 1 / np.arange(1, n + 1))
    S, b = A.T @ A, gaussian(1, n)[0]
    rows, symmetric, side, M = A.tolist(), S.tolist(), b.tolist(), ours.Matrix(A)
    k, la = min(n, 3), np.linalg

    def eigen(method, k=None):
        return lambda: ours.eigen(symmetric, method=method, k=k).values

    def svd(method, k=None):
        return lambda: ours.svd(rows, method=method, k=k).S

    def eigh():
        return la.eigh(S)[0][::-1]

    def top(tol):
        return lambda values, expected: same(values, expected[:k], tol)

    def truncated():
        U, s, Vt = la.svd(A)
        return U[:, :k] * s[:k] @ Vt[:k]

    return [
        ("`Matrix(rows)`", lambda: ours.Matrix(rows), lambda: np.array(rows), same),
        ("`A @ B`", lambda: M @ M, lambda: A @ A, same),
        ("`A @ v`", lambda: M @ side, lambda: A @ b, same),
        ("`A + B`", lambda: M + M, lambda: A + A, same),
        (
            "`power_iteration`",
            lambda: ours.power_iteration(symmetric).value,
            lambda: eigh()[0],
            same,
        ),
        *[(f'`eigen`, "{m}"', eigen(m), eigh, same) for m in ("auto", "qr", "jacobi")],
        ('`eigen`, "power", k = 3', eigen("power", k), eigh, top(1e-9)),
        ("`eigenvalues`", lambda: ours.eigenvalues(symmetric), lambda: la.eigvalsh(S)[::-1], same),
        *[
            (f'`svd`, "{m}"', svd(m), lambda: la.svd(A)[1], same)
            for m in ("auto", "golub-kahan", "jacobi")
        ],
        ('`svd`, "lanczos", k = 3', svd("lanczos", k), lambda: la.svd(A)[1], top(1e-9)),
        ('`svd`, "randomized", k = 3', svd("randomized", k), lambda: la.svd(A)[1], top(1e-4)),
        ("`right_singular`", lambda: ours.right_singular(rows).Vt, lambda: la.svd(A)[2], same),
        ("`singular_values`", lambda: ours.singular_values(rows), lambda: la.svdvals(A), same),
        ("`qr`", lambda: ours.qr(rows).Q, lambda: la.qr(A)[0], same),
        (
            "`pivoted_qr`",
            lambda: ours.pivoted_qr(rows).R,
            lambda: scipy.linalg.qr(A, pivoting=True)[1],
            same,
        ),
        ("`cholesky`", lambda: ours.cholesky(symmetric), lambda: la.cholesky(S), same),
        ("`solve`", lambda: ours.solve(rows, side), lambda: la.solve(A, b), same),
        ("`lstsq`", lambda: ours.lstsq(rows, side), lambda: la.lstsq(A, b)[0], same),
        ("`lu`", lambda: ours.lu(rows).U, lambda: scipy.linalg.lu(A)[2], same),
        ("`inv`", lambda: ours.inv(rows), lambda: la.inv(A), same),
        ("`pinv`", lambda: ours.pinv(rows), lambda: la.pinv(A), same),
        ("`det`", lambda: ours.det(rows), lambda: la.det(A), same),
        ("`A.mean(axis=0)`", lambda: M.mean(axis=0), lambda: A.mean(axis=0), same),
        ("`A[A[:, 0] > 0]`", lambda: M[M[:, 0] > 0], lambda: A[A[:, 0] > 0], same),
        (
            "`inverse_iteration`",
            lambda: ours.inverse_iteration(symmetric, shift=0.9).value,
            lambda: eigh()[0],
            same,
        ),
        (
            "`rayleigh_iteration`",
            lambda: ours.rayleigh_iteration(symmetric).value,
            eigh,
            holds(lambda value, values: min(abs(values - value)) < 1e-12),
        ),
        ("`low_rank`, k = 3", lambda: ours.low_rank(rows, k), truncated, same),
        ("`norm`", lambda: ours.norm(rows), lambda: la.norm(A), same),
        ("`rank`", lambda: ours.rank(rows), lambda: la.matrix_rank(A), same),
        ("`cond`", lambda: ours.cond(rows), lambda: la.cond(A), same),
    ]


def proofs_and_steps(n):
    A = gaussian(n, n) + gaussian(n, n).T
    rows, values = A.tolist(), np.linalg.eigvalsh(A)[::-1]
    pairs, triplets = ours.eigen(rows), ours.svd(rows)
    polynomial = ours.characteristic_polynomial(rows)

    def around(expected):
        return lambda intervals, _: same([float(low) for low, _ in intervals], expected)

    small = holds(lambda errors: max(errors) < 1e-13)
    return [
        ("`certify_eigenvalues`", lambda: ours.certify_eigenvalues(rows), None, around(values)),
        (
            "`certify_singular_values`",
            lambda: ours.certify_singular_values(rows),
            None,
            around(np.linalg.svdvals(A)),
        ),
        (
            "`characteristic_polynomial`",
            lambda: ours.characteristic_polynomial(rows),
            None,
            holds(lambda p: -p[1] == sum(map(Fraction, np.diag(A)))),
        ),
        ("`real_roots`", lambda: ours.real_roots(polynomial), None, around(values)),
        ("`eigen_errors`", lambda: ours.eigen_errors(rows, *pairs), None, small),
        ("`svd_errors`", lambda: ours.svd_errors(rows, *triplets), None, small),
        ("`steps(eigen, A)`", lambda: list(ours.steps(ours.eigen, rows)), None, holds(len)),
        ("`steps_text`", lambda: pca.steps_text(ours.eigen, rows), None, holds(len)),
        ("`steps_page`", lambda: pca.steps_page(ours.eigen, rows), None, holds(len)),
    ]


def audits():
    return [
        ("`audit_eigen(eigen)`", lambda: ours.audit_eigen(ours.eigen), None, holds(bool)),
        ("`audit_svd(svd)`", lambda: ours.audit_svd(ours.svd), None, holds(bool)),
    ]


def report():
    side_by_side("Linear algebra", "numpy", solvers, {"4 × 4": [4], "100 × 100": [100]})
    side_by_side("Proofs and steps", None, proofs_and_steps, {"4 × 4": [4], "30 × 30": [30]})
    side_by_side("Audits", None, audits, {"The whole gallery": []})
