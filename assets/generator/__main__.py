"""Writes the bundled examples: python3 -B assets/generator [FOLDER]. All have y up."""

import sys
from pathlib import Path

from building import building
from orders import piercing, ring, walls
from ship import ship
from terrain import terrain

folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent / "examples"
for example in (ship, ring, piercing, walls, building, terrain):
    model = example()
    model.write(folder, example.__name__)
    print(f"{example.__name__}: {model.triangle_count():,} triangles")
