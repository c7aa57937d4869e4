"""The ways in which programs report one and the same PCA. A new convention is a new row.

With Z = USVᵀ the prepared data, every convention gives some function of a singular value s: as a
"variance", as the length of a component, or as the length of a column of scores.
"""

from collections.abc import Callable, Mapping
from math import sqrt
from typing import Any, NamedTuple

from linalg.core.checks import one_of


class Axis(NamedTuple):
    """The numbers from which a convention computes its value for one component.

    The data is n × d, and s is the component's singular value. If a covariance matrix was given in
    place of the data, n is 1, and s·|s| is the eigenvalue.
    """

    n: int
    d: int
    s: float
    following: float  # the next s
    total: float  # √Σs², over all components
    kept: float  # the same, over those that are listed
    summed: float  # Σs
    drift: float  # √n times the mean score, which is 0 if the data was centred
    spread: float  # the total, without every component's drift

    def deviation(self, ddof: int) -> float:
        return abs(self.s) / sqrt(self.n - ddof)

    def variance(self, ddof: int) -> float:
        return self.s * (abs(self.s) / (self.n - ddof))

    def drop(self, ddof: int) -> float:
        """This variance minus the next one."""
        return self.variance(ddof) - self._replace(s=self.following).variance(ddof)

    def proportion(self, of: float) -> float:
        return self.s / of * abs(self.s / of)

    def about_mean(self, unit: float) -> float:
        """The sum of squares of the scores about their own mean, over unit²."""
        return (self.s - self.drift) / unit * ((self.s + self.drift) / unit)


class Quantity(NamedTuple):
    name: str
    words: str
    of: Callable[[Axis], float]
    ddof: int | None = None  # the divisor is n − ddof, if it has one that the name leaves open
    needs: str | None = None  # "rows" (the data itself), "matrix", "drift" or "loadings"
    cumulative: bool = False
    relative: bool = False  # whether each entry is divided by its own variable's or row's spread
    # For a table of squares: the components that are added up for component j, out of m.
    squares: Callable[[int, int], range] | None = None


def _divisor_variants(name: str, words: str, of: Callable[[Axis, int], float]) -> list[Quantity]:
    by_n = Quantity(name, words, lambda a: of(a, 0), 0)
    return [by_n, Quantity(name, words, lambda a: of(a, 1), 1, "rows")]


def _cumulative(quantities: list[Quantity]) -> list[Quantity]:
    return [
        q._replace(name=f"cumulative_{q.name}", words=f"cumulative {q.words}", cumulative=True)
        for q in quantities
    ]


def _proportions(kind: str, words: str, of: Callable[[Axis], float]) -> list[Quantity]:
    ratios = Quantity(f"{kind}ratios", f"ratios of {words}", of)
    percentages = Quantity(f"{kind}percentages", f"percentages of {words}", lambda a: 100 * of(a))
    return [ratios, percentages, *_cumulative([ratios, percentages])]


def _vegan(scaling: int, power: float) -> Quantity:
    """R's vegan gives a vector the length √total · (s/total)^power, with the power 0, ½ or 1."""
    words = f"in vegan's scaling {scaling}"
    return Quantity(
        f"vegan_{scaling}", words, lambda a: sqrt(a.total) * (a.s / a.total) ** power, needs="rows"
    )


def _squares(
    name: str, words: str, components: Callable[[int, int], range], *, in_units: bool = False
) -> list[Quantity]:
    """Squared correlations that are added up over some components, and perhaps squared loadings."""
    relative = Quantity(name, words, lambda a: a.s / a.total, relative=True)
    loadings = _divisor_variants(name, words, Axis.deviation) if in_units else []
    return [quantity._replace(squares=components) for quantity in (relative, *loadings)]


