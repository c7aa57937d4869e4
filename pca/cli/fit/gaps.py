"""What --missing impute does with the gaps in DATA, and in new rows."""

from ...core.model import PCA
from ...data.table import Table
from ..inputs import describe_gaps
from ..progress import progress
from ..streams import tell


def filled(table: Table, source: str, model: PCA | None = None) -> Table:
    """The table with no gaps. New rows are filled from the `model`, and DATA from itself."""
    if not table.gaps:
        return table
    from ...related.probabilistic.new_rows import filled_by
    from ..impute import fill_within_limit

    if model:
        with progress("filling the gaps"):
            values = filled_by(model, table.values)
    else:
        values = fill_within_limit(table).rows
    tell(f"note: {describe_gaps(source, table)}: filled them by probabilistic PCA")
    return table.filled_with(values)
