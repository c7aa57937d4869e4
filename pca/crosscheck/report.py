"""`Report`: what `check` found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..render.blocks import Paragraph
from ..render.text import write_text
from .descriptions import TOPICS

AGREES, DIFFERENT_ANALYSIS, DISAGREES = "agrees", "different-analysis", "disagrees"
PYTEST_WIDTH = 240  # pytest cuts the middle out of a longer repr


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found. It is true only if the result agrees, so `assert check(...)` is a test.

    >>> from pca import check
    >>> report = check([[4, 2], [2, 3]], variances=[5.65, 1.44], covariance=True)
    >>> bool(report), report.verdict, report.convention["variances_are"]
    (False, 'disagrees', 'variances')

    Attributes:
        verdict: "agrees", "different-analysis" or "disagrees".
        convention: The conventions that fit, or those that come nearest. The keys are below.
        findings: The sentences of the report. `print(report)` shows them all.
        digits: The fewest digits that were confirmed in any component, or None if nothing fits.
        call: The same analysis in this library, of the data X or the covariance matrix C.
        signs: For each component, 1 if it points as ours does, and −1 if not.
        unchecked: The names of the lists and tables that were not judged.

    A key of `convention` is None if it does not apply, or if the given parts cannot decide it:

    centered, standardized     True or False
    variance_ddof, scale_ddof  0 or 1: the variances, and standardising, divide by n − ddof
    variances_are              variances, standard_deviations, singular_values, sums_of_squares,
                               ratios, percentages, cumulative_ratios, cumulative_percentages,
                               variances_of_uncentered_scores or ratios_of_uncentered_scores
    components_in              rows or columns
    component_scaling          unit, sqrt_variance, inverse_sqrt_variance, singular_value,
                               correlations, cos2, contributions, vegan_1, vegan_2, vegan_3 or
                               vegan_correlations
    rotation                   varimax, other (orthogonal) or oblique
    score_scaling              projection, unit_variance_ddof0, unit_variance_ddof1, unit_norm,
                               cos2, contributions, distances, vegan_1, vegan_2 or vegan_3
    order                      descending, ascending, or unsorted like the given variances
    n_components, n_variances  how many were given. Without names, they must be the largest
    sign_rules_that_hold       any of largest_entry_positive, first_entry_positive, sum_positive
    header_and_row_labels      whether the tables had both
    """

    verdict: str
    convention: Mapping[str, Any]
    findings: tuple[str, ...]
    digits: int | None
    call: str | None
    signs: Mapping[str, int]
    unchecked: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.verdict == AGREES

    def differences(self, other: "Report") -> dict[str, tuple[Any, Any]]:
        """The conventions in which two results differ.

        Args:
            other: The report on another program's result for the same data.

        Returns:
            A pair (this report's value, the other's value) for each key of `convention` that both
            reports decide, and decide differently. The key "signs" has the components that point
            in opposite directions.

        >>> from pca import check
        >>> X = [[2, 1], [-2, -1], [1, 2], [-1, -2]]
        >>> check(X, variances=[4.5, 0.5]).differences(check(X, variances=[6, 0.666667]))
        {'variance_ddof': (0, 1)}
        """
        keys = *TOPICS, "n_components"
        pairs = {key: (self.convention[key], other.convention[key]) for key in keys}
        found = {key: (a, b) for key, (a, b) in pairs.items() if None not in (a, b) and a != b}
        if self._preparation() != other._preparation():  # Then the signs cannot be compared.
            return found
        if opposite := [pc for pc, sign in self.signs.items() if other.signs.get(pc) == -sign]:
            mine, theirs = ({pc: report.signs[pc] for pc in opposite} for report in (self, other))
            found["signs"] = mine, theirs
        return found

    def _preparation(self) -> tuple[bool, bool]:
        return self.convention["centered"] is False, self.convention["standardized"] is True

    def __str__(self) -> str:
        paragraphs = " ".join(self.findings[:2]), *self.findings[2:]
        text = write_text(list(map(Paragraph, paragraphs)))
        which = "nearest" if self.digits is None else "same"
        return f"{text}\n\nThe {which} analysis here:\n{self.call}" if self.call else text

    def __repr__(self) -> str:
        """The verdict, its reason, and as much more as pytest shows when an `assert` fails."""
        texts = [" ".join(self.findings[:k]) for k in range(2, len(self.findings) + 2)]
        return max((x for x in texts if len(x) <= PYTEST_WIDTH), key=len, default=texts[0])

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """A notebook shows the whole report."""
        printer.text(str(self))
