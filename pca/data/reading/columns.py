"""What each column is for: a measurement, the rows' names, their labels, or nothing."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from math import isnan
from typing import NamedTuple

from linalg import InputError
from linalg.core.messages import Message, Option

from ...render.english import Keyword, listing
from ..table import Layout
from .cells import GLUE
from .numbers import Numbers
from .numerals import counts_rows, is_gap, is_number, is_year, mostly_numbers, rough_value
from .sheet import Sheet, as_texts, shown, skipping, tidy
from .totals import is_symmetric, kind_of_name

Choice = str | int | Iterable[str | int] | None  # These are names, or positions that count from 1.

ROW_NAME_TITLES = ("id", "index", "rownames", "unnamed: 0", "#", "date")
LABEL_TITLES = ("label", "class", "target")
# These titles suggest that a column numbers the rows. But NO may be nitric oxide, and "lipid" ends
# in "id", so the values must also be 1, 2, 3, …
COUNTER = r"no|nr|number|obs|row|sample|case|.*id|.*번호|순번|연번"
CODE = (
    r"(.* )?(year|yr|type|code|class|group|category|cluster|species|cultivar|sex|gender|zip|"
    r"subject|patient|batch|no|nr)|obs|sample|case|.*(연도|년도|시점|번호|코드|구분|유형|성별)"
)
DATE = r"\d{1,4}([-/.] ?)\d{1,2}\1\d{1,4}\b.*|\d{4}[-/]\d\d|\d\d?:\d\d.*"
PAIR = r"(\d{3,}|[89]\d|0\d)/\d+|\d+/0\d+"  # Nobody writes a fraction as 118/78 or 3/07.
WITH_UNIT = r"[<>~≈(\[]* ?[-+−]?(\d*[.,]\d+\D*|\d+\.? ?[;\])]+|\d+ [^\W\d]{1,3})"
# This text may hide a measurement: it starts with its only whole number, or it contains a decimal.
QUANTITY = r"\W*\d+\D*|.*(?<![\w.])\d+[.,]\d+(?![.,\d]).*"


class Roles(NamedTuple):
    """The use of each column. Columns are given by their positions, counting from 0."""

    measured: list[int]
    row_names: int | None
    labels: int | None
    set_aside: dict[int, str]  # Each column that is not measured is here, with the reason.
    notes: list[str]


def assign_roles(
    sheet: Sheet, columns: Choice, drop: Choice, label: Choice, totals: Collection[int]
) -> Roles:
    """Follow the user's choices, and decide the rest. `totals` are the columns that hold sums."""
    present = [j for j, text in enumerate(sheet.columns) if sheet.title(j) or text.strip()]
    asked, dropped = positions(sheet, columns), set(positions(sheet, drop))
    labels = next(iter(positions(sheet, label)), None)
    if len(positions(sheet, label)) > 1:
        raise InputError(Keyword("label"), f" takes one column, but {label!r} names several")
    kinds = {j: "total" if j in totals else _kind(sheet, j) for j in present}
    ids = [j for j in present if sheet.header and _identifies_rows(sheet, j, j == present[0])]
    kinds |= {j: "category" for j in sheet.quoted if j not in ids}
    classes = [j for j in present if sheet.title(j).lower() in LABEL_TITLES]
    reserved = {*ids, *classes, labels}
    # In a typed matrix a word is a typing mistake, which `Numbers` will report.
    numeric = [j for j in kinds if kinds[j] == "numbers" or (sheet.typed and j != labels)]
    measured = asked or [j for j in numeric if j not in reserved]
    if not (measured := [j for j in measured if j not in dropped]):
        raise InputError("no column of measurements is left: name some with ", Keyword("columns"))

    # Among the other columns, one whose cells differ gives the row names, and one whose cells
    # repeat gives the labels.
    others = {j: kinds[j] for j in sorted(set(present) - set(measured))}
    spare = [j for j in others if j not in dropped and kinds[j] not in ("empty", "total")]
    words = [j for j in spare if kinds[j] != "numbers" and j != labels]
    texts = [j for j in words if not asked and j not in reserved and kinds[j] == "text"]
    notes = [note for j in texts for note in _question_text(sheet, j)]
    distinct = [j for j in words if len(set(sheet.cells(j))) > 0.9 * len(sheet.lines)]
    # A real category has a few whole numbers that repeat. Any other needs the user's attention.
    notes += [
        Message(
            f"{sheet.name(j)} has its numbers in quotes, so it is taken as a category: if it is a "
            "measurement, name it in ",
            Keyword("columns"),
        )
        for j in words
        if kinds[j] == "category" and ("." in sheet.columns[j] or j in distinct) and not asked
    ]
    # A program's own numbering of the rows says less than a name does.
    telling = [j for j in ids if j in words or "id" in _words(sheet.title(j)).split()]
    candidates = [j for j in telling + distinct + ids if j not in (*classes, labels)]
    names = next((j for j in candidates if j in spare), None)
    if labels is None:
        repeating = [j for j in words if j not in distinct and j != names]
        labels = next((j for j in classes + repeating if j in spare), None)
    for j in others:
        if j in (names, labels) or j in dropped:
            others[j] = "labels" if j == labels else "row names" if j == names else "dropped"
        elif kinds[j] == "numbers":
            others[j] = "identifier" if j in ids else "not chosen" if asked else "by its name"
    return Roles(measured, names, labels, others, notes)


