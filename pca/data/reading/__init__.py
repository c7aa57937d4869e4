"""Reading people's own tables. What is unclear is noted or refused, and never guessed in silence.

parsing    the driver, which takes these steps in turn
files      bytes to text
records    text to cells: the separator and the quotes; or `typed`, for "2 1; -2 -1"
layout     which lines make the `sheet`, helped by `headers` and `number_headers`
totals     which of its rows only sum up the others
roles      which columns are measurements, row names and labels, given a `selection`
values     a column of cells to numbers, with `numerals` for one cell
"""

from .files import read_text
from .parsing import parse_table, read_table
from .typed import looks_typed

__all__ = ["looks_typed", "parse_table", "read_table", "read_text"]
