"""How much of a t-SNE fit is still to come."""

from linalg.core.checks import whole_number

from .limits import gathering_steps

SETTLING_STEPS = 60  # in a usual fit
SETTLING_COST = 3  # the time of one settling step, in gathering steps


def tsne_steps_left(n: int, done: int, init: str = "pca") -> int:
    """The work that is usually left after `done` iterations, in iterations like the latest one.

    Multiply it by the time of the latest iteration to estimate the time left. The map has n rows,
    and `init` is as in `TSNE`. A fit first gathers the clusters in quick steps, and then settles
    in slower ones. The result is 0 once a fit has run for longer than is usual. An `InputError` is
    raised unless n and `done` are whole numbers.

    >>> tsne_steps_left(1000, done=100)  # 50 gathering steps, then 60 that are 3 times as slow
    230
    """
    left = gathering_steps(whole_number("n", n), init) - whole_number("done", done, 0)
    return left + SETTLING_COST * SETTLING_STEPS if left >= 0 else max(0, left + SETTLING_STEPS)
