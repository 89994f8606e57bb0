"""Furniture in metres, standing on the origin and facing +z."""

import random

from shapes import Material, box, moved, post, turned

OAK = Material("oak", (0.80, 0.63, 0.42))
WALNUT = Material("walnut", (0.50, 0.37, 0.28))
STEEL = Material("steel", (0.30, 0.32, 0.36))
LINEN = Material("linen", (0.93, 0.92, 0.88))
BLUE = Material("blue cloth", (0.33, 0.50, 0.70))
OCHRE = Material("ochre cloth", (0.88, 0.66, 0.30))
LEAF = Material("leaf", (0.33, 0.58, 0.38))
CLAY = Material("clay", (0.74, 0.48, 0.36))


def block(width, ys, depth, material):
    return box((-width / 2, width / 2), ys, (-depth / 2, depth / 2), material)


def table(width, depth, height=0.75, material=OAK):
    faces = block(width, (height - 0.05, height), depth, material)
    for x in (0.05 - width / 2, width / 2 - 0.05):
        for z in (0.05 - depth / 2, depth / 2 - 0.05):
            faces += moved(block(0.06, (0, height - 0.05), 0.06, STEEL), x, 0, z)
    return faces


def chair(material):
    return table(0.46, 0.46, 0.46, material) + box((-0.23, 0.23), (0.46, 0.92), (-0.23, -0.18), material)


def desk():
    screen = block(0.6, (0.87, 1.22), 0.04, STEEL) + block(0.1, (0.75, 0.87), 0.04, STEEL)
    return table(1.6, 0.8) + moved(screen, z=-0.2) + moved(turned(chair(BLUE), "y", 180), z=0.7)


def dining_table():
    side = [face for x in (-0.85, 0, 0.85) for face in moved(chair(OCHRE), x, 0, -0.8)]
    return table(2.8, 1.1, material=WALNUT) + side + turned(side, "y", 180)


def sofa(material):
    faces = block(1.8, (0, 0.42), 0.9, material) + box((-0.9, 0.9), (0.42, 0.85), (-0.45, -0.22), material)
    return faces + [face for x in (-1, 1) for face in moved(block(0.2, (0, 0.62), 0.9, material), x)]


def bed():
    faces = block(1.6, (0, 0.3), 2.1, OAK) + box((-0.8, 0.8), (0, 1), (-1.13, -1.05), OAK)
    faces += box((-0.75, 0.75), (0.3, 0.5), (-1.05, -0.4), LINEN) + box((-0.78, 0.78), (0.3, 0.54), (-0.4, 1.03), BLUE)
    return faces + [face for x in (-0.37, 0.37) for face in moved(block(0.55, (0.5, 0.6), 0.35, LINEN), x, 0, -0.78)]


def bookcase(seed):
    chance = random.Random(seed)
    faces = box((-0.8, 0.8), (0, 1.9), (-0.2, -0.17), WALNUT)
    for x in (-0.78, 0.78):
        faces += box((x - 0.02, x + 0.02), (0, 1.9), (-0.17, 0.2), WALNUT)
    for y in (0.1, 0.7, 1.3, 1.9):
        faces += box((-0.76, 0.76), (y - 0.04, y), (-0.17, 0.2), WALNUT)
    for y in (0.1, 0.7, 1.3):
        for place in range(4):
            x, cover = -0.72 + 0.36 * place, (BLUE, OCHRE, LINEN, LEAF)[int(4 * chance.random())]
            faces += box((x, x + 0.15 + 0.2 * chance.random()), (y, y + 0.3 + 0.15 * chance.random()), (-0.15, 0.12),
                         cover)
    return faces


def plant():
    return post([(0, 0.17, CLAY), (0.42, 0.25, WALNUT), (0.42, 0.04, WALNUT), (0.65, 0.04, LEAF), (0.85, 0.38, LEAF),
                 (1.25, 0.34, LEAF), (1.6, 0, None)], 7)


def lamp():
    return post([(0, 0.18, STEEL), (0.05, 0.025, STEEL), (1.3, 0.025, LINEN), (1.3, 0.26, LINEN),
                 (1.65, 0.15, None)], 7)
