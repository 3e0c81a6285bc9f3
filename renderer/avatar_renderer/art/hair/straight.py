"""Straight hair."""

from __future__ import annotations

from collections.abc import Callable

from avatar_renderer.art.hair.hairdo import Hairdo
from avatar_renderer.art.human import SKULL
from avatar_renderer.palette import mix
from avatar_renderer.paths import Path, box, moved, oval, pair, path, symmetric, tapered
from avatar_renderer.shapes import Drawing, clipped, fill, form, stroke

_SHAVED = mix("hair.deep", "skin", 0.45)  # Hair so short that the skin shows through.
_STRAND = mix("hair.edge", "hair", 0.25)
_TIE = "#2fa7a0"


def _mass(outline: Path | str, strands: Path | str = (), shine: Path | str = ()) -> Drawing:
    """A body of hair, shaded at its lower right, with lines between its locks and a highlight."""
    return form(
        outline,
        "hair.shade",
        fill(moved(outline, -9, -8), "hair"),
        fill(tapered(shine, 11), "hair.light") if shine else (),
        fill(tapered(strands, 4.2), _STRAND) if strands else (),
    )


def _over_forehead(outline: Path | str, strands: Path | str, shine: Path | str) -> Drawing:
    """A body of hair with the shadow that it casts on the face."""
    shadow = clipped(symmetric(SKULL), fill(moved(outline, 2, 12), "skin.shade"))
    return shadow + _mass(outline, strands, shine)


def _behind_neck(outline: Path) -> Drawing:
    """The hair at the back, which is darkest beside the neck."""
    return form(outline, "hair.shade", fill(oval(0, 300, 100, 130), "hair.deep"))


def sides() -> Hairdo:
    temple = "M84 170 L118 170 C123 196 122 222 116 244 L106 262 C102 232 98 206 84 186 Z"
    return Hairdo(in_front=form(pair(temple), "hair"))


def short() -> Hairdo:
    top = (
        # The tufts, from the left ear to the right one.
        "M-106 264 L-116 242 C-123 220 -126 198 -124 176 Q-132 175 -139 169 C-122 158 -122 132 -102 116 "
        "Q-110 110 -113 100 C-88 104 -72 84 -44 82 Q-48 72 -44 60 Q-30 76 -8 77 Q6 62 30 60 "
        "Q24 68 26 78 C50 76 70 90 94 86 Q94 96 88 103 C108 114 114 134 134 142 "
        "Q129 149 121 150 C129 180 125 214 116 242 L106 264 "
        # The fringe, from right to left.
        "C103 232 101 206 92 186 Q72 178 62 160 Q46 180 14 186 Q24 174 24 160 "
        "Q0 184 -38 184 Q-26 174 -24 160 Q-50 182 -90 182 C-100 204 -103 232 -106 264"
    )
    strands = "M24 166 Q27 144 18 126 M63 166 Q60 142 48 126 M-24 166 Q-18 152 -19 138"
    return Hairdo(in_front=_over_forehead(top, strands, "M-92 148 Q-72 114 -26 106"))


def medium() -> Hairdo:
    back = symmetric(
        "M0 200 L110 230 C144 280 124 326 146 350 Q124 360 110 346 Q106 370 118 386 "
        "C96 396 70 392 50 384 L0 384"
    )
    # The upper layer covers the ears, and turns out at the cheeks.
    ends = "Q140 296 127 284 C126 304 116 322 99 334 C110 290 106 232 89 197"
    top = (
        f"M-30 84 C8 62 80 72 114 118 C154 172 134 246 158 286 {ends} "
        # The fringe sweeps to both sides of the parting.
        "Q60 192 40 174 Q40 185 46 192 C12 186 -16 168 -30 142 C-40 170 -62 190 -89 197 "
        "C-106 232 -110 290 -99 334 C-116 322 -126 304 -127 284 Q-140 296 -158 286 "
        "C-136 248 -152 178 -118 124 C-98 92 -60 76 -30 84"
    )
    strands = (
        "M-30 148 Q-36 116 -30 82 M43 180 Q16 156 4 128 M127 292 C126 220 114 166 72 132 "
        "M-127 292 Q-128 214 -102 170"
    )
    behind = _behind_neck(back)
    below = _mass(
        pair(f"M84 172 L114 172 C146 208 138 252 158 286 {ends} Z"), pair("M127 292 Q128 244 112 208")
    )
    return Hairdo(
        behind=behind,
        in_front=_over_forehead(top, strands, "M-106 152 Q-88 114 -50 106 M-10 102 Q28 90 62 108"),
        under_a_hat=Hairdo(behind=behind, in_front=below),
    )


