"""From the lines of the header to one name for each column, different from all the others."""

from collections import Counter

from linalg import ShapeError

from ...render.english import counted, listing
from .cells import filled_count, used_length
from .numerals import counts_rows, is_number, rises, rough_value
from .sheet import Records, Sheet, shown, tidy


def column_names(
    rows: Records, top: list[int], index_names: list[str], sheet: Sheet, notes: list[str]
) -> list[str] | None:
    """The name of each column, or None if the supposed header is only a title.

    `top` lists the records of the header. Those that give no part of a name are removed from it.
    `index_names` are the names of the first columns, if pandas put them on a line of their own.
    """
    names, used = list(map(tidy, rows[top[0]])), used_length(sheet.columns)
    is_one_short = len(names) < rows.width and used_length(names) == used - 1
    if is_one_short and _starts_with_row_names(sheet, notes):
        names.insert(0, "")  # R leaves out the cell above its row names.
    if len(names) < used or used_length(names) > rows.width:
        if filled_count(names) == 1 or rows.blank_below(top[0]):
            top.clear()
            return None
        raise ShapeError(
            f"the header on {rows.place(top[0])} has {counted(used_length(names), 'name')}, but "
            f"{sheet.row(0)} has {counted(used, 'cell')}: ",
            sheet.remedy(rows.lines[top[0]]),
        )
    names = (names + [""] * rows.width)[: rows.width]
    if len({names[j] for j in rows.numeric} - {""}) == len(rows.numeric):
        del top[1:]
    # A title, which is alone in the first cell of its line, is no part of the names.
    top[1:] = [
        i
        for i in top[1:]
        if len(rows[i]) >= used and any(rows.numeric_cells(i)) and used_length(rows[i]) > 1
    ]
    if top[1:]:  # No one line tells the columns apart, so a name joins the cells of all the lines.
        *upper, lowest = sorted(top)
        levels = [*[group_names(rows[i]) for i in upper], list(map(str.strip, rows[lowest]))]
        for j in rows.numeric:
            names[j] = tidy(" ".join(dict.fromkeys(level[j] for level in levels)))
    names[: len(index_names)] = map(tidy, index_names)
    if index_names and rows.first in rows.numeric:
        names[rows.first] = ""  # With a name, an index of numbers would be read as a measurement.
    return _distinct(names, notes)


def group_names(cells: list[str]) -> list[str]:
    """The name above each column. In a text file, a merged cell is its text and then empty cells.

    >>> group_names(["", "Leaf", "", "Root", ""])
    ['', 'Leaf', 'Leaf', 'Root', 'Root']
    """
    names: list[str] = []
    for cell in cells:
        names.append(cell.strip() or (names[-1] if names else ""))
    return names


def _starts_with_row_names(sheet: Sheet, notes: list[str]) -> bool:
    """Whether the first column could be R's row names: different texts, or the rows' numbers."""
    cells = sheet.cells(0)
    if 0 in sheet.quoted or not all(map(is_number, cells)):
        return len(set(cells)) == len(cells)
    numbers = list(map(rough_value, cells))
    if len(numbers) >= 10 and rises(numbers) and not counts_rows(numbers):
        # These may be the numbers of some of R's rows, but they could also be measurements.
        notes.append("the header is one name short, so the first column names the rows")
        return True
    return counts_rows(numbers)


def _distinct(header: list[str], notes: list[str]) -> list[str]:
    names, seen, taken = list(header), Counter[str](), set(header)
    for j, name in enumerate(header):
        seen[name] += 1
        if name and seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[j] = f"{name} ({seen[name]})"
    if renamed := [shown(new) for new, old in zip(names, header) if new != old]:
        notes.append(f"some columns share a name, so the later ones are called {listing(renamed)}")
    return names
