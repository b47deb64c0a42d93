"""`python -m infra.font NotoSans-Bold.ttf`: the pictures' font and widths, from Debian's fonts-noto-core."""

import json

import click
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from chalicelib.pictures.lettering import FONT, WIDTHS

BLOCKS = {
    "Latin, with extensions": (0x20, 0x2FF),
    "Greek and Cyrillic": (0x370, 0x52F),
    "Latin for Vietnamese and others": (0x1E00, 0x1EFF),
    "Punctuation": (0x2010, 0x2027),
    "Currencies": (0x20A0, 0x20BF),
}


def widths_in(font: TTFont) -> dict[str, float]:
    """As a share of the type's size."""
    em = font["head"].unitsPerEm
    return {chr(code): font["hmtx"][glyph][0] / em for code, glyph in sorted(font.getBestCmap().items())}


@click.command()
@click.argument("source", type=click.Path(exists=True, dir_okay=False))
def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # With no kerning or ligatures, a line is exactly as wide as its letters.
    subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(unicodes=[code for first, last in BLOCKS.values() for code in range(first, last + 1)])
    subsetter.subset(font)
    font.save(FONT)
    WIDTHS.write_text(json.dumps(widths_in(font), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
