"""Reading people's own tables. Each line and column is read, set aside with a note, or refused.

Start with `reader`, which calls the other modules in this order:

files      turns bytes into text, within the `limits` on size. `workbook` gives a `grid` instead.
cells      splits the text into records. A record is the cells of one line.
           `inline_matrix` does that for a matrix that is typed in place, as "2 1; -2 -1".
layout     finds the `header`, the columns' `names`, and the `sheet` of cells below them.
columns    decides which columns are measurements, row names and labels.
numbers    turns a column of cells into numbers. `numerals` reads one cell.
totals     finds the rows that only summarise other rows.
"""

from .files import read_content
from .inline_matrix import looks_typed
from .reader import parse_table, read_table

__all__ = ["looks_typed", "parse_table", "read_content", "read_table"]