def long() -> Hairdo:
    ends = (
        "C158 410 150 456 124 488 Q124 470 120 458 Q112 484 92 498 C98 460 82 430 85 392 "
        "C88 350 109 320 107 262 C106 236 100 214 92 198"
    )
    top = symmetric(f"M0 88 C60 68 132 108 137 204 C140 270 146 310 152 360 {ends} C52 190 16 170 0 136")
    lengths = pair("M120 464 C122 400 112 380 123 300")
    strands = lengths + pair("M118 226 Q108 164 52 132") + path("M0 142 Q1 114 0 86")
    behind = form(box(-116, 240, 116, 440), "hair.deep")
    below = _mass(pair(f"M86 172 L114 172 C144 212 144 296 152 360 {ends} Z"), lengths)
    return Hairdo(
        behind=behind,
        in_front=_over_forehead(top, strands, "M-104 160 Q-84 110 -28 106"),
        under_a_hat=Hairdo(behind=behind, in_front=below),
    )


def bob() -> Hairdo:
    ends = "C143 348 116 362 86 356 C103 330 109 296 107 256 Q105 216 96 188"
    top = symmetric(f"M0 80 C82 80 130 124 138 204 C142 244 154 280 148 316 {ends} Q50 181 0 181")
    lengths = pair("M114 346 Q134 306 126 250")
    strands = lengths + pair("M97 194 Q92 160 76 136 M36 184 Q36 162 30 144")
    behind = form(symmetric("M0 240 L116 240 116 346 Q60 362 0 356"), "hair.deep")
    below = _mass(pair(f"M90 172 L114 172 C142 204 155 274 148 316 {ends} Z"), lengths)
    return Hairdo(
        behind=behind,
        in_front=_over_forehead(top, strands, "M-104 156 Q-80 106 -20 102"),
        under_a_hat=Hairdo(behind=behind, in_front=below),
    )


def ponytail() -> Hairdo:
    # The tail is on the left, because the state's mark is on the right.
    tail = (
        "M-62 112 C-74 56 -150 52 -176 112 C-198 164 -180 216 -186 268 C-189 296 -196 316 -206 330 "
        "Q-188 333 -175 322 Q-174 356 -152 382 C-154 346 -126 326 -122 280 L-110 160 Z"
    )
    top = (
        "M106 260 L116 240 C134 150 86 88 0 88 C-86 88 -134 150 -116 240 L-106 260 "
        "C-104 220 -96 186 -74 164 Q-60 150 -42 144 C-20 174 36 192 90 194 Q104 226 106 260"
    )
    strands = "M-41 148 Q-50 126 -68 114 M62 168 Q4 160 -32 126 M-106 190 Q-108 158 -94 134"
    tie = form(oval(-93, 113, 27, 13, -46), _TIE)
    in_front = _over_forehead(top, strands, "M-30 108 Q24 96 68 126")
    # Under a hat it is tied at the nape, and lies over the shoulder.
    low_tail = (
        "M-92 300 C-134 290 -164 330 -162 380 C-161 416 -146 436 -152 466 Q-136 462 -128 448 "
        "Q-122 472 -102 484 C-108 452 -88 428 -88 390 Q-88 360 -74 336 Z"
    )
    low = _mass(low_tail, "M-128 454 C-118 410 -140 380 -118 334", "M-148 384 Q-150 348 -132 326")
    return Hairdo(
        behind=_mass(tail, "M-175 328 C-154 270 -172 200 -152 140", "M-168 140 Q-158 86 -114 84") + tie,
        in_front=in_front,
        under_a_hat=Hairdo(
            over_body=low + form(oval(-103, 318, 28, 13, 48), _TIE), in_front=sides().in_front
        ),
    )


