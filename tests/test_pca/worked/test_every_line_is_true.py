"""Read the printed working back, as a student would, and do its sums again in floats.

An = must hold to rounding error. An ≈ must hold to within what its printed decimals allow.
"""

import cmath
import re
from itertools import combinations, pairwise
from random import Random

import pytest

from pca import explain, explain_eigen, explain_svd
from pca.render.blocks import Equation, Grid, Paragraph, spans
from pca.render.maths import Math

LOWERED, RAISED = "₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
LEVEL = str.maketrans(LOWERED + RAISED, "0123456789" * 2 + "-")
TOKEN = rf"\d[\d.]*(?:×10[{RAISED}]+)?|det|tr|[{RAISED}]+|\S[{LOWERED}]*"
ANY = 0.37  # a λ that is no eigenvalue


class M:
    """A matrix. A vector is a column, and a number is 1 × 1."""

    def __init__(self, rows):
        self.rows = [list(map(complex, row)) for row in rows]
        self.flat = [x for row in self.rows for x in row]
        self.shape = len(self.rows), len(self.rows[0])

    @property
    def T(self):
        return M(zip(*self.rows))

    def each(self, function):
        return M(map(function, row) for row in self.rows)

    def __add__(self, other):
        assert self.shape == other.shape
        return M(map(sum, zip(a, b)) for a, b in zip(self.rows, other.rows))

    def __neg__(self):
        return self.each(lambda x: -x)

    def __sub__(self, other):
        return self + -other

    def __mul__(self, other):
        for scalar, rest in [(self, other), (other, self)]:
            if scalar.shape == (1, 1):
                return rest.each(scalar.flat[0].__mul__)
        left = self.T if self.shape == other.shape and self.shape[1] == 1 else self
        return M(
            [sum(x * y for x, y in zip(row, column, strict=True)) for column in other.T.rows]
            for row in left.rows
        )

    def __truediv__(self, other):
        return self.each(lambda x: x / other.flat[0])

    def __pow__(self, power):
        assert self.shape == (1, 1)
        return self.each(lambda x: x**power)


def number(x):
    return M([[x]])


def column(xs):
    return M([xs]).T


def identity(d):
    return M([i == j for j in range(d)] for i in range(d))


def determinant(rows):
    minors = ([row[:j] + row[j + 1 :] for row in rows[1:]] for j in range(len(rows)))
    return sum((-1) ** j * rows[0][j] * determinant(m) for j, m in enumerate(minors)) if rows else 1


def operated(A, kind, i, j, c):
    rows, c = list(A.rows), c.flat[0]
    if kind == "swap":
        rows[i], rows[j] = rows[j], rows[i]
    else:
        rows[i] = [x / c if kind == "divide" else x + c * y for x, y in zip(rows[i], rows[j])]
    return M(rows)


FUNCTIONS = {
    "group": lambda *xs: xs[0] if len(xs) == 1 else column([x.flat[0] for x in xs]),
    "grid": lambda *rows: M(row.flat for row in rows),
    "root": lambda x: x.each(lambda z: cmath.sqrt(z.real * (abs(z) > 1e-13))),
    "det": lambda A: number(determinant(A.rows)),
    "tr": lambda A: number(sum(row[i] for i, row in enumerate(A.rows))),
    "entry": lambda v, j: number(v.flat[j]),
    "operated": operated,
}


def on_one_line(math):
    def flattened(text):
        if not re.fullmatch(r"(\[ .* \]\n?|\| .* \|\n?)+", text):
            return text
        rows = [", ".join(re.split(" {2,}", line[1:-1].strip())) for line in text.split("\n")]
        return "det" * (text[0] == "|") + "([(" + "), (".join(rows) + ")])"

    return "".join(flattened(piece.text) for piece in math.pieces)


