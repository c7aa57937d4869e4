"""How much of a t-SNE fit is still to come."""

from linalg.core.checks import whole_number

from .limits import exaggeration_steps

LBFGS_STEPS = 60  # A usual fit takes this many steps of L-BFGS, after the early exaggeration.
LBFGS_COST = 3  # One of those steps takes as long as this many steps of early exaggeration.


def tsne_steps_left(n: int, done: int, init: str = "pca") -> int:
    """Estimate how much of a t-SNE fit is left, counted in iterations like the latest one.

    A fit takes quick steps during early exaggeration, and then slower steps of L-BFGS.

    Args:
        n: The number of rows.
        done: The number of iterations taken so far.
        init: The first map, "pca" or "random", as in `TSNE`.

    Returns:
        A number to multiply by the time of the latest iteration, which gives the time left. It is
        0 once a fit has run for longer than is usual.

    Raises:
        InputError: `n` or `done` is not a whole number.

    >>> tsne_steps_left(1000, done=100)  # 50 quick steps, then 60 that are 3 times as slow
    230
    """
    left = exaggeration_steps(whole_number("n", n), init) - whole_number("done", done, 0)
    return left + LBFGS_COST * LBFGS_STEPS if left >= 0 else max(0, left + LBFGS_STEPS)
