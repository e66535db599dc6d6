"""A program that reads an SVG and writes a PNG. It imports nothing of the site, to start fast."""

import sys
from pathlib import Path

import resvg_py

# A picture fits within this, whatever the map's shape.
WIDTH, HEIGHT = 1200, 1600
# The site's own woff2 files will not do: resvg reads only TTF, with all scripts in one file.
FONTS = Path(__file__).with_name("fonts")

if __name__ == "__main__":
    png = resvg_py.svg_to_bytes(
        svg_string=sys.stdin.buffer.read().decode(),
        width=WIDTH,
        height=HEIGHT,
        skip_system_fonts=True,
        font_dirs=[str(FONTS)],
    )
    sys.stdout.buffer.write(png)