def columns_like(sheet: Sheet, like: Layout) -> tuple[Choice, Choice]:
    """The columns and the label of new rows: by name if both tables have names, or by position."""
    if not (sheet.header and like.has_header):
        same = len(sheet.columns) == like.width
        return [sheet.name(j) for j in like.positions] if same else None, None
    titles = {sheet.name(j).casefold() for j in range(len(sheet.columns))}
    if absent := [repr(name) for name in like.columns if name.casefold() not in titles]:
        raise InputError(f"there is no column {listing(absent)}, which the fit needs")
    return like.columns, [like.label_column] if like.label_column.casefold() in titles else None


def choose_before_transposing(
    records: list[str], columns: Choice, drop: Choice, notes: list[str]
) -> tuple[Choice, Choice]:
    """Apply the choices that name columns of the file, and return the rest.

    Each of `records` is a column of the file, which is about to become a row. Those that are left
    out are emptied. A name means a column of the file only if it cannot mean a variable.
    """
    titles = {j: tidy(r.partition(GLUE)[0]).casefold() for j, r in enumerate(records) if r.strip()}
    _, *side = (tidy(cell).casefold() for cell in records[min(titles)].split(GLUE))
    if not mostly_numbers(side):  # The first column names the variables, so it always stays.
        del titles[min(titles)]
    own = set(titles.values()) - {"", *side, *map(str, range(len(side) + 2))}
    file = Sheet([titles.get(j, "") for j in range(len(records))], records, ())

    def is_own(name: str) -> bool:
        """Whether it is one of the file's columns, or a range of them."""
        return any(set(tidy(name).casefold().split("-", splits)) <= own for splits in (0, 1))

    def divided(choice: Choice) -> tuple[set[int], Choice]:
        """The columns of the file that a choice names, and what is left of the choice."""
        items = as_texts(choice)
        names = [name for item in items for name in ([item] if is_own(item) else item.split(","))]
        found = set(positions(file, [name for name in names if is_own(name)]))
        return found, [name for name in names if not is_own(name)] or None if found else choice

    (kept, columns), (unwanted, drop) = divided(columns), divided(drop)
    unwanted |= titles.keys() - kept if kept else set()
    notes += skipping("column", {j + 1: records[j] for j in unwanted}, "as asked")
    for j in unwanted:
        records[j] = ""
    return columns, drop


