"""A reading as a convention, in words, and as a call of this library."""

from collections.abc import Iterable, Iterator, Sequence
from math import asin, degrees, dist, hypot
from typing import Any

from linalg import combination, normalized

from ..estimator.inputs import shown_names
from ..render.english import divisor_name, listing
from .conventions import PROGRAMS, QUANTITIES, SIGN_RULES
from .readings import Fit, Reading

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
        "order": frame.order if any(len(fit.places) > 1 for fit in reading.firsts()) else None,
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
    what = variances.quantity.words if variances else listing([x.part for x in reading.firsts()])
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
        how = {"varimax": "by varimax", "other": "orthogonally", "oblique": "obliquely"}
        yield f"they are rotated {how[known['rotation']]}"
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
    for fit, entries in (components, "variables"), (scores, "rows"):
        if fit and (m := len(fit.layout.entries)) < (size := reference.entries(fit.part)[0]):
            which = "the first " if fit.layout.entries[-1] < m else ""
            yield f"{fit.part} are given for {which}{m} of {size} {entries}"
    places = (components or scores or reading.firsts()[0]).places
    if (k := len(places)) <= max(places):
        yield f"only {_named(places)} {'are' if k > 1 else 'is'} given"
    elif k < reference.most:
        yield f"only the first {k} of {reference.most} {'are' if k > 1 else 'is'} kept"
    if any(fit.layout.reordered for fit in reading.fits):
        yield "entries are in another order, and were matched by name"
    flipped = [pc for pc, sign in signs_of(reading).items() if sign < 0]
    if flipped and with_signs:
        yield f"{listing(flipped, 8)} {'have' if flipped[1:] else 'has'} the opposite sign"


def remarks(reading: Reading, found: Sequence[Reading]) -> Iterator[str]:
    """What else there is to say of a result that was reproduced."""
    reference, conventions = reading.frame.reference, list(map(convention_of, found))
    others = [fit.block.name for fit in reading.fits if not any(fit is x for x in reading.firsts())]
    if names := [repr(name) for name in dict.fromkeys(others) if name]:
        yield f"Also checked: {listing(names)}."
    if reading.unchecked:
        yield f"Not checked: {listing(list(map(repr, dict.fromkeys(reading.unchecked))))}."
    if min(reference.s) < 0:
        yield "This is not a covariance matrix, because it has a negative eigenvalue."
    if reference.preparation.clipped and not all(map(reference.size, reading.fits[0].places)):
        yield "The rounding of the matrix gives it a negative eigenvalue, which is taken as 0."
    alike: dict[str, str] = {}  # The first row of a family that fits is the simplest.
    for program in [] if reference.data.covariance or reference.preparation.changed else PROGRAMS:
        if not all(map(program.departures, conventions)):
            alike.setdefault(program.family, program.title)
    if titles := list(alike.values()):
        sentence = f"{listing(titles)} report{'s' if len(titles) == 1 else ''} it this way."
        yield (
            sentence[0].upper() + sentence[1:] if sentence.startswith(("the ", "a ")) else sentence
        )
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
        yield f"Several conventions fit: these numbers do not show {listing(undecided)}."
    if fit := reading.fit("components") or reading.fit("scores"):
        ties = sorted({tuple(reading.frame.ties(place)) for place in fit.weights})
        if tied := [_named(tie) for tie in ties if len(tie) > 1]:
            yield f"Any rotation is right within tied variances: {'; '.join(tied[:4])}."
        if null := _named(place for place in fit.places if not reference.size(place)):
            yield f"With no variance along {null}, any basis of the null space is right there."


def _named(places: Iterable[int]) -> str:
    return listing([f"PC{place + 1}" for place in sorted(places)], 8)


def first_fault(reading: Reading, fit: Fit) -> str:
    """The largest component with a wrong number, and by how much."""
    j, match = next((j, match) for j, match in fit.matches.items() if match.wrong)
    place = fit.places[j]
    reference, error = reading.frame.reference, abs(match.given - match.expected)
    digits = next((k for k in range(4, 17) if error > 10.0 ** (2 - k) * abs(match.expected)), 17)
    numbers = f"is {match.given:.{digits}g} and should be {match.expected:.{digits}g}"
    start = f"PC{place + 1} is the first component that differs:"
    if fit.block.name and len(reading.fits) > len(reading.firsts()):
        start = f"Under {fit.block.name!r}, {start}"
    if fit.part == "variances":
        both = match.given and match.expected
        ratio = f", a ratio of {match.given / match.expected:.{digits}g}" if both else ""
        return f"{start} its value among the {in_terms('', fit.quantity.name)} {numbers}{ratio}."
    (size, names), entries = reference.entries(fit.part), fit.layout.entries
    if fit.part == "components":
        names = names or (fit.layout.entry_names if list(entries) == [*range(size)] else None)
        where = f"entry for {shown_names(names, size)[entries[match.entry]]}"
    else:  # The row goes by its name, or by its number in the file if other rows were dropped.
        row = (names or range(1, size + 1))[entries[match.entry]]
        where = f"{'entry' if fit.quantity.squares else 'score'} in row {row}"
    given, angle = fit.layout.series[j].values, ""
    if any(given) and place in fit.weights and not fit.quantity.relative:
        whole = combination(fit.weights[place], reference.basis(fit.part))
        ours = [whole[i] for i in entries]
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
    k = 1 + max(max(fit.places) for fit in reading.fits if fit.rotation or not known["rotation"])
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
