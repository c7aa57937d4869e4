"""An entry that is typed with a square root in it: sqrt(2), −√3/2, 2√2 or (1 + √5)/2."""

import ast
import operator
import re
from fractions import Fraction

from linalg import InputError

from .surd import Surd

ROOT = re.compile("√|sqrt")
LONGEST = 100  # An entry with more characters could be slow to work out.
OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def typed_number(text: str) -> Surd:
    """The number that the text stands for. An error's message is meant to follow the text.

    >>> typed_number("-sqrt(12)/4"), typed_number("(1 + √5)/2"), typed_number("2.5e-1")
    (−√3/2, (1 + √5)/2, 1/4)
    """
    if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?0*\d{1,3})?", text):
        return Surd(Fraction(text))
    if len(text) > LONGEST:
        raise InputError(f"is over the limit of {LONGEST} characters")
    if re.search(r"/\s*[\d.]+\s*(√|sqrt)", text):
        raise InputError("may have its root above or below the line: write it like √2/3 or 1/(3√2)")
    text = re.sub(r"√\s*([\d.]+)", r"√(\1)", text.replace("−", "-")).replace("√", "sqrt")
    text = re.sub(r"(?<=[\d)])\s*sqrt", "*sqrt", text)
    quoted = re.sub(r"\d+\.?\d*|\.\d+", r"'\g<0>'", text)  # Quotes stop Python from rounding 0.1.
    try:
        return _value(ast.parse(quoted.strip(), mode="eval").body)
    except SyntaxError:
        raise InputError("is not a number, such as 1/2, sqrt(2) or √3/2") from None
    except ZeroDivisionError:
        raise InputError("divides by zero") from None


def _value(node: ast.expr) -> Surd:
    match node:
        case ast.Constant(str(digits)) if re.fullmatch(r"[\d.]*\d\.?", digits):
            return Surd(Fraction(digits))
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, x):
            return -_value(x) if isinstance(sign, ast.USub) else _value(x)
        case ast.BinOp(x, operation, y) if type(operation) in OPERATIONS:
            result: Surd = OPERATIONS[type(operation)](_value(x), _value(y))
            return result
        case ast.Call(ast.Name("sqrt"), [x], []):
            if (root := _value(x).sqrt()).is_real:
                return root
            raise InputError("is complex, but the entries must be real")
    raise SyntaxError
