"""Linear algebra from scratch, on the standard library alone.

>>> from linalg import eigen
>>> eigen([[2, 1], [1, 2]], method="jacobi").values
Vector([3.0, 1.0])

Each name is loaded on first use, so that a program pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # an editor or a type checker cannot read the table below
    # ruff: noqa: F401, F403
    from .algorithms.lu import back_substitute as back_substitute
    from .core.array import *
    from .core.checks import *
    from .core.decimals import *
    from .core.entries import *
    from .core.errors import *
    from .core.matrix import *
    from .core.randomness import *
    from .core.scaling import *
    from .core.vector import *
    from .kernels.ordering import *
    from .kernels.outlines import *
    from .kernels.products import *
    from .kernels.vectors import *
    from .solvers.applications import *
    from .solvers.eigen import *
    from .solvers.exact_gram import *
    from .solvers.factorizations import *
    from .solvers.least_squares import *
    from .solvers.power import *
    from .solvers.svd import *
    from .solvers.systems import *
    from .verify.audit import *
    from .verify.certify import *
    from .verify.characteristic import *
    from .verify.gallery import *
    from .verify.polynomials import *
    from .verify.report import *
    from .verify.residuals import *
    from .verify.roots import *
    from .watching.power import *
    from .watching.steps import *

# `pca source` follows plain imports, and needs these for its cut of method.py.
from .kernels.outlines import float_rows
from .kernels.products import combinations, gram
from .kernels.vectors import Floats, Lists, transpose

_HOMES = {
    "kernels.ordering": "leading_sign oriented",
    "kernels.outlines": "float_rows",
    "kernels.products": "combination combinations gram orthogonalized subtract_combination",
    "kernels.vectors": "EPSILON Floats Lists dot dots frobenius normalized transpose",
    "algorithms.lu": "back_substitute",
    "core.array": "Labels Mask",
    "core.checks": "one_of stopping_rule symmetric_matrix whole_number",
    "core.decimals": "long_decimals",
    "core.entries": "checked_rows finite_float listed",
    "core.errors": (
        "ConvergenceError InputError NotPositiveDefiniteError NotSymmetricError ShapeError "
        "SingularMatrixError"
    ),
    "core.matrix": "Matrix Rows",
    "core.randomness": "generator random_direction",
    "core.scaling": "power_of_two_near",
    "core.vector": "Vector",
    "watching.power": "Iterate",
    "watching.steps": "Narration Run Step Steps drain nested steps watchable",
    "solvers.applications": "cond low_rank norm outer pinv rank trace",
    "solvers.eigen": "Eigen eigen eigenvalues",
    "solvers.exact_gram": "exact_right_singular",
    "solvers.factorizations": (
        "QR PivotedQR bidiagonalize cholesky pivoted_qr qr triangular_factor tridiagonalize"
    ),
    "solvers.least_squares": "lstsq",
    "solvers.power": "PowerResult inverse_iteration power_iteration rayleigh_iteration",
    "solvers.svd": "SVD RightSingular right_singular singular_values svd",
    "solvers.systems": "LU det inv lu solve",
    "verify.audit": "audit_eigen audit_svd",
    "verify.certify": "certify_eigenvalues certify_singular_values",
    "verify.characteristic": "berkowitz characteristic_polynomial",
    "verify.gallery": "Case eigen_gallery svd_gallery",
    "verify.polynomials": "by_multiplicity divide_polynomials long_division square_free_parts",
    "verify.report": "AuditReport Failure",
    "verify.residuals": "Errors eigen_errors eigen_ratios svd_errors svd_ratios",
    "verify.roots": "real_roots",
}

if not TYPE_CHECKING:
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    __all__ = list(_HOME_OF)

    def __getattr__(name):
        if name not in _HOME_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
        return globals()[name]

    def __dir__():
        return sorted(__all__)
