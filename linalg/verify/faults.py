"""What is wrong with one answer to one input: the facts, and a cause only if it was tested.

A cause is tested by undoing it, or by comparing the answer with what that mistake gives.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import dist, hypot, inf, log10
from typing import Any, NamedTuple

from .calling import as_lists
from .residuals import relative

# A mistake explains an error if allowing for it leaves less than this fraction of the error. The
# tolerance would not do here: a first solver may have a slip, and also be good to only six digits.
LEFT_OVER = 1e-3
SHOWN = 8  # Only this many items of a list are printed.


class Fault(NamedTuple):
    """What is wrong, what was expected and what was returned, in words.

    `error` is the relative error, or infinity if there was nothing to measure. `causes` are the
    mistakes that explain this answer. The input is `general` if it has no special form that could
    make a mistake fit by coincidence.
    """

    problem: str
    expected: str = ""
    came: str = ""
    error: float = inf
    causes: tuple[str, ...] = ()
    general: bool = False

    @property
    def cause(self) -> str:
        return self.causes[0] if self.causes else ""


def compared(
    problem: str, expected: Any, came: Any, tol: float, mistakes: Mapping[str, Any] | None = None
) -> Fault | None:
    """The fault, if two numbers, vectors or matrices differ by more than `tol`, relatively.

    `mistakes` maps the sentence for each mistake to the answer that the mistake gives.

    >>> fault = compared("the variance is wrong", 2, 3, 1e-6, {"It divides by n − 1.": 3})
    >>> fault.expected, fault.came, fault.cause
    ('2', '3', 'It divides by n − 1.')
    """
    error = distance(expected, came)
    if error <= tol:
        return None
    causes = [text for text, x in (mistakes or {}).items() if explains(distance(x, came), error)]
    return Fault(problem, shown(expected, error), shown(came, error), error, tuple(causes), True)


def distance(expected: Any, came: Any) -> float:
    """The size of the difference, relative to what was expected. It is infinite if sizes differ."""
    x, y = _entries(as_lists(expected)), _entries(as_lists(came))
    return relative(dist(x, y), hypot(*x)) if len(x) == len(y) else inf


def explains(error_left: float, error: float) -> bool:
    """Whether allowing for a mistake has removed nearly all of an error."""
    return error_left <= LEFT_OVER * min(error, 1.0)


def confirmed(faults: Sequence[Fault]) -> list[Fault]:
    """The faults of one function, with only the causes that also held on a general input.

    A mistake in the code shows on a general input too. On a 2 × 2 matrix, by contrast, transposing
    the eigenvectors mends several mistakes that have nothing to do with rows and columns.
    Where several causes fit one answer, the one that fits the most answers comes first.
    """
    held = {cause for fault in faults if fault.general for cause in fault.causes}
    counts = Counter(cause for fault in faults for cause in fault.causes if cause in held)
    ranked = [cause for cause, _ in counts.most_common()]
    return [f._replace(causes=tuple(c for c in ranked if c in f.causes)) for f in faults]


def shown(numbers: Any, error: float = 1.0) -> str:
    """A number, vector or matrix, with enough digits for a relative error of that size to show.

    >>> shown([1 / 3, 2]), shown(1 / 3, error=1e-9)
    ('[0.333333, 2]', '0.33333333333')
    """
    numbers = as_lists(numbers)
    if isinstance(numbers, list):
        items = [shown(item, error) for item in numbers[:SHOWN]] + ["…"] * (len(numbers) > SHOWN)
        return f"[{', '.join(items)}]"
    digits = 2 - round(log10(error)) if 1e-15 < error < 1e-4 else 6
    return f"{numbers + 0.0:.{digits}g}"


def _entries(numbers: Any) -> list[float]:
    if isinstance(numbers, list):
        return [x for item in numbers for x in _entries(item)]
    return [numbers]
