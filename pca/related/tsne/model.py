"""`TSNE`: the options, checks, first map and narration around pca/algorithms/tsne.py."""

from functools import partial
from math import hypot, sqrt
from random import Random
from typing import Any, Self

from linalg import (
    ConvergenceError,
    Floats,
    InputError,
    Matrix,
    Narration,
    Rows,
    Step,
    Steps,
    watchable,
)
from linalg.core.checks import one_of, stopping_rule
from linalg.core.entries import finite_float
from linalg.core.messages import Advice, Message, Option
from linalg.core.randomness import generator
from linalg.core.scaling import power_of_two_near

from ...algorithms.tsne import Cost, Move, add_affinities, descend, kl_and_gradient
from ...algorithms.tsne_lists import LowerTriangle, as_points, as_vector, full_matrix
from ...core.model import PCA
from ...core.story import told
from ...estimator.base import Model, in_chosen_format
from ...estimator.fields import NUMBER, TEXT, Array, Count, Sparse, matrix
from ...estimator.inputs import as_dataset
from ...render.english import counted
from .divergence import kl_divergence, map_probabilities
from .limits import MAX_ITER, TOL, Plan, exaggeration_steps, plan
from .neighbours import nearest_neighbours
from .tree_gradient import TreeCost

MOST_EXAGGERATION = 1000
MOST_ROWS_IN_FULL = 5_000  # P and Q are built as n × n matrices only up to this many rows.
ROWS_PER_STEP = 250  # The search for neighbours reports a step after this many rows.
INITS = ("pca", "random")
JITTER = 1e-4  # This much noise is added to the first map, whose standard deviation is 1.
PCA_TOL = 1e-3  # The first map needs only a few correct digits.

SEARCH = "find neighbours"
SENTENCES = {
    "momentum": "Step downhill with momentum, with P exaggerated {:.3g} times.",
    "L-BFGS": "Step towards the minimum that L-BFGS estimates from the last few gradients.",
    "retreat": "Take back a step that raised the cost.",
}


