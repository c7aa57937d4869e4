"""Three public data sets that come with the package. SOURCES.md, beside them, has their credits."""

from pathlib import Path

from linalg.core.checks import one_of

from .reading.reader import read_table
from .table import Table

EXAMPLES = ("iris", "wine", "digits")


def example(name: str) -> Table:
    """A well-known data set to try, as a `Table`. Its `labels` are the classes of the rows.

    Args:
        name: "iris" has 4 measurements of 150 flowers (R. A. Fisher, 1936). "wine" has 13
            measurements of 178 wines (M. Forina and others). "digits" has the 64 pixels of 1,797
            handwritten digits (E. Alpaydin and C. Kaynak, 1998).

    Raises:
        InputError: There is no data set of that name.

    >>> iris = example("iris")
    >>> iris.shape, iris.columns[0], iris.labels[0]
    ((150, 4), 'sepal_length', 'setosa')
    """
    return read_table(example_path(name))


def example_path(name: str) -> Path:
    """The file of a data set. It is in the installed package, or in demos/data of a clone."""
    package = Path(__file__).parents[1]
    installed, cloned = package / "datasets", package.parent / "demos" / "data"
    return (installed if installed.is_dir() else cloned) / f"{one_of('name', name, EXAMPLES)}.csv"
