"""Reading people's own tables. What is unclear is noted or refused, and never guessed in silence.

files      bytes to text
records    text to cells: the separator and the quotes
typed      the same for a matrix that is typed in place
layout     which lines are the header and the data, with `headers` and `totals`
roles      which columns are measurements, row names and labels
values     a column of cells to numbers, with `numerals` for one cell
parsing    all of these in turn
"""

from .files import read_text
from .parsing import parse_table, read_table
from .typed import looks_typed

__all__ = ["looks_typed", "parse_table", "read_table", "read_text"]
