"""Writes the bundled examples: python3 -B assets/generator [FOLDER]. All have y up."""

import sys
from pathlib import Path

from building import building
from flat import flat
from orders import piercing, ring, walls
from rooms import rooms
from ship import ship
from terrain import terrain

folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "examples"
for example in (ship, ring, piercing, walls, building, rooms, terrain, flat):
    model = example()
    model.write(folder, example.__name__)
    print(f"{example.__name__}: {model.triangle_count():,} triangles")