def _sample(sheet: Sheet, j: int) -> list[str]:
    """At most a hundred of the filled cells, evenly spread."""
    cells = sheet.cells(j)
    if any(map(is_gap, cells[:: len(cells) // 100 + 1])):
        cells = [cell for cell in cells if not is_gap(cell)]
    return [cell.strip()[:40] for cell in cells[:: len(cells) // 100 + 1]]


def _kind(sheet: Sheet, j: int) -> str:
    """Whether column j is "numbers", "dates", "text" or "empty"."""
    text = sheet.columns[j]
    if "/" not in text and all(map(is_number, text[:400].split(GLUE)[:10])):
        return "numbers"
    if not (cells := _sample(sheet, j)):
        return "empty"
    if not mostly_numbers(cells):
        return "dates" if cells[0][0].isdigit() and re.fullmatch(DATE, cells[0]) else "text"
    # 118/78 is a blood pressure. In a column that has a name, even 3/14 and 3/17 may be dates.
    pairs = [cell for cell in cells if re.fullmatch(PAIR, cell)]
    are_days = sheet.header and all(re.fullmatch(r"[-+−]?\d+/\d+", cell) for cell in cells)
    return "text" if 2 * len(pairs) > len(cells) or are_days else "numbers"


def _words(title: str) -> str:
    """PatientID and patient_id are both "patient id"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", title))).lower()


def _identifies_rows(sheet: Sheet, j: int, is_first: bool) -> bool:
    title, words = sheet.title(j).lower(), _words(sheet.title(j))
    if "id" not in words.split() and not re.fullmatch(COUNTER, words) or title == "id":
        return title in ROW_NAME_TITLES or (is_first and not title)
    numbers = [x for x in map(rough_value, sheet.cells(j)) if not isnan(x)]
    if "id" in words.split():
        return all(map(float.is_integer, numbers))  # With decimals, ID may be an inner diameter.
    if is_first and title == "row":  # Our own output has this column when some rows are left out.
        return all(map(float.is_integer, numbers)) and numbers == sorted(set(numbers))
    return len(numbers) > 2 and counts_rows(numbers)


def _question_text(sheet: Sheet, j: int) -> Iterator[str]:
    """Look for measurements in a column of text.

    Cells such as "13.2 kg" are plainly measurements, so they stop the reading. Cells such as
    "236kg" and "USD 13.2" could be codes, so they give only a note, and only if there are many.
    """
    cells = _sample(sheet, j)
    if 2 * len(spoilt := [cell for cell in cells if re.fullmatch(WITH_UNIT, cell)]) > len(cells):
        i = next(i for i, cell in enumerate(sheet.cells(j)) if spoilt[0] in cell)
        raise InputError(
            f"{sheet.place(i, j)}: {shown(spoilt[0])} is a number with text attached, like most "
            "of its column: remove the text, or use ",
            Keyword("drop"),
            " or ",
            Keyword("label"),
        )
    found = [cell for cell in dict.fromkeys(cells) if re.fullmatch(QUANTITY, cell)]
    if len(found) > min(5, len(cells) // 2):
        yield f"{sheet.name(j)} is set aside as text, but has cells such as {found[0]!r}"


def hints_for(numbers: Numbers, is_chosen: bool) -> dict[str, str]:
    """Suggestions for the analysis. The key of each is the option that it suggests."""
    if is_symmetric(numbers.values):
        hint = Message("this may be a covariance matrix: if so, use ", Option("covariance", True))
        return {"covariance": hint}
    sheet, columns = numbers.sheet, zip(numbers.measured, numbers.values)
    ends = (numbers.measured[0], numbers.measured[-1])
    names = [sheet.name(j) for j, x in columns if _is_like_code(x, sheet.title(j), j in ends)]
    names = names[: max(0, len(numbers.measured) - 2)]  # An analysis needs two columns to be left.
    hint = Message(
        f"{listing(names)} may be a code or a total: if so, use ", Option("drop", ",".join(names))
    )
    return {"drop": hint} if names and not is_chosen else {}


def _is_like_code(values: list[float], title: str, at_an_end: bool) -> bool:
    """Whether a column's name says total, or it has whole numbers that look like codes."""
    n, words, is_total = len(values), _words(title), kind_of_name(title) == "total"
    if is_total or not all(x.is_integer() or isnan(x) for x in values):
        return is_total
    if re.fullmatch(CODE, words) or (n > 3 and (counts_rows(values) or all(map(is_year, values)))):
        return True
    if n < 5 or not (words.endswith("id") or (at_an_end and not title)):
        return False
    different = sorted(set(values))  # Classes are few, and identifiers never repeat.
    return 1 < len(different) <= min(30, 0.7 * n) or len(different) == n > 9 or different == values


def positions(sheet: Sheet, choice: Choice) -> list[int]:
    """The columns that are chosen by a list, or by text such as "height,weight" or "1,3-5"."""
    if choice is None:
        return []
    names = list(map(sheet.name, range(len(sheet.columns))))
    # A name is tried as it is, then in another case, and then as a position.
    places = {str(j + 1): j for j in range(len(names))}
    places |= {name.casefold(): j for j, name in enumerate(names)} | dict(zip(names, count()))

    def place(text: str) -> int | None:
        return places.get(tidy(text), places.get(tidy(text).casefold()))

    found: list[int] = []
    for item in as_texts(choice):
        for part in [item] if place(item) is not None else item.split(","):
            ends = [part] if place(part) is not None else part.split("-", 1)
            if (first := place(ends[0])) is None or (last := place(ends[-1])) is None:
                raise InputError(
                    f"there is no column {shown(part)}: give one of "
                    f"{listing(list(map(repr, names)))}, or a position from 1 to {len(names)}"
                )
            found += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return list(dict.fromkeys(found))
