"""A closed level of twenty rooms joined by doors, in metres. From any of them, nearly all the rest is hidden."""

import furniture
from building import ROOM, arranged
from furniture import LINEN, OAK, OCHRE, STEEL, WALNUT, block
from model import Model
from shapes import Face, Material, box, moved, post, turned

Span = tuple[float, float]

CEILING = Material("ceiling", (0.95, 0.94, 0.91))
BOARDS = Material("boards", (0.66, 0.53, 0.40))
STONE = Material("stone", (0.62, 0.63, 0.64))
MARBLE = Material("marble", (0.88, 0.87, 0.84))
SAND = Material("sand paint", (0.91, 0.84, 0.70))
SAGE = Material("sage paint", (0.68, 0.79, 0.69))
SKY = Material("sky paint", (0.66, 0.77, 0.87))
ROSE = Material("rose paint", (0.87, 0.66, 0.58))
RED = Material("red cloth", (0.66, 0.30, 0.27))

HEIGHT = 3.2
WALL = 0.12  # each room has its own half of a wall, in its own colour
INSIDE = ROOM / 2 - WALL
DOOR_HALF_WIDTH, DOOR_HEAD = 0.6, 2.2
DOOR_OFFSET = 1.7  # from the middle of its wall, so that few doors line up

# A letter is a room. Between two rooms, + or - is a door toward that end of the wall's axis. Rows run along +z.
PLAN = """
h+l-d o+b
-   + - +
o-g+s-l d
+ -   + -
b d-h+g-o
- + -   +
l+s o-d+s
""".strip("\n").split("\n")


def sculpture(material: Material) -> list[Face]:
    return block(0.6, (0, 0.9), 0.6, MARBLE) + moved(post(
        [(0, 0.12, material), (0.08, 0.07, material), (0.3, 0.24, material), (0.5, 0.2, material),
         (0.66, 0.07, material), (0.78, 0.13, None)], 8), y=0.9)


def column() -> list[Face]:
    return post([(0, 0.3, MARBLE), (0.2, 0.3, MARBLE), (0.3, 0.2, MARBLE), (HEIGHT - 0.3, 0.17, MARBLE),
                 (HEIGHT, 0.32, None)], 8)


# Furniture keeps to the middle of a room and of its walls, which leaves every door clear.
def hall() -> list[Face]:
    return arranged((block(2.4, (0, 0.02), 2.4, RED), 0, 0, 0), (furniture.table(0.9, 0.9, 0.5, WALNUT), 0, 0, 0),
                    *((column(), x, z, 0) for x, z in ((-2.5, 0), (2.5, 0), (0, -2.5), (0, 2.5))))


def gallery() -> list[Face]:
    return arranged((sculpture(OCHRE), -0.8, -0.5, 0), (sculpture(furniture.BLUE), 0.8, 0.5, 0),
                    (furniture.table(1.4, 0.4, 0.45), 0, 2.5, 0), (furniture.plant(), 0, -2.4, 0))


def library() -> list[Face]:
    return arranged((furniture.bookcase(3), 0, -2.65, 0), (furniture.bookcase(4), 0, 2.65, 180),
                    (furniture.desk(), 0, -0.3, 0), (furniture.lamp(), 2.5, 0, 0))


def dining_room() -> list[Face]:
    return arranged((furniture.dining_table(), 0, 0, 0), (furniture.plant(), 0, 2.4, 0))


def office() -> list[Face]:
    return arranged((furniture.desk(), 0, -2.4, 0), (furniture.desk(), 0, 2.4, 180), (furniture.plant(), -2.4, 0, 0))


def sitting_room() -> list[Face]:
    return arranged((block(2.6, (0, 0.02), 2.2, RED), 0, 0, 0), (furniture.table(1.2, 0.7, 0.42), 0, 0, 0),
                    (furniture.sofa(furniture.BLUE), 0, -1.2, 0), (furniture.sofa(OCHRE), 0, 1.2, 180),
                    (furniture.lamp(), 2.5, 0, 0))


