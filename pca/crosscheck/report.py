"""`Report`: what `check` found, and a reading as a convention, in words and as a call."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import asin, degrees, dist, hypot
from typing import Any

from linalg import combination, normalized

from ..estimator.inputs import shown_names
from ..render.blocks import Paragraph
from ..render.english import divisor_name, listing
from ..render.text import write_text
from .compare import Fit, Reading
from .conventions import PROGRAMS, QUANTITIES, SIGN_RULES

AGREES, DIFFERENT_ANALYSIS, DISAGREES = "agrees", "different-analysis", "disagrees"
TOPICS = {
    "centered": "centring",
    "standardized": "standardising",
    "variance_ddof": "the variances' divisor",
    "scale_ddof": "the divisor for standardising",
    "variances_are": "the kind of value",
    "components_in": "the components' layout",
    "component_scaling": "the components' length",
    "score_scaling": "the scores' scaling",
    "order": "the order",
    "rotation": "the rotation",
}


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` found.

    A key of `convention` is None if it does not apply, or if the given parts cannot decide it:

    centered, standardized     True or False
    variance_ddof, scale_ddof  0 or 1: the variances, and standardising, divide by n − ddof
    variances_are              variances, standard_deviations, singular_values, sums_of_squares,
                               ratios, percentages, cumulative_ratios, cumulative_percentages,
                               variances_of_uncentered_scores or ratios_of_uncentered_scores
    components_in              rows or columns
    component_scaling          unit, sqrt_variance or inverse_sqrt_variance
    rotation                   varimax or other
    score_scaling              projection, unit_variance_ddof0, unit_variance_ddof1 or unit_norm
    order                      descending, ascending, or unsorted like the given variances
    n_components, n_variances  how many were given. They must be the largest
    sign_rules_that_hold       any of largest_entry_positive, first_entry_positive, sum_positive
    header_and_row_labels      whether the tables had both
    """

    verdict: str
    convention: Mapping[str, Any]  # of the nearest reading, if none fits
    findings: tuple[str, ...]  # the sentences of the report
    digits: int | None  # the fewest that were confirmed in any component
    call: str | None  # the same analysis of the data X or the covariance C, in pca and linalg
    signs: Mapping[str, int]  # +1 for a component that points as ours does, and −1 if not
    unchecked: tuple[str, ...]  # the names of the lists and tables that were not judged

    def differences(self, other: "Report") -> dict[str, tuple[Any, Any]]:
        """The conventions that both reports decide, and decide differently: (here, there)."""
        keys = *TOPICS, "n_components"
        pairs = {key: (self.convention[key], other.convention[key]) for key in keys}
        found = {key: (a, b) for key, (a, b) in pairs.items() if None not in (a, b) and a != b}
        if self._preparation() != other._preparation():  # other components, so no signs to compare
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

    __repr__ = __str__


def convention_of(reading: Reading) -> dict[str, Any]:
    """None stands for whatever the given parts have no bearing on."""
    variances, components, scores = map(reading.fit, QUANTITIES)
    frame, how = reading.frame, reading.frame.reference.preparation
    ddofs = [fit.quantity.ddof for fit in (variances, components) if fit]
    vectors, from_data = components or scores, not frame.reference.data.covariance
    V = [list(one.values) for one in components.layout.series] if components else []
    return {
        "centered": how.centered if from_data else None,
        "standardized": how.standardized,
        "variance_ddof": next((ddof for ddof in ddofs if ddof is not None and from_data), None),
        "scale_ddof": frame.scale_ddof,
        "variances_are": variances and variances.quantity.name,
        "components_in": components and components.layout.lies_in,
        "component_scaling": components and components.quantity.name,
        "score_scaling": scores and scores.quantity.name,
        "order": frame.order if any(len(fit.places) > 1 for fit in reading.fits) else None,
        "rotation": next((fit.rotation for fit in reading.fits if fit.rotation), None),
        "n_components": vectors and len(vectors.places),
        "n_variances": variances and len(variances.places),
        "sign_rules_that_hold": components
        and [x for x in SIGN_RULES if all(map(SIGN_RULES[x], V))],
        "scores_in": scores and scores.layout.lies_in,
        "transposed": how.transposed,
    }