class TSNE(Model):
    """t-SNE: draw a map in which each row stays beside its neighbours.

    P says how likely each pair of rows is to be neighbours in the data, and Q says the same of the
    map. The fit moves the points to lower their mismatch, the Kullback–Leibler divergence KL(P‖Q).
    Trust which points are neighbours on the map, but not the long distances.
    pca/algorithms/tsne.py explains the method.

    Args:
        n_components: The number of dimensions of the map.
        perplexity: Roughly how many neighbours count for each row, from 1 to n − 1.
        method: "exact" uses every pair of rows. "tree" approximates, is much faster, and maps into
            two dimensions only. "auto" is "tree" wherever it applies, except on small tables.
        init: The first map: "pca" for principal component scores, or "random".
        early_exaggeration: P is multiplied by this at the first step, so that clusters form. It
            may be from 1 to 1,000.
        tol: The fit stops when its steps lower KL by less than this proportion each, on average.
            None means 5e-4.
        max_iter: The most steps that the fit may take. None means 2,000.
        random_state: The seed of the random numbers. None gives different ones each time.

    Attributes:
        embedding_: The map, with a row for each row of the data.
        kl_divergence_: KL(P‖Q) of that map.
        P_: The n × n matrix of probabilities for the data. It is built when it is asked for.
        Q_: The same for the map.
        n_iter_: The number of steps taken.
        method_: The method that was used, "exact" or "tree".
        n_features_in_: The number of columns.
        feature_names_in_: The names of the columns, or None if they had no names.

    Raises:
        NotFittedError: A result was asked for before `fit`. See `fit` for its own errors.

    >>> a, b, c, d = TSNE(perplexity=1.5).fit_transform([[0], [1], [10], [11]])
    >>> from math import dist
    >>> dist(a, b) < dist(b, c) > dist(c, d)
    True
    """

    _stored = {
        "embedding_": matrix("n", "k"),
        "kl_divergence_": NUMBER,
        "n_iter_": Count(),
        "method_": TEXT,
        "_P": Array("n", Sparse(Count(least=0, below="n"))),
    }

    def __init__(
        self,
        n_components: int = 2,
        *,
        perplexity: float = 30,
        method: str = "auto",
        init: str = "pca",
        early_exaggeration: float = 12,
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
    def fit(self, X: Rows, y: Any = None) -> Steps[Self]:
        """Make a map of the rows of `X`, and return the model. `y` is ignored.

        Raises:
            InputError: An option is out of range, an entry is not a finite number, the rows are
                all the same, or the data is past the limits in docs/tsne.md.
            ConvergenceError: `max_iter` steps were not enough. Its `partial` is the map so far.

        >>> TSNE(perplexity=1.5).fit([[0], [1], [10], [11]]).method_
        'exact'
        """
        data = as_dataset(X)
        n, d = data.rows.shape
        if all(row == data.rows[0] for row in data.rows):
            problem = "all the rows are identical" if n > 1 else "there is only one row"
            raise InputError(f"{problem}, so there is nothing to map: t-SNE needs rows that differ")
        chosen = plan(n, d, self.n_components, self.perplexity, self.method)
        init, random = one_of("init", self.init, INITS), generator(self.random_state)
        tol, max_iter = stopping_rule(self.tol, self.max_iter, TOL, MAX_ITER)
        exaggeration = self._exaggeration()

        rows = _near_one(data.rows)
        start = _first_map(rows, chosen.dimensions, init, random)
        P = yield from _affinities(rows, chosen, start)
        yield _explain(start, n, chosen, init)
        cost: Cost = (
            partial(kl_and_gradient, full_matrix(P))
            if chosen.method == "exact"
            else TreeCost(P, chosen.perplexity)
        )
        moves = descend(cost, P, start, exaggeration, exaggeration_steps(n, init), tol)
        for count, move in enumerate(moves, 1):
            if count > max_iter:
                problem = f"t-SNE did not converge in {counted(max_iter, 'iteration')}"
                advice = Advice(": raise ", Option("max_iter"), Advice(" or ", Option("tol")))
                raise ConvergenceError(
                    Message(problem, advice), Matrix.unchecked(as_points(move[0], n))
                )
            yield _narrate_move(move, n, chosen.method)

        points = as_points(move[0], n)
        self.embedding_, self.kl_divergence_ = Matrix.unchecked(points), kl_divergence(P, points)
        self.n_iter_, self.method_, self._P = count, chosen.method, P
        self._remember_columns(data)
        yield _narrate_end(self.embedding_, chosen.method)
        return self

    @in_chosen_format
    def fit_transform(self, X: Rows, y: Any = None) -> Matrix:
        """Fit `X`, as `fit` does, and return the map. `y` is ignored.

        There is no `transform`, because t-SNE has no way to place new rows.

        >>> TSNE(perplexity=1.5).fit_transform([[0], [1], [10], [11]]).shape
        (4, 2)
        """
        return self.fit(X).embedding_

    @property
    def P_(self) -> Matrix:
        """How likely each pair of rows is to be neighbours in the data. The entries add up to 1.

        `kl_divergence_` is measured with this P. With "tree", it is 0 except for near neighbours.

        Raises:
            InputError: The data had more than 5,000 rows.

        >>> TSNE(perplexity=1).fit([[0], [1]]).P_
        Matrix([[0.0, 0.5], [0.5, 0.0]])
        """
        self._refuse_huge_matrix("P")
        return Matrix.unchecked(full_matrix(self._P))

    @property
    def Q_(self) -> Matrix:
        """How likely each pair of points is to be neighbours on the map. The entries add up to 1.

        Raises:
            InputError: The data had more than 5,000 rows.

        >>> TSNE(perplexity=1).fit([[0], [1]]).Q_
        Matrix([[0.0, 0.5], [0.5, 0.0]])
        """
        self._refuse_huge_matrix("Q")
        return Matrix.unchecked(map_probabilities(list(self.embedding_)))

    def get_feature_names_out(self, input_features: Any = None) -> list[str]:
        """A name for each column of the map. `input_features` is scikit-learn's, and is ignored.

        >>> TSNE(perplexity=1).fit([[0], [1]]).get_feature_names_out()
        ['TSNE1', 'TSNE2']
        """
        return [f"TSNE{i + 1}" for i in range(self.embedding_.shape[1])]

    def _exaggeration(self) -> float:
        factor = finite_float(self.early_exaggeration, "early_exaggeration")
        if not 1 <= factor <= MOST_EXAGGERATION:
            raise InputError(
                Option("early_exaggeration"),
                f" must be from 1 to {MOST_EXAGGERATION}, but is {factor:g}",
            )
        return factor

    def _refuse_huge_matrix(self, name: str) -> None:
        if (n := len(self.embedding_)) > MOST_ROWS_IN_FULL:
            raise InputError(
                f"{name} would be {n:,} × {n:,}, and the limit is {MOST_ROWS_IN_FULL:,} rows: "
                "fit a sample of them"
            )


def _near_one(X: Matrix) -> Matrix:
    """The map does not depend on the scale of X, so choose one at which nothing overflows."""
    return X / power_of_two_near(max(max(map(abs, row)) for row in X))


def _affinities(X: Matrix, chosen: Plan, start: Floats) -> Steps[LowerTriangle]:
    P: LowerTriangle = [{} for _ in X]
    for i, neighbours in enumerate(nearest_neighbours(X, chosen.neighbours)):
        add_affinities(P, i, neighbours, chosen.perplexity)
        if (i + 1) % ROWS_PER_STEP == 0:
            yield _narrate_search(i + 1, len(X), start)
    return P


def _first_map(X: Matrix, k: int, init: str, random: Random) -> list[float]:
    """Random points, or the first k principal component scores, scaled so the first has variance 1.

    The scores get a little noise. A map that starts flat, as it would for data on a line, has no
    gradient to lead it off the line, and points that start together might never part.
    """
    n, d = X.shape
    y = [random.gauss() for _ in range(n * k)]
    if init == "random":
        return y
    model = PCA(min(k, n, d), solver="lanczos", tol=PCA_TOL)
    scores = as_vector(model.fit(X)._plain_scores(X))
    scores += [0.0] * (len(y) - len(scores))
    deviation = hypot(*scores[:n]) / sqrt(n) or 1.0
    return [score / deviation + JITTER * noise for score, noise in zip(scores, y)]


def _narrate_search(done: int, n: int, y: Floats) -> Narration:
    """A step of the search. Its residual is the proportion of the pairs still to be measured."""
    sentence = f"Find the neighbours of the first {done:,} of {n:,} rows."
    yield Step(SEARCH, "search", sentence, lambda: as_points(y, n), [], (1 - done / n) ** 2)


def _explain(y: Floats, n: int, chosen: Plan, init: str) -> Narration:
    """What P, Q and KL are. The matrix of each of these steps is the first map."""
    first_map = "principal component scores" if init == "pca" else "random points"
    sentences = {
        "P": "P says how likely each pair of rows is to be neighbours in the data. Each row shares "
        "its probability among the rows near it, by a bell curve. The width of that curve is set "
        f"so that about {chosen.perplexity:g} neighbours count: that number is the perplexity.",
        "Q": "Q says how likely each pair of points is to be neighbours on the map. Two points at "
        "the distance d get a probability in proportion to 1/(1 + d²). The first map is made of "
        f"{first_map}.",
        "KL": "The cost is the Kullback–Leibler divergence, KL(P‖Q) = Σ P log(P/Q), summed over "
        "the pairs. It is 0 if Q equals P, and large if neighbours in the data lie far apart on "
        "the map. Each step moves the points to lower it. At first P is exaggerated, so that "
        "clusters form.",
    }
    for kind, sentence in sentences.items():
        yield told("probabilities", kind, sentence, lambda: as_points(y, n))


def _narrate_end(embedding: Matrix, method: str) -> Narration:
    sentence = (
        "KL has nearly stopped falling, so this is the final map. Trust which points are "
        "neighbours, but not the sizes of the clusters or the distances between them."
    )
    if method == "tree":
        sentence += " The steps only estimated KL, to save time. It is now calculated in full."
    yield told("map", "map", sentence, lambda: embedding)


def _narrate_move(move: Move, n: int, method: str) -> Narration:
    """A step of the descent. Its residual is KL(P‖Q), which the "tree" method only estimates."""
    y, kl, kind, exaggeration = move
    stage, kl = "early exaggeration" if kind == "momentum" else "minimise KL", max(0.0, kl)
    about = "about " if method == "tree" else ""
    sentence = f"{SENTENCES[kind].format(exaggeration)} KL is {about}{kl:.4f}."
    changed = [] if kind == "retreat" else [(range(n), range(len(y) // n))]
    yield Step(stage, kind, sentence, lambda: as_points(y, n), changed, kl)
