"""A twin-engined fighter, nose toward +z. Paired parts are made for +x, which is to port, and mirrored."""

import math

from model import Model
from shapes import Material, box, circle, lathe, loft, mirrored, mix, moved, spline, turned

HULL = Material("hull", (0.88, 0.89, 0.90))
PANEL = Material("panel", (0.62, 0.66, 0.71))
GRAPHITE = Material("graphite", (0.31, 0.34, 0.39))
SHADOW = Material("shadow", (0.15, 0.16, 0.19))
ACCENT = Material("accent", (0.93, 0.50, 0.20))
GLASS = Material("glass", (0.10, 0.20, 0.32))
GLOW = Material("glow", (0.55, 0.88, 1.00))

# z, half width, height above and below the chine, and the chine's own height.
BODY = [(-4.3, 0.62, 0.42, 0.40, 0.10), (-3.2, 1.05, 0.72, 0.62, 0.08), (-1.4, 1.32, 0.92, 0.78, 0.04),
        (0.6, 1.18, 0.88, 0.76, 0.00), (2.4, 0.90, 0.64, 0.58, -0.06), (4.2, 0.56, 0.38, 0.34, -0.20),
        (5.4, 0.24, 0.16, 0.14, -0.33), (5.9, 0.02, 0.02, 0.02, -0.40)]
ENGINE_AT = (1.95, 0.22, -1.5)


def body_point(z, degrees, lift=0.0):
    """On the fuselage, by the angle from the port chine over the top."""
    width, above, below, chine = spline(BODY, z)
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    # The power flattens the section toward its sides, where top and belly meet in an edge.
    return ((width + lift) * cos, chine + ((above if sin > 0 else below) + lift) * sin * abs(sin) ** 0.45, z)


def fuselage():
    stations = [-4.3, -4, -3.6, -3.2, -2.6, -2, -1.4, -0.8, -0.2, 0.4, 1, 1.6, 2.2, 2.8, 3.3, 3.8, 4.2, 4.6, 4.9, 5,
                5.3, 5.55, 5.75, 5.9]
    top = [0, 14, 28, 40, 52, 64, 76, 82, 90, 98, 104, 116, 128, 140, 152, 166]
    angles = top + list(range(180, 360, 18))

    def paint(band, around):
        z, angle = stations[band], angles[around]
        if z >= 5 or z < -4:
            return GRAPHITE
        if angle >= 180:
            return PANEL
        return ACCENT if 76 <= angle < 104 and 3.3 <= z < 4.9 else HULL

    return loft([[body_point(z, angle) for angle in angles] for z in stations], paint)


def plate(zs, angles, material, height=0.035, steps=4):
    """Armour that follows the fuselage, between two stations and two angles."""
    arc = [angles[0] + (angles[1] - angles[0]) * i / 3 for i in range(4)]
    stations = [zs[0] + (zs[1] - zs[0]) * i / steps for i in range(steps + 1)]
    return loft([[body_point(z, arc[0] - 1, -0.05), *(body_point(z, angle, height) for angle in arc),
                  body_point(z, arc[-1] + 1, -0.05)] for z in stations], material)


def blister(keys, stations, paint):
    """A rounded ridge along the top, from rows of z, half width and height."""
    def ring(z):
        width, height = spline(keys, z)
        base = body_point(z, 90)[1] - 0.16
        return [(width * x, base + height * y, z) for x, y in circle(24)[:13]]

    return loft([ring(z) for z in stations], lambda band, around: paint(stations[band], around))


def canopy():
    keys = [(-3.9, 0.10, 0.12), (-2.4, 0.36, 0.40), (-0.6, 0.50, 0.56), (0.7, 0.56, 0.68), (1.7, 0.54, 0.72),
            (2.7, 0.42, 0.50), (3.3, 0.24, 0.26), (3.55, 0.06, 0.12)]
    stations = [-3.9, -3.2, -2.4, -1.5, -0.6, 0, 0.45, 0.6, 1, 1.4, 1.8, 2.1, 2.18, 2.45, 2.7, 3, 3.3, 3.55]

    def paint(z, around):
        if z < 0.45:
            return ACCENT if around in (5, 6) else HULL
        return PANEL if z in (0.45, 2.1) or around in (0, 11) else GLASS

    return blister(keys, stations, paint)


def blade(sections, paint):
    """A wing or fin along +x, through rows of x, y, leading z, trailing z and thickness.

    `paint` is given the band and how far back along the chord a face begins, from 0 to 1.
    """
    outline = [(0, 0), (0.03, 0.42), (0.12, 0.8), (0.35, 1), (0.72, 0.62), (0.735, 0.6), (1, 0.06)]
    around = outline + [(share, -height) for share, height in outline[:0:-1]]
    rings = [[(x, y + height * thickness / 2, lead + (trail - lead) * share) for share, height in around]
             for x, y, lead, trail, thickness in sections]
    return loft(rings, lambda band, i: paint(band, min(around[i][0], around[(i + 1) % len(around)][0])))


