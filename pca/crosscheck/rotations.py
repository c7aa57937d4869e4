"""Vectors that are a rotation of ours. A rotation agrees only where that is evidence.

With every component kept, any square root of the covariance matrix is a rotation of the loadings,
a Cholesky factor among them, so only varimax agrees. With fewer kept, any orthogonal one does.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from math import dist, hypot

from linalg import Floats, Matrix, frobenius, lstsq, normalized, svd

from ..algorithms.varimax import NEGLIGIBLE, varimax
from ..core.varimax import MOST_SWEEPS
from .conventions import Quantity
from .layouts import Block, Layout
from .readings import Fit, Frame
from .tolerance import Series, compared

VARIMAX_ANGLE = 0.02  # In radians. Programs stop early: R stops when a step gains less than 1e-5.
FILLINGS = 200  # The most rounds of estimating the blanks in a table of rotated loadings.
SAMPLED = 7  # The entries that the quick test uses. It takes four wrong ones to fail it.


def fit_of_rotated(
    frame: Frame, block: Block, layout: Layout, quantity: Quantity, oblique: bool
) -> Fit | None:
    """The vectors as R times ours, for the nearest R, if that is a rotation that counts."""
    reference, series, entries = frame.reference, layout.series, layout.entries
    k, m, rank = len(series), len(entries), sum(s > 0 for s in reference.s)
    in_order = sorted(layout.places or range(k)) == list(range(k))
    if quantity.squares or not in_order or not 1 < k <= min(m, rank):
        return None
    unit, d = quantity.name == "unit", len(reference.components[0])
    if unit and k == d and not block.rotated:  # Every orthogonal matrix is a rotation of these.
        return None
    lengths = [frame.predicted(quantity, j, reference.s[j]) for j in range(k)]

    def unrotated(entries: Sequence[int]) -> Matrix:
        vectors = (reference.vector(block.part, j, entries, quantity.relative) for j in range(k))
        return Matrix([length * x for x in v] for length, v in zip(lengths, vectors))

    shift, angle = max(map(Series.max_shift, series)), max(map(Series.max_angle, series))
    slack = k * (shift + frame.tol * max(lengths))
    if not oblique and not _keeps_lengths(series, unrotated(entries[:SAMPLED]), slack):
        return None
    ours = unrotated(entries)
    # Each possible mistake asks about the same table again, and filling its blanks is slow.
    key = Matrix(one.values for one in series), series[0].cutoff, ours, oblique
    if key not in reference.rotations:
        mixture = _any_mixture if oblique else _orthogonal_mixture
        reference.rotations[key] = _nearest(series, ours, mixture)
    R = reference.rotations[key]
    fit = Fit(block, layout, quantity, [*range(k)], {}, {}, "oblique" if oblique else "other")
    for j, (given, turned) in enumerate(zip(series, R @ ours)):
        fit.matches[j] = compared(given, turned, frame.tol, frame.tol / 10 * hypot(*turned) + shift)
        fit.weights[j] = [*R[j], *[0.0] * (reference.most - k)]
    turns, is_evidence = not _only_reorders(R, 0.005 + angle), k < min(m, rank)
    if oblique:  # Vectors that repeat one another do not span the space.
        sizes = svd(R).S
        spans = sizes[-1] > (0.01 + angle) * sizes[0]
        return fit if fit.right and turns and is_evidence and spans else None
    loadings = Matrix(reference.components[j] * (1 if unit else reference.s[j]) for j in range(k))
    if (turns or block.rotated) and _is_varimax(R @ loadings, VARIMAX_ANGLE + angle):
        return fit._replace(rotation="varimax")
    # An unfinished iteration leaves unit vectors rotated too, so they need a label that says so.
    return fit if fit.right and turns and is_evidence and (block.rotated or not unit) else None


def _is_varimax(loadings: Matrix, angle: float) -> bool:
    """Whether varimax, with or without Kaiser's normalisation, turns them by less than the angle.

    The sweeps stop as soon as they have turned further, so a wrong answer costs only one sweep.
    """
    scaled = loadings / frobenius(loadings)
    normalised = Matrix(normalized(x) for x in scaled.T if hypot(*x) > NEGLIGIBLE).T
    for L in normalised, scaled:
        R = Matrix.identity(len(L)).tolist()
        if all(_only_reorders(R, angle) for _ in islice(varimax(L.tolist(), R), MOST_SWEEPS)):
            return True
    return False


def _keeps_lengths(series: Sequence[Series], ours: Matrix, slack: float) -> bool:
    """A quick test: an orthogonal rotation keeps the length of each variable's or row's entries.

    Most of the first few are enough, so that a rotation with one wrong number is still found.
    """
    kept = []
    for theirs, right in zip(zip(*(one.values for one in series)), zip(*ours)):
        longest = hypot(*(x or series[0].cutoff for x in theirs))
        kept.append(hypot(*theirs) - slack <= hypot(*right) <= longest + slack)
    return 2 * sum(kept) >= len(kept)


def _nearest(
    series: Sequence[Series], ours: Matrix, mixture: Callable[[Matrix, Matrix], Matrix]
) -> Matrix:
    """The R for which R·ours is nearest. Blanks are filled from each answer to get a better one."""
    theirs, size = Matrix(one.values for one in series), hypot(*ours[0]) or 1.0
    for _round in range(FILLINGS):
        R = mixture(theirs / size, ours / size)
        turned = R @ ours
        before, theirs = theirs, Matrix(map(Series.filled, series, turned))
        # Stop when the steps are far too small to make up the difference that remains.
        step, difference = (max(map(dist, theirs, other)) for other in (before, turned))
        if step < max(1e-6 * size, difference / 50):
            break
    return R


def _orthogonal_mixture(theirs: Matrix, ours: Matrix) -> Matrix:
    """The orthogonal Procrustes problem is solved by UVᵀ, from the SVD of theirs·oursᵀ."""
    U, _, Vt = svd(theirs @ ours.T)
    return U @ Vt


def _any_mixture(theirs: Matrix, ours: Matrix) -> Matrix:
    return Matrix(lstsq(ours.T, row) for row in theirs)


def _only_reorders(R: Sequence[Floats], angle: float) -> bool:
    return all(sorted(map(abs, row))[-2] < angle * hypot(*row) for row in R)
