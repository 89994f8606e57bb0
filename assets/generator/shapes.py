"""Solids as lists of faces, wound counter-clockwise from outside."""

import math
from typing import NamedTuple


class Material(NamedTuple):
    name: str
    colour: tuple  # sRGB


class Face(NamedTuple):
    corners: list
    material: Material


def dot(a, b):
    return sum(p * q for p, q in zip(a, b))


def total(vectors):
    return tuple(sum(parts) for parts in zip(*vectors))


def mean(points):
    return tuple(part / len(points) for part in total(points))


def unit(vector):
    length = math.sqrt(dot(vector, vector))
    return tuple(part / length for part in vector)


def mix(a, b, share):
    return tuple(p + (q - p) * share for p, q in zip(a, b))


def edges(corners):
    return zip(corners, corners[1:] + corners[:1])


def area_vector(corners):
    """Newell's method: along the normal, and twice as long as the area."""
    return total((a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])
                 for a, b in edges(corners))


def circle(steps):
    return [(math.cos(math.tau * i / steps), math.sin(math.tau * i / steps)) for i in range(steps)]


def spline(keys, at):
    """A smooth curve through rows of (position, values...), in ascending position. Returns the values."""
    def slope(i, column):
        before, after = keys[max(i - 1, 0)], keys[min(i + 1, len(keys) - 1)]
        return (after[column] - before[column]) / (after[0] - before[0])

    i = max(i for i in range(len(keys) - 1) if i == 0 or keys[i][0] <= at)
    span = keys[i + 1][0] - keys[i][0]
    t = (at - keys[i][0]) / span
    return [keys[i][c] + (keys[i + 1][c] - keys[i][c]) * t * t * (3 - 2 * t)
            + span * t * (1 - t) * (slope(i, c) * (1 - t) - slope(i + 1, c) * t) for c in range(1, len(keys[0]))]


def mapped(faces, move):
    return [Face([move(*corner) for corner in face.corners], face.material) for face in faces]


def flipped(faces):
    return [Face(face.corners[::-1], face.material) for face in faces]


def moved(faces, x=0, y=0, z=0):
    return mapped(faces, lambda a, b, c: (a + x, b + y, c + z))


def mirrored(faces):
    """In the plane x = 0."""
    return flipped(mapped(faces, lambda x, y, z: (-x, y, z)))


def turned(faces, axis, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return mapped(faces, {"x": lambda x, y, z: (x, y * cos - z * sin, y * sin + z * cos),
                          "y": lambda x, y, z: (z * sin + x * cos, y, z * cos - x * sin),
                          "z": lambda x, y, z: (x * cos - y * sin, x * sin + y * cos, z)}[axis])


def loft(rings, paint):
    """A closed skin over rings of as many points each. A ring may shrink to a point.

    `paint` is a material, or a function from the numbers of a band and of a face around it to one.
    """
    def material(band, around):
        return paint(band, around) if callable(paint) else paint

    def cap(ring, band):
        if len(ring) <= 4:
            return [Face(ring, material(band, 0))]
        return [Face([a, b, mean(ring)], material(band, 0)) for a, b in edges(ring)]

    faces = flipped(cap(rings[0], 0)) + cap(rings[-1], len(rings) - 2)
    for band, (near, far) in enumerate(zip(rings, rings[1:])):
        for around, ((a, b), (d, c)) in enumerate(zip(edges(near), edges(far))):
            faces.append(Face([a, b, c, d], material(band, around)))
    volume = sum(dot(face.corners[0], area_vector(face.corners)) for face in faces)
    return faces if volume > 0 else flipped(faces)


def lathe(profile, steps):
    """Turns rows of (z, radius, material as far as the next row) about the z axis."""
    rings = [[(radius * x, radius * y, z) for x, y in circle(steps)] for z, radius, _ in profile]
    return loft(rings, lambda band, _: profile[band][2])


def post(profile, steps):
    """A lathe about the y axis."""
    return turned(lathe(profile, steps), "x", -90)


def box(xs, ys, zs, material):
    """Between two values on each axis."""
    return loft([[(xs[i], y, zs[k]) for i, k in ((0, 0), (1, 0), (1, 1), (0, 1))] for y in ys], material)
