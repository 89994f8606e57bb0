"""Named objects, and their OBJ and MTL files."""

import math
from collections import defaultdict

from shapes import area_vector, dot, edges, total, unit

# Smooth faces that meet at a sharper angle than this keep their edge.
CREASE = math.cos(math.radians(38))
NORMAL_DIGITS = 2


def rounded(vector, digits):
    return tuple(round(part, digits) + 0.0 for part in vector)  # adding 0.0 clears the sign of a zero


def text(vector):
    return " ".join(f"{part:g}" for part in vector)


def smooth_normals(polygons):
    """For each polygon, a normal at each corner."""
    normals = [unit(area_vector(corners)) for corners in polygons]
    meeting = defaultdict(list)
    for corners, normal in zip(polygons, normals):
        for corner in corners:
            meeting[corner].append(normal)
    return [[rounded(unit(total(n for n in meeting[corner] if dot(n, normal) > CREASE)), NORMAL_DIGITS)
             for corner in corners] for corners, normal in zip(polygons, normals)]


class Model:
    def __init__(self, digits):
        self.digits = digits
        self.objects = defaultdict(list)  # a name's polygons, as (corners, normals or None, material)

    def add(self, name, faces, smooth=False):
        """Adds to the named object. Corners that round to one point become one; a face left with no area goes."""
        polygons, materials = [], []
        for face in faces:
            corners = [a for a, b in edges([rounded(corner, self.digits) for corner in face.corners]) if a != b]
            if len(corners) >= 3 and any(rounded(area_vector(corners), 2 * self.digits)):
                polygons.append(corners)
                materials.append(face.material)
        normals = smooth_normals(polygons) if smooth else [None] * len(polygons)
        self.objects[name] += zip(polygons, normals, materials)

    def triangle_count(self):
        return sum(len(corners) - 2 for polygons in self.objects.values() for corners, _, _ in polygons)

    def write(self, folder, stem):
        numbers = {"v": {}, "vn": {}}
        lines = [f"mtllib {stem}.mtl"]
        materials = {}

        def number(kind, vector):
            if vector not in numbers[kind]:
                numbers[kind][vector] = len(numbers[kind]) + 1
                lines.append(f"{kind} {text(vector)}")
            return numbers[kind][vector]

        for name, polygons in self.objects.items():
            lines.append(f"o {name}")
            by_material = defaultdict(list)
            for corners, normals, material in polygons:
                words = [str(number("v", corner)) for corner in corners]
                if normals:
                    words = [f"{word}//{number('vn', normal)}" for word, normal in zip(words, normals)]
                by_material[material].append("f " + " ".join(words))
            for material, faces in by_material.items():
                materials[material.name] = rounded(material.colour, 2)
                lines += [f"usemtl {material.name}", *faces]

        heading = "# Written by assets/generator.\n"
        (folder / f"{stem}.obj").write_text(heading + "\n".join(lines) + "\n")
        (folder / f"{stem}.mtl").write_text(
            heading + "".join(f"newmtl {name}\nKd {text(colour)}\n" for name, colour in materials.items()))
