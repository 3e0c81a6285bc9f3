"""Wavy, curly and coily hair, worn loose or cut close."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.hair.texture import STRAND, above, scattered
from avatar_renderer.palette import mix
from avatar_renderer.paths import along, oval, pair, scalloped, symmetric, tapered, union
from avatar_renderer.shapes import EDGE, Drawing, fill, form, stroke

# A barber's hairline, from the right sideburn to the middle of the forehead.
_HAIRLINE = "L105 254 C104 234 100 220 92 208 C87 200 87 182 86 170 Q85 162 77 161 Q40 156 0 156"
_COILS = "M-13 3 C-14 -8 -1 -9 0 0 C2 -9 15 -7 13 4"
_CURL = "M-15 -8 C-21 13 6 22 14 6 C19 -6 6 -13 -1 -5"
_RINGLET = "M-4 -30 C16 -26 18 -4 2 -3 C-9 -3 -8 -15 2 -13 C20 -8 18 20 1 21 C-10 21 -9 9 1 11 Q13 15 9 32"


def afro() -> Hairdo:
    whole = scalloped("M-84 316 C-140 304 -170 252 -170 196 C-170 100 -96 36 0 36 C96 36 170 100 170 196 C170 252 140 304 84 316", 47, 0.22)
    lit = scalloped("M40 30 C120 60 150 120 146 180 C142 240 110 284 40 290 L-110 286 C-150 278 -176 240 -190 200", 45, 0.22)
    front = above(
        "M107 254 C104 230 100 214 94 202 C88 188 90 174 76 166 C56 155 24 154 0 154 "
        "C-24 154 -56 155 -76 166 C-90 174 -88 188 -94 202 C-100 214 -104 230 -107 254"
    )
    coils = scattered(_COILS, (-140, 200, -80), (-46, 124, -15), (22, 112, 10), (44, 68, 15), (88, 118, 40), (124, 176, 70))
    shine = scalloped("M-130 150 Q-108 80 -36 66", 24, 0.36)
    under_the_hat = scalloped("M0 170 L116 178 C150 182 170 210 168 244 C166 284 134 314 84 322", 41, 0.22)
    return Hairdo(
        over_body=form(whole, "hair.shade", fill(_closed_above(lit), "hair")),
        in_front=front + stroke(coils, STRAND) + stroke(shine, "hair.light", 5.5),
    )


def _closed_above(line):
    from avatar_renderer.paths import path
    (one,) = line
    return (one._replace(segments=one.segments + path("M0 0 L-200 0 40 0")[0].segments),)


def curly() -> Hairdo:
    outline = (
        # Down the right side, and up the left.
        "M-22 78 C-8 52 34 52 46 76 C72 62 104 80 102 106 C130 104 148 132 136 156 C162 164 168 196 152 214 "
        "C178 226 180 260 160 274 C182 292 174 328 148 332 C152 360 124 378 102 364 C92 384 62 380 60 356 "
        "L0 320 -60 356 C-62 384 -96 388 -106 366 C-132 378 -158 354 -148 328 C-176 320 -180 286 -158 270 "
        "C-180 252 -172 218 -150 210 C-168 188 -156 158 -134 154 C-144 126 -120 100 -94 106 C-94 72 -50 58 -22 78"
    )
    shade = (
        "M136 156 C146 180 140 196 130 204 C156 224 150 252 136 262 C152 290 134 312 112 308 L-104 310 "
        "C-110 334 -134 338 -148 328 L-160 400 200 400 200 156"
    )
    fringe = (
        "M108 254 C94 248 92 228 101 218 C84 214 80 194 89 182 C70 188 52 174 54 154 "
        "C48 178 12 184 2 160 C-4 186 -46 190 -54 166 C-60 180 -76 186 -89 182 "
        "C-80 196 -86 214 -101 218 C-92 228 -94 248 -108 254"
    )
    # Each curl of the fringe winds on into the hair.
    winding = (
        "M54 156 C54 132 22 128 20 146 Q20 156 30 156 M2 162 C-2 136 -36 136 -36 156 Q-34 166 -24 164 "
        "M89 182 C110 172 102 144 84 148 Q76 152 80 160 M-89 182 C-110 172 -102 142 -82 146 Q-74 150 -78 158"
    )
    curls = scattered(_CURL, (18, 92, -70), (72, 106, -30), (126, 192, -20), (-128, 192, 30))
    ringlets = pair(scattered(_RINGLET, (148, 262, -4), (118, 330, 24)))
    shine = "M-118 142 Q-116 124 -98 124 M-76 106 Q-66 86 -44 92 M-64 128 Q-52 112 -34 118"
    return Hairdo(
        behind=form(oval(0, 340, 90, 38), "hair.deep"),
        over_body=form(outline, "hair", fill(shade, "hair.shade")) + stroke(ringlets, STRAND),
        in_front=above(fringe) + stroke(curls + union([winding]), STRAND) + stroke(shine, "hair.light", 6),
    )


def wavy() -> Hairdo:
    side = (
        "C136 196 156 208 156 238 C156 260 144 270 147 292 C150 314 170 322 170 350 C170 374 152 382 153 402 "
        "Q154 416 164 426 C146 434 130 426 122 412 Q116 434 124 452 C94 446 78 424 82 398 C85 378 70 368 66 340 L0 300"
    )
    outline = symmetric(f"M0 80 C56 76 100 92 118 128 C126 144 128 158 131 172 {side}")
    waves = pair("M136 284 C128 320 158 334 146 372 M122 416 C118 384 142 368 126 338 Q116 322 116 306 M92 344 C108 370 98 392 102 420")
    fringe = (
        "M108 254 C98 238 104 218 96 200 C88 182 66 184 56 166 Q48 152 40 140 "
        "C26 168 -2 156 -28 164 C-48 170 -56 182 -76 184 C-106 190 -94 230 -108 254"
    )
    strands = (
        "M40 144 Q44 108 30 80 M30 122 C2 148 -34 124 -68 158 M-80 160 C-120 164 -106 202 -136 226 "
        "M54 118 C80 122 76 156 104 168 M106 180 C110 204 134 206 140 232"
    )
    shade = "M131 172 C114 204 146 226 134 270 L60 300 60 460 200 460 200 172"
    return Hairdo(
        behind=form("M-110 300 L110 300 110 420 -110 420", "hair.deep"),
        over_body=form(outline, "hair", fill(shade, "hair.shade")) + fill(tapered(waves, 5), STRAND),
        in_front=above(fringe)
        + fill(tapered(strands, 5), STRAND)
        + fill(tapered("M14 102 C-20 120 -52 96 -92 138", 11), "hair.light"),
    )


def shaved() -> Hairdo:
    crown = "M0 101 C68 101 113 142 113 218 L112 244"
    # The hair thins towards the ears, in steps.
    steps = ((214, 0.22), (228, 0.45), (242, 0.68))
    fade = [fill(pair(f"M80 {y + 6} L120 {y - 4} 120 260 80 260"), mix("hair", "skin", share)) for y, share in steps]
    return Hairdo(
        in_front=stroke(pair(crown), "hair.edge", 2 * EDGE)
        + fill(symmetric(f"{crown} {_HAIRLINE}"), "hair", *fade)
        + _stubble("hair.light", "M-82 150 Q-60 114 -10 114", "M-62 146 Q-46 128 -14 127", "M-36 143 Q-28 140 -20 140")
    )


def mohawk() -> Hairdo:
    sides = fill(symmetric(f"M0 104 C66 104 112 144 112 218 L112 244 {_HAIRLINE}"), mix("skin", "hair", 0.3))
    dots = ("M54 126 Q90 146 101 196", "M52 143 Q62 146 70 152", "M-54 126 Q-90 146 -101 196", "M-52 143 Q-62 146 -70 152")
    crest = (
        "M0 174 Q-14 162 -31 158 C-34 138 -42 122 -54 108 Q-46 106 -40 108 C-42 92 -46 80 -52 68 Q-40 68 -31 76 "
        "C-32 58 -28 44 -22 32 Q-14 46 -4 52 Q4 34 22 25 Q20 44 25 60 Q36 52 50 52 Q42 70 42 94 "
        "Q48 90 57 91 C44 110 35 134 31 158 Q14 162 0 174"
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
    return stroke(union(f"M{at.real} {at.imag} L{at.real} {at.imag + 1}" for row in rows for at in along(row, 15)), paint, 3.6)


STYLES: dict[str, Callable[[], Hairdo]] = {
    "afro": afro,
    "curly": curly,
    "wavy": wavy,
    "shaved": shaved,
    "mohawk": mohawk,
}
