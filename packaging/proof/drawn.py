"""Judges from three photographs of the window whether OpenGL drew the 3D view.

They show the spheres, the same after a drag, and the 2D projection that the program falls back on.
"""

import sys
from pathlib import Path

# The demo's spheres cover several times as many. A blank view, a still picture or the fallback gives next to none.
ENOUGH_PIXELS = 2000


def pixels(path: str) -> list[bytes]:
    _magic, _size, _depth, body = Path(path).read_bytes().split(b"\n", 3)
    return [body[start : start + 3] for start in range(0, len(body), 3)]


def is_coloured(pixel: bytes) -> bool:
    return max(pixel) - min(pixel) > 60


def main() -> int:
    solid, turned, flat = (pixels(path) for path in sys.argv[1:])
    moved = [place for place, pixel in enumerate(solid) if pixel != turned[place] and is_coloured(pixel)]
    placed = [place for place in moved if is_coloured(flat[place])]
    shaded = [place for place in placed if solid[place] != flat[place]]
    print(
        f"3D view: {len(moved)} coloured pixels moved with a drag; the fallback colours {len(placed)} of them too, "
        f"{len(shaded)} in another shade"
    )
    return 0 if len(shaded) >= max(ENOUGH_PIXELS, 0.7 * len(moved)) else 1


if __name__ == "__main__":
    sys.exit(main())