class Reader:
    """`known` has the true value of each symbol. Others are defined by the text."""

    def __init__(self, known, A, values):
        self.A, self.values, d = A, list(map(complex, values)), A.shape[0]
        self.known = known | {"I": identity(d), "i": number(1j), "λ": number(ANY)}
        self.known["℘"] = number(determinant((number(ANY) * identity(d) - A).rows))
        for j in range(d):
            noise = 1e-14 * max(map(abs, A.flat)) ** (j + 1)
            kept = combinations(range(d), j + 1)
            minors = [determinant([[A.rows[r][c] for c in k] for r in k]) for k in kept]
            self.known[name("c", j)] = number(sum(minors) * (abs(sum(minors)) > noise))
            self.known[name("λ", j)] = number(self.values[j])
        self.defined, self.literals, self.read_off, self.checked = {}, [], [], 0

    def compiled(self, text, rounded):
        code, closing = "", False
        for token in re.findall(TOKEN, text.replace("p(λ)", "℘").replace("P⁻¹", "Π")):
            if token in "+−/·,)]":
                piece, starts, ends = (
                    {"−": "-", "·": "*", "]": ")"}.get(token, token),
                    0,
                    token in ")]",
                )
            elif token[0] in RAISED + "ᵀ":
                piece, starts, ends = ".T" if token == "ᵀ" else f"**{token.translate(LEVEL)}", 0, 1
            elif token in ("(", "[", "√", "det", "tr"):
                called = code.endswith(("root", "det", "tr"))
                piece = {"(": "(" if called else "group(", "[": "grid(", "√": "root"}.get(
                    token, token
                )
                starts, ends = 1, 0
            else:
                piece, starts, ends = f"({self.atom(token, rounded)})", 1, 1
            code, closing = code + "*" * bool(starts and closing) + piece, ends
        return code

    def atom(self, token, rounded):
        if not token[0].isdecimal():
            if token not in self.defined and token not in self.known:
                raise NameError(token)
            return self.defined.get(token) or f"known[{token!r}]"
        digits, _, exponent = token.translate(LEVEL).partition("×10")
        size, places = 10.0 ** int(exponent or 0), len(digits.partition(".")[2])
        doubt = 0.5 * 10.0**-places * size * (rounded and bool(places or exponent))
        self.literals.append((float(digits) * size, doubt))
        return f"literal({len(self.literals) - 1})"

    def evaluate(self, code, moved=None):
        def literal(k):
            return number(self.literals[k][0] + self.literals[k][1] * (k == moved))

        return eval(code, FUNCTIONS | {"known": self.known, "literal": literal})

    def agree(self, left, right):
        code = f"({left})-({right})"
        miss = self.evaluate(code)
        allowed = [1e-9 * max(1, *map(abs, self.evaluate(left).flat))] * len(miss.flat)
        for k in set(map(int, re.findall(r"literal\((\d+)", code))):
            if self.literals[k][1]:
                shift = (self.evaluate(code, k) - miss).flat
                allowed = [a + 1.5 * abs(x) for a, x in zip(allowed, shift)]
        self.checked += 1
        return all(abs(x) <= a for x, a in zip(miss.flat, allowed))

    def is_value(self, text, value):
        self.known["#"] = value
        return self.agree(self.compiled(text, True), "known['#']")

    def equation(self, text):
        first, *rest = re.split(" ([=≈]) ", text)
        relations, sides = rest[::2], [first, *rest[1::2]]
        if first == "λ":  # the quadratic formula
            for side, sign in [(side, sign) for side in sides[1:] for sign in "+−"]:
                assert any(self.is_value(side.replace("±", sign), number(x)) for x in self.values)
            return
        if first.startswith("p(") and first != "p(λ)":  # a trial of one root
            self.known["℘₀"] = self.A
            at = self.compiled(first[1:], "≈" in text)
            code = f"det(({at})*known['I']-known['℘₀'])"
            assert self.agree(code, self.compiled(sides[1], "≈" in text)), text
            return
        if first in list("abcdfg"):  # it is checked against the vectors that follow
            self.read_off.append((first, relations[0], sides[1]))
            return
        if re.fullmatch(f"P⁻¹|Vᵀ|\\w[{LOWERED}]*", first):
            symbol, code = first.replace("P⁻¹", "Π"), self.compiled(sides[-1], "≈" in text)
            symbol, code = ("V", f"({code}).T") if first == "Vᵀ" else (symbol, code)
            if symbol not in self.known:
                self.defined[symbol] = code
        for relation, (a, b) in zip(relations, pairwise(sides)):
            assert self.agree(*[self.compiled(x, relation == "≈") for x in (a, b)]), (a, b)
        if re.fullmatch(f"[wz][{LOWERED}]+", first):
            self.defined |= {
                x: f"entry({self.atom(first, 0)}, {j})" for j, x in enumerate("abcdfg")
            }
            for a, relation, b in self.read_off:
                assert self.agree(*[self.compiled(x, relation == "≈") for x in (a, b)]), (a, b)
        if first.endswith(("I", "Aᵀ")) and "det" not in first:
            self.matrix, self.read_off = self.compiled(sides[-1], True), []

    def operations(self, sentence):
        for clause in sentence.lower().rstrip(".").split(", then "):
            rows = [int(i) - 1 for i in re.findall(r"(?:rows?|and) (\d)", clause)]
            kind, amount = clause.split()[0], re.search(r" by (.*)|^\w+ (.*) times", clause)
            c = self.compiled(amount[1] or amount[2] if amount else "1", True)
            sign = "-" * (kind == "subtract")
            self.matrix = f"operated({self.matrix}, {kind!r}, {rows[-1]}, {rows[0]}, {sign}({c}))"

    def read(self, solution, tables=()):
        tables, claims = list(tables), []
        for block in solution.blocks:
            if isinstance(block, Equation):
                text = on_one_line(block.math)
                if re.search("[=≈]", text):
                    self.equation(text)
                    continue
                shown = self.compiled(text, True)
                assert self.matrix is None or self.agree(self.matrix, shown), text
                self.matrix = shown
            elif isinstance(block, Grid):
                for row, values in zip(block.rows, tables.pop(0), strict=True):
                    for cell, value in zip(row[1:], values, strict=True):
                        text = cell.text if isinstance(cell, Math) else cell.rstrip("%")
                        assert self.is_value(text, number(value)), (text, value)
            elif isinstance(block, Paragraph):
                parts = spans(block.text)
                words = "".join(getattr(part, "text", part) for part in parts)
                if re.match("(Swap|Divide|Add|Subtract) (.* times )?rows? \\d", words):
                    self.operations(words)
                elif words.startswith("Clearing"):
                    self.matrix = None
                claims += [part.text for part in parts if isinstance(part, Math)]
        for claim in claims:  # those within sentences, unless they speak of any λ, v or row
            if re.search("[=≈]", claim) and not re.search(f"λ(?![{LOWERED}])|^[a-f] ", claim):
                try:
                    [self.compiled(side, False) for side in re.split("[=≈]", claim)]
                except NameError:
                    continue
                self.equation(claim)
        assert not tables and self.checked > 3


