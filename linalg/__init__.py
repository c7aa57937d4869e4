"""Linear algebra from scratch, on the standard library alone.

>>> from linalg import eigen
>>> eigen([[2, 1], [1, 2]], method="jacobi").values
Vector([3.0, 1.0])

Each name is loaded on first use, so that a program pays only for what it runs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # An editor or a type checker reads these lines, because it cannot run the table below.
    from .algorithms.lu import back_substitute as back_substitute
    from .core.array import (
        Labels as Labels,
        Mask as Mask,
        Matrix as Matrix,
        Rows as Rows,
        Vector as Vector,
    )
    from .core.errors import (
        ConvergenceError as ConvergenceError,
        InputError as InputError,
        NotPositiveDefiniteError as NotPositiveDefiniteError,
        NotSymmetricError as NotSymmetricError,
        ShapeError as ShapeError,
        SingularMatrixError as SingularMatrixError,
    )
    from .kernels.ordering import leading_sign as leading_sign, oriented as oriented
    from .kernels.outlines import float_rows as float_rows
    from .kernels.products import (
        combination as combination,
        combinations as combinations,
        gram as gram,
        orthogonalized as orthogonalized,
        subtract_combination as subtract_combination,
    )
    from .kernels.vectors import (
        EPSILON as EPSILON,
        Floats as Floats,
        Lists as Lists,
        dot as dot,
        dots as dots,
        frobenius as frobenius,
        normalized as normalized,
        transpose as transpose,
    )
    from .solvers.applications import (
        cond as cond,
        low_rank as low_rank,
        norm as norm,
        outer as outer,
        rank as rank,
        trace as trace,
    )
    from .solvers.eigen import Eigen as Eigen, eigen as eigen, eigenvalues as eigenvalues
    from .solvers.exact_gram import exact_right_singular as exact_right_singular
    from .solvers.factorizations import (
        QR as QR,
        PivotedQR as PivotedQR,
        bidiagonalize as bidiagonalize,
        cholesky as cholesky,
        pivoted_qr as pivoted_qr,
        qr as qr,
        triangular_factor as triangular_factor,
        tridiagonalize as tridiagonalize,
    )
    from .solvers.least_squares import lstsq as lstsq, pinv as pinv
    from .solvers.power import (
        PowerResult as PowerResult,
        inverse_iteration as inverse_iteration,
        power_iteration as power_iteration,
        rayleigh_iteration as rayleigh_iteration,
    )
    from .solvers.svd import (
        SVD as SVD,
        RightSingular as RightSingular,
        right_singular as right_singular,
        singular_values as singular_values,
        svd as svd,
    )
    from .solvers.systems import LU as LU, det as det, inv as inv, lu as lu, solve as solve
    from .verify.audit import audit_eigen as audit_eigen, audit_svd as audit_svd
    from .verify.certify import (
        certify_eigenvalues as certify_eigenvalues,
        certify_singular_values as certify_singular_values,
    )
    from .verify.characteristic import characteristic_polynomial as characteristic_polynomial
    from .verify.gallery import (
        Case as Case,
        eigen_gallery as eigen_gallery,
        svd_gallery as svd_gallery,
    )
    from .verify.polynomials import (
        divide_polynomials as divide_polynomials,
        square_free_parts as square_free_parts,
    )
    from .verify.report import AuditReport as AuditReport, Failure as Failure
    from .verify.residuals import (
        Errors as Errors,
        eigen_errors as eigen_errors,
        eigen_ratios as eigen_ratios,
        svd_errors as svd_errors,
        svd_ratios as svd_ratios,
    )
    from .verify.roots import real_roots as real_roots
    from .watching.power import Iterate as Iterate
    from .watching.steps import (
        Narration as Narration,
        Run as Run,
        Step as Step,
        Steps as Steps,
        drain as drain,
        nested as nested,
        steps as steps,
        watchable as watchable,
    )

__version__ = "0.3.0"

_HOMES = {
    "kernels.ordering": "leading_sign oriented",
    "kernels.outlines": "float_rows",
    "kernels.products": "combination combinations gram orthogonalized subtract_combination",
    "kernels.vectors": "EPSILON Floats Lists dot dots frobenius normalized transpose",
    "algorithms.lu": "back_substitute",
    "core.array": "Labels Mask Matrix Rows Vector",
    "core.errors": (
        "ConvergenceError InputError NotPositiveDefiniteError NotSymmetricError ShapeError "
        "SingularMatrixError"
    ),
    "watching.power": "Iterate",
    "watching.steps": "Narration Run Step Steps drain nested steps watchable",
    "solvers.applications": "cond low_rank norm outer rank trace",
    "solvers.eigen": "Eigen eigen eigenvalues",
    "solvers.exact_gram": "exact_right_singular",
    "solvers.factorizations": (
        "QR PivotedQR bidiagonalize cholesky pivoted_qr qr triangular_factor tridiagonalize"
    ),
    "solvers.least_squares": "lstsq pinv",
    "solvers.power": "PowerResult inverse_iteration power_iteration rayleigh_iteration",
    "solvers.svd": "SVD RightSingular right_singular singular_values svd",
    "solvers.systems": "LU det inv lu solve",
    "verify.audit": "audit_eigen audit_svd",
    "verify.certify": "certify_eigenvalues certify_singular_values",
    "verify.characteristic": "characteristic_polynomial",
    "verify.gallery": "Case eigen_gallery svd_gallery",
    "verify.polynomials": "divide_polynomials square_free_parts",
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
