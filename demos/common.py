"""What the demos share: finding the package and the data, the --out option, and the figure.

Importing this file puts the repository on Python's path. So a demo runs from any folder, even if
the package is not installed.

To write a demo, start with `demo = Demo(__doc__)`, print the numbers, draw on the Axes from
`demo.panels("AB", width, height)`, and end with `demo.finish()`. The tests require a test for it in
tests/test_demos.py, and a section in docs/demos.md with the picture that draw_pictures.py draws.
"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
DATA = HERE / "data"
sys.path.insert(0, str(HERE.parent))

from pca import plot  # noqa: E402
from pca.data.writing import write_file  # noqa: E402
from pca.plot.canvas import COLOURS, new_figure  # noqa: E402


def new_panels(layout, width, height, **options):
    """A new figure's Axes, laid out as in "AB;CD", in alphabetical order. Sizes are in inches."""
    named = new_figure(width, height).subplot_mosaic(layout, **options)
    for ax in named.values():
        ax.set_prop_cycle(color=COLOURS)
    return [named[letter] for letter in sorted(named)]


class Demo:
    """One run of a demo. It prints its numbers, asks for `panels`, draws, and calls `finish`."""

    def __init__(self, description):
        sys.stdout.reconfigure(errors="replace")  # Not every console can show λ.
        self.parser = argparse.ArgumentParser(
            description=description, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        self.parser.add_argument(
            "--out", metavar="FILE", help="save the figure, and do not show it"
        )
        self.out = self.parser.parse_args().out
        if self.out is not None:
            self._or_exit(plot.check_can_draw, self.out)

    def panels(self, layout, width, height, **options):
        """As `new_panels`. Without matplotlib, the demo ends here with a message."""
        if not find_spec("matplotlib"):
            self.parser.exit(0, "To see the figure too: python3 -m pip install matplotlib\n")
        panels = new_panels(layout, width, height, **options)
        self.figure = panels[0].figure
        return panels

    def finish(self):
        from matplotlib import pyplot

        if self.out is not None:
            self._or_exit(write_file, self.out, plot.figure_bytes(self.figure, self.out))
        elif self.figure.canvas.required_interactive_framework:
            pyplot.show()
        else:
            print("There is no display to show the figure on: add --out FILE.png", file=sys.stderr)

    def _or_exit(self, function, *arguments):
        try:
            function(*arguments)
        except (ValueError, OSError, ImportError) as error:
            self.parser.error(str(error))