def bedroom() -> list[Face]:
    return arranged((furniture.bed(), 0, -1.7, 0), (furniture.lamp(), -2.5, 0, 0), (furniture.plant(), 2.4, 0, 0))


KINDS = {"h": (hall, SAND, STONE), "g": (gallery, ROSE, STONE), "l": (library, SAGE, BOARDS),
         "d": (dining_room, SKY, BOARDS), "o": (office, SKY, STONE), "s": (sitting_room, SAND, BOARDS),
         "b": (bedroom, ROSE, BOARDS)}


def wall(paint: Material, door: float | None, reach: float, canvas: Material) -> list[Face]:
    """At the room's -z side, from -reach to reach along x. `door` is the x of its middle, or None."""
    def slab(xs: Span, ys: Span, material: Material, proud: float = 0) -> list[Face]:
        return box(xs, ys, (-ROOM / 2, proud - INSIDE), material)

    def stretch(xs: Span) -> list[Face]:
        return slab(xs, (0, 0.14), WALNUT, 0.02) + slab(xs, (0.14, HEIGHT), paint)

    if door is None:
        picture = box((-0.7, 0.7), (1.4, 2.3), (-INSIDE, 0.04 - INSIDE), WALNUT)
        picture += box((-0.62, 0.62), (1.48, 2.22), (0.04 - INSIDE, 0.05 - INSIDE), canvas)
        return stretch((-reach, reach)) + picture
    jamb = 0.1
    left, right = door - DOOR_HALF_WIDTH, door + DOOR_HALF_WIDTH
    faces = stretch((-reach, left - jamb)) + stretch((right + jamb, reach))
    faces += slab((left - jamb, right + jamb), (DOOR_HEAD + jamb, HEIGHT), paint)
    faces += slab((left - jamb, right + jamb), (DOOR_HEAD, DOOR_HEAD + jamb), OAK, 0.03)
    return faces + [face for x in (left - jamb, right) for face in slab((x, x + jamb), (0, DOOR_HEAD), OAK, 0.03)]


def shell(row: int, place: int, paint: Material, floor: Material) -> list[Face]:
    def door(row_step: int, place_step: int) -> float | None:
        line, letter = row + row_step, place + place_step
        mark = PLAN[line][letter] if 0 <= line < len(PLAN) and 0 <= letter < len(PLAN[line]) else " "
        return {"+": DOOR_OFFSET, "-": -DOOR_OFFSET}.get(mark)

    faces = block(ROOM, (-0.2, 0), ROOM, floor) + block(ROOM, (HEIGHT, HEIGHT + 0.2), ROOM, CEILING)
    faces += post([(HEIGHT - 0.55, 0.32, LINEN), (HEIGHT - 0.3, 0.14, STEEL), (HEIGHT - 0.3, 0.02, STEEL),
                   (HEIGHT, 0.02, None)], 6)
    # Each side has its turn about y, the way that its own x then runs, and how far it reaches into the corners.
    sides = ((door(-1, 0), 0, 1, ROOM / 2), (door(1, 0), 180, -1, ROOM / 2),
             (door(0, -1), 90, -1, INSIDE), (door(0, 1), -90, 1, INSIDE))
    for number, (offset, degrees, way, reach) in enumerate(sides):
        canvas = (furniture.BLUE, OCHRE, furniture.LEAF, RED)[(row // 2 + place // 2 + number) % 4]
        faces += turned(wall(paint, offset and offset * way, reach, canvas), "y", degrees)
    return faces


def rooms() -> Model:
    model = Model(digits=2)
    for row in range(0, len(PLAN), 2):
        for place in range(0, len(PLAN[row]), 2):
            furnish, paint, floor = KINDS[PLAN[row][place]]
            name = f"{furnish.__name__.replace('_', ' ').capitalize()} {row // 2 + 1}{place // 2 + 1}"
            model.add(name, moved(shell(row, place, paint, floor) + furnish(), ROOM * place / 2, 0, ROOM * row / 2))
    return model
