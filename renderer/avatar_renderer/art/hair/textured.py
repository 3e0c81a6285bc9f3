"""Wavy, curly and coily hair, worn loose or cut close."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair import braided
from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.human import SKULL
from avatar_renderer.palette import mix
from avatar_renderer.paths import Path, flipped, moved, oval, pair, path, scalloped, symmetric, tapered, union
from avatar_renderer.shapes import EDGE, Drawing, fill, form, stroke

# A barber's hairline, from the right sideburn to the middle of the forehead.
_LINE_UP = "L105 252 C104 232 101 218 93 206 C89 200 88 180 87 169 Q86 161 78 160 Q40 155 0 155"
_COIL = "M-7 2 C-7 -8 7 -8 7 1"
_CURL = "M-13 -6 C-18 12 6 20 13 5 C17 -6 4 -12 -1 -3"


def afro() -> Hairdo:
    round_ = scalloped(symmetric("M0 34 C102 34 176 100 176 192 C176 262 140 314 84 322"), 43, 0.2)
    lit = scalloped(moved(oval(0, 0, 176, 156), -20, 168), 43, 0.2)
    coils = (
        (-140, 196, -80),
        (-128, 160, -50),
        (-150, 232, -100),
        (30, 74, 10),
        (62, 104, 30),
        (-12, 118, 0),
    )
    more = ((98, 96, 40), (120, 146, 60), (134, 190, 80))
    hairline = scalloped(
        flipped(symmetric("M0 156 C40 156 70 158 84 174 C96 190 102 220 108 246")[0:1]), 400, 0
    )
    hairline = path(
        "M108 248 C102 220 98 190 84 174 C70 158 40 155 0 155 C-40 155 -70 158 -84 174 C-98 190 -102 220 -108 248"
    )
    front = _over_the_skull(scalloped(hairline, 26, 0.17))
    shine = stroke(
        _scattered(_COIL, (-104, 112, -45), (-76, 84, -30), (-66, 114, -30), (-40, 72, -15)), "hair.light", 5
    )
    puff = scalloped("M96 170 C150 160 180 200 176 244 C172 290 136 322 84 322", 41, 0.2)
    return Hairdo(
        over_body=form(round_, "hair.shade", fill(lit, "hair")),
        in_front=front + stroke(_scattered(_COIL, *coils, *more), "hair.deep") + shine,
        under_a_hat=Hairdo(
            over_body=form(
                pair(puff), "hair.shade", fill(scalloped(oval(-16, 212, 174, 100), 41, 0.2), "hair")
            )
            + stroke(pair(_scattered(_COIL, (146, 216, 60), (156, 256, 90))), "hair.deep"),
            in_front=_at_the_temples(scalloped("M108 248 Q102 204 84 176", 26, 0.17)),
        ),
    )


def curly() -> Hairdo:
    below = ((136, 214, 34), (152, 262, 32), (150, 312, 33), (128, 354, 32), (86, 368, 28))
    above = ((26, 88, 36), (78, 106, 36), (116, 142, 32), (138, 180, 28))
    inside = oval(0, 250, 130, 124)
    low = pair(union(oval(*one) for one in below)) + inside
    high = pair(union(oval(*one) for one in above)) + oval(0, 170, 120, 80)
    shade = fill(
        scalloped("M200 230 L150 290 120 300 -110 300 -100 420", 44, 0.35)
        + path("M200 230 L-100 420 200 420"),
        "hair.shade",
    )
    low_curls = _scattered(_CURL, (142, 210, -30), (158, 264, 10), (150, 316, -20), (120, 356, 30))
    fringe = path(
        "M110 250 C94 244 92 224 100 214 C82 210 78 190 86 178 C66 188 44 176 44 156 "
        "C38 184 -4 186 -12 158 C-22 182 -58 182 -64 162 C-64 174 -74 182 -86 180 "
        "C-80 194 -86 210 -100 214 C-92 224 -94 244 -110 250"
    )
    curls = _scattered(
        _CURL,
        (16, 146, 0),
        (72, 140, -20),
        (-38, 144, 20),
        (112, 172, -40),
        (-110, 172, 60),
        (42, 92, -60),
        (92, 110, -50),
    )
    shine = _scattered(_CURL, (-84, 118, 100), (-28, 92, 130))
    return Hairdo(
        over_body=form(low + high, "hair", shade) + stroke(pair(low_curls), "hair.deep", 4.5),
        in_front=_over_the_skull(fringe) + stroke(curls, "hair.deep", 4.5) + stroke(shine, "hair.light", 5),
        under_a_hat=Hairdo(
            over_body=form(low, "hair", shade) + stroke(pair(low_curls), "hair.deep", 4.5),
            in_front=_at_the_temples("M110 250 C94 244 92 224 100 214 C82 210 78 190 86 178"),
        ),
    )


def wavy() -> Hairdo:
    side = (
        "C126 200 156 216 156 248 C156 272 144 280 148 300 C152 322 174 330 174 360 C174 384 156 392 158 410 "
        "Q160 422 168 428 C150 436 134 430 126 418 Q122 438 128 450 C96 446 80 424 82 400 C84 380 70 370 66 340 L0 300"
    )
    top = "M0 80 C56 72 104 88 120 126 C128 144 122 158 126 176"
    outline = symmetric(f"{top} {side}")
    waves = tapered(
        pair(
            "M138 290 C128 324 160 338 152 374 M116 310 C108 346 140 356 130 400 M96 350 C104 372 110 380 104 416"
        ),
        5,
    )
    nape = form("M-110 300 L110 300 110 420 -110 420", "hair.deep")
    fringe = path(
        "M110 252 C98 236 104 216 96 198 C88 180 66 182 56 164 Q48 150 40 138 "
        "C24 166 -4 156 -30 164 C-52 171 -60 178 -78 182 C-106 190 -94 228 -110 252"
    )
    strands = tapered(
        "M40 138 Q44 108 30 82 M30 122 C0 146 -34 124 -70 156 M-78 160 C-116 164 -106 204 -128 224 "
        "M56 122 C76 126 74 156 102 168 M106 178 C110 200 130 208 134 228",
        5,
    )
    shine = tapered("M14 102 C-20 118 -50 92 -92 134", 10)
    shade = fill("M126 176 C110 210 146 230 134 270 L60 300 60 460 200 460 200 176", "hair.shade")
    return Hairdo(
        behind=nape,
        over_body=form(outline, "hair", shade) + fill(waves, "hair.deep"),
        in_front=_over_the_skull(fringe) + fill(strands, "hair.deep") + fill(shine, "hair.light"),
        under_a_hat=Hairdo(
            behind=nape,
            over_body=form(symmetric(f"M0 170 L118 176 {side}"), "hair", shade) + fill(waves, "hair.deep"),
            in_front=_at_the_temples("M110 252 C98 236 104 216 96 198 Q90 186 78 178"),
        ),
    )


def shaved() -> Hairdo:
    outline = symmetric(f"M0 100 C68 100 114 142 114 218 L112 248 {_LINE_UP}")
    # The hair thins towards the ears, in steps.
    fade = fill(pair("M80 204 Q100 204 120 196 L120 260 80 260"), mix("hair", "skin", 0.25)) + fill(
        pair("M80 226 Q100 226 120 218 L120 260 80 260"), mix("hair", "skin", 0.52)
    )
    dots = ((-62, 140), (-44, 126), (-40, 143), (-22, 118), (-20, 135), (0, 124), (-78, 146), (-60, 126))
    stubble = fill(union(oval(x, y, 2.2) for x, y in dots), "hair.light")
    rim = stroke(
        symmetric("M0 100 C68 100 114 142 114 218 L113 236")[:0]
        + pair("M0 100 C68 100 114 142 114 218 L113 238"),
        "hair.edge",
        2 * EDGE,
    )
    return Hairdo(in_front=rim + fill(outline, "hair", fade) + stubble)


def mohawk() -> Hairdo:
    sides = fill(
        symmetric(f"{SKULL.removesuffix(' L112 256')} L112 248 {_LINE_UP}"), mix("skin", "hair", 0.24)
    )
    crest = path(
        "M0 172 C-16 170 -32 162 -36 146 Q-42 118 -62 92 L-44 96 Q-46 72 -56 52 Q-38 56 -26 68 Q-22 42 -4 24 "
        "Q10 40 16 62 Q28 46 48 40 Q42 66 44 90 L62 84 Q42 118 36 146 C32 162 16 170 0 172"
    )
    shade = fill("M8 176 Q30 130 28 70 L50 30 80 80 50 176", "hair.shade")
    strands = fill(tapered("M-26 68 Q-22 96 -14 118 M16 62 Q16 100 8 138", 4), "hair.deep")
    return Hairdo(
        in_front=sides
        + form(crest, "hair", shade)
        + strands
        + fill(tapered("M-36 98 Q-28 122 -20 150", 7), "hair.light")
    )


def _scattered(mark: str, *places: tuple[float, float, float]) -> Path:
    """The mark at each x and y, turned by that many degrees."""
    return union(moved(mark, x, y, 1, turn) for x, y, turn in places)


def _over_the_skull(hairline: Path) -> Drawing:
    """Hair above a hairline that runs from right to left. It has no outer line, so it joins the hair behind."""
    (line,), (over,) = hairline, path("M0 0 L-120 232 C-124 140 -76 96 0 96 C76 96 124 140 120 232")
    outline = line._replace(segments=line.segments + over.segments)
    return stroke(hairline, "hair.edge", 2 * EDGE) + fill((outline,), "hair")


def _at_the_temples(hairline: Path | str) -> Drawing:
    """The same for the two sides alone, from a hairline that runs up the right one."""
    (line,), (over,) = path(hairline), path("M0 0 L112 176 120 232")
    outline = line._replace(segments=line.segments + over.segments)
    return stroke(pair(hairline), "hair.edge", 2 * EDGE) + fill(pair((outline,)), "hair")


STYLES: dict[str, Callable[[], Hairdo]] = {
    "afro": afro,
    "curly": curly,
    "wavy": wavy,
    "shaved": shaved,
    "mohawk": mohawk,
    **braided.STYLES,
}