def bun() -> Hairdo:
    knot = _mass(oval(0, 66, 52, 42), "M-30 92 C-38 58 -12 38 16 40 M0 88 C-2 66 14 54 36 56")
    top = symmetric("M0 92 C84 92 134 150 116 240 L106 262 C105 232 100 210 92 194 C56 186 18 172 0 146")
    strands = pair("M104 184 Q86 138 40 112") + path("M0 150 Q1 126 0 104")
    return Hairdo(
        behind=knot + form(oval(0, 94, 38, 13), _TIE),
        in_front=_over_forehead(top, strands, "M-78 160 Q-58 124 -20 120"),
    )


def pixie() -> Hairdo:
    top = (
        "M44 92 C96 88 130 136 127 196 Q126 226 116 244 Q112 272 94 286 C104 250 102 212 88 186 "
        # A long, feathered fringe, swept to the left.
        "Q70 172 58 146 Q48 176 16 192 Q24 182 25 170 Q-6 194 -50 196 Q-38 190 -32 182 "
        "Q-60 200 -93 206 C-103 232 -103 260 -94 286 Q-112 272 -117 236 Q-130 234 -143 222 "
        "C-126 202 -140 154 -106 114 C-72 74 -2 66 44 92"
    )
    strands = (
        "M58 152 Q60 116 43 90 M23 175 Q40 150 38 122 M-35 185 Q0 164 14 132 "
        "M-96 207 Q-56 180 -36 150 M112 222 Q110 164 80 128 M-117 242 Q-116 204 -96 176"
    )
    return Hairdo(in_front=_over_forehead(top, strands, "M-102 156 Q-74 104 -10 102"))


def undercut() -> Hairdo:
    shaved = pair("M66 120 L108 120 116 256 105 262 C102 246 92 240 91 226 C90 206 88 192 74 180 Z")
    top = (
        "M84 158 C102 146 102 120 90 104 C72 72 30 54 -20 56 Q-52 58 -76 48 Q-77 64 -68 74 "
        "Q-94 78 -116 70 Q-114 92 -100 104 Q-112 108 -124 107 C-120 132 -104 152 -84 162 "
        "C-50 168 -30 170 0 166 C30 162 54 152 84 158"
    )
    strands = "M54 154 C50 106 -10 80 -72 73 M8 162 C-8 120 -56 106 -104 103 M-40 162 Q-62 136 -92 132"
    return Hairdo(
        in_front=clipped(symmetric(SKULL), fill(moved(top, 2, 10), "skin.shade"), fill(shaved, _SHAVED))
        + _mass(top, strands, "M-56 90 Q-4 90 26 124")
    )


def side_part() -> Hairdo:
    top = (
        "M-106 264 L-116 242 C-130 190 -130 122 -70 104 C-56 74 -8 66 34 74 C100 86 140 150 116 242 "
        "L106 264 C104 232 101 204 90 180 C44 190 -22 178 -60 150 "
        "Q-80 162 -89 182 C-100 204 -104 232 -106 264"
    )
    strands = "M-48 140 C-4 140 40 168 96 160 M-52 120 C0 104 56 120 100 138 M-84 136 Q-108 160 -112 204"
    parting = stroke("M-60 149 Q-70 128 -70 104", "hair.edge", 4.5)
    return Hairdo(in_front=_over_forehead(top, strands, "M-46 100 Q-4 80 50 96") + parting)


def receding() -> Hairdo:
    top = symmetric(
        "M0 96 C66 96 104 128 116 166 C126 192 124 222 116 244 L106 264 C104 236 100 214 90 198 "
        "C98 164 88 128 58 119 C38 114 30 136 0 136"
    )
    strands = pair("M110 226 Q116 200 109 174") + path("M6 128 Q12 114 26 106 M-14 124 Q-8 110 4 102")
    return Hairdo(in_front=_mass(top, strands) + fill(tapered("M-72 168 Q-68 146 -50 140", 9), "skin.light"))


STYLES: dict[str, Callable[[], Hairdo]] = {
    style.__name__: style
    for style in (short, medium, long, ponytail, bun, bob, pixie, undercut, side_part, receding)
}
