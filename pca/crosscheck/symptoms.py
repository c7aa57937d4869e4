"""What can still be said of a wrong result when no one mistake accounts for all of it."""

from collections.abc import Iterator
from math import hypot

from .conflicts import not_orthogonal
from .readings import Option, Reading

CLOSE = 0.3  # an error below this is a poor answer to the right question
STOPPED = "an iteration that was stopped early (lower its tolerance, or allow more steps)"
SAMPLED = "an approximate (randomized) solver (in scikit-learn, use svd_solver='full')"


def symptoms(nearest: Reading) -> Iterator[str]:
    if all(match.error > CLOSE for match in nearest.matches() if match.digits is not None):
        yield "Nothing comes close: this may be the PCA of other data, or of other rows."
    if (components := nearest.option("components")) and not components.fits:
        yield from _not_normalised(components)
        yield from not_orthogonal(components)
    yield from _not_converged(nearest)


def _not_normalised(components: Option) -> Iterator[str]:
    for place, (values, rounding) in sorted(zip(components.places, components.layout.series)):
        length = hypot(*values)
        if components.scale.name == "unit" and abs(length - 1) > hypot(*rounding) + 1e-6:
            yield f"The components are not normalised: PC{place + 1} has length {length:.7g}."
            return


def _not_converged(nearest: Reading) -> Iterator[str]:
    """A stopped iteration leaves a little of the next components, and sampling of distant ones."""
    faulty = [option for option in nearest.options if not option.fits]
    firsts = [next(match for match in option.matches() if match.wrong) for option in faulty]
    if any(match.error > CLOSE for match in firsts):
        return
    option, first = faulty[-1], firsts[-1]
    partial = len(option.places) < option.spectrum.rank
    if option.part == "variances":
        causes = [SAMPLED, STOPPED] if partial and first.given < first.expected else [STOPPED]
    else:
        near, far = _strays(option, first.place)
        if hypot(near, far) < first.error / 100:  # the direction is right, so the length is not
            return
        causes = [SAMPLED, STOPPED] if far > near else [STOPPED, SAMPLED] if partial else [STOPPED]
    yield f"It is close, but has not converged. That suggests {', or else '.join(causes)}."


def _strays(option: Option, place: int) -> tuple[float, float]:
    """How much of a vector lies along the other kept components or the next, and beyond those."""
    given, beyond = option.layout.series[option.places.index(place)], len(option.places) + 1
    coordinates = option.frame.yardstick.direction(option.part, given, place).coordinates
    near = [c for j, c in enumerate(coordinates[:beyond]) if j != place]
    return hypot(*near), hypot(*coordinates[beyond:])
