"""The ways in which programs report one and the same PCA. A new convention is a new row.

With Z = USVᵀ the prepared data, every convention gives some function of a singular value s: as a
"variance", as the length of a component, or as the length of a column of scores.
"""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple


class Axis(NamedTuple):
    """What a convention may use. For a covariance matrix n is 1, so that s² is the eigenvalue."""

    s: float
    n: int
    total: float  # √Σs², over all components
    drift: float  # √n times the mean score, which is 0 if the data was centred
    spread: float  # the total, without every component's drift

    def deviation(self, ddof: int) -> float:
        return self.s / sqrt(self.n - ddof)

    def variance(self, ddof: int) -> float:
        return self.s * (self.s / (self.n - ddof))

    def share(self) -> float:
        return (self.s / self.total) ** 2

    def about_mean(self, unit: float) -> float:
        """The sum of squares of the scores about their own mean, over unit²."""
        return (self.s - self.drift) / unit * ((self.s + self.drift) / unit)


class Scale(NamedTuple):
    name: str
    words: str
    of: Callable[[Axis], float]
    ddof: int | None = None  # the divisor is n − ddof, if it has one that the name leaves open
    needs: str | None = None  # "rows" if a covariance matrix cannot give it, or "drift"
    cumulative: bool = False


# The first of each list is the textbook's.
# fmt: off
SCALES = {
    "variances": [
        Scale("variances", "variances", lambda a: a.variance(0), 0),
        Scale("variances", "variances", lambda a: a.variance(1), 1, "rows"),
        Scale("standard_deviations", "standard deviations", lambda a: a.deviation(0), 0),
        Scale("standard_deviations", "standard deviations", lambda a: a.deviation(1), 1, "rows"),
        Scale("singular_values", "singular values", lambda a: a.s, needs="rows"),
        Scale("sums_of_squares", "sums of squares, with no division by n",
              lambda a: a.s * a.s, needs="rows"),
        Scale("ratios", "ratios of the total variance", Axis.share),
        Scale("percentages", "percentages of the total variance", lambda a: 100 * a.share()),
        Scale("cumulative_ratios", "cumulative ratios", Axis.share, cumulative=True),
        Scale("cumulative_percentages", "cumulative percentages",
              lambda a: 100 * a.share(), cumulative=True),
        Scale("variances_of_uncentered_scores", "variances of the uncentred scores",
              lambda a: a.about_mean(sqrt(a.n)), 0, "drift"),
        Scale("ratios_of_uncentered_scores", "shares of variance in the uncentred scores",
              lambda a: a.about_mean(a.spread), needs="drift"),
    ],
    "components": [
        Scale("unit", "of unit length", lambda a: 1.0),
        Scale("sqrt_variance", "scaled by √λ", lambda a: a.deviation(0), 0),
        Scale("sqrt_variance", "scaled by √λ", lambda a: a.deviation(1), 1, "rows"),
    ],
    "scores": [
        Scale("projection", "plain projections", lambda a: a.s),
        Scale("unit_variance_ddof0", "whitened with divisor n", lambda a: sqrt(a.n)),
        Scale("unit_variance_ddof1", "whitened with divisor n − 1", lambda a: sqrt(a.n - 1)),
        Scale("unit_norm", "scaled to unit norm", lambda a: 1.0),
    ],
}
# fmt: on
WHITENED = {"unit_variance_ddof0": 0, "unit_variance_ddof1": 1}

# Where k listed components belong among all `most` of them, counting from the largest.
Order = Callable[[int, int], list[int]]
ORDERS: dict[str, Order] = {
    "descending": lambda k, most: list(range(k)),
    "ascending": lambda k, most: list(range(k))[::-1],
}

SIGN_RULES: dict[str, Callable[[list[float]], bool]] = {
    "largest_entry_positive": lambda v: max(v, key=abs) > 0,
    "first_entry_positive": lambda v: v[0] > 0,
    "sum_positive": lambda v: sum(v) > 0,
}
