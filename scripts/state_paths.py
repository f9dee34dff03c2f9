"""Projects the states' outlines for the site's map: python scripts/state_paths.py

A release's pages must come out the same on every machine, and PROJ's and GEOS's last digits do not. So this runs once,
and the site only copies what it wrote.
"""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from pyproj import Transformer
from shapely.geometry import shape

from tiltmeter_dagster.analyses.atlas.states import STATES, outlines

TARGET = Path(__file__).parent.parent / "tiltmeter_dagster" / "site" / "readings" / "state_paths.json"
UNITS_A_METRE = 1 / 4700
# Albers's equal-area projection for each part, its scale beside the others, and where its top left corner goes.
PARTS = {
    "AK": ("EPSG:3338", 0.35, (10, 490)),
    "HI": ("ESRI:102007", 1, (290, 555)),
    "rest": ("EPSG:5070", 1, (8, 8)),
}
TOLERANCE, SMALLEST_ISLAND, ROOM_FOR_A_LABEL = 2.5, 5, 15


def placed(codes: list[str], system: str, scale: float, corner: tuple[int, int]) -> np.ndarray:
    fips = {state.code: state.fips for state in STATES}
    states = [shape({"type": "MultiPolygon", "coordinates": outlines()[fips[code]]}) for code in codes]
    project = Transformer.from_crs("EPSG:4269", system, always_xy=True).transform
    flat = shapely.transform(states, project, interleaved=False)
    west, _, _, north = shapely.total_bounds(flat)
    moved = shapely.transform(flat, lambda at: (at - (west, north)) * (1, -1) * scale * UNITS_A_METRE + corner)
    return shapely.coverage_simplify(moved, TOLERANCE)  # neighbours keep one border


def drawn(state: shapely.Geometry) -> dict[str, object]:
    mainland, *islands = sorted(shapely.get_parts(state), key=lambda part: -part.area)
    room = shapely.maximum_inscribed_circle(mainland.buffer(0))
    is_roomy = mainland.exterior.distance(mainland.centroid) >= 0.8 * room.length and mainland.contains(
        mainland.centroid
    )
    middle = (mainland.centroid if is_roomy else room).coords[0]
    return {
        "path": "".join(map(ring, [mainland, *(each for each in islands if each.area >= SMALLEST_ISLAND)])),
        "label": [round(each) for each in middle] if room.length >= ROOM_FOR_A_LABEL else None,
    }


def ring(polygon: shapely.Polygon) -> str:
    points = np.rint(polygon.exterior.coords[:-1]).astype(int)
    steps = " ".join(f"{x} {y}" for x, y in (after - before for before, after in pairwise(points)) if x or y)
    return f"M{points[0][0]} {points[0][1]}l{steps}z".replace(" -", "-")


if __name__ == "__main__":
    paths = {}
    for part, how in PARTS.items():
        codes = [state.code for state in STATES if (state.code if state.code in PARTS else "rest") == part]
        paths |= dict(zip(codes, map(drawn, placed(codes, *how)), strict=True))
    TARGET.write_text(json.dumps(paths, separators=(",", ":"), sort_keys=True) + "\n")
