"""Every plot, drawn and saved as a PNG. Most of the time is matplotlib's."""

from matplotlib import pyplot
from measuring import DATA, holds, side_by_side

from linalg import eigen, steps
from pca import PCA, covariance, plot, read_table


def plots(name):
    X = read_table(DATA / f"{name}.csv")
    model, plane, C = PCA().fit(X), X.values[:, 2:4], covariance(X.values[:, :12])
    drawings = {
        "scree": lambda: plot.scree(model),
        "scores": lambda: plot.scores(model, X),
        "biplot": lambda: plot.biplot(model, X),
        "correlation_circle": lambda: plot.correlation_circle(model),
        "components": lambda: plot.components(model),
        "reconstruction_error": lambda: plot.reconstruction_error(model, X),
        "cloud": lambda: plot.cloud(plane),
        "variance_by_angle": lambda: plot.variance_by_angle(plane),
        "embedding": lambda: plot.embedding(plane, X.labels),
        "convergence": lambda: plot.convergence({"QR": steps(eigen, C)}),
        "overview": lambda: plot.overview(model, X),
    }

    def saved(draw):
        image = plot.figure_bytes(draw().figure, "plot.png")
        pyplot.close("all")
        return image

    is_png = holds(lambda image: image.startswith(b"\x89PNG"))
    return [(f"`{title}`", lambda f=f: saved(f), None, is_png) for title, f in drawings.items()]


def report():
    side_by_side("Plots", None, plots, {"iris": ["iris"], "digits": ["digits"]})
