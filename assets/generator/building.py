"""Two storeys of rooms along a corridor, in metres. Each floor is one large slab."""

import furniture
from model import Model
from shapes import Material, box, moved, turned

PLASTER = Material("plaster", (0.90, 0.89, 0.86))
FLOOR = Material("floor", (0.66, 0.62, 0.57))
PAVING = Material("paving", (0.50, 0.53, 0.55))
CARPET = Material("carpet", (0.36, 0.52, 0.56))

ROOM = 6  # each way
CORRIDOR = 1.3  # half its width; it runs along x
HALF_LENGTH = 2 * ROOM
HALF_DEPTH = CORRIDOR + ROOM
WALL_HEIGHT = 2.8
CUTAWAY = 0.8  # the upper storey's walls end here, so that its rooms show
HALF_WALL = 0.1
SLAB = 0.25
STAIRWELL = 4.5  # its length, beyond the corridor's end at -x
# An opening's width, sill and head.
DOOR = (1.2, 0, 2.15)
WINDOW = (2.0, 0.8, 2.3)


def wall(start, end, height, openings):
    """Along x, with openings as (middle, kind), in ascending order."""
    def piece(xs, ys):
        low, high = ys[0], min(ys[1], height)
        return box(xs, (low, high), (-HALF_WALL, HALF_WALL), PLASTER) if low < high else []

    faces = []
    for middle, (width, sill, head) in openings:
        gap = (middle - width / 2, middle + width / 2)
        faces += piece((start, gap[0]), (0, WALL_HEIGHT)) + piece(gap, (0, sill)) + piece(gap, (head, WALL_HEIGHT))
        start = gap[1]
    return faces + piece((start, end), (0, WALL_HEIGHT))


def walls(height):
    """Those on the +z side of the corridor."""
    rooms = [ROOM * (i - 1.5) for i in range(4)]
    end = HALF_LENGTH + HALF_WALL
    faces = moved(wall(-end, end, height, [(x + 1.6, DOOR) for x in rooms]), z=CORRIDOR)
    faces += moved(wall(-end, end, height, [(x + side, WINDOW) for x in rooms for side in (-1.4, 1.4)]), z=HALF_DEPTH)
    for i in range(-2, 3):
        windows = [(CORRIDOR + ROOM / 2, WINDOW)] if abs(i) == 2 else []
        across = wall(CORRIDOR + HALF_WALL, HALF_DEPTH - HALF_WALL, height, windows)
        faces += moved(turned(across, "y", -90), ROOM * i)
    return faces


def arranged(*pieces):
    """From rows of faces, x, z and degrees about y. A room's door is at +x, -z of its middle."""
    return [face for faces, x, z, degrees in pieces for face in moved(turned(faces, "y", degrees), x, 0, z)]


def office():
    return arranged(*((furniture.desk(), x, z, 0) for x, z in ((-1.6, -1.3), (-1.6, 1.3), (1.2, 1.3))),
                    (furniture.plant(), 2.4, -0.6, 0))


def dining_room():
    return arranged((furniture.dining_table(), -0.2, 0.3, 0), (furniture.plant(), -2.3, -2.3, 0))


def lounge():
    return arranged((furniture.block(3.2, (0, 0.02), 2.6, CARPET), -0.4, 0.2, 0),
                    (furniture.sofa(furniture.OCHRE), -2.3, 0.2, 90), (furniture.sofa(furniture.BLUE), 0, 2.2, 180),
                    (furniture.table(1.2, 0.7, 0.42), -0.4, 0.2, 0), (furniture.lamp(), -2.3, 2.3, 0))


def library():
    return arranged((furniture.bookcase(1), -2.65, -1, 90), (furniture.bookcase(2), -2.65, 1, 90),
                    (furniture.desk(), 0.6, 0.6, 90), (furniture.lamp(), -1.2, -2.4, 0))


def bedroom():
    return arranged((furniture.bed(), -1.7, 0, 90), (furniture.table(0.5, 0.5, 0.5), -2.5, 1.3, 0),
                    (furniture.lamp(), -2.5, -1.4, 0), (furniture.block(1.8, (0, 2), 0.6, furniture.OAK), -1, -2.55, 0))


def stairs():
    steps = 15
    rise, going = (WALL_HEIGHT + SLAB) / steps, STAIRWELL / steps
    start = -HALF_LENGTH - HALF_WALL - STAIRWELL
    return [face for i in range(steps) for face in box(
        (start + going * i, start + going * (i + 1)), (rise * i - 0.1, rise * (i + 1)), (-1, 1), furniture.OAK)]


def building():
    model = Model(digits=3)
    model.add("Ground", box((-HALF_LENGTH - STAIRWELL - 1.5, HALF_LENGTH + 2), (-SLAB - 0.1, -0.1),
                            (-HALF_DEPTH - 2, HALF_DEPTH + 2), PAVING))
    model.add("Stairs", stairs())
    storeys = {"Lower": (office, library, dining_room, lounge, office, lounge, dining_room, office),
               "Upper": (bedroom, lounge, office, dining_room, lounge, office, bedroom, library)}
    for level, (storey, rooms) in enumerate(storeys.items()):
        y = level * (WALL_HEIGHT + SLAB)
        xs, zs = ((-half - HALF_WALL, half + HALF_WALL) for half in (HALF_LENGTH, HALF_DEPTH))
        model.add(f"{storey} floor", box(xs, (y - SLAB, y), zs, FLOOR))
        half = walls(CUTAWAY if storey == "Upper" else WALL_HEIGHT)
        model.add(f"{storey} walls", moved(half + turned(half, "y", 180), y=y))
        corridor = arranged((furniture.block(2 * HALF_LENGTH - 2, (0, 0.02), 1.1, CARPET), 0, 0, 0),
                            (furniture.plant(), 6, 0.85, 0), (furniture.plant(), -6, -0.85, 0))
        model.add(f"{storey} corridor", moved(corridor, y=y))
        for number, room in enumerate(rooms):
            side = 1 if number < 4 else -1
            place = (room(), ROOM * (number % 4 - 1.5), side * (CORRIDOR + ROOM / 2), 90 - 90 * side)
            name = f"{room.__name__.replace('_', ' ').capitalize()} {level}{number + 1:02}"
            model.add(name, moved(arranged(place), y=y))
    return model
