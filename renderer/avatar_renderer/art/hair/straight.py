"""Straight hair."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.human import SKULL
from avatar_renderer.palette import mix
from avatar_renderer.paths import Path, moved, oval, pair, path, symmetric, tapered
from avatar_renderer.shapes import Drawing, clipped, fill, form

_CLIPPED = mix("hair", "skin", 0.5)  # Hair so short that the skin shows through.


def _mass(outline: Path | str, strands: Path | str = (), shine: Path | str = ()) -> Drawing:
    """A body of hair, shaded at its lower right, with lines between its locks and a highlight."""
    return form(
        outline,
        "hair.shade",
        fill(moved(outline, -9, -8), "hair"),
        fill(tapered(shine, 11), "hair.light") if shine else (),
        fill(tapered(strands, 4.2), mix("hair.edge", "hair", 0.25)) if strands else (),
    )


def _over_forehead(outline: Path | str, strands: Path | str, shine: Path | str) -> Drawing:
    """A body of hair with the shadow that it casts on the face."""
    shadow = clipped(symmetric(SKULL), fill(moved(outline, 2, 12), "skin.shade"))
    return shadow + _mass(outline, strands, shine)


def sides() -> Hairdo:
    temple = "M84 170 L118 170 C123 196 122 222 116 244 L106 262 C102 232 98 206 84 186 Z"
    return Hairdo(in_front=form(pair(temple), "hair"))


def short() -> Hairdo:
    top = (
        # The tufts, from the left ear to the right one.
        "M-106 264 L-116 242 C-124 220 -128 198 -125 176 Q-134 174 -141 167 Q-126 158 -118 140 "
        "Q-113 128 -105 120 Q-112 112 -113 100 Q-96 103 -80 96 Q-64 86 -46 82 Q-48 70 -42 58 "
        "Q-28 74 -6 76 Q4 62 24 56 Q22 68 30 78 Q60 84 88 76 Q88 90 82 99 Q108 112 132 132 "
        "Q126 138 119 140 C130 172 127 212 116 242 L106 264 "
        # The fringe, from right to left.
        "C103 232 100 204 88 180 Q82 186 72 190 Q70 174 60 162 Q44 182 16 188 Q24 176 22 162 "
        "Q0 184 -36 186 Q-24 176 -22 162 Q-50 182 -88 182 C-100 204 -103 232 -106 264"
    )
    strands = "M22 166 Q24 144 14 126 M60 166 Q58 142 46 124 M-23 166 Q-16 152 -18 138"
    return Hairdo(in_front=_over_forehead(top, strands, "M-92 146 Q-72 112 -26 106"))


def medium() -> Hairdo:
    back = symmetric(
        "M0 150 L124 190 C146 230 142 276 158 308 Q146 311 135 305 C132 326 134 344 144 360 "
        "Q122 364 106 352 Q102 370 106 384 Q84 382 70 370 L0 370"
    )
    top = (
        "M-32 86 C6 62 80 72 112 122 C132 152 132 188 152 212 Q142 216 133 212 Q134 236 146 254 "
        "Q126 256 113 240 Q112 266 102 286 C104 252 100 222 88 198 "
        # The fringe sweeps to both sides of the parting.
        "Q62 194 42 176 Q44 186 50 193 C14 188 -14 168 -30 142 C-40 172 -62 192 -90 202 "
        "C-100 224 -104 252 -102 286 Q-112 266 -113 240 Q-126 256 -146 254 Q-134 236 -133 212 "
        "Q-142 216 -151 212 C-132 188 -134 156 -116 126 C-98 94 -62 76 -32 86"
    )
    strands = (
        "M-30 148 Q-36 116 -31 84 M44 179 Q16 156 2 126 M114 244 C112 196 96 156 62 128 "
        "M-114 244 Q-116 198 -98 166"
    )
    return Hairdo(
        behind=form(back, "hair.shade", fill(oval(0, 330, 92, 70), "hair.deep")),
        in_front=_over_forehead(top, strands, "M-102 148 Q-86 114 -52 108 M-10 102 Q28 92 62 108"),
    )


def long() -> Hairdo:
    back = symmetric("M0 150 L120 190 130 440 0 440")
    top = symmetric(
        "M0 88 C60 68 130 108 134 204 C136 270 146 310 152 360 C158 410 150 456 124 488 "
        "Q124 470 120 458 Q112 484 92 498 C98 460 82 430 84 392 C86 350 108 318 106 262 "
        "C105 236 100 214 92 200 C52 190 16 170 0 136"
    )
    strands = pair("M120 462 C122 400 112 380 122 300 M116 226 Q108 164 52 132") + path("M0 142 Q1 114 0 86")
    return Hairdo(
        behind=form(back, "hair.deep"),
        in_front=_over_forehead(top, strands, "M-104 160 Q-84 110 -28 106"),
    )


def bob() -> Hairdo:
    back = symmetric("M0 200 L120 200 120 346 Q60 362 0 356")
    top = symmetric(
        "M0 80 C82 80 130 124 138 204 C142 244 154 280 148 316 C143 348 116 362 84 356 "
        "C102 330 108 296 106 256 Q105 216 96 188 Q50 180 0 180"
    )
    strands = pair("M96 192 Q92 160 76 136 M114 346 Q134 306 126 250 M38 184 Q38 162 32 144")
    return Hairdo(
        behind=form(back, "hair.deep"),
        in_front=_over_forehead(top, strands, "M-104 156 Q-80 106 -20 102"),
    )


def ponytail() -> Hairdo:
    tail = (
        "M60 110 C74 56 150 54 174 116 C194 168 176 216 184 270 C188 300 196 320 206 334 "
        "Q188 336 174 324 Q176 356 160 384 C156 350 126 330 122 280 L110 160 Z"
    )
    top = (
        "M-106 260 L-116 240 C-134 150 -86 88 0 88 C86 88 134 150 116 240 L106 260 "
        "C104 220 96 184 72 160 Q56 146 42 142 C20 176 -36 194 -90 196 Q-104 226 -106 260"
    )
    strands = "M42 146 Q50 126 68 114 M-56 170 Q10 158 44 112 M104 188 Q106 156 92 132"
    tie = form(oval(95, 112, 27, 13, 46), "#e8566c")
    return Hairdo(
        behind=_mass(tail, "M174 328 C152 270 170 200 150 136", "M104 90 Q132 78 152 108") + tie,
        in_front=_over_forehead(top, strands, "M-96 158 Q-74 112 -16 108"),
    )


def bun() -> Hairdo:
    knot = _mass(oval(0, 66, 52, 42), "M-30 92 C-38 58 -12 38 16 40 M0 88 C-2 66 14 54 36 56")
    top = symmetric("M0 92 C84 92 134 150 116 240 L106 262 C105 232 100 210 92 194 C56 186 18 172 0 146")
    strands = pair("M104 184 Q86 138 40 112") + path("M0 150 Q1 126 0 104")
    return Hairdo(
        behind=knot + form(oval(0, 94, 38, 13), "#e8566c"),
        in_front=_over_forehead(top, strands, "M-78 160 Q-58 124 -20 120"),
    )


def pixie() -> Hairdo:
    nape = pair("M90 240 L124 250 Q118 296 126 316 Q112 318 102 310 Q100 326 104 336 Q84 334 70 320 Z")
    top = (
        "M46 90 C96 88 130 136 127 196 Q126 226 116 244 Q112 270 98 286 C104 250 102 212 88 186 "
        "Q70 172 58 148 Q48 176 16 194 Q24 182 24 172 Q-6 196 -50 198 Q-38 192 -32 184 "
        "Q-62 202 -94 206 Q-105 244 -98 286 Q-112 270 -116 240 Q-128 238 -140 228 "
        "C-126 212 -136 172 -118 134 C-92 78 -20 64 30 84 Q34 70 48 64 Q44 78 46 90"
    )
    strands = (
        "M58 152 Q60 120 44 88 M23 175 Q40 150 38 122 M-34 186 Q0 164 14 132 M-116 242 Q-116 196 -88 168"
    )
    return Hairdo(
        over_body=form(nape, "hair.shade"),
        in_front=_over_forehead(top, strands, "M-96 146 Q-68 102 -10 102"),
    )


def undercut() -> Hairdo:
    shaved = pair("M70 132 L90 134 C106 156 113 184 113 218 L113 250 104 256 C102 222 98 196 84 180 Z")
    top = (
        "M-84 164 C-102 150 -104 122 -92 104 C-76 66 -30 44 22 46 Q52 48 76 38 Q76 54 68 64 "
        "Q94 68 116 60 Q114 82 100 94 Q114 98 126 96 C122 126 104 152 84 164 C50 150 -40 150 -84 164"
    )
    strands = "M-56 152 C-50 100 10 70 70 63 M-10 150 C10 112 56 96 102 93 M40 150 Q62 126 94 122"
    return Hairdo(in_front=form(shaved, _CLIPPED) + _mass(top, strands, "M-80 124 Q-62 76 -4 64"))


def side_part() -> Hairdo:
    top = (
        "M-106 264 L-116 242 C-130 190 -130 124 -72 104 C-60 72 -10 62 36 70 C84 78 114 104 120 140 "
        "C130 170 126 212 116 242 L106 264 C104 232 100 204 88 180 C40 186 -24 174 -62 150 "
        "Q-80 162 -88 180 C-100 204 -104 232 -106 264"
    )
    strands = "M-61 156 Q-72 128 -72 100 M-52 134 Q20 160 104 152 M-44 116 Q30 110 98 126 M-82 140 Q-106 160 -111 200"
    return Hairdo(in_front=_over_forehead(top, strands, "M-48 100 Q-4 78 52 92"))


def receding() -> Hairdo:
    top = symmetric(
        "M0 94 C78 94 122 140 122 204 Q122 226 116 244 L106 264 C104 232 102 208 92 190 "
        "C98 160 84 128 60 124 C40 121 34 142 0 144"
    )
    strands = pair("M110 216 Q114 190 106 166") + path("M10 136 Q14 118 24 106 M-10 136 Q-10 118 -4 104")
    return Hairdo(in_front=_mass(top, strands))


STYLES: dict[str, Callable[[], Hairdo]] = {
    style.__name__: style
    for style in (short, medium, long, ponytail, bun, bob, pixie, undercut, side_part, receding)
}