def striped_blade(root, tip, stripes):
    """With a dark leading edge, a flap, and stripes of accent between the given shares of its span."""
    def paint(band, chord):
        if chord < 0.03 or chord == 0.72:
            return GRAPHITE
        if chord > 0.72:
            return PANEL
        return ACCENT if band % 2 else HULL

    return blade([mix(root, tip, share) for share in (0, *stripes, 1)], paint)


def wing():
    pylon = blade([(0.6, 0, 1.6, -3.4, 0.5), (1.2, 0.05, 0.1, -3.3, 0.6), (2.0, 0.1, -0.3, -2.7, 0.6)],
                  lambda _, chord: GRAPHITE if chord < 0.03 else PANEL)
    return pylon + striped_blade((2.4, 0.05, 0.1, -2.9, 0.4), (5.3, -1.05, -1.9, -3.5, 0.14), (0.56, 0.72, 0.77, 0.81))


def fins():
    upper = striped_blade((0.5, 0, 0.3, -2.0, 0.24), (3.0, 0, -2.3, -3.25, 0.08), (0.66, 0.82))
    lower = striped_blade((0.5, 0, -0.3, -2.0, 0.18), (2.3, 0, -2.1, -2.8, 0.07), ())
    return moved(turned(upper, "z", 68) + turned(lower, "z", -72), *ENGINE_AT)


def canard():
    return striped_blade((0.5, -0.12, 3.9, 2.7, 0.14), (1.75, -0.3, 2.75, 2.35, 0.05), (0.68, 0.88))


def around_z(faces, count):
    return [face for i in range(count) for face in turned(faces, "z", 360 * i / count)]


def engine():
    casing = lathe([(2.5, 0, ACCENT), (2.3, 0.12, PANEL), (2.0, 0.22, PANEL), (1.7, 0.25, SHADOW), (1.7, 0.54, SHADOW),
                    (2.15, 0.55, GRAPHITE), (2.22, 0.60, GRAPHITE), (2.12, 0.67, ACCENT), (1.85, 0.73, HULL),
                    (1.3, 0.79, HULL), (0.4, 0.81, SHADOW), (0.34, 0.81, HULL), (-0.6, 0.78, HULL),
                    (-1.3, 0.73, GRAPHITE), (-1.34, 0.62, GRAPHITE), (-1.8, 0.62, PANEL), (-1.84, 0.70, PANEL),
                    (-2.3, 0.66, GRAPHITE), (-2.95, 0.50, GLOW), (-2.5, 0.40, GLOW), (-3.1, 0, None)], 30)
    vane = moved(turned(box((-0.16, 0.16), (-0.008, 0.008), (-0.09, 0.09), PANEL), "x", 50), 0.39, 0, 1.88)
    pipe = box((0.6, 0.7), (-0.035, 0.035), (-1.85, -1.3), PANEL)
    petal = loft([[(radius + lift, side * width, z) for lift, side in ((0, -1), (0.04, -1), (0.04, 1), (0, 1))]
                  for z, radius, width in ((-2.3, 0.65, 0.17), (-3.15, 0.5, 0.1))], GRAPHITE)
    return moved(casing + around_z(vane, 12) + around_z(pipe, 10) + around_z(petal, 10), *ENGINE_AT)


def cannon():
    return moved(lathe([(2.7, 0.035, SHADOW), (2.9, 0.06, GRAPHITE), (2.86, 0.085, GRAPHITE), (2.5, 0.085, GRAPHITE),
                        (2.46, 0.05, PANEL), (1.3, 0.06, GRAPHITE), (1.26, 0.11, GRAPHITE), (0.9, 0.12, ACCENT),
                        (0.6, 0.2, HULL), (0.2, 0.22, HULL), (-1.0, 0.2, GRAPHITE), (-1.4, 0.12, GLOW),
                        (-1.5, 0, None)], 14), 5.35, -1.06, -2.4)


def armour():
    vents = [face for i in range(6) for face in plate((-1.9 + 0.24 * i, -1.78 + 0.24 * i), (44, 60), PANEL, 0.07, 1)]
    return plate((-2.05, -0.43), (41, 63), SHADOW, 0.02) + vents + plate((0.6, 2.6), (26, 34), PANEL, 0.02)


def drive():
    return moved(lathe([(-4.0, 0.42, GRAPHITE), (-4.7, 0.44, PANEL), (-5.0, 0.34, GLOW), (-4.8, 0.26, GLOW),
                        (-5.1, 0, None)], 16), y=0.1)


def ship():
    model = Model(digits=3)
    for name, faces in (("Fuselage", fuselage()), ("Canopy", canopy()), ("Drive", drive())):
        model.add(name, faces, smooth=True)
    model.add("Fuselage", armour() + mirrored(armour()), smooth=True)
    for part in (wing, engine, fins, canard, cannon):
        model.add(f"Port {part.__name__}", part(), smooth=True)
        model.add(f"Starboard {part.__name__}", mirrored(part()), smooth=True)
    return model
