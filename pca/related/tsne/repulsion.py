"""The repulsion between all pairs of points in the plane, in about n operations and not n².

Seen from far enough away, a cell of points is just its count, its mean and its covariance. Barnes
and Hut let such a cell push on each point. Here it pushes on a whole cell at once, and that cell
hands the push down to its halves.

Let two cells' means differ by d, let S be the sum of their covariances, and w = 1 / (1 + ‖d‖²).
Taylor's theorem gives these averages over their pairs of points, to second order:

    the kernel      w − w² tr S + 4w³ dᵀSd
    the push w²d    (w² − 2w³ tr S + 12w⁴ dᵀSd) d − 4w³ Sd

and across a cell the push changes at the rate J = w²I − 4w³ddᵀ. For as long as the same cells are
used, these pushes are the exact gradient of this approximate Z, which L-BFGS relies on.

Coordinates are spelt out as x and y, because in CPython that is quicker than tuples or complex
numbers, and these loops run many times.
"""

from .cell_tree import Cell


def repel(cells: list[Cell]) -> float:
    """Add Σⱼ wᵢⱼ²(yᵢ − yⱼ) to the force on each point, and return Z."""
    for cell in reversed(cells):
        cell.measure()
    total = 0.0
    for cell in cells:  # Later cells add nothing to this cell's force, so it can be handed down.
        total += _push_far_cells(cell)
        _hand_down(cell)
        if not cell.halves:
            total += _push_near_points(cell)
    return 2 * total


def _push_far_cells(a: Cell) -> float:
    """Let a cell and those far from it push each other. Return the sum of w over their pairs."""
    total, m = 0.0, a.count
    for b in a.far:
        dx, dy, n = a.x - b.x, a.y - b.y, b.count
        w = 1.0 / (1.0 + dx * dx + dy * dy)
        w2 = w * w
        w3 = 4.0 * w2 * w  # This is 4w³, since every w³ in the code comes with a 4.
        sxx, sxy, syy = a.sxx + b.sxx, a.sxy + b.sxy, a.syy + b.syy
        sx, sy = w3 * (sxx * dx + sxy * dy), w3 * (sxy * dx + syy * dy)  # 4w³Sd
        quadratic, trace = sx * dx + sy * dy, w2 * (sxx + syy)  # 4w³dᵀSd and w² tr S
        total += n * (w - trace + quadratic)
        along = w2 + w * (3.0 * quadratic - 2.0 * trace)
        fx, fy = along * dx - sx, along * dy - sy
        jxx, jxy, jyy = w2 - w3 * dx * dx, -w3 * dx * dy, w2 - w3 * dy * dy
        a.fx += n * fx
        a.fy += n * fy
        a.jxx += n * jxx
        a.jxy += n * jxy
        a.jyy += n * jyy
        b.fx -= m * fx
        b.fy -= m * fy
        b.jxx += m * jxx
        b.jxy += m * jxy
        b.jyy += m * jyy
    return m * total


def _hand_down(cell: Cell) -> None:
    for part in cell.parts:
        dx, dy = part.x - cell.x, part.y - cell.y
        part.fx += cell.fx + cell.jxx * dx + cell.jxy * dy
        part.fy += cell.fy + cell.jxy * dx + cell.jyy * dy
    for half in cell.halves:
        half.jxx += cell.jxx
        half.jxy += cell.jxy
        half.jyy += cell.jyy


def _push_near_points(cell: Cell) -> float:
    """Pair by pair, within a leaf and between it and its near points. Return the sum of w."""
    total, others = 0.0, cell.near.copy()
    for a in cell.points:
        x, y, fx, fy = a.x, a.y, a.fx, a.fy
        for b in others:
            dx, dy = x - b.x, y - b.y
            w = 1.0 / (1.0 + dx * dx + dy * dy)
            total += w
            w *= w
            dx *= w
            dy *= w
            fx += dx
            fy += dy
            b.fx -= dx
            b.fy -= dy
        a.fx, a.fy = fx, fy
        others.append(a)
    return total