# The first of each list is the textbook's.
# fmt: off
QUANTITIES = {
    "variances": [
        *_divisor_variants("variances", "variances", Axis.variance),
        *_divisor_variants("standard_deviations", "standard deviations", Axis.deviation),
        Quantity("singular_values", "singular values", lambda a: a.s, needs="rows"),
        Quantity("sums_of_squares", "sums of squares, with no division by n",
                 lambda a: a.s * a.s, needs="rows"),
        *_proportions("", "the total variance", lambda a: a.proportion(a.total)),
        Quantity("variances_of_uncentered_scores", "variances of the uncentred scores",
                 lambda a: a.about_mean(sqrt(a.n)), 0, "drift"),
        Quantity("ratios_of_uncentered_scores", "ratios of the uncentred scores' variances",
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
KEPT_PROPORTIONS = _proportions("kept_", "the kept variance", lambda a: a.proportion(a.kept))
PROPORTIONS_OF_DEVIATIONS = _proportions("deviation_", "the sum of the standard deviations",
                               lambda a: a.s / a.summed)
PER_VARIABLE = [
    Quantity("per_variable", "ratios of 1/d", lambda a: 1 / a.d, needs="loadings"),
    Quantity("per_variable", "variances over d", lambda a: a.variance(0) / a.d, needs="loadings"),
    Quantity("per_variable", "variances over d", lambda a: a.s**2 / max(1, a.n - 1) / a.d,
             needs="loadings"),
]
SQUARES = [
    *_squares("cos2", "squared cosines (cos²)", lambda j, m: range(j, j + 1)),
    Quantity("contributions", "contributions in per cent", lambda a: 10.0,
             squares=lambda j, m: range(j, j + 1)),
]
# These are tried if nothing above fits. Those of variances cannot be the only list that is given.
FURTHER = {
    "variances": [*KEPT_PROPORTIONS, *_divisor_variants("differences", "differences", Axis.drop)],
    "components": [
        Quantity("correlations", "correlations with the variables", lambda a: a.s / a.total,
                 relative=True),
        Quantity("singular_value", "scaled by the singular values", lambda a: a.s, needs="rows"),
        _vegan(1, 0), _vegan(2, 1), _vegan(3, 0.5), *SQUARES,
        Quantity("vegan_correlations", "in vegan's scaling 2, as correlations",
                 lambda a: a.s / sqrt(a.total * (a.n - 1)), needs="rows", relative=True),
    ],
    "scores": [_vegan(1, 1), _vegan(2, 0), _vegan(3, 0.5), *SQUARES],
}
# These are tried only under a label that claims them.
LABELLED = [
    Quantity("singular_values", "singular values", lambda a: a.s * a.s, needs="matrix"),
    Quantity("unit_lengths", "squared lengths of unit vectors", lambda a: 1.0, needs="loadings"),
    *PER_VARIABLE,
    *_cumulative([*PER_VARIABLE, *QUANTITIES["variances"][:2]]),
    *_squares("communalities", "communalities", lambda j, m: range(j + 1), in_units=True),
    *_squares("uniquenesses", "uniquenesses", lambda j, m: range(j + 1, m), in_units=True),
    Quantity("distances", "distances from the mean", lambda a: a.s, squares=lambda j, m: range(m)),
]
# fmt: on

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
    components_in: str | None  # None if it may be either
    component_scaling: str = "unit"
    score_scaling: str = "projection"
    order: str = "descending"
    centered: bool = True

    def departures(self, convention: Mapping[str, Any]) -> dict[str, Any]:
        """This program's value for each key on which a convention is known to differ from it."""
        own = self._asdict() | {"standardized": self.scale_ddof is not None, "rotation": False}
        own |= {"scores_in": "columns", "transposed": False}
        allowed = None, *ALSO_REPORTS.get(self.family, ())
        known = [key for key, value in convention.items() if value not in allowed]
        return {key: own[key] for key in known if own.get(key) not in (None, convention[key])}


SD, VAR = "standard_deviations", "variances"
ALSO_REPORTS = {
    "sklearn": ("ratios", "cumulative_ratios", "singular_values"),
    "prcomp": ("ratios", "cumulative_ratios"),
    "princomp": ("ratios", "cumulative_ratios"),
    "factominer": (
        "percentages",
        "cumulative_percentages",
        "correlations",
        "cos2",
        "contributions",
    ),
    "vegan": ("ratios", "cumulative_ratios", "vegan_1", "vegan_3", "vegan_correlations"),
    "svd": ("projection",),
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
    Program("factominer", "factominer-unscaled", "FactoMineR's PCA(scale.unit = FALSE)",
            None, VAR, 0, "columns", "sqrt_variance"),
    Program("vegan", "vegan-raw", "vegan's rda", None, VAR, 1, "columns", "vegan_2", "vegan_2"),
    Program("vegan", "vegan-scaled", "vegan's rda(scale = TRUE)",
            1, VAR, 1, "columns", "vegan_2", "vegan_2"),
    Program("octave", "octave-default", "Octave's pca", None, VAR, 1, "columns"),
    Program("statsmodels", "statsmodels-default", "statsmodels' PCA",
            0, "sums_of_squares", None, "columns", score_scaling="unit_norm"),
    Program("numpy", "numpy-eigh", "numpy's eigh(cov(X, rowvar=False))",
            None, VAR, 1, "columns", order="ascending"),
    Program("numpy", "numpy-svd", "numpy's svd of the centred data",
            None, "singular_values", None, "rows"),
    Program("svd", "svd", "a plain SVD",
            None, "singular_values", None, None, score_scaling="unit_norm", centered=False),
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
