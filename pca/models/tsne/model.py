"""`TSNE`: a map in which each row stays beside its neighbours (van der Maaten and Hinton, 2008).

P says how likely each pair of rows is to be neighbours in the data, and Q says the same of the map.
The points are moved to make KL(P‖Q) small. That cost is high when neighbours are drawn far apart,
and low when strangers are drawn close, so neighbourhoods can be trusted and long distances cannot.
"""

from collections.abc import Iterator
from itertools import islice
from math import ceil
from typing import Any, Self

from linalg import (
    ConvergenceError,
    Floats,
    InputError,
    Matrix,
    Rows,
    Step,
    Steps,
    Watch,
    finite_float,
    generator,
    one_of,
    power_of_two_near,
    stopping_rule,
    watchable,
    whole_number,
)

from ...data.dataset import as_dataset
from ...render.words import counted
from ..base import Model
from .affinities import Affinities, add_row, in_full, row_sums
from .descent import Move, as_columns, descend
from .exact import ExactCost, kl_divergence, map_probabilities
from .neighbours import nearest_neighbours
from .sparse import TreeCost
from .start import INITS, first_map

METHODS = ("auto", "exact", "tree")
AUTO_EXACT_ROWS = 200
MOST_ROWS = {"exact": 2_000, "tree": 20_000}
MOST_ROWS_IN_FULL = 5_000  # for P and Q as matrices
MOST_SEARCH = 1e11  # n²d
MOST_PAIRS = 4_000_000  # n times the neighbours of each
TOL, MAX_ITER = 3e-4, 2_000
WINDOW = 10  # progress is judged over this many iterations
SMALL_KL = 0.01  # a perfect map may lie at infinity, so below this, progress is not relative


class TSNE(Model):
    """t-distributed stochastic neighbour embedding.

    `perplexity` is roughly how many neighbours each row cares about. `method` is "exact", "tree"
    (much faster, for two dimensions) or "auto". `init` is "pca" or "random". The fit stops when an
    iteration lowers the cost by less than the fraction `tol`, on average.

    >>> a, b, c, d = TSNE(perplexity=1.5).fit_transform([[0], [1], [10], [11]])
    >>> from math import dist
    >>> dist(a, b) < dist(b, c) > dist(c, d)
    True
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        perplexity: float = 30,
        method: str = "auto",
        init: str = "pca",
        early_exaggeration: float = 4,
        tol: float | None = None,
        max_iter: int | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.perplexity = perplexity
        self.method = method
        self.init = init
        self.early_exaggeration = early_exaggeration
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state

    @watchable
    def fit(self, X: Rows, y: Any = None, *, watch: Watch = None) -> Steps[Self]:
        """Map the rows of X. `y` is ignored."""
        data = as_dataset(X)
        rows, n = _near_one(data.rows), len(data.rows)
        k = whole_number("n_components", self.n_components, 1, 50)
        tol, max_iter = stopping_rule(self.tol, self.max_iter, TOL, MAX_ITER)
        exaggeration = finite_float(self.early_exaggeration, "early_exaggeration")
        perplexity = finite_float(self.perplexity, "perplexity")
        if not 1 <= perplexity <= n - 1:
            raise InputError(f"perplexity must be from 1 to {n - 1}: try {max(1, (n - 1) // 3)}")
        method = one_of("method", self.method, METHODS)
        if method == "auto":
            method = "exact" if n <= AUTO_EXACT_ROWS or k != 2 else "tree"
        start = first_map(rows, k, one_of("init", self.init, INITS), generator(self.random_state))
        P: Affinities = [{} for _ in rows]
        count = n - 1 if method == "exact" else min(n - 1, ceil(3 * perplexity))
        for i, neighbours in enumerate(nearest_neighbours(rows, count)):
            add_row(P, i, neighbours, perplexity)
        cost = ExactCost(P) if method == "exact" else TreeCost(P, perplexity)
        kls = []
        for t, move in enumerate(islice(descend(cost, start, row_sums(P), exaggeration), max_iter)):
            if watch:
                yield watch.step(
                    "settle",
                    move.kind,
                    f"Step {t}",
                    lambda y=move.y: zip(*as_columns(y, n)),
                    [],
                    move.kl,
                )
            if move.kind != "momentum":
                kls.append(move.kl)
                if len(kls) > WINDOW and kls[-WINDOW - 1] - move.kl <= WINDOW * tol * max(
                    move.kl, SMALL_KL
                ):
                    break
        else:
            raise ConvergenceError("t-SNE did not converge: raise max_iter")
        self.embedding_ = Matrix.unchecked(zip(*as_columns(move.y, n)))
        self.kl_divergence_ = kl_divergence(P, self.embedding_)
        self.n_iter_, self.method_, self._P = t + 1, method, P
        self._remember_columns(data)
        return self

    def fit_transform(self, X: Rows, y: Any = None) -> Matrix:
        """The map, with a row for each row of X."""
        return self.fit(X).embedding_


def _near_one(X: Matrix) -> Matrix:
    if all(row == X[0] for row in X):
        raise InputError("all the rows are identical, so there is nothing to map")
    return X / power_of_two_near(max(max(map(abs, row)) for row in X))
