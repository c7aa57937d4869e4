"""What --missing impute does with the missing values in DATA, and in new rows."""

from ...core.model import PCA
from ...data.table import Table
from ..inputs import describe_gaps
from ..progress import progress
from ..streams import tell


def filled(table: Table, source: str, model: PCA | None = None) -> Table:
    """The table with its missing values filled: from the `model`, or else from its own rows."""
    if not table.gaps:
        return table
    from ...related.probabilistic.new_rows import filled_by
    from ..impute import fill_within_limit

    if model:
        with progress("filling the missing values"):
            values = filled_by(model, table.values)
    else:
        values = fill_within_limit(table).rows
    tell(f"note: {describe_gaps(source, table)}: filled by probabilistic PCA")
    return table.filled_with(values)
