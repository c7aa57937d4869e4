"""Reading people's own tables. Each line and column is read, set aside with a note, or refused.

reader     takes these steps in turn
files      bytes to text, or by way of `workbook` to a `grid` of cells, within the `limits` on size
cells      text to records: the separator and the quotes; or `inline_matrix`, for "2 1; -2 -1"
layout     which records make the `sheet`, which its `header`, and what `names` that gives
columns    which columns are measurements, row names and labels
numbers    a column of cells to numbers, with `numerals` for one cell
totals     which rows only sum up the others
"""

from .files import read_content
from .inline_matrix import looks_typed
from .reader import parse_table, read_table

__all__ = ["looks_typed", "parse_table", "read_content", "read_table"]
