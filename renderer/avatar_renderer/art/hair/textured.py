"""Wavy, curly and coily hair, worn loose or cut close."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.hair.texture import STRAND, above, scattered
from avatar_renderer.palette import mix
from avatar_renderer.paths import Contour, along, box, moved, oval, pair, scalloped, symmetric, tapered
from avatar_renderer.shapes import EDGE, Drawing, fill, form, stroke

# A barber's hairline, from the right sideburn to the middle of the forehead.
_HAIRLINE = "L105 254 C104 234 100 220 92 208 C87 200 87 182 86 170 Q85 162 77 161 Q40 156 0 156"
_COIL = "M-8 4 C-11 -9 9 -11 9 1"


def afro() -> Hairdo:
    whole = (
        "M-84 320 C-142 308 -172 256 -172 196 C-172 100 -96 36 0 36 "
        "C96 36 172 100 172 196 C172 256 142 308 84 320"
    )
    below = "M-84 334 C-206 320 -206 170 -110 162 L110 162 C206 170 206 320 84 334"
    hairline = (
        "M108 254 C104 232 103 214 98 198 C90 168 56 153 0 153 "
        "C-56 153 -90 168 -98 198 C-103 214 -104 232 -108 254"
    )
    front = above(scalloped(hairline, 27, 0.13))
    coils = scattered(
        _COIL,
        *((-2, 72, 0), (48, 76, 20), (20, 114, -10), (86, 104, 50), (66, 132, 10), (118, 146, 40)),
        *((132, 192, 80), (-124, 172, -60), (-146, 212, -90), (-30, 124, -30)),
    )
    shine = scattered(_COIL, (-120, 126, -60), (-92, 96, -40), (-56, 76, -25), (-72, 122, -30))
    low_coils = pair(scattered(_COIL, (140, 212, 40), (158, 250, 90), (134, 300, 130)))
    return Hairdo(
        over_body=_cloud(whole),
        in_front=front + stroke(coils, mix("hair.edge", "hair", 0.45)) + stroke(shine, "hair.light", 5),
        under_a_hat=Hairdo(over_body=_cloud(below) + stroke(low_coils, STRAND), in_front=front),
    )


def _cloud(outline: str) -> Drawing:
    """A mass of tight coils, shaded at its lower right. The outline runs clockwise."""
    bumps = scalloped(outline, 46, 0.23)
    return form(bumps, "hair.shade", fill(moved(bumps, -18, -16, 1.02), "hair"))


def curly() -> Hairdo:
    top = (
        "M-134 154 C-144 126 -120 100 -94 106 C-94 72 -50 58 -22 78 C-8 52 34 52 46 76 "
        "C72 62 104 80 102 106 C130 104 148 132 136 156 C162 164 168 196 152 214"
    )
    # Down the right side, and up the left.
    lengths = (
        "C178 226 180 260 160 274 C182 292 174 328 148 332 C152 360 124 378 102 364 C92 384 62 380 60 356 "
        "L0 320 -60 356 C-62 384 -96 388 -106 366 C-132 378 -158 354 -148 328 C-176 320 -180 286 -158 270 "
        "C-180 252 -172 218 -150 210"
    )
    shade = fill(
        "M136 156 C146 180 140 196 130 204 C156 224 150 252 136 262 C152 290 134 312 112 308 L-104 310 "
        "C-110 334 -134 338 -148 328 L-160 400 200 400 200 156",
        "hair.shade",
    )
    fringe = above(
        "M108 254 C94 248 92 228 101 218 C84 214 80 194 89 182 C70 188 52 174 54 154 "
        "C48 178 12 184 2 160 C-4 186 -46 190 -54 166 C-60 180 -76 186 -89 182 "
        "C-80 196 -86 214 -101 218 C-92 228 -94 248 -108 254"
    )
    # Each curl of the outline winds on into the hair.
    high_curls = (
        "M54 156 C54 132 22 128 20 146 Q20 156 30 156 M2 162 C-2 136 -36 136 -36 156 Q-34 166 -24 164 "
        "M89 182 C110 172 102 144 84 148 Q76 152 80 160 M-89 182 C-110 172 -102 142 -82 146 Q-74 150 -78 158 "
        "M46 76 C54 102 24 114 14 98 Q10 88 20 85 M102 106 C98 130 68 128 68 110 Q70 101 79 103"
    )
    low_curls = stroke(
        "M152 214 C134 228 114 208 124 194 Q132 188 138 196 "
        "M-150 210 C-132 222 -114 204 -124 190 Q-132 184 -138 192 "
        "M160 274 Q146 280 140 270 M-158 270 Q-146 278 -140 268 "
        "M148 332 C124 334 118 306 136 302 Q146 302 146 312 "
        "M-148 328 C-124 332 -118 304 -136 300 Q-146 300 -146 310 "
        "M102 364 C88 352 98 332 112 338 Q118 344 114 350 "
        "M-106 366 C-90 354 -100 334 -114 340 Q-120 346 -116 352",
        STRAND,
    )
    shine = "M-118 142 Q-116 124 -98 124 M-76 106 Q-66 86 -44 92 M-56 124 Q-44 108 -26 114"
    nape = form(oval(0, 340, 90, 38), "hair.deep")
    whole = f"{top} {lengths} C-168 188 -156 158 -134 154"
    below = f"M-112 170 L112 170 C144 164 164 190 152 214 {lengths} C-162 188 -144 164 -112 170"
    return Hairdo(
        behind=nape,
        over_body=form(whole, "hair", shade),
        in_front=fringe + stroke(high_curls, STRAND) + low_curls + stroke(shine, "hair.light", 6),
        under_a_hat=Hairdo(nape, form(below, "hair", shade), fringe + low_curls),
    )


def wavy() -> Hairdo:
    side = (
        "C136 200 156 208 156 238 C156 260 144 270 147 292 C150 314 170 322 170 350 C170 374 152 382 153 402 "
        "Q154 416 164 426 C146 434 130 426 122 412 Q116 434 124 452 C94 446 78 424 82 398 "
        "C85 378 70 368 66 340 L0 300"
    )
    whole = symmetric(f"M0 76 C54 76 94 94 114 128 C124 144 128 158 131 174 {side}")
    below = symmetric(f"M0 160 L116 160 122 178 {side}")
    fringe = above(
        "M108 254 C98 238 104 218 96 200 C88 182 66 184 56 166 Q48 152 40 140 "
        "C26 168 -2 156 -28 164 C-48 170 -56 182 -76 184 C-106 190 -94 230 -108 254"
    )
    strands = (
        "M40 144 Q44 108 30 78 M30 122 C2 148 -34 124 -68 158 M-80 160 C-120 164 -106 202 -136 226 "
        "M54 118 C80 122 76 156 104 168 M106 180 C110 204 134 206 140 232"
    )
    low_strands = pair(
        "M136 284 C128 320 158 334 146 372 M122 418 C114 376 146 368 116 316 M92 344 C108 370 98 392 102 420"
    )
    waves = fill(tapered(low_strands, 5), STRAND)
    shade = fill("M128 160 C114 204 146 226 134 270 L60 300 60 460 200 460 200 160", "hair.shade")
    shine = fill(tapered("M14 100 C-20 118 -52 96 -92 138", 11), "hair.light")
    nape = form(box(-110, 300, 110, 420), "hair.deep")
    return Hairdo(
        behind=nape,
        over_body=form(whole, "hair", shade) + waves,
        in_front=fringe + fill(tapered(strands, 5), STRAND) + shine,
        under_a_hat=Hairdo(nape, form(below, "hair", shade) + waves, fringe),
    )


def shaved() -> Hairdo:
    crown = "M0 102 C67 102 113 143 113 218 L112 246"
    # The hair thins towards the ears, in steps.
    fade = (
        fill(pair(f"M80 {y + 6} L120 {y - 4} 120 260 80 260"), mix("hair", "skin", share))
        for y, share in ((218, 0.2), (230, 0.42), (242, 0.64))
    )
    rows = ("M-74 143 Q0 88 74 143", "M-52 144 Q0 114 52 144", "M-22 146 Q0 142 22 146")
    return Hairdo(
        in_front=stroke(pair(crown), "hair.edge", 2 * EDGE)
        + fill(symmetric(f"{crown} {_HAIRLINE}"), "hair", *fade)
        + _stubble(mix("hair", "skin", 0.25), *rows, "M86 154 Q98 170 102 196", "M-86 154 Q-98 170 -102 196")
    )


def mohawk() -> Hairdo:
    sides = fill(symmetric(f"M0 104 C66 104 112 144 112 218 L112 244 {_HAIRLINE}"), mix("skin", "hair", 0.3))
    dots = (
        "M54 126 Q90 146 101 196",
        "M52 143 Q62 146 70 152",
        "M-54 126 Q-90 146 -101 196",
        "M-52 143 Q-62 146 -70 152",
    )
    crest = (
        "M0 174 Q-14 162 -31 158 C-34 138 -42 122 -54 108 Q-46 106 -40 108 C-42 92 -46 80 -52 68 "
        "Q-40 68 -31 76 C-32 58 -28 44 -22 32 Q-14 46 -4 52 Q4 34 22 25 Q20 44 25 60 Q36 52 50 52 "
        "Q42 70 42 94 Q48 90 57 91 C44 110 35 134 31 158 Q14 162 0 174"
    )
    shade = "M8 176 C14 140 28 100 25 60 L50 30 80 80 50 176"
    strands = "M-4 50 Q-10 80 -5 108 M25 58 Q14 88 12 122 M0 160 Q-3 142 1 124"
    return Hairdo(
        in_front=sides
        + _stubble(mix("skin", "hair", 0.65), *dots)
        + form(crest, "hair", fill(shade, "hair.shade"))
        + fill(tapered(strands, 4.2), STRAND)
        + fill(tapered("M-23 78 Q-24 110 -16 142", 8), "hair.light")
    )


def _stubble(paint: str, *rows: str) -> Drawing:
    dots = (Contour(point, ((point + 1j,),)) for row in rows for point in along(row, 15))
    return stroke(tuple(dots), paint, 3.4)


STYLES: dict[str, Callable[[], Hairdo]] = {
    "afro": afro,
    "curly": curly,
    "wavy": wavy,
    "shaved": shaved,
    "mohawk": mohawk,
}
