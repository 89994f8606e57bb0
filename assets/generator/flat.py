"""A dozen low pyramids, which from above show an octree as a quadtree. No colour is near red or yellow, which mark
the triangles that a ray hits and tests."""

from model import Model
from shapes import Face, Material, area_vector, edges, mean

MATERIALS = (Material("slate", (0.55, 0.64, 0.78)), Material("sage", (0.56, 0.74, 0.64)),
             Material("stone", (0.78, 0.74, 0.68)))

# The root is a cube of side 16 around the bounds. One pyramid is over twice as tall as the others, so that they all
# lie under the root's middle, in one layer of cells.
LOW, TALL = 0.8, 2.0

# Each is a height and the x and z of three corners. Only the eleventh crosses from one leaf into another.
PYRAMIDS = (
    (LOW, ((-8, -6.2), (-5.2, -7.4), (-5.6, -4.8))),
    (TALL, ((3, -3), (5.4, -8), (8, -3.8))),
    (LOW, ((2.3, 2.3), (3.8, 2.9), (2.6, 3.8))),
    (LOW, ((-7.2, 5), (-4.8, 5.6), (-6.4, 8))),
    (LOW, ((-7.4, -2.6), (-5.4, -3.4), (-4.6, -0.7))),
    (LOW, ((4.3, 4.3), (5.8, 4.7), (4.7, 5.8))),
    (LOW, ((-3.2, -6.8), (-0.8, -6), (-2.6, -4.6))),
    (LOW, ((-3.4, 1.2), (-0.6, 3), (-3, 3.6))),
    (LOW, ((6.3, 6.3), (7.8, 6.9), (6.7, 7.8))),
    (LOW, ((2.2, 0.3), (3.8, 0.6), (2.8, 1.7))),
    (LOW, ((-1.4, 5.4), (1.4, 5), (0.2, 7.2))),
    (LOW, ((6.2, 5.6), (7.1, 4.2), (7.8, 5.7))),
)


def flat() -> Model:
    """A pyramid has no base, so each of its three triangles can be seen as it is added."""
    model = Model(2)
    for number, (height, plan) in enumerate(PYRAMIDS):
        base = [(x, 0, z) for x, z in plan]
        if area_vector(base)[1] < 0:
            base.reverse()
        x, _, z = mean(base)
        material = MATERIALS[number % len(MATERIALS)]
        model.add(f"Pyramid {number + 1}", [Face([a, b, (x, height, z)], material) for a, b in edges(base)])
    return model
