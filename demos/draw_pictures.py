"""Draw the pictures of the manual again, and save them in docs/.

    python3 demos/draw_pictures.py              # every picture
    python3 demos/draw_pictures.py tsne study   # those with one of these words in their names

It needs matplotlib, which installs Pillow. The screenshot steps.png also needs Chromium or Chrome.
"""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from common import DATA, HERE
from theory_pictures import THEORY

from linalg import steps
from pca import PCA, read_table

DOCS = HERE.parent / "docs"
WIDTH = 880  # GitHub shows a page about this many pixels wide.
MOST_DOTS_PER_INCH = 90  # With more, the text of a small figure is larger than the page's text.
COLOURS = 256  # This is the most that a PNG file with one byte for each pixel can hold.


def from_figure(draw, out):
    """Save the figure that `draw` makes, no wider than the page."""
    from matplotlib import pyplot

    draw()
    figure = pyplot.gcf()
    figure.savefig(out, dpi=min(MOST_DOTS_PER_INCH, WIDTH / figure.get_figwidth()))
    pyplot.close("all")


def from_demo(script, out):
    """Run a demo for its figure, and discard what it prints."""
    arguments = [script.name, "--out", str(out)]
    with patch.object(sys, "argv", arguments), open(os.devnull, "w") as sink, redirect_stdout(sink):
        from_figure(partial(runpy.run_path, str(script), run_name="__main__"), out)


def run_pca(*arguments):
    command = [sys.executable, "-m", "pca", *arguments]
    subprocess.run(command, cwd=HERE.parent, stdout=subprocess.DEVNULL, check=True)


def from_wine(options, out):
    """The picture that `pca fit` draws of the standardised wines."""
    run_pca("fit", DATA / "wine.csv", "--standardize", *options.split(), "--plot", out)


def screenshot(out):
    """The step-through page of the iris flowers, at the step that shows the components."""
    browser = next(filter(shutil.which, ["chromium", "chromium-browser", "google-chrome"]), None)
    if browser is None:
        sys.exit("steps.png was not drawn, because it needs Chromium or Chrome.")
    iris, page = DATA / "iris.csv", out.with_suffix(".html")
    run_pca("fit", iris, "--html", page)
    stages = [step.stage for step in steps(PCA().fit, read_table(iris))]
    address = f"{page.as_uri()}#step={stages.index('components') + 1}"
    # Chromium cannot start its sandbox in a container, and it opens only our own page here.
    options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--window-size=1150,900"]
    command = [browser, *options, f"--user-data-dir={out.parent}", f"--screenshot={out}", address]
    subprocess.run(command, capture_output=True, check=True)


# The key is the name of a file in docs/. The value draws that picture into a file that it is given.
PICTURES = {
    **{f"pictures/{path.stem}.png": partial(from_demo, path) for path in HERE.glob("[0-9]*.py")},
    **{f"pictures/theory_{draw.__name__}.png": partial(from_figure, draw) for draw in THEORY},
    "pictures/study_scree.png": partial(from_wine, "-k parallel --show scree"),
    "pictures/study_varimax.png": partial(from_wine, "-k 3 --rotate varimax --show circle"),
    "pictures/study_outliers.png": partial(from_wine, "-k 3 --outliers --show scores --axes 1,3"),
    "pictures/study_biplot.png": partial(from_wine, "-k 3 --show biplot --axes 1,3"),
    "overview.png": partial(from_wine, ""),
    "steps.png": screenshot,
}


def save_picture(name, destination):
    """Draw one of the `PICTURES`, and save it with few colours."""
    from matplotlib import pyplot
    from PIL import Image

    pyplot.switch_backend("agg")
    with TemporaryDirectory() as folder:
        out = Path(folder) / "picture.png"
        PICTURES[name](out)
        with Image.open(out) as picture:
            small = picture.convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE)
    small.save(destination, optimize=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", metavar="WORD", help="a part of a picture's name")
    words = parser.parse_args().words
    for word in words:
        if not any(word in name for name in PICTURES):
            parser.error(f"no picture has {word!r} in its name")
    for name in sorted(PICTURES):
        if not words or any(word in name for word in words):
            save_picture(name, DOCS / name)
            print(f"docs/{name}: {(DOCS / name).stat().st_size / 1000:.0f} kB", flush=True)


if __name__ == "__main__":
    main()
