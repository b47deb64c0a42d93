"""SVG to PNG, with the bundled font alone, so that every machine draws the same."""

from functools import lru_cache

from chalicelib.pictures.lettering import FONT


@lru_cache(maxsize=32)
def as_png(svg: str) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(svg_string=svg, font_files=[str(FONT)], skip_system_fonts=True)
