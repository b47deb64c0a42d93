import json
import re
from xml.etree import ElementTree

import pytest
from fontTools.ttLib import TTFont

from chalicelib.pictures.layout import as_svg
from chalicelib.pictures.lettering import FONT, WIDTHS, Box, fit, fit_names, readable, width_of
from chalicelib.pictures.png import as_png
from chalicelib.pictures.poster import Highlight, Poster, Row
from chalicelib.pictures.shapes import GOLD, MINT, ROSE
from infra.font import widths_in

BOX = Box(460, 96, 50)


def test_the_widths_are_the_fonts_own():
    assert json.loads(WIDTHS.read_text()) == widths_in(TTFont(FONT))


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Nguyễn Łucja Їжак Ξένια", "Nguyễn Łucja Їжак Ξένια"),
        ("Zoe\u0308", "Zoë"),
        ("王芳", "WangFang"),
        ("प्रिया शर्मा", "Priya Srma"),
        ("Barb 🎲", "Barb"),
        ("🎲", "game die"),
        ("\ue000", "?"),
    ],
)
def test_a_name_is_never_blank(typed, drawn):
    assert readable(typed) == drawn


def test_a_long_name_shrinks_and_wraps_before_it_is_cut():
    name = "María de los Ángeles Fernández-Wolfeschlegelstein"
    assert " ".join(fit(name, BOX).lines) == name
    assert fit("W" * 80, BOX).lines[0].endswith("W…")


@pytest.mark.parametrize("length", [1, 12, 30, 80])
@pytest.mark.parametrize("people", [1, 2, 3, 7, 200])
def test_everyone_in_a_tie_is_named_or_counted_within_the_box(length, people):
    lines, size = fit_names(["Q" + "w" * length] * people, BOX)
    said = " ".join(lines)
    uncounted = people - said.count("Q")
    assert said.endswith(f"and {uncounted} more") if uncounted else "more" not in said
    assert max(width_of(line, size) for line in lines) <= BOX.width
    assert len(lines) * size <= BOX.height


def test_typed_text_stays_text():
    typed = '</text><a b="&">'
    poster = Poster(
        typed, typed, typed, [Highlight(typed, [typed], typed)], typed, [Row("", [typed], typed)], typed
    )
    drawn = ElementTree.fromstring(as_svg(poster))
    assert [text.text for text in drawn.findall("{*}text")] == [typed] * 10


def test_the_fullest_picture_is_small_enough_for_a_chat():
    text, names = "Quick brown foxes jump, žluťoučký kůň. " * 2, [f"Åsa Wójcik {n}" for n in range(200)]
    poster = Poster(
        text, text, text, [Highlight(text, names, text)] * 6, text, [Row("1=", names, text)] * 5, text
    )
    assert len(as_png(as_svg(poster))) < 300_000


def test_the_font_is_found():
    assert as_png(as_svg(Poster("Club", "Ann"))) != as_png(as_svg(Poster("Club", "Bea")))


def test_a_category_keeps_its_colour_wherever_it_stands():
    highlights = [
        Highlight("", ["Ann"], category=each) for each in ("most_buncos", "most_wins", "most_losses")
    ]
    panels = re.findall('<rect x="48" [^>]* fill="(#\\w+)"', as_svg(Poster("Club", "Night", "", highlights)))
    assert panels == [ROSE, GOLD, MINT]
