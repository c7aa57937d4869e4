"""The narrator of a probabilistic model's fit: the model, the solver's steps, W, σ² and z.

Nothing here runs unless someone watches. X is the data as it was given, with NaN where a value is
missing.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from math import isnan
from typing import TypeVar

from linalg import Matrix, Narration, Step, Steps

from ...algorithms.probabilistic_pca import Parameters
from ...core.story import centring, rescaling, told
from ...estimator.scaling import ColumnScale, scaled
from ...render.english import counted
from .em import weight_matrix
from .missing_patterns import imputed, is_complete
from .posterior import impute_rows, infer_rows
from .squarem import EMStep

R = TypeVar("R")

# The closed form runs a plain PCA, on rows that are centred already and have lost their names.
# These chapters of that PCA's story would not be true of the data, or of this model.
LEFT_OUT = ("means", "centre", "components", "scores")


def opening(X: Matrix, scales: Sequence[ColumnScale], standardize: bool, unit: float) -> Narration:
    sentence = (
        "The model says that each row is x = Wz + μ + ε. The hidden coordinates z are standard "
        "normal, the weights W turn them into the columns, and μ is the mean. The noise ε has the "
        "variance σ² in every column. The fit looks for the W, μ and σ² that best explain the data."
    )
    yield told("model", "model", sentence, lambda: X)
    if is_complete(X):
        Z = list(zip(*[scaled(row, scales) for row in X]))
        yield from centring(X.T, Z, scales, True, standardize)
        for step in rescaling(Z, unit):
            step.chapter = "centre"  # C is of the rescaled Z, so this step must not be skipped.
            yield step
    else:
        sentence = (
            "To start, fill each missing value with the mean of its column. Each step of EM "
            "(expectation–maximisation) then infers every row's z from its observed values, and "
            "refits the model. The filled values follow the model."
        )
        if standardize:
            sentence += " The model is of the standardised columns."
        means = [scale.mean for scale in scales]
        yield told("start", "start", sentence, lambda: imputed(X, [means] * len(X)))


def retold(solver: Steps[R], X: Matrix, scales: Sequence[ColumnScale]) -> Steps[R]:
    """The same solver, with only the steps that are true of X. EM's steps can then fill X in."""

    def retell(steps: Iterable[Step]) -> Narration:
        for step in steps:
            if isinstance(step, EMStep) and not is_complete(X):
                step.filled = partial(_filled, step.parameters, scales, X)
            if step.chapter not in LEFT_OUT:
                yield step

    try:
        while True:
            steps = next(solver)
            yield retell([steps] if isinstance(steps, Step) else steps)
    except StopIteration as end:
        result: R = end.value
        return result


def findings(model: Parameters, X: Matrix, scales: Sequence[ColumnScale], unit: float) -> Narration:
    k = len(model.weights)
    sentence = f"The model has {counted(k, 'component')}, and the noise variance is "
    sentence += f"σ² = {(unit * model.noise) ** 2:.6g}."
    if k:
        sentence += (
            " Each column of W points along a component. Its length is √(λ − σ²), where λ is the "
            "model's variance in that direction."
        )
    yield told("weights", "weights", sentence, partial(weight_matrix, model, unit))
    if missing := sum(isnan(x) for row in X for x in row):
        sentence = (
            f"Fill in the {counted(missing, 'missing value')} from Wz + μ, which is what the model "
            "expects, given the rest of the row."
        )
        yield told("filled", "filled", sentence, partial(_filled, model, scales, X))
    if k:
        sentence = (
            "A row's scores are its most probable z. Unlike the scores of plain PCA, they are "
            "measured in standard deviations, and they are shrunk towards 0, because a part of "
            "each row is noise."
        )
        found = infer_rows(model, [scaled(row, scales) for row in X])
        yield told("scores", "latent", sentence, lambda: [row.z for row in found])


def _filled(model: Parameters, scales: Sequence[ColumnScale], X: Matrix) -> Matrix:
    """This runs at every step, so it spends no time on the rows that are complete."""
    incomplete = {i: row for i, row in enumerate(X) if any(map(isnan, row))}
    guesses = dict(zip(incomplete, impute_rows(model, scales, list(incomplete.values()))))
    return Matrix.unchecked(guesses.get(i, row) for i, row in enumerate(X))
