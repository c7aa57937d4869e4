"""The labels that we know, and what each claims about the numbers under it.

A label is a claim: labelled numbers are checked as what the label says, and as nothing else. There
are three kinds: what the numbers are (`LABELS`), which component they belong to, and which
variable or row. To teach `check` a new heading, add a row to `LABELS`.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple


class Claim(NamedTuple):
    parts: tuple[str, ...]  # the parts of a result that the numbers may be; none if not checked
    quantities: tuple[str, ...]  # their names in `conventions.py`; none if any will do


LIST, VECTORS = "variances", "components scores"
VARIANCES = "variances variances_of_uncentered_scores"
RATIOS = "ratios ratios_of_uncentered_scores"
CUMULATIVE = "cumulative_ratios cumulative_percentages"
VEGAN = "vegan_1 vegan_2 vegan_3"
SCORES = f"projection unit_variance_ddof0 unit_variance_ddof1 unit_norm {VEGAN}"
# Each row has a pattern for the label in lower case, the parts, and the quantities. The first row
# that matches is taken.
# fmt: off
LABELS = [
    # These look like the labels below, but they are about something else.
    (r"chance|parallel|broken|interval|limit|error|noise|reconstruct|supplement|\bsup\b", "", ""),
    (r"^inertia (rank|proportion)|scaling constant|transformation matrix|rotmat|\$call", "", ""),
    (r"(variance|deviation|std)s? (of|for|per) (\w+ ){0,2}(feature|column|variable)", "", ""),
    (r"(feature|column|variable)s? (variance|standard dev|std)|z.?scores", "", ""),
    # R prints these below a table of loadings, and works them out from that table.
    (r"^ss loadings$", LIST, "variances unit_lengths"),
    (r"^proportion var$", LIST, "ratios per_variable"),
    (r"^cumulative var$", LIST, "cumulative_ratios cumulative_per_variable"),
    (r"^proportion explained$", LIST, "ratios kept_ratios"),
    (r"^cumulative proportion$", LIST, "cumulative_ratios cumulative_kept_ratios"),
    # Lists with one number for each component.
    (r"\bcum.*((?<!\d)%|percentage|pct)", LIST, "cumulative_percentages"),
    (r"\bcum.*(ratio|proportion)", LIST, "cumulative_ratios"),
    (r"\bcum(?!.*percent)", LIST, f"{CUMULATIVE} cumulative_variances"),
    (r"\bcum", LIST, CUMULATIVE),
    (r"^%$", LIST, "percentages cumulative_percentages"),
    (r"(?<!\d)%|percentage|\bpct\b", LIST, "percentages"),
    (r"percent|\bshare", LIST, "percentages ratios"),  # R's broom heads its ratios "percent".
    (r"\bratios?_?\b|\bprop(ortions?)?\b|fraction|\b(evr|pve)\b", LIST, RATIOS),
    (r"^diff", LIST, "differences"),
    (r"standard dev|\b(sdev|st ?dev|stds?|sd)\b(?! (load|scor|data))", LIST, "standard_deviations"),
    (r"singular val", LIST, "singular_values"),
    (r"^(sqrt|square roots? of|√) ?\(?(the )?(eig|var|λ)", LIST,
     "standard_deviations singular_values"),
    # An SVD may be of the data, of the data over √(n − 1), or of the covariance matrix.
    (r"(^|\$)(d|s\d*|sigma|σ\d*)$", LIST, "singular_values standard_deviations variances"),
    (r"^(pca )?explained variance_$", LIST, VARIANCES),
    (r"\bexplain(s|ed)\b|\bvar exp|\bexp var", LIST, f"{VARIANCES} {RATIOS} percentages"),
    # The eigenvalues may be those of ZᵀZ, which is not divided by n.
    (r"eig(en)? ?val|\be ?vals|latent$|lambda|^λ ?\d*$|(^|\$)(values|eig)$", LIST,
     "variances sums_of_squares"),
    (r"\bvariances?\b|^(var|total|inertia)$", LIST, VARIANCES),
    (r"^importance", LIST, ""),
    # Tables with a vector for each component.
    (r"\bcos2\b|squared (cos|corr)", VECTORS, "cos2"),
    (r"\bcontrib|^ctr$", VECTORS, "contributions"),
    (r"\bcoord|^(individuals|variables)( \(the .*)?$", VECTORS, "sqrt_variance projection"),
    (r"\$cor$|correlations? .*(comp|pc|dim)", "components", "correlations"),
    (r"^h2$", "components", "communalities"),
    (r"^u2$", "components", "uniquenesses"),
    (r"(^|\$)dist$", "scores", "distances"),
    (r"^\$?sites?\b", "scores", f"{VEGAN} unit_norm"),
    (r"^\$?species\b", "components", f"{VEGAN} unit vegan_correlations"),
    (r"scor(e|ing) coef|\bweights\b", "components", "inverse_sqrt_variance unit"),
    (r"loading|component matrix|pattern|structure", "components",
     "unit sqrt_variance correlations"),
    # FactoMineR scales U to unit variance, and the U of a covariance matrix is the components.
    (r"left (singular )?vec|(^|\$)u$", VECTORS, "unit_norm unit_variance_ddof0 unit"),
    (r"\bcoeff?(icients)?\b|projection matrix", "components", "unit singular_value"),
    (r"rotation\b|eig(en)? ?vec|\be ?vecs|vectors$|components_|(^|\$)v ?[th\d]*$", "components",
     "unit"),
    (r"\$x$|^t\d+$", "scores", "projection"),
    (r"\bscores?\b|transformed|\bproject(ed|ions?)\b", "scores", SCORES),
    (r"\b(components|pcs|directions|axes)$", VECTORS, ""),
]
# fmt: on
ROTATED = re.compile(r"\b[RT]C\d|(?<!un)rotated|varimax", re.I)
ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth"
COMPONENT = re.compile(
    r"\b(?:[prt]c|pca|(?:principal[ _]?)?comp(?:onent)?|dim|axis|factor|prin)[ ._#-]*(\d{1,6})\b"
    rf"|\b({'|'.join(ORDINALS)}) (?:principal )?(?:component|pc)\b(?!s)",
    re.I,
)


@lru_cache(maxsize=1024)
def claim_of(label: str) -> Claim | None:
    """What the label claims, or None if we do not know it.

    Its first words decide the part, so that "Eigenvectors, by eigenvalue" is no list of variances.

    >>> claim_of("Standard deviations (1, .., p=4):")
    Claim(parts=('variances',), quantities=('standard_deviations',))
    """
    if re.fullmatch(r"[VS]\d+", label):  # These are R's names for columns, or names of samples.
        return None
    words = " ".join(re.sub(r"[.:=*#]|_(?=\w)|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", label).split())
    words = words.lower()
    first_words = re.split(r" (?:of|by|for|with|from|on|in|based|and|to) | ?[(,]", words)[0]
    rows = [row for row in LABELS if re.search(row[0], words)]
    leading = [row for row in LABELS if re.search(row[0], first_words)]
    if leading and all(parts for _, parts, _ in rows):
        rows = [row for row in rows if row[1] == leading[0][1]]
        rows = sorted([*rows, leading[0]], key=LABELS.index)
    return Claim(tuple(rows[0][1].split()), tuple(rows[0][2].split())) if rows else None


def is_list_label(label: str) -> bool:
    """Whether the label claims a list with a number for each component, such as the variances."""
    return (claim := claim_of(label)) is not None and LIST in claim.parts


def kind_of(name: str) -> str:
    """The name without its number, so that PC1 and PC2 are of one kind."""
    return re.sub(rf"[\W\d]|{'|'.join(ORDINALS)}", "", name.lower())


def components_named(names: Sequence[str]) -> list[int]:
    """The component that each name claims, with 0 for PC1, or nothing unless all name one.

    statsmodels and scikit-learn count from 0.

    >>> components_named(["PC3", "PC2"]), components_named(["comp_1"]), components_named(["a"])
    ([2, 1], [1], [])
    """
    found = [COMPONENT.findall(name) for name in names]
    if any(len(matches) != 1 for matches in found):
        return []
    numbers = [int(digits or ORDINALS.index(word.lower()) + 1) for [(digits, word)] in found]
    from_zero = 0 in numbers or all(re.fullmatch(r"(comp_|pca)\d+", name) for name in names)
    return [number - (not from_zero) for number in numbers]


def places_by_name(given: Sequence[str], known: Sequence[str] | None) -> list[int]:
    """Where each given name is among the known ones, or nothing unless most of them are there.

    Case and punctuation are ignored, because R turns "sepal length" into "sepal.length". A name
    that is not found takes the first place that is left.

    >>> places_by_name(("c", "a.b"), ("a b", "c"))
    [1, 0]
    """
    known = known or ()
    if not set(given) <= set(known):
        given, known = ([re.sub(r"[\W_]", "", x).lower() for x in xs] for xs in (given, known))
    place = {name: j for j, name in enumerate(known)}
    found = [place[name] for name in given if name in place]
    if 2 * len(found) <= len(given) or not len(given) <= len(place) == len(known):
        return []
    left = iter(sorted(set(place.values()) - set(found)))
    return [place[name] if name in place else next(left) for name in given]


def entries_named(names: Sequence[str], known: Sequence[str] | None, size: int) -> list[list[int]]:
    """Each way in which the names can say which of `size` rows or variables they stand for.

    Numbers may count from 0 or from 1. An empty list stands for the data's own order, which is
    always possible for numbers that rise: they may come from a larger table. A few rows with names
    that the data does not have are the first or the last, as R's `head` and `tail` print them.

    >>> entries_named(["[3,]", "[2,]"], None, 3), entries_named(["a", "b"], None, 3)
    ([[2, 1]], [[], [1, 2]])
    """
    numbered = [re.fullmatch(r"(?:\[,?|[VXx]|sit)?(\d{1,9})(?:,?\])?", name) for name in names]
    by_name = places_by_name(names, known)
    if not by_name and not all(numbered) and len(names) < size:
        return [[], list(range(size - len(names), size))]
    if not names or not all(numbered) or (by_name and names[0][0].isalpha()):
        return [by_name]
    numbers = [int(match[1]) for match in numbered if match]
    own = [int(name) for name in known or () if re.fullmatch(r"\d{1,9}", name)]
    from_one = numbers[0] == 1 and numbers == sorted(numbers) or not names[0].isdecimal()
    ways = []
    for numbering, shift in product([range(1, size + 1), own], [0] if from_one else [0, 1]):
        place = {number - shift: j for j, number in enumerate(numbering)}
        ways += [[place[number] for number in numbers]] if place.keys() >= set(numbers) else []
    return [*ways, []] if numbers == sorted(numbers) or not ways else ways
