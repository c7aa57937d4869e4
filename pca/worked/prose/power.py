"""The steps of power iteration."""

from collections.abc import Iterator, Sequence

from ...render.blocks import Block, say
from ...render.maths import fraction, indexed
from ..notation import Notation
from ..power import Iteration
from .tables import vector


def iterating(iterations: Sequence[Iteration], write: Notation) -> Iterator[Block]:
    yield say(
        "Multiply the latest vector $x$ by $A$. The entry of the product with the largest absolute "
        "value is the divisor $c$. Divide the product by $c$ to get the next $x$."
    )
    for i, step in enumerate(iterations):
        product, c = indexed("Ax", i - 1), indexed("c", i)
        yield say("Iteration {}:", str(i + 1))
        yield write.equation(product, vector(step.product))
        yield write.equation(c, step.estimate)
        yield write.equation(indexed("x", i), fraction(product, c), vector(step.vector))


def estimates(iterations: Sequence[Iteration], write: Notation) -> Iterator[Block]:
    last, i = iterations[-1], len(iterations) - 1
    x = vector(last.vector)
    yield say("The last divisor estimates the eigenvalue, and the last vector its eigenvector.")
    yield write.equation(indexed("c", i), last.estimate)
    yield write.equation(indexed("x", i), x, write.decimals.written(x))
