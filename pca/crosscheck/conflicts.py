"""Faults between vectors, or between parts, each of which is right by itself."""

from collections.abc import Iterator
from itertools import combinations
from math import dist

from linalg import dot, normalized

from .readings import Fit, Frame, Reading


def conflicts(reading: Reading) -> Iterator[str]:
    """A sentence on each fault."""
    frame, variances = reading.frame, reading.fit("variances")
    signed = [fit for fit in reading.fits if fit.part != "variances" and not fit.quantity.squares]
    scores = next((fit for fit in signed if fit.part == "scores"), None)
    tables = [fit for fit in signed if fit.part == "components"]
    # A printout may have the components both before and after a rotation.
    alike = [fit for fit in tables if scores and bool(fit.rotation) == bool(scores.rotation)]
    components = next(iter(alike or tables), None)
    if components and variances and {components.quantity.ddof, variances.quantity.ddof} == {0, 1}:
        yield "The components are scaled with one divisor, but the variances use the other."
    if scores and scores.rotation == "other" and not components and not scores.block.rotated:
        yield "The scores are a mixture of the right ones. If they were rotated, give the loadings."
    if components and scores:
        yield from _between(frame, components, scores)
    for fit in signed:
        yield from not_orthogonal(frame, fit)


def _between(frame: Frame, components: Fit, scores: Fit) -> Iterator[str]:
    scalings = {components.quantity.name, scores.quantity.name}
    if len(scalings & {"vegan_1", "vegan_2", "vegan_3"}) > 1:
        yield "The components are in one of vegan's scalings, but the scores are in another."
    V, T = components.vectors(), scores.vectors()
    for j in sorted(components.weights.keys() & scores.weights.keys()):
        a, b = components.weights[j], scores.weights[j]
        allowed = 2 * (V[j].max_angle() + T[j].max_angle()) + V[j].cutoff + 10 * frame.tol
        if dot(a, b) < -0.99 and max(map(abs, T[j].values)) > max(T[j].rounding):
            yield f"The signs of the scores and the components do not match, for PC{j + 1}."
        elif allowed < dist(a, b) < 1.9:
            yield f"The scores of PC{j + 1} are not the projections on that component."


def not_orthogonal(frame: Frame, fit: Fit) -> Iterator[str]:
    """Within a tie or a null space, nothing else keeps two vectors from being the same one."""
    size, _ = frame.reference.entries(fit.part)
    orthogonal = not (
        fit.rotation or fit.block.rotated or fit.quantity.relative or fit.quantity.squares
    )
    directed = []
    for j, v in fit.vectors().items():
        whole = len(v.values) == size and any(v.values) and not v.cutoff
        has_direction = frame.reference.size(j) or fit.quantity.name == "unit"
        settled = fit.right and j in fit.weights and len(frame.ties(j)) == 1
        if whole and has_direction and not settled:
            directed.append((j, v))
    for (i, a), (j, b) in combinations(directed if orthogonal else [], 2):
        cosine = abs(dot(normalized(a.values), normalized(b.values)))
        if cosine > a.max_angle() + b.max_angle() + 2 * frame.tol:
            yield (
                f"The {fit.part} are not orthogonal: the cosine of the angle between PC{i + 1} "
                f"and PC{j + 1} is {cosine:.2g}, where it should be 0."
            )
            return