def name(letter, j):
    return letter + LOWERED[j + 1]


def named(letter, values):
    return {name(letter, j): x for j, x in enumerate(values)}


def vectors(solution):
    return [column(w) for w in solution.directions]


def unit(w):
    return w / number(sum(abs(x) ** 2 for x in w.flat) ** 0.5)


def assert_same(A, B):
    assert max(map(abs, (A - B).flat)) < 1e-9 * max(1, *map(abs, A.flat))


def random_rows(random, m, n):
    """Often singular, often with repeated values, sometimes with decimals."""
    choices = random.choice(
        [[0, 1], [-1, 0, 1], [-2, 0, 0, 1, 3], range(-9, 10), [0.5, 1.2, -2, 0]]
    )
    return [random.choices(choices, k=n) for _ in range(m)]


def with_roots(rows, random):
    """The rows as they are typed, and as floats. Equal entries stay equal."""
    roots = {x: random.choice([1, 2, 2, 3]) for x in sorted({x for row in rows for x in row})}
    typed = [[f"{x}*sqrt({roots[x]})" for x in row] for row in rows]
    return typed, [[x * roots[x] ** 0.5 for x in row] for row in rows]


def decimals(seed):
    return [None, None, 4][seed % 3]


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("seed", range(16))
def test_pca(seed, ddof):
    random = Random(seed)
    n, d, standardize = random.randint(3, 6), random.randint(1, 4), seed % 4 == 1
    X = random_rows(random, n, d)
    X[0] = [10 + j for j in range(d)]  # so that no column is constant
    k = random.randint(1, min(n - 1, d))
    solution = explain(X, ddof=ddof, k=k, standardize=standardize, decimals=decimals(seed))

    means = [sum(xs) / n for xs in zip(*X)]
    C = M(X) - M([means] * n)
    S = C.T * C / number(n - ddof) if d > 1 else C * C / number(n - ddof)
    sigmas = [abs(S.rows[j][j]) ** 0.5 for j in range(d)]
    scales = sigmas if standardize else [1] * d
    Z = M([x / s for x, s in zip(row, scales)] for row in C.rows)
    R, values = Z.T * Z / number(n - ddof), list(map(float, solution.values))
    units = list(map(unit, vectors(solution)))
    for value, v in zip(values, units, strict=True):
        assert_same(R * v, number(value) * v)
    V = M(v.flat for v in units).T
    assert_same(V.T * V, identity(d))
    T = (Z * V).rows
    fitted = [[sum(t[c] * row[c] for c in range(k)) for row in V.rows] for t in T]
    errors = [sum((x - y) ** 2 for x, y in zip(z, f)) for z, f in zip(Z.rows, fitted)]
    rank = sum(x > 1e-9 for x in values)
    s = [sum(t[c] ** 2 for t in T) ** 0.5 for c in range(rank)]

    known = {"C": C, "Z": Z, "Σ": S, "R": R, "n": number(n), "E": number(sum(errors))}
    known |= {"t₁": number(T[0][0]), "V": M(row[:rank] for row in V.rows)}
    known |= {"U": M([x / size for x, size in zip(t, s)] for t in T)}
    known |= named("w", vectors(solution)) | named("v", units)
    numbers = {"μ": means, "σ": sigmas, "s": s, "Σ₁": S.rows[0], "R₁": R.rows[0]}
    for letter, xs in numbers.items():
        known |= named(letter, map(number, xs))
    percent = 100 / sum(values)
    tables = [X, *[C.rows] * any(means), *[Z.rows] * standardize]
    tables += [
        [[x, x * percent, sum(values[: j + 1]) * percent] for j, x in enumerate(values)],
        [t[:k] for t in T],
        [[*(x * a + b for x, a, b in zip(f, scales, means)), e] for f, e in zip(fitted, errors)],
        [[size, x, x] for size, x in zip(s, values)],
    ]
    Reader(known, R, values).read(solution, tables)


