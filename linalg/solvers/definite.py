"""The eigenvalues of a positive definite matrix, from the SVD of its Cholesky factor.

If A = RᵀR and R = USVᵀ, then A = VS²Vᵀ. The accuracy of Cholesky's method does not depend on the
units of A's rows and columns. With pivoting it gives an R whose rows descend in size, so that even
the smallest singular value of R can be found accurately.
"""

from collections.abc import Sequence
from math import sqrt

from ..algorithms.cholesky import cholesky, largest
from ..core.errors import NotPositiveDefiniteError
from ..core.messages import Advice, Option
from ..kernels.ordering import unsorted
from ..kernels.vectors import Floats, Lists
from ..watching.reductions import factoring
from ..watching.steps import Steps
from ..watching.view import UserView
from .golub_kahan import preconditioned_svd, triangle_svd
from .spectrum import Options, Spectrum


def cholesky_eigenpairs(A: Lists, options: Options) -> Steps[Spectrum]:
    if found := (yield from eigenpairs_if_definite(A, options)):
        return found
    raise NotPositiveDefiniteError(
        Option("method", "cholesky"),
        " needs a positive definite matrix, but this one has an eigenvalue that "
        "is negative, or zero to rounding",
        Advice(": use ", Option("method", "auto")),
    )


def eigenpairs_if_definite(A: Lists, options: Options) -> Steps[Spectrum | None]:
    """None if A is not positive definite."""
    moves = list(cholesky(A.__getitem__, [row[i] for i, row in enumerate(A)], largest))
    if len(moves) < len(A):
        return None
    view = UserView(sqrt(options.view.scale))
    found = yield from factor_svd(moves, options._replace(view=view))
    return found._replace(values=[s * s for s in found.values])


def factor_svd(factor: Sequence[tuple[int, Floats]], options: Options) -> Steps[Spectrum]:
    """The values and right vectors of R, given each pivot with its row."""
    order = [p for p, _ in factor]
    order += sorted(set(range(len(factor[0][1]))).difference(order))
    R = [[row[j] for j in order] for _, row in factor]
    yield factoring(R, options.view)
    if len(R) == len(order):
        found = yield from triangle_svd(R, options)
    else:
        view = options.view._replace(transposed=True)
        of_transpose = options._replace(left=True, right=False, view=view)
        found = (yield from preconditioned_svd(R, of_transpose)).transposed()
    return found._replace(rights=unsorted(found.rights, order))
