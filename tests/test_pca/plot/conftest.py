import pytest
from support import DATA

from pca import read_table


@pytest.fixture(autouse=True)
def pyplot():
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    yield pyplot
    pyplot.close("all")


@pytest.fixture(scope="session")
def iris():
    return read_table(DATA / "iris.csv")


@pytest.fixture(scope="session")
def wine():
    return read_table(DATA / "wine.csv")
