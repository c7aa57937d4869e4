"""The ways in which programs report one and the same PCA. A new convention is a new row.

With Z = USVᵀ the prepared data, every convention gives some function of a singular value s: as a
"variance", as the length of a component, or as the length of a column of scores.
"""

from collections.abc import Callable, Mapping
from math import sqrt
from typing import Any, NamedTuple

from linalg.core.checks import one_of


class Axis(NamedTuple):
    """What a convention may use. For a given matrix n is 1, and s·|s| is the eigenvalue."""

    n: int
    s: float
    following: float  # the next s
    total: float  # √Σs², over all components
    kept: float  # the same, over those that are listed
    drift: float  # √n times the mean score, which is 0 if the data was centred
    spread: float  # the total, without every component's drift

    def deviation(self, ddof: int) -> float:
        return abs(self.s) / sqrt(self.n - ddof)

    def variance(self, ddof: int) -> float:
        return self.s * (abs(self.s) / (self.n - ddof))

    def drop(self, ddof: int) -> float:
        return self.variance(ddof) - self._replace(s=self.following).variance(ddof)

    def share(self, of: float) -> float:
        return self.s / of * abs(self.s / of)

    def about_mean(self, unit: float) -> float:
        """The sum of squares of the scores about their own mean, over unit²."""
        return (self.s - self.drift) / unit * ((self.s + self.drift) / unit)


class Quantity(NamedTuple):
    name: str
    words: str
    of: Callable[[Axis], float]
    ddof: int | None = None  # the divisor is n − ddof, if it has one that the name leaves open
    needs: str | None = None  # "rows" if a covariance matrix cannot give it, or "drift"
    cumulative: bool = False


def _divisor_variants(name: str, words: str, of: Callable[[Axis, int], float]) -> list[Quantity]:
    by_n = Quantity(name, words, lambda a: of(a, 0), 0)
    return [by_n, Quantity(name, words, lambda a: of(a, 1), 1, "rows")]


def _shares(words: str, of: Callable[[Axis], float]) -> list[Quantity]:
    ratios = Quantity("ratios", f"ratios of {words}", of)
    percentages = Quantity("percentages", f"percentages of {words}", lambda a: 100 * of(a))
    summed = [
        Quantity(f"cumulative_{q.name}", f"cumulative {q.name}", q.of, cumulative=True)
        for q in (ratios, percentages)
    ]
    return [ratios, percentages, *summed]


# The first of each list is the textbook's.
# fmt: off
QUANTITIES = {
    "variances": [
        *_divisor_variants("variances", "variances", Axis.variance),
        *_divisor_variants("standard_deviations", "standard deviations", Axis.deviation),
        Quantity("singular_values", "singular values", lambda a: a.s, needs="rows"),
        Quantity("sums_of_squares", "sums of squares, with no division by n",
                 lambda a: a.s * a.s, needs="rows"),
        *_shares("the total variance", lambda a: a.share(a.total)),
        Quantity("variances_of_uncentered_scores", "variances of the uncentred scores",
                 lambda a: a.about_mean(sqrt(a.n)), 0, "drift"),
        Quantity("ratios_of_uncentered_scores", "shares of variance in the uncentred scores",
                 lambda a: a.about_mean(a.spread), needs="drift"),
    ],
    "components": [
        Quantity("unit", "of unit length", lambda a: 1.0),
        *_divisor_variants("sqrt_variance", "loadings, scaled by √λ", Axis.deviation),
        *_divisor_variants("inverse_sqrt_variance", "score coefficients, divided by √λ",
                           lambda a, ddof: 1 / a.deviation(ddof) if a.s else 1.0),
    ],
    "scores": [
        Quantity("projection", "plain projections", lambda a: a.s),
        Quantity("unit_variance_ddof0", "whitened with divisor n", lambda a: sqrt(a.n)),
        Quantity("unit_variance_ddof1", "whitened with divisor n − 1", lambda a: sqrt(a.n - 1)),
        Quantity("unit_norm", "scaled to unit norm", lambda a: 1.0),
    ],
}
# fmt: on
# These are right only as further lists in a table of variances.
KEPT_SHARES = _shares("the kept variance", lambda a: a.share(a.kept))
FURTHER = [*KEPT_SHARES, *_divisor_variants("differences", "differences", Axis.drop)]

SIGN_RULES: dict[str, Callable[[list[float]], bool]] = {
    "largest_entry_positive": lambda v: max(v, key=abs) > 0,
    "first_entry_positive": lambda v: v[0] > 0,
    "sum_positive": lambda v: sum(v) > 0,
}


