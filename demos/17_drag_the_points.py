"""Drag a point, or drag anywhere else to turn the axis, and watch the numbers follow.

Turn the axis until the variance along it is largest: the axis then lies on PC1. Drag one point far
from the others, and see how it pulls PC1 towards itself. Make the cloud round, and see how a small
move then swings both components.
"""

from math import atan2, cos, degrees, dist, radians, sin, sqrt

from common import Demo

from pca import PCA, covariance, mean, plot, project, variance_along
from pca.plot.canvas import BLUE, INK, ORANGE, PALE, draw_arrow

POINTS = [(2, 1), (-2, -1), (1, 2), (-1, -2), (3, 3), (-3, -3), (1, -1), (-1, 1)]
EDGE = 7  # The plane runs from −EDGE to EDGE in both directions.
NEAR = 14  # A press within this many pixels of a point picks the point up.


def direction(angle):
    return cos(radians(angle)), sin(radians(angle))


def report(points, angle):
    """The numbers that are shown, as text."""
    model = PCA().fit(points)
    (xx, xy), (_, yy) = covariance(points)
    lines = [
        f"Variance along the axis at {angle}°: {variance_along(points, direction(angle)):.3f}",
        "",
        "Covariance matrix (divisor n)",
        f"  x {xx:z8.3f} {xy:z8.3f}",
        f"  y {xy:z8.3f} {yy:z8.3f}",
        "",
    ]
    for i, ((x, y), variance) in enumerate(zip(model.components_, model.explained_variance_), 1):
        lines.append(f"PC{i} ({x:z6.3f}, {y:z6.3f}) has variance {variance:.3f}")
    return "\n".join(lines)


class Playground:
    """The points and the angle of the axis, which the mouse changes, and their three panels."""

    def __init__(self, plane, numbers, curve):
        self.plane, self.numbers, self.curve = plane, numbers, curve
        self.points, self.angle = list(POINTS), 0
        self.held = None  # While the button is down, this is the index of a point, or "axis".
        self.canvas = plane.figure.canvas
        self.canvas.mpl_connect("button_press_event", self.press)
        self.canvas.mpl_connect("motion_notify_event", self.move)
        self.canvas.mpl_connect("button_release_event", self.release)
        plane.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), xlabel="x", ylabel="y", aspect="equal")
        plane.set_title("Drag a point, or drag anywhere else to turn the axis")
        numbers.set_axis_off()
        self.text = numbers.text(0, 0.5, "", family="monospace", va="center")
        self.draw()

    def press(self, event):
        # While the toolbar zooms or pans, it holds the lock, and the mouse is not ours.
        if event.inaxes is not self.plane or self.canvas.widgetlock.locked():
            return
        self.plane.figure.set_layout_engine("none")  # The panels must not move under the mouse.
        on_screen = self.plane.transData.transform(self.points)
        distances = [dist(point, (event.x, event.y)) for point in on_screen]
        if min(distances) <= NEAR:
            self.held = distances.index(min(distances))
        else:
            self.held = "axis"
            self.move(event)

    def move(self, event):
        """Points move by tenths and the axis by whole degrees, so that you can check by hand."""
        if self.held is None or event.inaxes is not self.plane:
            return
        if self.held == "axis":
            x, y = mean(self.points)
            self.angle = round(degrees(atan2(event.ydata - y, event.xdata - x))) % 180
        else:
            moved = list(self.points)
            moved[self.held] = round(event.xdata, 1), round(event.ydata, 1)
            if len(set(moved)) > 1:  # Points that are all in one place have no components.
                self.points = moved
        self.draw()

    def release(self, event):
        self.held = None

    def draw(self):
        self.draw_plane()
        self.text.set_text(report(self.points, self.angle))
        self.curve.clear()
        plot.variance_by_angle(self.points, ax=self.curve)
        variance = variance_along(self.points, direction(self.angle))
        self.curve.plot(self.angle, variance, "o", color=ORANGE, markersize=9, clip_on=False)
        self.canvas.draw_idle()

    def draw_plane(self):
        ax, model, v = self.plane, PCA().fit(self.points), direction(self.angle)
        for artist in [*ax.lines, *ax.patches, *ax.texts]:
            artist.remove()
        centre, feet = model.mean_, project(self.points, v)
        ax.axline(tuple(centre), (centre[0] + v[0], centre[1] + v[1]), color=ORANGE)
        for point, foot in zip(self.points, feet):
            ax.plot(*zip(point, foot), color=PALE, linewidth=1)
        ax.plot(*feet.T, "o", color=ORANGE, markersize=5)
        ax.plot(*zip(*self.points), "o", color=BLUE, markersize=10)
        for i, (component, variance) in enumerate(
            zip(model.components_, model.explained_variance_)
        ):
            tip = (
                centre + 2 * sqrt(variance) * component
            )  # The arrow is two standard deviations long.
            draw_arrow(ax, "", tuple(centre), tuple(tip), width=1.5)
            place = tip + 0.55 * component
            ax.text(*place, f"PC{i + 1}", color=INK, ha="center", va="center", clip_on=True)


demo = Demo(__doc__)
print(report(POINTS, 0))
playground = Playground(*demo.panels("AB;AC", 11, 6, width_ratios=[6, 5], height_ratios=[2, 3]))
demo.finish()
