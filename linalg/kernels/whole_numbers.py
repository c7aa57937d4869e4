"""Arithmetic with no rounding. A float is a whole number times a power of two, and Python's whole
numbers have as many digits as they need.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import repeat
from math import frexp, gcd, lcm, ldexp
from operator import add, mul
from random import Random
from struct import Struct

from .products import mirrored
from .vectors import Floats, Lists

Whole = list[int]
# The entries that are packed into one long number. With more, adding a column would cost more time
# than the packing saves.
SLOTS = 16
BATCH = 1000  # rows that are held as whole numbers at one time
# Python keeps a whole number in pieces of 30 bits, so this is the longest prime in three pieces.
# There are 2e25 such primes. A determinant of a million bits has about 1e4 of them as factors,
# at the most.
PRIME_BITS = 90


def whole_numbers(x: Floats) -> tuple[Whole, Fraction]:
    """Floats as whole multiples of the largest unit that measures them all, and that unit.

    >>> whole_numbers([0.75, -1.5, 0.0])
    ([1, -2, 0], Fraction(3, 4))
    """
    exponent = frexp(min(filter(None, map(abs, x)), default=1.0))[1] - 53
    try:
        whole = list(map(float.__trunc__, map(ldexp, x, repeat(-exponent))))
    except OverflowError:  # they span more than the range of a float
        return in_common_unit(map(Fraction, x))
    common = gcd(*whole) or 1
    unit = Fraction(common << max(exponent, 0), 1 << max(-exponent, 0))  # common × 2^exponent
    return [w // common for w in whole] if common > 1 else whole, unit


def in_common_unit(numbers: Iterable[Fraction]) -> tuple[Whole, Fraction]:
    """Fractions as whole multiples of the largest unit that measures them all, and that unit."""
    numbers = list(numbers)
    top = gcd(*[x.numerator for x in numbers]) or 1
    bottom = lcm(*{x.denominator for x in numbers})
    return [x.numerator // top * (bottom // x.denominator) for x in numbers], Fraction(top, bottom)


class PackedColumns:
    """Columns of whole numbers, for taking the dot product of all of them with one of them.

    A row's entries are written side by side in long numbers, with a slot for each. Multiplying and
    adding those works on every slot at once, which is five times as quick as an entry at a time.

    >>> packed = PackedColumns([[1, -2], [3, 4]])
    >>> packed.add([1, -2])
    >>> packed.add([3, 4])
    >>> packed.dots([1, -2])
    [5, -5]
    """

    def __init__(self, to_come: Sequence[Whole]) -> None:
        """It starts empty, with slots that are wide enough for these columns."""
        largest = max(max(max(column), -min(column)) for column in to_come)
        self._bits = (len(to_come[0]) * largest**2).bit_length() + 1  # a slot holds any dot product
        self._blocks: list[Whole] = []
        self._count = 0

    def add(self, column: Whole) -> None:
        if shift := self._count % SLOTS * self._bits:
            self._blocks[-1] = [row + (x << shift) for row, x in zip(self._blocks[-1], column)]
        else:
            self._blocks.append(column)
        self._count += 1

    def dots(self, column: Whole) -> Whole:
        """The dot product of this column with each column that has been added."""
        half = 1 << (self._bits - 1)
        products: Whole = []
        for rows in self._blocks:
            total = sum(map(mul, column, rows))
            for _ in range(min(SLOTS, self._count - len(products))):
                total += half  # so that a negative slot borrows nothing from the next
                products.append((total & (2 * half - 1)) - half)
                total >>= self._bits
        return products


def whole_gram(columns: Sequence[Floats]) -> tuple[list[Whole], Sequence[Fraction]]:
    """Every dot product of two columns, as whole numbers, and each column's unit.

    >>> whole_gram([[0.5, 1.0], [3.0, 0.0]])
    ([[5, 1], [1, 1]], (Fraction(1, 2), Fraction(3, 1)))
    """
    triangles, batch_units = [], []
    for start in range(0, len(columns[0]), BATCH):
        batch, units = zip(*[whole_numbers(column[start : start + BATCH]) for column in columns])
        triangles.append(list(_lower_triangle(batch)))
        batch_units.append(units)
    multiples, units = zip(*map(in_common_unit, zip(*batch_units)))
    lower = [
        [sum(map(mul, map(mul, a, b), products)) for b, products in zip(multiples, zip(*rows))]
        for a, rows in zip(multiples, zip(*triangles))
    ]
    return mirrored(lower), units


def _lower_triangle(columns: Sequence[Whole]) -> Iterator[Whole]:
    packed = PackedColumns(columns)
    for column in columns:
        packed.add(column)
        yield packed.dots(column)


def exact_combinations(
    weights: Sequence[dict[int, int]], columns: Sequence[Floats], scales: Floats, center: bool
) -> Lists:
    """Σ w[i]·(row i of A) for each w. Nothing is rounded until the sums are finished.

    A has these columns, each less its mean if `center`, and divided by its scale. A whole row is
    written in one long number, with a slot for each entry, so one product multiplies all of it.

    >>> exact_combinations([{0: 1, 1: 1, 2: -1}], [[2.0**60, 1, 2.0**60], [1, 2, 7]], [1, 2], False)
    [[1.0, -2.0]]
    """
    n = len(columns[0])
    whole, units = zip(*map(whole_numbers, columns))
    growth = 2 * n * max(sum(map(abs, w.values())) for w in weights)
    widths = [(growth * max(map(abs, x))).bit_length() // 8 + 1 for x in whole]  # in bytes
    # Each slot also holds half of its range, so that a negative entry borrows from no other slot.
    halves = [1 << (8 * width - 1) for width in widths]
    sizes = [  # half × unit / (n × scale), in whole numbers because a part of it might overflow
        half * unit.numerator * bottom / (n * unit.denominator * top)
        for half, unit, (top, bottom) in zip(halves, units, [s.as_integer_ratio() for s in scales])
    ]

    def packed(row: Iterable[int]) -> int:
        return int.from_bytes(b"".join(map(int.to_bytes, map(add, row, halves), widths)))

    def unpacked(number: int) -> list[float]:
        entries = map(int.from_bytes, slots.unpack((number + zero).to_bytes(slots.size)))
        return [(x - half) / half * size for x, half, size in zip(entries, halves, sizes)]

    slots, zero = Struct("".join(f"{width}s" for width in widths)), packed(repeat(0))
    rows = [packed(row) - zero for row in zip(*whole)]
    total = sum(rows) if center else 0
    sums = (n * sum(x * rows[i] for i, x in w.items()) - sum(w.values()) * total for w in weights)
    return list(map(unpacked, sums))


def exact_rank(vectors: Iterable[Whole]) -> int:
    """The rank, by elimination modulo a large prime, so that the numbers stay short.

    The result is never too large. It is too small only if the prime divides the determinant of
    every square part of that rank. For any fixed prime there are small matrices that do so. So
    the prime is drawn at random for each matrix, and the chance of a wrong rank is about 1e-21 or
    less, whatever the matrix. Elimination with no modulus would be a proof, but its numbers grow
    with each row, and its cost as n⁵.

    >>> exact_rank([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    2
    """
    vectors = list(vectors)
    # The matrix is the seed, so that a run can be repeated. `Random` scrambles text with SHA-512.
    prime = _random_prime(Random(str(vectors)))
    pivots: list[tuple[int, Whole]] = []
    for vector in vectors:
        vector = [x % prime for x in vector]
        for j, earlier in pivots:
            if factor := vector[j] % prime:
                vector = [x - factor * y for x, y in zip(vector, earlier)]
        for j, entry in enumerate(vector):
            if entry % prime:
                inverse = pow(entry, -1, prime)
                pivots.append((j, [x * inverse % prime for x in vector]))
                break
    return len(pivots)


def _random_prime(random: Random) -> int:
    """By Fermat's test, which a random number of this length hardly ever passes unless prime."""
    candidates = (random.getrandbits(PRIME_BITS) | 1 for _ in repeat(None))
    return next(p for p in candidates if pow(2, p - 1, p) == 1)