class Program(NamedTuple):
    family: str  # `expect` takes this, for any of its rows, or the name of one row
    name: str
    title: str
    scale_ddof: int | None  # None if it does not standardise
    variances_are: str
    variance_ddof: int | None
    components_in: str
    component_scaling: str = "unit"
    score_scaling: str = "projection"
    order: str = "descending"
    centered: bool = True

    def departures(self, convention: Mapping[str, Any]) -> dict[str, Any]:
        """This program's value for each key on which a convention is known to differ from it."""
        own = self._asdict() | {"standardized": self.scale_ddof is not None, "rotation": False}
        own |= {"scores_in": "columns", "transposed": False}
        if convention["variances_are"] in ALSO_REPORTS.get(self.family, ()):
            del own["variances_are"]
        known = [key for key, value in convention.items() if value is not None]
        return {key: own[key] for key in known if own.get(key) not in (None, convention[key])}


SD, VAR = "standard_deviations", "variances"
ALSO_REPORTS = {
    "sklearn": ("ratios", "cumulative_ratios", "singular_values"),
    "prcomp": ("ratios", "cumulative_ratios"),
    "princomp": ("ratios", "cumulative_ratios"),
    "factominer": ("percentages", "cumulative_percentages"),
    "truncatedsvd": ("ratios_of_uncentered_scores",),
}
# fmt: off
PROGRAMS = [
    Program("textbook", "textbook", "the textbook", None, VAR, 0, "rows"),
    Program("textbook-standardized", "textbook-standardized", "the textbook after standardising",
            0, VAR, 0, "rows"),
    Program("sklearn", "sklearn-raw", "scikit-learn's PCA", None, VAR, 1, "rows"),
    Program("sklearn", "sklearn-standardscaler", "scikit-learn's PCA after StandardScaler",
            0, VAR, 1, "rows"),
    Program("sklearn", "sklearn-whiten", "scikit-learn's PCA(whiten=True)",
            None, VAR, 1, "rows", score_scaling="unit_variance_ddof1"),
    Program("sklearn", "sklearn-standardscaler-whiten",
            "scikit-learn's PCA(whiten=True) after StandardScaler",
            0, VAR, 1, "rows", score_scaling="unit_variance_ddof1"),
    Program("prcomp", "prcomp-raw", "R's prcomp", None, SD, 1, "columns"),
    Program("prcomp", "prcomp-scaled", "R's prcomp(scale. = TRUE)", 1, SD, 1, "columns"),
    Program("prcomp", "prcomp-uncentered", "R's prcomp(center = FALSE)",
            None, SD, 1, "columns", centered=False),
    Program("prcomp", "prcomp-uncentered-scaled", "R's prcomp(center = FALSE, scale. = TRUE)",
            1, SD, 1, "columns", centered=False),
    Program("princomp", "princomp-cov", "R's princomp", None, SD, 0, "columns"),
    Program("princomp", "princomp-cor", "R's princomp(cor = TRUE)", 0, SD, 0, "columns"),
    Program("factominer", "factominer-default", "FactoMineR's PCA",
            0, VAR, 0, "columns", "sqrt_variance"),
    Program("octave", "octave-default", "Octave's pca", None, VAR, 1, "columns"),
    Program("statsmodels", "statsmodels-default", "statsmodels' PCA",
            0, "sums_of_squares", None, "columns", score_scaling="unit_norm"),
    Program("numpy", "numpy-eigh", "numpy's eigh(cov(X, rowvar=False))",
            None, VAR, 1, "columns", order="ascending"),
    Program("numpy", "numpy-svd", "numpy's svd of the centred data",
            None, "singular_values", None, "rows"),
    Program("truncatedsvd", "truncatedsvd-explained", "scikit-learn's TruncatedSVD",
            None, "variances_of_uncentered_scores", 0, "rows", centered=False),
    Program("truncatedsvd", "truncatedsvd-singular", "scikit-learn's TruncatedSVD",
            None, "singular_values", None, "rows", centered=False),
]
# fmt: on
FAMILIES = tuple(dict.fromkeys(program.family for program in PROGRAMS))


def programs_called(name: str) -> list[Program]:
    name = str(name).lower()
    if all(program.name != name for program in PROGRAMS):
        one_of("expect", name, FAMILIES)
    return [program for program in PROGRAMS if name in (program.family, program.name)]
