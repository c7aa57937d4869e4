"""The conventions that well-known programs follow. A new program is a new row."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from linalg import one_of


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

    def convention(self) -> dict[str, Any]:
        implied = {"standardized": self.scale_ddof is not None, "scores_in": "columns"}
        return {**self._asdict(), **implied, "transposed": False}

    def departures(self, convention: Mapping[str, Any]) -> list[str]:
        """The keys on which a convention is known to differ from this program's."""
        own = self.convention()
        return [
            key
            for key, value in convention.items()
            if value is not None and own.get(key) not in (None, value)
        ]


SD, VAR = "standard_deviations", "variances"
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
    Program("prcomp", "prcomp-raw", "R's prcomp", None, SD, 1, "columns"),
    Program("prcomp", "prcomp-scaled", "R's prcomp(scale. = TRUE)", 1, SD, 1, "columns"),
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
TEXTBOOK = PROGRAMS[0]
FAMILIES = tuple(dict.fromkeys(program.family for program in PROGRAMS))


def programs_called(name: str) -> list[Program]:
    """
    >>> [program.name for program in programs_called("prcomp")]
    ['prcomp-raw', 'prcomp-scaled']
    """
    name = str(name).lower()
    if all(program.name != name for program in PROGRAMS):
        one_of("expect", name, FAMILIES)
    return [program for program in PROGRAMS if name in (program.family, program.name)]
