"""The part of a panel that lies on one side of a boundary."""

from collections.abc import Sequence

Points = list[list[float]]  # With so few corners, lists are faster than arrays.


def positive_part(corners: Points, z: Sequence[float]) -> tuple[Points, Points]:
    """The part of a polygon where a linear z ≥ 0, given z at its corners, and the ends of z = 0."""
    outline, ends = [], []
    for i, (x, y) in enumerate(corners):
        if (z[i] >= 0) != (z[i - 1] >= 0):
            share, (last_x, last_y) = z[i] / (z[i] - z[i - 1]), corners[i - 1]
            ends.append([x + share * (last_x - x), y + share * (last_y - y)])
            outline.append(ends[-1])
        if z[i] >= 0:
            outline.append([x, y])
    return outline, ends
