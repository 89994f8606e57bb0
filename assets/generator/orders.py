"""Three small puzzles for a draw order. No colour is near red, which marks wrong pixels."""

from model import Model, rounded
from shapes import Face, Material, turned

BLUE = Material("blue", (0.42, 0.62, 0.86))
SAND = Material("sand", (0.92, 0.80, 0.52))
GREEN = Material("green", (0.45, 0.76, 0.62))
DIGITS = 2


def model_of(faces):
    model = Model(DIGITS)
    for name, face in faces.items():
        model.add(name, [face])
    return model


def ring():
    """Each slat lies over the next and under the last, so no order of whole polygons is right."""
    def slat(turn, material):
        # The slope along each slat makes one of its ends the nearer at both crossings.
        corners = [(x, y, 0.2 * x) for x, y in ((-2.4, -1.15), (2.4, -1.15), (2.4, -0.35))]
        upright = turned([Face(corners, material)], "z", 120 * turn)
        a, b, c = (rounded(corner, DIGITS) for corner in turned(turned(upright, "x", -22), "y", 30)[0].corners)
        # The fourth corner follows from the rounded three, so that the slat stays flat.
        return Face([a, b, c, tuple(p - q + r for p, q, r in zip(a, b, c))], material)

    return model_of({f"{material.name.title()} slat": slat(turn, material)
                     for turn, material in enumerate((BLUE, SAND, GREEN))})


def piercing():
    """Each polygon is partly in front of the other, so one of them has to be cut."""
    return model_of({"Pane": Face([(-1.5, -1, 0), (1.5, -1, 0), (1.5, 1, 0), (-1.5, 1, 0)], BLUE),
                     "Blade": Face([(0.1, -0.9, 2.2), (1.6, 0.7, -1.6), (-1.9, 1.3, -1.6)], SAND)})


def walls():
    """The first wall's plane cuts the far wall. Begin with either other wall, and nothing is cut."""
    def wall(start, end, material):
        (ax, az), (bx, bz) = start, end
        return Face([(ax, 0, az), (bx, 0, bz), (bx, 1.2, bz), (ax, 1.2, az)], material)

    return model_of({"Cross wall": wall((0, 1.8), (0, 0), SAND), "Far wall": wall((-2, -1.8), (2, -1.8), BLUE),
                     "Middle wall": wall((0.6, -0.4), (2.2, -0.4), GREEN)})
