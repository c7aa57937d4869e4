"""The small functions that `linalg` lends to `pca`, beside numpy."""

import numpy as np
import scipy.linalg
from inputs import gaussian, same, symmetric
from measuring import holds, side_by_side

import linalg as ours


def blocks(n):
    A, S, x, la = gaussian(n, n), symmetric(n), gaussian(1, n, 1)[0], np.linalg
    Q, R = la.qr(A)
    half = Q[: n // 2]
    rows, v, basis, upper = (array.tolist() for array in (A, x, half, R))
    pairs, triplets = ours.eigen(S), ours.svd(A)
    p = ours.characteristic_polynomial(np.diag(np.arange(n) // 2))  # every root is double
    modest = holds(lambda ratios: max(ratios) < 10)

    def case(function, arguments, theirs=None, check=same):
        return f"`{function.__name__}`", lambda: function(*arguments), theirs, check

    return [
        ("`Vector(v)`", lambda: ours.Vector(v), lambda: np.array(v), same),
        ("`dot`", lambda: ours.dot(v, v), lambda: x @ x, same),
        case(ours.dots, [rows, v], lambda: A @ x),
        case(ours.gram, [rows], lambda: A @ A.T),
        case(ours.combination, [v, rows], lambda: x @ A),
        case(ours.combinations, [rows, rows], lambda: A @ A),
        case(ours.subtract_combination, [v, v, rows], lambda: x - x @ A),
        case(ours.normalized, [v], lambda: x / la.norm(x)),
        case(ours.orthogonalized, [v, basis], lambda: x - half @ x @ half),
        case(ours.oriented, [v], lambda: x * np.sign(x[np.abs(x).argmax()])),
        case(ours.transpose, [rows], A.T.copy),
        case(ours.frobenius, [rows], lambda: la.norm(A)),
        case(ours.triangular_factor, [rows], lambda: la.qr(A.T, mode="r")),
        case(ours.back_substitute, [upper, v], lambda: scipy.linalg.solve_triangular(R, x)),
        case(ours.eigen_ratios, [S, *pairs], None, modest),
        case(ours.svd_ratios, [A, *triplets], None, modest),
        case(ours.square_free_parts, [p], None, holds(lambda parts: parts[0][1] == 2)),
        case(ours.divide_polynomials, [p, p], None, holds(lambda both: both == ([1], []))),
    ]


def report():
    side_by_side("Building blocks", "numpy", blocks, {"4 × 4": [4], "30 × 30": [30]})
