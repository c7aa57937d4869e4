"""Small pieces of English that reports share."""

from collections.abc import Sequence

from linalg.core.messages import Option


def counted(count: int, noun: str) -> str:
    """A number with its noun, in the singular or the plural.

    >>> counted(1, "row"), counted(1797, "row")
    ('1 row', '1,797 rows')
    """
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(names: Sequence[str], most: int = 12) -> str:
    """The names as a list in a sentence. A long list is cut after the first `most` names.

    >>> listing(["a", "b", "c"]), listing(list("abcdef"), most=3)
    ('a, b and c', 'a, b, c and 3 more')
    """
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def divisor_name(ddof: int) -> str:
    return f"n − {ddof}" if ddof else "n"


class Keyword(Option):
    """An option whose value the user must choose. The = shows that it is not an ordinary word.

    >>> print("leave the column out with", Keyword("drop"))
    leave the column out with drop=
    """

    def __str__(self) -> str:
        return f"{self.name}="
