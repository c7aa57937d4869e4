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
    from ...related.probabilistic.impute import fill_gaps
    from ...related.probabilistic.new_rows import filled_by

    with progress("filling the gaps"):
        values = filled_by(model, table.values) if model else fill_gaps(table)
    tell(f"note: {describe_gaps(source, table)}: filled them by probabilistic PCA")
    return table.filled_with(values)
