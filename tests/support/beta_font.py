"""`python -m tests.support.beta_font` draws the lab's font: a β, and a hat that clears it."""

from pathlib import Path

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

FOLDER = Path(__file__).parents[2] / "src/collinearity_lab/render/fonts"
PEN_WIDTHS = {"regular": 84, "bold": 128}  # in thousandths of an em, as is all that follows
ADVANCE = 610

# A stroke is a chain of cubic Bézier curves.
BETA = [
    [(125, -200), (125, 50), (125, 300), (125, 520), (125, 640), (195, 700), (300, 700)],
    [(295, 700), (400, 700), (470, 640), (470, 552), (470, 460), (400, 400), (265, 400)],
    [
        (265, 400),
        (420, 400),
        (505, 330),
        (505, 220),
        (505, 105),
        (435, 35),
        (325, 35),
        (235, 35),
        (170, 70),
        (125, 140),
    ],
]
HAT = [[(150, 800), (200, 848), (260, 905), (315, 958)], [(460, 800), (410, 848), (350, 905), (295, 958)]]


def outline(stroke, width):
    t = np.linspace(0, 1, 9)[:, None]
    curves = [np.array(stroke[start : start + 4]) for start in range(0, len(stroke) - 1, 3)]
    pieces = [(1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d for a, b, c, d in curves]
    centre = np.vstack([pieces[0][:1], *(piece[1:] for piece in pieces)])
    along = np.gradient(centre, axis=0)
    left = along[:, ::-1] * [-1, 1] / np.hypot(*along.T)[:, None] * width / 2
    return np.vstack([centre + left, (centre - left)[::-1]])


def glyph(strokes, width, shift=0):
    pen = TTGlyphPen(None)
    for stroke in strokes:
        first, *others = np.add(outline(stroke, width), [shift, 0]).round().tolist()
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def draw(style, width):
    glyphs = {".notdef": glyph([], 0), "beta": glyph(BETA, width), "hat": glyph(HAT, 0.8 * width, -ADVANCE)}
    font = FontBuilder(1000, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("β"): "beta", ord("\N{COMBINING CIRCUMFLEX ACCENT}"): "hat"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (0 if name == "hat" else ADVANCE, shape.xMin) for name, shape in glyphs.items()})
    font.setupHorizontalHeader(ascent=930, descent=-240)
    font.setupNameTable({"familyName": "Lab Beta", "styleName": style.title()})
    font.setupOS2(sTypoAscender=930, sTypoDescender=-240, usWinAscent=1020, usWinDescent=240, fsType=0)
    font.setupPost(keepGlyphNames=False)
    font.font.flavor = "woff"
    font.save(FOLDER / f"beta-{style}.woff")


if __name__ == "__main__":
    for style, width in PEN_WIDTHS.items():
        draw(style, width)
