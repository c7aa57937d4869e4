"""The limits on the size of a table, which hold for text and for workbooks alike."""

from linalg import InputError

MOST_BYTES = 200_000_000
MOST_CELLS = 5_000_000


def check_size(size: int = 0, cells: int = 0, detail: str = "") -> None:
    """Refuse a table of too many bytes or cells. `detail` is added to the message."""
    if size > MOST_BYTES or cells > MOST_CELLS:
        limit = f"{MOST_BYTES // 10**6} MB" if size > MOST_BYTES else f"{MOST_CELLS:,} cells"
        raise InputError(
            f"the table is over the limit of {limit}{detail}: use a sample of its rows"
        )
