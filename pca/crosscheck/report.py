"""`Report`: what `check` found."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..render.blocks import Paragraph
from ..render.text import write_text
from .describing import TOPICS

AGREES, DIFFERENT_ANALYSIS, DISAGREES = "agrees", "different-analysis", "disagrees"


@dataclass(frozen=True, repr=False)
class Report:
    verdict: str
    convention: Mapping[str, Any]  # of the nearest reading, if none fits
    findings: tuple[str, ...]  # the sentences of the report
    digits: int | None  # the fewest that were confirmed in any component
    call: str | None  # the same analysis in this library, of the data X or the covariance C
    signs: Mapping[str, int]  # +1 for a component that points as ours does, and −1 if not

    def differences(self, other: "Report") -> dict[str, tuple[Any, Any]]:
        """The conventions that both reports decide, and decide differently: (here, there)."""
        pairs = {
            key: (self.convention[key], other.convention[key]) for key in (*TOPICS, "n_components")
        }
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
        text = write_text(
            [Paragraph(" ".join(self.findings[:2])), *map(Paragraph, self.findings[2:])]
        )
        if self.call is None:
            return text
        which = "nearest" if self.digits is None else "same"
        return f"{text}\n\nThe {which} analysis here:\n{self.call}"

    __repr__ = __str__
