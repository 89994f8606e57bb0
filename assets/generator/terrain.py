"""An island, in flat facets coloured by height and slope, in a sea of a few large triangles."""

import math
import random

from model import Model
from shapes import Face, Material, area_vector, box, mean, moved, post, unit

SEA = Material("sea", (0.25, 0.47, 0.62))
SAND = Material("sand", (0.86, 0.79, 0.60))
MEADOW = Material("meadow", (0.55, 0.70, 0.40))
HEATH = Material("heath", (0.42, 0.58, 0.36))
ROCK = Material("rock", (0.58, 0.55, 0.52))
SNOW = Material("snow", (0.94, 0.95, 0.97))
PINE = Material("pine", (0.22, 0.43, 0.31))

HALF_WIDTH = 45
STEPS = 60
# x, z, height and spread.
HILLS = [(-12, -14, 25, 15), (14, -20, 15, 12), (-24, 14, 12, 12), (20, 14, 7, 14), (0, 0, 7, 34), (2, 26, -7, 11)]


def noise(x, z):
    """Smooth, from -1 to 1, with features about a unit apart."""
    def lattice(i, k):
        return random.Random(i * 7919 + k * 104729 + 10**7).random() * 2 - 1

    i, k = math.floor(x), math.floor(z)
    s, t = (share * share * (3 - 2 * share) for share in (x - i, z - k))
    return ((lattice(i, k) * (1 - s) + lattice(i + 1, k) * s) * (1 - t)
            + (lattice(i, k + 1) * (1 - s) + lattice(i + 1, k + 1) * s) * t)


def height(x, z):
    hills = sum(peak * math.exp(-((x - cx) ** 2 + (z - cz) ** 2) / spread**2) for cx, cz, peak, spread in HILLS)
    ridges = sum((0.4 - abs(noise(x / size, z / size))) * size / 16 for size in (16, 8, 4))
    return hills + ridges * (1.2 + hills * 0.16) - 2.6


def ground_cover(corners):
    x, y, z = mean(corners)
    level = y + 1.5 * noise(x / 5, z / 5)
    if y < 0.7:
        return SAND
    if level > 19:
        return SNOW
    if level > 13 or unit(area_vector(corners))[1] < 0.62:
        return ROCK
    return HEATH if level > 6 else MEADOW


def terrain():
    ticks = [HALF_WIDTH * (2 * i / STEPS - 1) for i in range(STEPS + 1)]
    grid = [[(x, height(x, z), z) for z in ticks] for x in ticks]
    land = []
    for i in range(STEPS):
        for k in range(STEPS):
            a, b, c, d = grid[i][k], grid[i][k + 1], grid[i + 1][k + 1], grid[i + 1][k]
            for corners in ([a, b, c], [a, c, d]) if (i + k) % 2 else ([a, b, d], [b, c, d]):
                if max(y for _, y, _ in corners) > 0:
                    land.append(Face(corners, ground_cover(corners)))

    model = Model(digits=2)
    model.add("Island", land)
    model.add("Sea", box((-HALF_WIDTH, HALF_WIDTH), (-3, 0), (-HALF_WIDTH, HALF_WIDTH), SEA))
    chance = random.Random(1)
    for face in land:
        x, y, z = mean(face.corners)
        if face.material in (MEADOW, HEATH) and noise(x / 11 + 5, z / 11) > 0.15 and chance.random() < 0.2:
            size = 0.7 + 0.5 * chance.random()
            model.add("Pines", moved(post([(-0.3, 0.9 * size, PINE), (3 * size, 0, None)], 5), x, y, z))
    return model
