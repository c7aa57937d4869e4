"""What a run found: its values in a sentence, and its vectors and factors as tables."""

from collections.abc import Sized
from typing import Any

from linalg import Floats, Matrix

from ..english import listing
from .digits import digits_apart
from .stages import Stage

# What is shown of a fitted model, and of one that has the weights W of probabilistic PCA.
FITTED = ("explained_variance_", "kl_divergence_", "components_")
PROBABILISTIC = ("explained_variance_", "noise_variance_", "weights_")
ROTATED = ("variances", "loadings")  # The result of varimax has these instead.
# The words for each field of a result, or for the function that returns it bare.
NUMBERS = dict.fromkeys(["value", "values", "eigenvalues"], "eigenvalue")
NUMBERS |= dict.fromkeys(["S", "singular_values"], "singular value")
NUMBERS |= {"explained_variance_": "variance", "kl_divergence_": "final cost KL(P‖Q)"}
NUMBERS |= {"noise_variance_": "noise variance σ²", "variances": "rotated variance"}
TABLES = {
    "vector": Stage("", "The eigenvector", None, "table"),
    "vectors": Stage("", "The eigenvectors, in columns", None, "table"),
    "order": Stage("", "The order of the columns, counting from 0", None, "table"),
    "components_": Stage("", "The components", None, "table", "components", "variables"),
    "weights_": Stage("", "The weights W", None, "table", "variables", "latent"),
    "loadings": Stage("", "The rotated loadings", None, "table", "rotated", "variables"),
}


def answer_of(
    result: Any, function: str, *, settled: bool
) -> tuple[list[str], list[tuple[Stage, Matrix]]]:
    """Sentences that give the result's values, and tables of its vectors and factors.

    `settled` is false for a run that was told how many iterations to make. Its values are then
    called estimates.
    """
    if hasattr(result, "_asdict"):
        parts = result._asdict()
    else:
        names = PROBABILISTIC if hasattr(result, "weights_") else FITTED + ROTATED
        parts = {function: result} | {name: getattr(result, name, None) for name in names}
    sentences, tables = [], []
    for name, part in parts.items():
        if part is None or isinstance(part, Sized) and len(part) == 0:
            continue
        if name in NUMBERS:
            values = [part] if isinstance(part, float) else list(part)
            sentences.append(_sentence(NUMBERS[name] if settled else "estimate", values))
        elif isinstance(part, tuple | list) and name != function:
            stage = TABLES.get(name, Stage("", name, None, "table"))
            if not settled:
                stage = stage._replace(matrix=stage.matrix.replace("eigenvector", "vector"))
            matrix = part if isinstance(part, Matrix) else Matrix.unchecked(zip(part))
            tables.append((stage, matrix))
    return sentences, tables


def _sentence(noun: str, values: Floats) -> str:
    digits = digits_apart(values)
    shown = listing([f"{x:z.{digits}g}" for x in values], most=20)
    return f"The {noun} is {shown}." if len(values) == 1 else f"The {noun}s are {shown}."
