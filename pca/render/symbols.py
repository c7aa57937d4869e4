"""The LaTeX for Unicode's mathematical symbols."""

import re
from collections.abc import Iterable
from functools import lru_cache

_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ"
SUBSCRIPTS = str.maketrans("0123456789ijk", _LOWERED)
SUPERSCRIPTS = str.maketrans("0123456789-T", _RAISED)
_ON_THE_LINE = {moved: plain for plain, moved in [*SUBSCRIPTS.items(), *SUPERSCRIPTS.items()]}

_COMMANDS = """
    α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu
    ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta
    Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega ≈ approx ≠ ne ≤ le ≥ ge ± pm × times
    · cdot √ surd ‖ Vert → to ∞ infty ⋮ vdots … dots
""".split()  # noqa: SIM905 (a table reads better than a list of a hundred strings)
SYMBOLS = {symbol: rf"\{name}" for symbol, name in zip(_COMMANDS[::2], _COMMANDS[1::2])}
SYMBOLS |= {"−": "-", "ẑ": r"\hat{z}", "Ẑ": r"\hat{Z}"}
MATHEMATICAL = "".join(SYMBOLS) + _LOWERED + _RAISED


@lru_cache(maxsize=10_000)  # A document uses the same few symbols and numbers again and again.
def to_latex(text: str) -> str:
    r"""A formula that was typed in Unicode, as LaTeX.

    >>> print(to_latex("det(Σ − λI) ≈ 10⁻¹²"))
    \det(\Sigma - \lambda I) \approx 10^{-12}
    """
    text = re.sub(r"\bdet\b", r"\\det", text)
    text = re.sub(r"\b(tr|cov|var)\b", r"\\mathrm{\1}", text)
    text = re.sub(f"[{_LOWERED}]+", lambda run: f"_{{{run[0].translate(_ON_THE_LINE)}}}", text)
    text = re.sub(f"[{_RAISED}]+", lambda run: f"^{{{run[0].translate(_ON_THE_LINE)}}}", text)
    return run_on(SYMBOLS.get(character, character) for character in text)


def run_on(parts: Iterable[str]) -> str:
    """The parts end to end, with a space wherever a command would run into a letter."""
    return re.sub(r"(\\[A-Za-z]+)\0(?=[A-Za-z])", r"\1 ", "\0".join(parts)).replace("\0", "")