@pytest.mark.parametrize("seed", range(18))
def test_a_covariance_matrix(seed):
    random = Random(seed)
    d, standardize = random.randint(2, 4), seed % 2 == 1
    B = M([[1] * d, *[random.choices([-2, 0, 1, 3], k=d) for _ in range(random.randint(1, d))]])
    S = B.T * B
    rows = [[int(x.real) for x in row] for row in S.rows]
    solution = explain(rows, covariance=True, standardize=standardize, decimals=decimals(seed))
    sigmas = [rows[j][j] ** 0.5 for j in range(d)]
    R = M([x / a / b for x, b in zip(row, sigmas)] for row, a in zip(rows, sigmas))
    A, values = R if standardize else S, list(map(float, solution.values))
    units, z = list(map(unit, vectors(solution))), [random.random() for _ in range(d)]
    for value, v in zip(values, units, strict=True):
        assert_same(A * v, number(value) * v)
    known = {"Σ": S, "R": R, "σ": column(sigmas), "R₁₂": number(R.rows[0][1])}
    known |= named("w", vectors(solution)) | named("v", units) | named("z", map(number, z))
    known |= named("t", [column(z) * v for v in units])
    percent = 100 / sum(values)
    shares = [[x, x * percent, sum(values[: j + 1]) * percent] for j, x in enumerate(values)]
    Reader(known, A, values).read(solution, [shares])


@pytest.mark.parametrize("seed", range(72))
def test_an_eigenproblem(seed):
    random = Random(seed)
    d = random.choice([1, 2, 2, 3, 3, 3, 4, 5])
    rows = random_rows(random, d, d)
    if seed % 4 == 0:
        rows = [[rows[min(i, j)][max(i, j)] for j in range(d)] for i in range(d)]
    typed, rows = with_roots(rows, random) if seed % 5 == 0 else (rows, rows)
    solution, A = explain_eigen(typed, decimals=decimals(seed)), M(rows)
    reader = Reader({"A": A}, A, solution.values)
    reader.read(solution)
    from_roots = number(1)
    for x in solution.values:
        from_roots *= number(ANY - complex(x))
    assert_same(from_roots, reader.known["℘"])
    for symbol, w in reader.defined.items():
        if symbol[0] == "w":
            assert reader.agree(f"known['A']*({w})", f"known['λ{symbol[1]}']*({w})")
    assert solution.defective == (len(solution.directions) < d) == ("defective" in str(solution))


@pytest.mark.parametrize("seed", range(48))
def test_an_svd(seed):
    random = Random(seed)
    m, n = random.randint(1, 4), random.randint(1, 4)
    rows = random_rows(random, m, n)
    typed, rows = with_roots(rows, random) if seed % 5 == 0 else (rows, rows)
    solution, A = explain_svd(typed, decimals=decimals(seed)), M(rows)
    U, V, s = M(solution.U), M(solution.Vt).T, list(map(float, solution.values))
    S = M([s[i] if i == j else 0 for j in range(n)] for i in range(m))
    assert s == sorted(s, reverse=True) and s[-1] >= 0
    for left, right in [(U * S * V.T, A), (U.T * U, identity(m)), (V.T * V, identity(n))]:
        assert_same(left, right)
    known = {"A": A, "U": U, "V": V, "Σ": S} | named("σ", map(number, s))
    known |= named("u", map(column, U.T.rows)) | named("v", map(column, V.T.rows))
    Reader(known, A.T * A, [x * x for x in s + [0] * (n - len(s))]).read(solution)


@pytest.mark.parametrize(
    ("true", "false"),
    [("2", "3"), ("0.7071", "0.7073"), (" ≈ ", " = "), ("subtract", "add"), ("√2", "√3")],
)
def test_the_reader_notices_a_false_line(true, false):
    def spoiled(x):
        if isinstance(x, str):
            return x.replace(true, false)
        if hasattr(x, "_make"):
            return x._make(map(spoiled, x))
        return type(x)(map(spoiled, x)) if isinstance(x, list | tuple) else x

    A, solution = M([[2, 1], [1, 2]]), explain_eigen([[2, 1], [1, 2]])
    known = {"A": A} | named("v", map(unit, vectors(solution)))
    Reader(known, A, [3, 1]).read(solution)
    solution.blocks = spoiled(solution.blocks)
    with pytest.raises(AssertionError):
        Reader(known, A, [3, 1]).read(solution)
