"""Linear algebra from scratch, on the standard library alone.

>>> from linalg import eigen
>>> eigen([[2, 1], [1, 2]], method="jacobi").values
Vector([3.0, 1.0])
"""

from .core.checks import one_of, stopping_rule, symmetric_matrix, whole_number
from .core.entries import finite_float, listed
from .core.errors import (
    ConvergenceError,
    InputError,
    NotPositiveDefiniteError,
    NotSymmetricError,
    ShapeError,
    SingularMatrixError,
)
from .core.kernels import (
    EPSILON,
    Floats,
    combination,
    dot,
    dots,
    gram,
    normalized,
    orthogonalized,
    subtract_combination,
    transpose,
)
from .core.matrix import Matrix, Rows
from .core.randomness import generator, random_direction
from .core.scaling import frobenius, power_of_two_near
from .core.signs import leading_sign, oriented
from .core.steps import Run, Step, Steps, Watch, drain, nested, steps, watchable
from .core.vector import Vector
from .factor.cholesky import cholesky
from .factor.qr import QR, PivotedQR, orthonormal_basis, pivoted_qr, qr
from .factor.solving import back_substitute, solve
from .singular.svd import SVD, RightSingular, right_singular, singular_values, svd
from .singular.uses import cond, low_rank, lstsq, norm, rank
from .symmetric.eigen import Eigen, eigen, eigenvalues
from .symmetric.power import PowerResult, power_iteration

# fmt: off
__all__ = [
    "ConvergenceError", "EPSILON", "Eigen", "Floats", "InputError", "Matrix",
    "NotPositiveDefiniteError", "NotSymmetricError", "PivotedQR", "PowerResult", "QR",
    "RightSingular", "Rows", "Run", "SVD", "ShapeError", "SingularMatrixError", "Step", "Steps",
    "Vector", "Watch", "back_substitute", "cholesky", "combination", "cond", "dot", "dots", "drain",
    "eigen", "eigenvalues", "finite_float", "frobenius", "generator", "gram", "leading_sign",
    "listed", "low_rank", "lstsq", "nested", "norm", "normalized", "one_of", "oriented",
    "orthogonalized", "orthonormal_basis", "pivoted_qr", "power_iteration", "power_of_two_near",
    "qr", "random_direction", "rank", "right_singular", "singular_values", "solve", "steps",
    "stopping_rule", "subtract_combination", "svd", "symmetric_matrix", "transpose", "watchable",
    "whole_number",
]
# fmt: on
