"""How long the descent in pca/algorithms/tsne.py runs by default."""

TOL, MAX_ITER = 5e-4, 2000


def gathering_steps(n: int, init: str) -> int:
    """The number of steps with early exaggeration, in which the clusters form.

    Small maps get more: their steps are cheap, and one misplaced cluster matters more in them.
    A random start gets more too, because its neighbours begin far apart.
    """
    return min(250 if init == "random" else 150, max(110, 200_000 // n))