def unanimous(values: Iterable[Any]) -> Any:
    """The value that all have, or else None."""
    given = list(values)
    return given[0] if given and given.count(given[0]) == len(given) else None


def in_terms(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return divisor_name(value) if key.endswith("ddof") else str(value).replace("_", " ")


def signs_of(reading: Reading) -> dict[str, int]:
    """A component in a tie or a rotation has no sign to compare."""
    fit = reading.fit("components") or reading.fit("scores")
    own = fit.weights.items() if fit and not fit.rotation else ()
    return {f"PC{j + 1}": round(w[j]) for j, w in own if len(reading.frame.ties(j)) == 1}


def description(reading: Reading, others: Sequence[Reading] = ()) -> str:
    """Every departure from the textbook. A divisor on which `others` differ is left out."""
    variances = reading.fit("variances")
    reference, known = reading.frame.reference, convention_of(reading)
    conventions = list(map(convention_of, others)) or [known]
    ddofs = (unanimous(one[key] for one in conventions) for key in ("variance_ddof", "scale_ddof"))
    divided, scaled = ("" if x is None else f" with divisor {divisor_name(x)}" for x in ddofs)
    what = variances.quantity.words if variances else listing([fit.part for fit in reading.fits])
    what += divided if variances and variances.quantity.ddof is not None else ""
    if reference.data.covariance:
        what += f" of the {'correlation' if known['standardized'] else 'given'} matrix"
    elif known["standardized"]:
        what += f", of columns standardised{scaled}" if scaled else ", of standardised columns"
    else:
        what += ", of unscaled columns"
    return "; ".join([what, *_departures(reading, divided, with_signs=bool(others))]) + "."


def _departures(reading: Reading, divided: str, with_signs: bool) -> Iterator[str]:
    _, components, scores = map(reading.fit, QUANTITIES)
    reference, known = reading.frame.reference, convention_of(reading)
    if known["rotation"]:
        how = "by varimax" if known["rotation"] == "varimax" else "orthogonally"
        yield f"they are rotated {how}"
    if known["order"] not in (None, "descending"):
        yield f"the order is {known['order']}"
    if known["components_in"]:
        yield f"components are in {known['components_in']}"
    if components and components.quantity.name != "unit":
        yield f"components are {components.quantity.words}{divided}"
    if known["scores_in"] == "rows":
        yield "scores have a row for each component"
    if scores and scores.quantity.name != "projection":
        yield f"scores are {scores.quantity.words}"
    if scores and (m := len(scores.layout.series[0].values)) < reference.n:
        yield f"scores are given for the first {m} of {reference.n} rows"
    if (k := known["n_components"] or known["n_variances"]) < reference.most:
        yield f"only the first {k} of {reference.most} {'are' if k > 1 else 'is'} kept"
    if any(fit.layout.reordered for fit in reading.fits):
        yield "entries are in another order, and were matched by name"
    flipped = [pc for pc, sign in signs_of(reading).items() if sign < 0]
    if flipped and with_signs:
        yield f"{listing(flipped, 8)} {'have' if flipped[1:] else 'has'} the opposite sign"


def remarks(reading: Reading, found: Sequence[Reading]) -> Iterator[str]:
    """What else there is to say of a result that was reproduced."""
    reference, conventions = reading.frame.reference, list(map(convention_of, found))
    if reading.unchecked:
        yield f"Not checked: {listing(list(map(repr, dict.fromkeys(reading.unchecked))))}."
    if min(reference.s) < 0:
        yield "This is no covariance matrix, for it has a negative eigenvalue."
    if reference.preparation.clipped and not all(map(reference.size, reading.fits[0].places)):
        yield "The rounding of the matrix gives it a negative eigenvalue, which is taken as 0."
    alike: dict[str, str] = {}  # of the rows of a family that fit, the first is the plainest
    for program in [] if reference.data.covariance or reference.preparation.changed else PROGRAMS:
        if not all(map(program.departures, conventions)):
            alike.setdefault(program.family, program.title)
    if titles := list(alike.values()):
        sentence = f"{listing(titles)} report{'s' if len(titles) == 1 else ''} it this way."
        yield "The" + sentence[3:] if sentence.startswith("the ") else sentence
    # Standardised columns give the same numbers by n throughout as by n − 1 throughout.
    scaled = [one for one in conventions if one["standardized"]]
    moot = ["standardized"] if reference.data.covariance else []  # as for a correlation matrix
    if len({one["variance_ddof"] in (None, one["scale_ddof"]) for one in scaled}) == 1:
        moot += ["variance_ddof", "scale_ddof"]
    undecided = []
    for key in (key for key in TOPICS if key not in moot):
        values = sorted({in_terms(key, one[key]) for one in conventions if one[key] is not None})
        if len(values) > 1:
            undecided.append(f"{TOPICS[key]} ({' or '.join(values)})")
    if undecided:
        yield f"Several readings fit: what was given cannot decide {listing(undecided)}."
    if fit := reading.fit("components") or reading.fit("scores"):
        ties = sorted({tuple(reading.frame.ties(place)) for place in fit.weights})
        if tied := [_named(tie) for tie in ties if len(tie) > 1]:
            yield f"Any rotation is right within tied variances: {'; '.join(tied[:4])}."
        if null := _named(set(fit.places) - fit.weights.keys()):
            yield f"With no variance along {null}, any basis of the null space is right there."


def _named(places: Iterable[int]) -> str:
    return listing([f"PC{place + 1}" for place in sorted(places)], 8)


def first_fault(reading: Reading, fit: Fit) -> str:
    """The largest component with a wrong number, and by how much."""
    place, match = min((place, match) for place, match in fit.matches.items() if match.wrong)
    reference, gap = reading.frame.reference, abs(match.given - match.expected)
    digits = next((k for k in range(4, 17) if gap > 10.0 ** (2 - k) * abs(match.expected)), 17)
    numbers = f"is {match.given:.{digits}g} and should be {match.expected:.{digits}g}"
    start = f"PC{place + 1} is the first that is off:"
    if fit.part == "variances":
        both = match.given and match.expected
        ratio = f", a ratio of {match.given / match.expected:.{digits}g}" if both else ""
        return f"{start} its value among the {in_terms('', fit.quantity.name)} {numbers}{ratio}."
    size, names = reference.entries(fit.part)
    where = f"score in row {match.entry + 1}"
    if fit.part == "components":
        where = f"entry for {shown_names(names or fit.layout.entry_names, size)[match.entry]}"
    given, angle = fit.vectors()[place].values, ""
    if any(given) and place in fit.weights:
        ours = combination(fit.weights[place], reference.basis(fit.part))[: len(given)]
        chord = dist(normalized(given), [x / (hypot(*ours) or 1.0) for x in ours])
        angle = f" Its direction is {degrees(2 * asin(min(1.0, chord / 2))):.2g}° from ours."
    return f"{start} its {where} {numbers}.{angle}"


def call_for(reading: Reading) -> str:
    """The same analysis, in this library."""
    reference, known = reading.frame.reference, convention_of(reading)
    how, scale_ddof = reference.preparation, known["scale_ddof"]
    if min(reference.s) < 0 and not how.standardized:
        return "eigen(C)"
    whitening = {"unit_variance_ddof0": 0, "unit_variance_ddof1": 1}.get(known["score_scaling"])
    ddof = next(d for d in (known["variance_ddof"], whitening, scale_ddof, 0) if d is not None)
    k = max(len(fit.places) for fit in reading.fits if fit.rotation or not known["rotation"])
    k = min(k, sum(map(bool, reference.s))) if whitening == ddof else k
    source = how.source.format(ddof=scale_ddof)
    standardize = how.standardized and (how.centered or not how.changed)
    if standardize and how.centered and scale_ddof not in (None, ddof):
        source, standardize = f"standardize({source}, ddof={scale_ddof})", False
    arguments = [str(k)] if k < reference.most else []
    if not how.centered:
        arguments.append("center=False")
    if standardize:
        arguments.append("standardize=True")
    if whitening == ddof:
        arguments.append("whiten=True")
    if not reference.data.covariance:
        arguments.append(f"ddof={ddof}")
    model = f"PCA({', '.join(arguments)})"
    model += ".fit_covariance(C)" if reference.data.covariance else f".fit({source})"
    return f"varimax({model})" if known["rotation"] == "varimax" else model
